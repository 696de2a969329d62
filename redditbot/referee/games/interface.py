"""What the referee can ask of any game, and the decisions that people make after the seal."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from markupsafe import Markup

from redditbot.proof.duel_record import Data, Ruling
from redditbot.proof.record import Anchor
from redditbot.referee import deadlines
from redditbot.referee.deadlines import Due
from redditbot.referee.event_rows import post_link, public, rulebook_of, winners_of
from redditbot.referee.games.lineup import duelists
from redditbot.referee.outbox.posting import Purpose
from redditbot.referee.roster.casualties import Fallen
from redditbot.referee.scope import Refusal, Scope
from redditbot.store.duels import Duelist
from redditbot.store.events import Event
from rules.events import Award, Favour, Outcome
from rules.terms import ResultRuling


@dataclass(frozen=True)
class Leave:
    """An entrant is withdrawn from whatever of theirs has not been shown."""

    name: str


@dataclass(frozen=True)
class Ready:
    """Either or both of a bout's players have answered its call."""

    bout: str
    a: bool = True
    b: bool = True


@dataclass(frozen=True)
class Move:
    seat: int
    move: Any = None
    """None if the deadline has passed in silence."""


@dataclass(frozen=True)
class Claim:
    """One player's report of a bout. It enters the record only as an `Award`, once it is agreed."""

    bout: str
    by: str
    winner: str | None


@dataclass(frozen=True)
class Dispute:
    bout: str


Decision = Award | Claim | Dispute | Favour | Leave | Ready | Move | Ruling


class Wait(NamedTuple):
    """A step that waits for people."""

    awaits: str
    """One of `bout_calls.Awaits`."""
    names: tuple[str, ...]
    until: int | None
    users: tuple[str, ...] = ()
    """Those who have yet to answer."""
    about: str = ""
    """The bout or the seat, as its deadline and its call name it."""


@dataclass(frozen=True)
class Runner(ABC):
    """One stored event, and its game's way of playing it. `rules.games.Game` has its words."""

    scope: Scope
    event: Event

    @abstractmethod
    def seal(self) -> None:
        """Give the entrants their seats, and set `event.sealed`."""

    @abstractmethod
    def seal_comments(self) -> list[str]: ...

    @abstractmethod
    def begin(self, anchor: Anchor, seal_id: str, link: str | None) -> None:
        """Fix the dice by making the record, and play until somebody is awaited."""

    @abstractmethod
    def advance(self) -> None:
        """Play on after a pause."""

    @abstractmethod
    def decide(self, decisions: Sequence[Decision]) -> None:
        """Add them to the record, and play as far as they allow."""

    @abstractmethod
    def seat_from_record(self) -> None:
        """Make the seats and the result of an event that was played elsewhere. It posts nothing."""

    def outcome(self) -> Outcome:
        """What the dice gave, for a ruling to amend."""
        raise Refusal("rulings.played_in_turns", event=public(self.event))

    def amend(self, ruling: ResultRuling) -> None:
        """Add a ruling to a finished event's record, and store and post what now follows."""
        raise Refusal("rulings.played_in_turns", event=public(self.event))

    @abstractmethod
    def drop(self, fallen: Fallen) -> bool:
        """Take out the casualties of the thread's other events. False if it has none of them."""

    @abstractmethod
    def awaited(self) -> list[Wait]: ...

    @abstractmethod
    def status(self) -> str:
        """The answer to `!status`."""

    @abstractmethod
    def post_result(self) -> None: ...

    @abstractmethod
    def redraw(self) -> None:
        """Bring up to date whatever comments it edits in place."""


@dataclass(frozen=True)
class Declared:
    """A fighter as their player describes them."""

    name: str | None
    sheet: Data
    secret: bool = False
    """Part of it belonged in a private message."""
    player: str | None = None
    """A user who is named beside the fighter, as only an order may."""
    allies: tuple["Declared", ...] = ()
    """The others whom the same command enters."""


class DuelRunner(Runner):
    """A game that begins with a challenge has its own words for terms and fighters."""

    @property
    def most_a_side(self) -> int:
        return 1

    @abstractmethod
    def read_challenge(self, text: str, following: Sequence[str] = ()) -> tuple[Data, Declared]:
        """The terms, and the challenger. The lines under the command may list allies."""

    @abstractmethod
    def read_fighter(self, text: str, terms: Data, following: Sequence[str] = ()) -> Declared: ...

    @abstractmethod
    def sheet_line(self, duelist: Duelist) -> str:
        """What anyone may know of a fighter, besides the name."""

    @abstractmethod
    def describe(self) -> str:
        """The terms and the sheets so far."""

    def check(self, terms: Data, duelist: Duelist) -> None:
        """Refuse a fighter whom the rules do not allow."""

    def check_joiner(self, duelist: Duelist) -> None:
        """Refuse what only the first fighter of a side may say."""

    def character(self, duelist: Duelist) -> str | None:
        """Whose career the fight counts for."""
        return duelist.name if duelist.named else None

    def is_sheet_line(self, line: str) -> bool:
        """Whether a line under a command is surely part of the sheet, readable or not."""
        return False

    def check_ordered(self, ordered: Sequence[Duelist]) -> None:
        """Refuse a fighter who would not fight as ordered, since an order is sealed at once."""

    def redraw(self) -> None:
        """A duel has no roster comment."""

    def rules_title(self) -> str:
        return rulebook_of(self.event).title

    def board(self) -> str:
        """The state of a fight that is under way."""
        return ""

    def status(self) -> str:
        event, everyone = self.event, duelists(self.event)
        return self.scope.press.phrase(
            "duels.status",
            event=public(event),
            sides=[[each.name for each in everyone if each.side == side] for side in (0, 1)],
            expires=deadlines.when(event, Due.EXPIRY),
            paused=deadlines.when(event, Due.RESUME),
            table=Markup(self.board()),
            waits=[(wait.names[0], wait.until) for wait in self.awaited()],
            winners=winners_of(event),
            result=post_link(event, Purpose.RESULT),
        )

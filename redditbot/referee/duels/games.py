"""What differs between the rulebook's duel and a turn-based one, up to the seal."""

from dataclasses import dataclass
from typing import Any, Protocol

from redditbot.proof.duel_record import Data, SealedDuel, SealedFighter
from redditbot.proof.plain import from_data, to_data
from redditbot.proof.seal import commitment
from redditbot.reading.bouts import Side, read_side
from redditbot.reading.entries import Entry
from redditbot.reading.moves.grammar import Character, Said
from redditbot.reading.moves.systems import GRAMMARS
from redditbot.reading.terms import Stated, duel_options
from redditbot.referee import events, roster, starting
from redditbot.referee.careers.ledger import Ledger
from redditbot.referee.duels import finding
from redditbot.referee.roster import Line
from redditbot.referee.sitting import Sitting
from redditbot.store.duels import Duelist
from redditbot.store.events import Event, Seat, State
from rules.events import Kind
from rules.rulebook import Rulebook
from rules.systems import SYSTEMS
from rules.turns import Fighter


@dataclass(frozen=True)
class Declared:
    name: str | None
    sheet: Data
    secret: bool = False
    """Part of it belonged in a private message."""


class Game(Protocol):
    most_a_side: int

    def read_challenge(self, text: str) -> tuple[Data, Declared]:
        """The terms, and the challenger."""

    def read_fighter(self, text: str, terms: Data) -> Declared: ...

    def check(self, terms: Data, duelist: Duelist) -> None: ...

    def describe(self, sitting: Sitting, event: Event) -> str:
        """The terms and the sheets so far."""

    def seal(self, sitting: Sitting, event: Event) -> None: ...


def game_of(event: Event) -> Game:
    rulebook = events.rulebook_of(event)
    return TurnBased(event.game, rulebook) if event.game in SYSTEMS else Rolled(rulebook)


class Rolled:
    """The duel that dice alone decide."""

    most_a_side = 1

    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook

    def read_challenge(self, text: str) -> tuple[Data, Declared]:
        side = read_side(text)
        return to_data(side.stated), Declared(side.name, to_data(side))

    def read_fighter(self, text: str, terms: Data) -> Declared:
        side = read_side(text)
        duel_options(from_data(terms, Stated), side.stated)
        return Declared(side.name, to_data(side))

    def check(self, terms: Data, duelist: Duelist) -> None:
        """Any fighter who can be read can fight."""

    def describe(self, sitting: Sitting, event: Event) -> str:
        duelists = finding.duelists(event)
        lines = [self._line(sitting, each) for each in duelists if each.entered_at is not None]
        return sitting.press.phrase(
            "duels.rolled",
            options=duel_options(*(_side(each).stated for each in duelists)),
            names=[each.name for each in duelists],
            fighters=[(line.entrant, line.warnings) for line in lines],
        )

    def seal(self, sitting: Sitting, event: Event) -> None:
        duelists = finding.duelists(event)
        options = duel_options(*(_side(each).stated for each in duelists))
        starting.seal(sitting, event, [self._line(sitting, each) for each in duelists], options)

    def _line(self, sitting: Sitting, duelist: Duelist) -> Line:
        side = _side(duelist)
        ledger = Ledger(sitting.subreddit, [duelist.name])
        known = ledger.standing(duelist.name, duelist.player) if duelist.named else None
        bonus, warnings = roster.settle_bonus(
            sitting, Kind.DUEL, self._rulebook, side.bonus, known.career if known else None
        )
        # As a mask, a neutral name stays out of the ledger.
        name, alias = (duelist.name, None) if duelist.named else (None, duelist.name)
        return Line(Entry(name, alias, side.age, side.bonus, ()), duelist.player, bonus, warnings)


class TurnBased:
    def __init__(self, name: str, rulebook: Rulebook) -> None:
        self.system, self.grammar = SYSTEMS[name], GRAMMARS[name]
        self.rules = rulebook.system(name)
        self.most_a_side = self.system.most_a_side
        self._rulebook = rulebook

    def read_challenge(self, text: str) -> tuple[Data, Declared]:
        terms, said = self.grammar.challenge(text, self.rules)
        return to_data(terms), _declared(said)

    def read_fighter(self, text: str, terms: Data) -> Declared:
        return _declared(self.grammar.character(text, self.rules))

    def check(self, terms: Data, duelist: Duelist) -> None:
        sheet = self.sheet(duelist.whole_sheet)
        fighter = Fighter(duelist.name, duelist.side, sheet, duelist.hurt)
        self.system.check(self.rules, from_data(terms, self.system.terms_type), fighter)

    def describe(self, sitting: Sitting, event: Event) -> str:
        entered = [each for each in finding.duelists(event) if each.entered_at is not None]
        return sitting.press.phrase("duels.turn_based", sealed=self._sealed(event, entered))

    def seal(self, sitting: Sitting, event: Event) -> None:
        duelists = finding.duelists(event)
        for seat, each in enumerate(duelists):
            each.seat = seat
            each.save()
            Seat.create(event=event, name=each.name, masked=not each.named, owner=each.player)
        event.sealed, event.state = to_data(self._sealed(event, duelists)), State.SEALING
        events.touch(sitting, event)
        starting.post_seal(sitting, event)

    def sheet(self, data: Data) -> Any:
        return from_data(data, self.system.sheet_type)

    def _sealed(self, event: Event, duelists: list[Duelist]) -> SealedDuel:
        return SealedDuel(
            event.game,
            finding.code(event),
            finding.challenge_of(event).terms,
            tuple(SealedFighter(each.name, each.side, each.sheet, each.hurt) for each in duelists),
            self._rulebook.ref,
            commitment(event.secret),
        )


def _side(duelist: Duelist) -> Side:
    return from_data(duelist.sheet, Side)


def _declared(said: Said[Character[Any]]) -> Declared:
    return Declared(said.value.name, to_data(said.value.sheet), said.secret)

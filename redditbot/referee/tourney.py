"""A whole event from a list of signups, for the command line and the desk."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Self

from redditbot.posts.links import comment_link
from redditbot.proof.record import Anchor
from redditbot.reading.commands import comment_id, thread_id
from redditbot.reading.entries import Signups
from redditbot.reading.names import find_name
from redditbot.reading.settings import Pace, Settings
from redditbot.referee import (
    by_hand,
    events,
    opening,
    pacing,
    roster,
    roster_post,
    rulebooks,
    rulings,
    running,
    signups,
    starting,
    summonses,
)
from redditbot.referee.core import Referee
from redditbot.referee.outbox import Purpose
from redditbot.referee.roster import Roster
from redditbot.referee.sitting import Refusal, Sitting
from redditbot.referee.summonses import Awaits
from redditbot.store.events import Event, State
from rules.errors import BadInput
from rules.events import Kind, Outcome, check_field
from rules.rulebook import Rulebook

_NAMELESS_LADY = "(the lady)"


@dataclass(frozen=True)
class Tourney:
    """Its steps are `open`, `seal`, `witness` if one was named, and `favour` for each tie.

    Each step that posts returns its comments. All of an event's state is in the store, so a
    Tourney can be made again from its number.
    """

    referee: Referee
    number: int
    now: int

    @classmethod
    def open(
        cls,
        referee: Referee,
        kind: Kind,
        reading: Signups,
        settings: Settings,
        now: int,
        *,
        rulebook: Rulebook | None = None,
        asks_lady: bool = False,
        subreddit: str | None = None,
        thread: str | None = None,
    ) -> Self:
        """`asks_lady` stops at a drawn knockout bout even if the settings name no lady.

        Events given the same `thread` share their casualties. With nobody to wait for, there is
        no pace and no closing time.
        """
        if kind not in events.CONTESTS:
            raise BadInput(f"A tourney's event is one of these: {', '.join(events.CONTESTS)}.")
        if len(reading.entries) > 2:
            check_field(kind, len(reading.entries))
        lady = settings.lady or (_NAMELESS_LADY if asks_lady and kind is Kind.JOUST else None)
        settings = replace(settings, lady=lady, pace=Pace.INSTANT, interval=None, closes=None)
        with referee.store.transaction():
            sitting = referee.sitting(now, by_hand.home(subreddit))
            with _plainly(sitting):
                event = opening.create(
                    sitting,
                    kind,
                    settings,
                    rulebook or rulebooks.choose(sitting, settings.rulebook),
                    thread=thread or f"tourney {Event.select().count() + 1}",
                    opening="",
                    secret=sitting.secret("tourney", kind),
                )
            signups.add_listed(sitting, event, reading)
        return cls(referee, event.id, now)

    @property
    def state(self) -> State:
        with self._step() as (_, event):
            return State(event.state)

    def roster(self) -> Roster:
        with self._step() as (sitting, event):
            return roster.draw_up(sitting, event)

    def roster_text(self) -> str:
        with self._step() as (sitting, event):
            return roster_post.text(sitting, event)

    def seal(self) -> list[str]:
        """The seal and, unless a witness or the lady is awaited, the result."""
        with self._step(State.OPEN) as (sitting, event):
            lines = roster.draw_up(sitting, event).lines
            check_field(Kind(event.game), len(lines))
            starting.seal(sitting, event, lines)
            if event.witness is None:
                starting.fix_dice(sitting, event, Anchor.NONE, starting.NO_ID)
            return self._comments(event)

    def witness(self, link: str | None) -> list[str]:
        """Roll, given the link of the witness's first reply to the seal, or None to go without."""
        with self._step(State.SEALING) as (sitting, event):
            if link is None:
                starting.fix_dice(sitting, event, Anchor.NONE, starting.NO_ID)
            else:
                reply = comment_id(link)
                address = comment_link(thread_id(link), reply) if "/" in link else None
                starting.fix_dice(sitting, event, Anchor.WITNESS, reply, address)
            return self._comments(event)

    def ties(self) -> list[tuple[str, str]]:
        with self._step() as (_, event):
            return [(tie.a, tie.b) for tie in summonses.waiting(event, Awaits.LADY)]

    def favour(self, rider: str | None) -> list[str]:
        """Decide the tie that a rider is in, or with None, leave the first tie to the lot."""
        with self._step(State.RUNNING) as (sitting, event):
            ties = summonses.waiting(event, Awaits.LADY)
            name = rider and find_name(rider, (name for tie in ties for name in (tie.a, tie.b)))
            tie = next(tie for tie in ties if name in (None, tie.a, tie.b))
            pacing.settle(sitting, event, tie, name)
            return self._comments(event)

    def outcome(self) -> Outcome:
        """The whole of it, or as far as the tie that waits."""
        with self._step(State.RUNNING, State.FINISHED, State.OFFICIAL) as (_, event):
            return running.outcome_of(event)

    def make_official(self) -> None:
        with self._step(State.FINISHED) as (sitting, event):
            alike = Event.select().where(
                Event.secret == event.secret, Event.state == State.OFFICIAL
            )
            if any(other.sealed == event.sealed for other in alike):
                raise BadInput("This very event, with this seed, is in the ledger already.")
            rulings.ratify(sitting, event)

    @contextmanager
    def _step(self, *states: State) -> Iterator[tuple[Sitting, Event]]:
        with self.referee.store.transaction():
            event = Event.get_by_id(self.number)
            if states and event.state not in states:
                raise BadInput(f"That cannot be done while the event is {event.state}.")
            sitting = self.referee.sitting(self.now, event.subreddit)
            with _plainly(sitting):
                yield sitting, event

    def _comments(self, event: Event) -> list[str]:
        handouts = by_hand.hand_out(self.referee, self.now, event)
        wanted = {Purpose.SEAL, Purpose.RESULT}
        if event.lady != _NAMELESS_LADY:
            wanted |= {Purpose.STAGE, Purpose.CALL}
        return [handout.text for handout in handouts if handout.purpose in wanted]


@contextmanager
def _plainly(sitting: Sitting) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise BadInput(sitting.sentence(refusal.phrase, **refusal.facts)) from refusal

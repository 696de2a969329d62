"""A whole event from a list of signups, for the command line and the desk."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Self

from redditbot.posts.bracket_svg import bracket_svg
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
    rulebooks,
    rulings,
    running,
    signups,
    starting,
    summonses,
)
from redditbot.referee.core import Referee
from redditbot.referee.handouts import hand_out
from redditbot.referee.outbox import Purpose
from redditbot.referee.roster import Roster
from redditbot.referee.sitting import Refusal, Sitting
from redditbot.referee.summonses import Awaits
from redditbot.store.events import Event, State, Summons
from rules.dice import Key
from rules.errors import BadInput
from rules.events import Favour, Kind, Options, Outcome, check_field
from rules.forecast import Forecast, forecast
from rules.modifiers import age_modifier
from rules.rulebook import Rulebook

_NAMELESS_LADY = "(the lady)"


@dataclass(frozen=True)
class Tourney:
    """Its steps are `open`, `seal`, `witness` if one was named, and `favour` for each tie.

    `play` takes all the steps after `open` at once.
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
                    opened_at=now,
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
        """The roster as a host would post it for the players to check."""
        with self._step() as (sitting, event):
            kind, rulebook = Kind(event.game), events.rulebook_of(event)
            drawn = roster.draw_up(sitting, event)
            settings = events.settings_of(event)
            return sitting.press.render(
                "roster_by_hand.md",
                event=events.headline(event),
                settings=replace(settings, lady=None) if event.lady == _NAMELESS_LADY else settings,
                rulebook=rulebook.title,
                rows=[
                    {
                        "entrant": line.entrant,
                        "total": line.bonus + age_modifier(kind, line.entry.age, rulebook),
                        "masked": line.entry.alias is not None,
                        "warnings": line.warnings,
                    }
                    for line in drawn.lines
                ],
                left_out=[*drawn.unread, *drawn.refused],
            )

    def forecast(self, runs: int, progress: Callable[[int], object] | None = None) -> Forecast:
        """Many runs with the present roster, none of them with the dice of the event itself."""
        with self._step(State.OPEN) as (sitting, event):
            entrants = [line.entrant for line in roster.draw_up(sitting, event).lines]
            settings, rulebook = events.settings_of(event), events.rulebook_of(event)
        options = Options(settings.deaths, settings.injuries, settings.format)
        key = Key.of(event.secret, "forecast")
        return forecast(Kind(event.game), entrants, rulebook, options, key, runs, progress)

    def play(self, favoured: Sequence[str] = (), witness: str | None = None) -> list[str]:
        """The seal and the result, or the seal alone if it names a witness and no link is given.

        The lady chooses the first of the `favoured` who is in a tie. Other ties go by lot.
        """
        with self._step(State.OPEN) as (sitting, event):
            _seal(sitting, event)
            if witness and event.witness:
                _roll(sitting, event, witness)
            # A round at a time, since each advance replays the event.
            while ties := summonses.waiting(event, Awaits.LADY):
                for tie in ties:
                    running.decide(event, _ruling(tie, favoured))
                    summonses.dismiss(tie)
                running.advance(sitting, event)
            return self._comments(event, with_calls=False)

    def seal(self) -> list[str]:
        """The seal and, unless a witness or the lady is awaited, the result."""
        with self._step(State.OPEN) as (sitting, event):
            _seal(sitting, event)
            return self._comments(event)

    def witness(self, link: str | None) -> list[str]:
        """Roll, given the link of the witness's first reply to the seal, or None to go without."""
        with self._step(State.SEALING) as (sitting, event):
            _roll(sitting, event, link)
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

    def bracket(self) -> str:
        """As an SVG picture."""
        with self._step() as (_, event):
            return bracket_svg(self.outcome(), events.headline(event).title or "The joust")

    def make_official(self) -> None:
        with self._step(State.FINISHED) as (sitting, event):
            alike = Event.select().where(
                Event.secret == event.secret, Event.state == State.OFFICIAL
            )
            if any(_repeats(event, earlier) for earlier in alike):
                raise BadInput(
                    "This event, with this seed, is in the ledger already. "
                    "A new one needs another seed or another title."
                )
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

    def _comments(self, event: Event, with_calls: bool = True) -> list[str]:
        handouts = hand_out(self.referee, self.now, event)
        wanted = {Purpose.SEAL, Purpose.RESULT}
        if with_calls and event.lady != _NAMELESS_LADY:
            wanted |= {Purpose.STAGE, Purpose.CALL}
        return [handout.text for handout in handouts if handout.purpose in wanted]


def as_one_text(comments: Sequence[str]) -> str:
    """The comments, each followed by a line that says where it ends."""
    return "\n\n".join(
        f"{comment}\n\n<!-- comment {number} of {len(comments)} ends here -->"
        for number, comment in enumerate(comments, 1)
    )


def _seal(sitting: Sitting, event: Event) -> None:
    lines = roster.draw_up(sitting, event).lines
    check_field(Kind(event.game), len(lines))
    starting.seal(sitting, event, lines)
    if event.witness is None:
        _roll(sitting, event, None)


def _roll(sitting: Sitting, event: Event, link: str | None) -> None:
    if link is None:
        starting.fix_dice(sitting, event, Anchor.NONE, starting.NO_ID)
    else:
        reply = comment_id(link)
        address = comment_link(thread_id(link), reply) if "/" in link else None
        starting.fix_dice(sitting, event, Anchor.WITNESS, reply, address)


def _repeats(event: Event, earlier: Event) -> bool:
    """The seals may differ all the same: the earlier result has changed bonuses, and may kill."""
    new, old = (running.record_of(each).sealed for each in (event, earlier))
    names = {entrant.name for entrant in old.entrants}
    return new.title == old.title and all(entrant.name in names for entrant in new.entrants)


def _ruling(tie: Summons, favoured: Sequence[str]) -> Favour:
    return Favour(tie.bout, next((name for name in favoured if name in (tie.a, tie.b)), None))


@contextmanager
def _plainly(sitting: Sitting) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise BadInput(sitting.sentence(refusal.phrase, **refusal.facts)) from refusal

"""A whole event from a list of signups, for the command line and the desk."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Self

from redditbot.posts.bracket_svg import bracket_svg
from redditbot.posts.links import comment_link
from redditbot.proof.record import Anchor
from redditbot.reading.commands import comment_id, thread_id
from redditbot.reading.entries import Entry, Signups
from redditbot.reading.names import check_name, find_name
from redditbot.reading.settings import Pace, Settings
from redditbot.referee import by_hand, events, roster, rulebooks
from redditbot.referee.by_hand.handouts import Handout, hand_out
from redditbot.referee.core import Referee
from redditbot.referee.event_rows import (
    game_of,
    numbered,
    public,
    rulebook_of,
    seats_of,
    settings_of,
)
from redditbot.referee.events import Origin
from redditbot.referee.games import bout_calls, stages
from redditbot.referee.games.bout_calls import Awaits
from redditbot.referee.outbox import posting
from redditbot.referee.outbox.posting import Purpose
from redditbot.referee.roster import entries
from redditbot.referee.roster.reducer import Roster
from redditbot.referee.scope import Refusal, Scope
from redditbot.store.events import DECIDED, AwaitedBout, Event, State
from rules.dice import Key
from rules.draws import unequal_groups
from rules.errors import BadInput
from rules.events import Favour, Outcome, check_size
from rules.forecast import Forecast, forecast
from rules.games import Game, contests, knowing
from rules.modifiers import age_modifier
from rules.rulebook import Rulebook
from rules.terms import ResultRuling

_NAMELESS_LADY = "(the lady)"
_FOR_THE_LADY = (Purpose.STAGE, Purpose.CALL)


@dataclass(frozen=True)
class Progress:
    """How far a sealed event has come."""

    state: str
    entered: int
    witness: str | None
    witnessed: bool
    ended: bool
    at_the_draw: bool
    champion: str | None
    winners: list[str]
    """The champion, or a team, or those who share first place."""
    crowned: str | None
    has_bracket: bool
    masks: dict[str, str | None]
    """The true name, if it is known, for each alias in a result that stands."""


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
    handed: list[Handout] = field(default_factory=list, compare=False)
    """The posts whose texts its steps have returned."""

    @classmethod
    def open(
        cls,
        referee: Referee,
        kind: str,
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
        with referee.store.transaction():
            scope = referee.scope(now, by_hand.home(subreddit))
            with plain_causes(scope):
                rulebook = rulebook or rulebooks.choose(scope, settings.rulebook)
                if kind not in (known := contests(rulebook.events)):
                    raise BadInput(f"A tourney's event is one of these: {', '.join(known)}.")
                if len(reading.entries) > 2:
                    check_size(known[kind], len(reading.entries))
                nameless = _NAMELESS_LADY if asks_lady and known[kind].has_formats else None
                at_once = replace(settings, pace=Pace.INSTANT, interval=None, closes=None)
                settings = replace(at_once, lady=settings.lady or nameless)
                thread = thread or f"tourney {Event.select().count() + 1}"
                origin = Origin(thread, now, ("tourney", kind))
                event = events.open_event(scope, kind, settings, rulebook, origin)
            events.add(scope, event.number, reading)
        return cls(referee, event.number, now)

    @property
    def state(self) -> State:
        with self._step() as (_, event):
            return State(event.state)

    @property
    def game(self) -> Game:
        with self._step() as (_, event):
            return game_of(event)

    def roster(self) -> Roster:
        with self._step() as (scope, event):
            return roster.draw_up(scope, event)

    def entries(self) -> list[Entry]:
        """As they were given, with those that the roster refused."""
        with self._step() as (_, event):
            return [replace(each.entry, player=each.owner) for each in entries.remaining(event)]

    def fates(self) -> dict[str, str | None]:
        """By each sealed entrant's name: "dead", "out" with an injury, "won", or None."""
        with self._step() as (_, event):
            return {
                seat.name: next((f for f in ("dead", "out", "won") if getattr(seat, f)), None)
                for seat in seats_of(event)
            }

    def roster_text(self) -> str:
        """The roster as a host would post it for the players to check."""
        with self._step() as (scope, event):
            kind, rulebook = event.game, rulebook_of(event)
            drawn = roster.draw_up(scope, event)
            settings = settings_of(event)
            return scope.press.render(
                "roster_by_hand.md",
                event=public(event),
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
        with self._step(State.OPEN) as (scope, event):
            entrants = [line.entrant for line in roster.draw_up(scope, event).lines]
            settings, rulebook = settings_of(event), rulebook_of(event)
        options = settings.options
        key = Key.of(event.secret, "forecast")
        return forecast(event.game, entrants, rulebook, options, key, runs, progress)

    def play(self, favoured: Sequence[str] = (), witness: str | None = None) -> list[str]:
        """The seal and the result, or the seal alone if it names a witness and no link is given.

        The lady chooses the first of the `favoured` who is in a tie. Other ties go by lot.
        """
        with self._step(State.OPEN) as (scope, event):
            _seal(scope, event)
            if witness and event.witness:
                _roll(scope, event, witness)
            shows_draw = stages.is_at_the_draw(numbered(event.id))
            draw = self._comments(event, Purpose.STAGE) if shows_draw else []
            if shows_draw:
                events.advance(scope, event.id)
            # A round at a time, since each advance replays the event.
            while ties := bout_calls.waiting(event, Awaits.LADY):
                events.decide(scope, event.id, *(_favour(tie, favoured) for tie in ties))
            return [*draw, *self._comments(event)]

    def seal(self) -> list[str]:
        """The seal and, unless a witness or the lady is awaited, the result."""
        with self._step(State.OPEN) as (scope, event):
            _seal(scope, event)
            return self._comments(event, *_FOR_THE_LADY)

    def witness(self, link: str | None) -> list[str]:
        """Roll, given the link of the witness's first reply to the seal, or None to go without."""
        with self._step(State.SEALING) as (scope, event):
            _roll(scope, event, link)
            return self._comments(event, *_FOR_THE_LADY)

    def go_on(self) -> list[str]:
        """After `draw first` has shown the draw."""
        with self._step(State.RUNNING) as (scope, event):
            events.advance(scope, event.id)
            return self._comments(event, *_FOR_THE_LADY)

    def warning(self) -> str | None:
        """What the host should know of the present roster before sealing it."""
        with self._step() as (scope, event):
            count, options = len(roster.draw_up(scope, event).lines), settings_of(event).options
            sizes = unequal_groups(event.game, count, rulebook_of(event), options)
            return scope.sentence("draw.unequal", sizes=sizes) if sizes else None

    def ties(self) -> list[tuple[str, str]]:
        with self._step() as (_, event):
            return [(tie.a, tie.b) for tie in bout_calls.waiting(event, Awaits.LADY)]

    def favour(self, rider: str | None) -> list[str]:
        """Decide the tie that a rider is in, or with None, leave the first tie to the lot."""
        with self._step(State.RUNNING) as (scope, event):
            ties = bout_calls.waiting(event, Awaits.LADY)
            name = rider and find_name(rider, (name for tie in ties for name in (tie.a, tie.b)))
            tie = next(tie for tie in ties if name in (None, tie.a, tie.b))
            events.decide(scope, event.id, Favour(tie.bout, name))
            return self._comments(event, *_FOR_THE_LADY)

    def outcome(self) -> Outcome:
        """The whole of it, or as far as the tie that waits."""
        with self._step(State.RUNNING, State.FINISHED, State.OFFICIAL) as (_, event):
            return stages.outcome_of(event)

    def bracket(self) -> str:
        """As an SVG picture."""
        with self._step() as (_, event):
            return bracket_svg(self.outcome(), public(event).title or f"The {game_of(event).noun}")

    def make_official(self) -> None:
        with self._step(State.FINISHED) as (scope, event):
            alike = Event.find_all(secret=event.secret, state=State.OFFICIAL)
            if any(_repeats(event, earlier) for earlier in alike):
                raise BadInput(
                    "This event, with this seed, is in the ledger already. "
                    "A new one needs another seed or another title."
                )
            events.ratify(scope, event.id)

    def amend(self, ruling: ResultRuling) -> list[str]:
        """The amended result. `rules.amending` makes a ruling from the `outcome`."""
        with self._step() as (scope, event):
            events.amend(scope, event.id, ruling)
            return self._comments(event)

    def strike(self, reason: str) -> list[str]:
        with self._step() as (scope, event):
            text = events.void(scope, event.id, " ".join(reason.split()))
            posting.announce(scope, event, Purpose.RULING, text)
            return self._comments(event, Purpose.RULING)

    def crown(self, name: str) -> list[str]:
        with self._step() as (scope, event):
            text = events.crown(scope, event.id, check_name(name))
            posting.announce(scope, event, Purpose.NOTICE, text)
            return self._comments(event, Purpose.NOTICE)

    def unmask(self, alias: str, name: str) -> list[str]:
        """The `name` counts only if the roster gave none."""
        with self._step() as (scope, event):
            masked = self.progress().masks
            if alias not in masked:
                raise BadInput(f"{alias} has no mask to take off.")
            name = masked[alias] or check_name(name)
            events.unmask(scope, event.id, alias, name)
            news = scope.press.phrase("mystery.unmasked", alias=alias, name=name)
            posting.announce(scope, event, Purpose.NOTICE, news)
            return self._comments(event, Purpose.NOTICE)

    def progress(self) -> Progress:
        with self._step() as (_, event):
            seats, result = seats_of(event), event.result or {}
            decided = event.state in DECIDED
            return Progress(
                state=event.state,
                entered=len(seats),
                witness=event.witness,
                witnessed=bool(event.record) and stages.record_of(event).anchor is Anchor.WITNESS,
                ended=event.ended_at is not None,
                at_the_draw=stages.is_at_the_draw(event),
                champion=result.get("champion"),
                winners=[seat.name for seat in seats if seat.won],
                crowned=next((seat.crowned for seat in seats if seat.won), None),
                has_bracket=game_of(event).has_formats and decided,
                masks={seat.name: seat.true_name for seat in seats if seat.masked and decided},
            )

    @contextmanager
    def _step(self, *states: State) -> Iterator[tuple[Scope, Event]]:
        with self.referee.store.transaction():
            event = numbered(self.number, *states)
            scope = self.referee.scope(self.now, event.subreddit)
            with knowing(lambda: rulebook_of(event).events), plain_causes(scope):
                yield scope, event

    def _comments(self, event: Event, *also: Purpose) -> list[str]:
        wanted = (Purpose.SEAL, Purpose.RESULT, Purpose.FORTUNE, *also)
        if event.lady == _NAMELESS_LADY and not stages.is_at_the_draw(numbered(event.id)):
            wanted = tuple(purpose for purpose in wanted if purpose not in _FOR_THE_LADY)
        fresh = [each for each in hand_out(self.referee, self.now, event) if each.purpose in wanted]
        self.handed.extend(fresh)
        return [handout.text for handout in fresh]


def as_one_text(comments: Sequence[str]) -> str:
    """The comments, each followed by a line that says where it ends."""
    return "\n\n".join(
        f"{comment}\n\n<!-- comment {number} of {len(comments)} ends here -->"
        for number, comment in enumerate(comments, 1)
    )


def _seal(scope: Scope, event: Event) -> None:
    events.seal(scope, event.id)
    if event.witness is None:
        _roll(scope, event, None)


def _roll(scope: Scope, event: Event, link: str | None) -> None:
    if link is None:
        events.fix_dice(scope, event.id)
    else:
        reply = comment_id(link)
        address = comment_link(thread_id(link), reply) if "/" in link else None
        events.fix_dice(scope, event.id, Anchor.WITNESS, reply, address)


def _repeats(event: Event, earlier: Event) -> bool:
    """The seals may differ all the same: the earlier result has changed bonuses, and may kill."""
    new, old = (stages.record_of(each).sealed for each in (event, earlier))
    names = {entrant.name for entrant in old.entrants}
    return new.title == old.title and all(entrant.name in names for entrant in new.entrants)


def _favour(tie: AwaitedBout, favoured: Sequence[str]) -> Favour:
    return Favour(tie.bout, next((name for name in favoured if name in (tie.a, tie.b)), None))


@contextmanager
def plain_causes(scope: Scope) -> Iterator[None]:
    """Turn a refusal, which is worded by a template, into the BadInput that a door shows."""
    try:
        yield
    except Refusal as refusal:
        raise BadInput(scope.sentence(refusal.phrase, **refusal.facts)) from refusal

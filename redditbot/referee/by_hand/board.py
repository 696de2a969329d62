"""What each live event waits for, and the steps by which a person who keeps time moves it on."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum

from redditbot.posts.links import link_if_any
from redditbot.referee import deadlines, events, games, rulebooks, timers
from redditbot.referee.by_hand.places import event_title
from redditbot.referee.deadlines import Due
from redditbot.referee.event_rows import game_of, in_states, is_duel, is_from_file, numbered
from redditbot.referee.games import bout_calls, stages
from redditbot.referee.games.bout_calls import Awaits
from redditbot.referee.games.interface import Wait
from redditbot.referee.games.lineup import CHALLENGED, duelists
from redditbot.referee.games.reported import claims_of
from redditbot.referee.outbox import posting
from redditbot.referee.outbox.posting import Purpose
from redditbot.referee.outputs import Action
from redditbot.referee.scope import Scope
from redditbot.store.events import LIVE, Event, State
from redditbot.store.traffic import Deadline, Post
from rules.errors import BadInput
from rules.events import Award
from rules.outcome import Bout


class Step(StrEnum):
    """What an event may wait for, besides the `Awaits` of its bouts and moves."""

    ACCEPTANCE = "acceptance"
    SIGNUPS = "signups"
    START = "start"
    WITNESS = "witness"
    NEXT_STAGE = "next stage"
    RESUMPTION = "resumption"


_DEADLINES: dict[str, Due] = {
    Awaits.MOVE: Due.TURN,
    Awaits.PLAYERS: Due.BOUT,
    Awaits.RESULT: Due.BOUT,
    Awaits.LADY: Due.FAVOUR,
    Step.ACCEPTANCE: Due.EXPIRY,
    Step.SIGNUPS: Due.CLOSING,
    Step.NEXT_STAGE: Due.NEXT_STAGE,
    Step.RESUMPTION: Due.RESUME,
}


@dataclass(frozen=True)
class Clock:
    """One deadline, named so that no later one can be taken for it."""

    event: int
    kind: str
    about: str
    due: int | None
    """None until its prompt has been sent."""
    wait: int
    """The seconds that it then allows."""


@dataclass(frozen=True)
class Awaited:
    awaits: str
    names: tuple[str, ...]
    users: tuple[str, ...]
    about: str
    prompt: str | None
    """The id of the post that asks for it, to which an answer is a reply."""
    clock: Clock | None = None
    reminder: Clock | None = None
    reports: dict[str, str | None] = field(default_factory=dict)
    """For a bout played elsewhere, the winner according to each side that has reported."""
    outcomes: tuple[str | None, ...] = ()
    """The winners that `settle` takes for it. None is a draw."""


@dataclass(frozen=True)
class Listing:
    event: int
    title: str
    is_sealed: bool
    thread: str
    link: str | None
    awaited: list[Awaited]


def listings(scope: Scope) -> list[Listing]:
    """Oldest first. An event run from a file waits for no comment, and is left out."""
    return [
        Listing(
            event.id,
            event_title(event),
            event.sealed is not None,
            event.venue,
            link_if_any(event.thread, event.opening),
            list(_awaited(scope.within(event.subreddit), event)),
        )
        for event in in_states(*LIVE)
        if not is_from_file(event)
    ]


def sent(post: str, now: int) -> None:
    """Start whatever clocks wait for the post with that id."""
    for row in Post.find_all(reddit_id=post):
        deadlines.start_clocks(row, now, delivered=True)


def is_overtaken(post: str, board: list[Listing]) -> bool:
    """Whether it asks for something that is no longer awaited, or has been asked for anew."""
    row = Post.find(reddit_id=post)
    if row is None or row.event is None:
        return False
    if row.action == Action.MESSAGE and not row.purpose and is_duel(row.event):
        # What a player is told before the seal is about preparing for it.
        seal = posting.first_post(row.event, Purpose.SEAL)
        return seal is not None and row.id < seal.id
    if not (row.about and (row.purpose == Purpose.CALL or _is_reminder(row))):
        return False
    theirs = (listing for listing in board if listing.event == row.event.id)
    asking = [each.prompt for listing in theirs for each in listing.awaited]
    # By time, since a long prompt comes in parts that are queued together.
    no_later = (Post.about == row.about) & (Post.queued_at <= row.queued_at)
    return not Post.select().where(Post.reddit_id.in_(asking), no_later).exists()


def let_pass(scope: Scope, clock: Clock) -> None:
    """That one deadline passes now, whether or not its time has come."""
    event = numbered(clock.event)
    row = Deadline.find(event=event, kind=clock.kind, about=clock.about)
    if row is None or row.due is None or row.due != clock.due:
        raise BadInput("That deadline is not running: it has been met, or has passed already.")
    Deadline.update_all({"due": scope.now}, id=row.id)
    with rulebooks.in_force(scope.within(event.subreddit)):
        timers.fire(scope, row.id)


def settle(scope: Scope, number: int, label: str, winner: str | None) -> None:
    """The host's word on a bout that is played elsewhere, which needs no player's report."""
    event = numbered(number, State.RUNNING)
    scope, bout = scope.within(event.subreddit), _to_report(event).get(label)
    if bout is None or winner not in _outcomes(bout):
        raise BadInput("That bout has been settled already, or cannot end so.")
    with rulebooks.in_force(scope):
        facts = {"a": bout.a, "b": bout.b, "winner": winner, "corrected": False}
        text = scope.press.phrase("brackets.settled", **facts)
        posting.announce(scope, event, Purpose.NOTICE, text, bout_calls.call_post(event, label))
        events.decide(scope, number, Award(label, bout.a, bout.b, winner))


def _is_reminder(post: Post) -> bool:
    return post.action == Action.MESSAGE and post.purpose == Purpose.NOTICE


def _awaited(scope: Scope, event: Event) -> Iterator[Awaited]:
    clocks = {
        (row.kind, row.about): Clock(event.id, row.kind, row.about, row.due, row.wait)
        for row in Deadline.find_all(event=event)
    }
    bouts = _to_report(event)
    called = {each.bout: each for each in bout_calls.waiting(event)} if bouts else {}
    for wait in _waits(scope, event):
        prompt = _prompt(event, wait)
        awaited = Awaited(
            wait.awaits,
            wait.names,
            wait.users,
            wait.about,
            prompt.reddit_id if prompt else None,
            clock=clocks.get((_DEADLINES.get(wait.awaits, ""), wait.about)),
            reminder=clocks.get((Due.REMINDER, wait.about)),
        )
        if bout := bouts.get(wait.about):
            reports = claims_of(called[bout.label])
            awaited = replace(awaited, reports=reports, outcomes=_outcomes(bout))
        yield awaited


def _waits(scope: Scope, event: Event) -> list[Wait]:
    def step(awaits: Step, user: str | None = None) -> Wait:
        return Wait(awaits, (), None, (user,) if user else ())

    if event.state == State.SEALING:
        return [step(Step.WITNESS, event.witness)] if event.witness else []
    if event.state == State.RUNNING:
        waits = games.runner(scope, event).awaited()
        if deadlines.is_set(event, Due.RESUME):
            return [step(Step.RESUMPTION), *waits]
        return waits or [step(Step.NEXT_STAGE, event.host)]
    if is_duel(event):
        return [step(Step.ACCEPTANCE, duelists(event)[CHALLENGED].player)]
    return [step(Step.SIGNUPS) if event.state == State.OPEN else step(Step.START, event.host)]


def _prompt(event: Event, wait: Wait) -> Post | None:
    posts = Post.select().where(Post.event == event, Post.reddit_id.is_null(False))
    calls = posts.where(Post.purpose == Purpose.CALL)
    match wait.awaits:
        case Step.WITNESS:
            return posting.first_post(event, Purpose.SEAL)
        case Step.SIGNUPS | Step.START:
            wanted = posts.where(Post.purpose == Purpose.ROSTER).order_by(Post.id)
        case Step.ACCEPTANCE:
            wanted = calls.order_by(Post.id)
        case Step.NEXT_STAGE | Step.RESUMPTION:
            pauses = posts.join(Deadline).where(Deadline.kind == _DEADLINES[wait.awaits])
            wanted = pauses.order_by(Post.id)
        case _:
            # The lady is asked about all her ties at once.
            about = "" if wait.awaits == Awaits.LADY else wait.about
            wanted = calls.where(Post.about == about).order_by(Post.id.desc())
    post: Post | None = wanted.first()
    return post


def _to_report(event: Event) -> dict[str, Bout]:
    if not (event.state == State.RUNNING and game_of(event).is_reported):
        return {}
    called = {each.bout for each in bout_calls.waiting(event)}
    return {bout.label: bout for bout in stages.outcome_of(event).awaited if bout.label in called}


def _outcomes(bout: Bout) -> tuple[str | None, ...]:
    needs_winner = bout.spot and bout.spot.phase.needs_winner
    return (bout.a, bout.b) if needs_winner else (bout.a, bout.b, None)

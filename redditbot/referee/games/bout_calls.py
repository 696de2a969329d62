"""Calls to those on whom a bout waits: its two players, or the lady of the occasion."""

from collections.abc import Sequence
from enum import StrEnum

from redditbot.referee import deadlines
from redditbot.referee.deadlines import DAY, Due
from redditbot.referee.event_rows import is_from_file, public, seats_of, settings_of
from redditbot.referee.games.interface import Wait
from redditbot.referee.outbox import posting
from redditbot.referee.outbox.posting import Purpose
from redditbot.referee.scope import Scope
from redditbot.store.events import AwaitedBout, Event, Seat
from redditbot.store.traffic import Post
from rules.outcome import Bout, Stage

PLAYERS_WAIT = 2 * DAY
LADY_WAIT = DAY


class Awaits(StrEnum):
    PLAYERS = "players"
    LADY = "lady"
    RESULT = "result"
    """Of a bout that is played elsewhere."""
    HOST = "host"
    """To settle such a bout, after a dispute or a missed deadline."""
    MOVE = "move"
    """In a duel that is played in turns."""


def of(event: Event, bout: str) -> AwaitedBout | None:
    return AwaitedBout.find(event=event, bout=bout)


def waits(event: Event) -> list[Wait]:
    called = waiting(event)
    players = {seat.name: seat.owner or event.host for seat in seats_of(event)} if called else {}

    def wait(each: AwaitedBout) -> Wait:
        sides = ((each.a, each.a_ready, each.a_says), (each.b, each.b_ready, each.b_says))
        users = [players[name] for name, ready, says in sides if not ready and says is None]
        if each.awaits in (Awaits.LADY, Awaits.HOST):
            users = [event.lady if each.awaits == Awaits.LADY else event.host]
        kind = Due.FAVOUR if each.awaits == Awaits.LADY else Due.BOUT
        until, known = deadlines.when(event, kind, each.bout), dict.fromkeys(filter(None, users))
        return Wait(each.awaits or "", (each.a, each.b), until, tuple(known), each.bout)

    return list(map(wait, called))


def waiting(event: Event, awaits: Awaits | None = None) -> list[AwaitedBout]:
    called = AwaitedBout.find_all(event=event)
    return [bout for bout in called if bout.awaits and awaits in (None, bout.awaits)]


def owners(event: Event, *names: str) -> list[str | None]:
    return [Seat.find_one(event=event, name=name).owner for name in names]


def call_post(event: Event, bout: str) -> Post | None:
    """The players' call, if it is there to be replied to."""
    calls = Post.find_all(event=event, about=bout)
    return next((post for post in reversed(calls) if post.reddit_id is not None), None)


def call_players(scope: Scope, event: Event, bout: Bout, stage: Stage) -> None:
    AwaitedBout.create(event=event, bout=bout.label, a=bout.a, b=bout.b, awaits=Awaits.PLAYERS)
    wait = settings_of(event).interval or PLAYERS_WAIT
    facts = {"phase": stage.phase, "number": stage.number, "riders": (bout.a, bout.b)}
    ask_players(scope, event, bout, "pace.call", wait, event=public(event), **facts)


def ask_players(
    scope: Scope, event: Event, bout: Bout, phrase: str, /, wait: int, **facts: object
) -> None:
    """A comment for each bout, which keeps within Reddit's three mentions."""
    players = [owner or event.host for owner in owners(event, bout.a, bout.b)]
    text = scope.press.phrase(phrase, players=players, wait=wait, **facts)
    post = posting.announce(scope, event, Purpose.CALL, text, about=bout.label)
    deadlines.after(event, Due.BOUT, post, wait, bout.label)


def call_lady(scope: Scope, event: Event, ties: Sequence[Bout]) -> None:
    phrase = "pace.lady_by_hand" if is_from_file(event) else "pace.lady"
    pairs = [(bout.a, bout.b) for bout in ties]
    text = scope.press.phrase(phrase, lady=event.lady, ties=pairs, wait=LADY_WAIT)
    post = posting.announce(scope, event, Purpose.CALL, text)
    for bout in ties:
        awaited = of(event, bout.label) or AwaitedBout(
            event=event, bout=bout.label, a=bout.a, b=bout.b
        )
        awaited.awaits = Awaits.LADY
        awaited.save()
        deadlines.after(event, Due.FAVOUR, post, LADY_WAIT, bout.label)


def dismiss(awaited: AwaitedBout) -> None:
    awaited.awaits = None
    awaited.save()
    deadlines.cancel(awaited.event, Due.BOUT, awaited.bout)
    deadlines.cancel(awaited.event, Due.FAVOUR, awaited.bout)

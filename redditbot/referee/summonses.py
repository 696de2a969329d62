"""Calls to those on whom a bout waits: its two players, or the lady of the occasion."""

from collections.abc import Sequence
from enum import StrEnum

from redditbot.referee import deadlines, events, outbox
from redditbot.referee.deadlines import DAY, Due
from redditbot.referee.events import headline
from redditbot.referee.outbox import Purpose
from redditbot.referee.sitting import Sitting
from redditbot.store.events import Event, Seat, Summons
from redditbot.store.traffic import Post
from rules.outcome import Bout, Stage

PLAYERS_WAIT = 2 * DAY
LADY_WAIT = DAY


class Awaits(StrEnum):
    PLAYERS = "players"
    LADY = "lady"


def of(event: Event, bout: str) -> Summons | None:
    summons: Summons | None = Summons.get_or_none(event=event, bout=bout)
    return summons


def waiting(event: Event, awaits: Awaits | None = None) -> list[Summons]:
    wanted = Summons.awaits == awaits if awaits else Summons.awaits.is_null(False)
    return list(Summons.select().where(Summons.event == event, wanted).order_by(Summons.id))


def owners(event: Event, *names: str) -> list[str | None]:
    return [Seat.get(event=event, name=name).owner for name in names]


def call_post(event: Event, bout: str) -> Post | None:
    """The players' call, if it is there to be replied to."""
    post: Post | None = Post.get_or_none(
        Post.event == event, Post.about == bout, Post.reddit_id.is_null(False)
    )
    return post


def call_players(sitting: Sitting, event: Event, bout: Bout, stage: Stage) -> None:
    """A comment for each bout, which keeps within Reddit's three mentions."""
    Summons.create(event=event, bout=bout.label, a=bout.a, b=bout.b, awaits=Awaits.PLAYERS)
    wait = events.settings_of(event).interval or PLAYERS_WAIT
    text = sitting.press.phrase(
        "pace.call",
        event=headline(event),
        phase=stage.phase,
        number=stage.number,
        riders=(bout.a, bout.b),
        players=[owner or event.host for owner in owners(event, bout.a, bout.b)],
        wait=wait,
    )
    post = outbox.announce(sitting, event, Purpose.CALL, text, about=bout.label)
    deadlines.after(event, Due.BOUT, post, wait, bout.label)


def call_lady(sitting: Sitting, event: Event, ties: Sequence[Bout]) -> None:
    text = sitting.press.phrase(
        "pace.lady", lady=event.lady, ties=[(bout.a, bout.b) for bout in ties], wait=LADY_WAIT
    )
    post = outbox.announce(sitting, event, Purpose.CALL, text)
    for bout in ties:
        summons = of(event, bout.label) or Summons(event=event, bout=bout.label, a=bout.a, b=bout.b)
        summons.awaits = Awaits.LADY
        summons.save()
        deadlines.after(event, Due.FAVOUR, post, LADY_WAIT, bout.label)


def dismiss(summons: Summons) -> None:
    summons.awaits = None
    summons.save()
    deadlines.cancel(summons.event, Due.BOUT, summons.bout)
    deadlines.cancel(summons.event, Due.FAVOUR, summons.bout)

"""Deadlines are rows, so a referee that was down catches up."""

from enum import StrEnum

from redditbot.store.events import Event
from redditbot.store.prepared import Query, prepared
from redditbot.store.traffic import Deadline, Post

HOUR = 3600
DAY = 24 * HOUR


class Due(StrEnum):
    """What falls due."""

    CLOSING = "closing"
    STALL = "stall"
    SEALED = "sealed"
    NEXT_STAGE = "next stage"
    BOUT = "bout"
    FAVOUR = "favour"
    EXPIRY = "expiry"
    TURN = "turn"
    REMINDER = "reminder"
    RESUME = "resume"
    AMENDED = "amended"
    FORTUNES = "fortunes"
    CASUALTIES = "casualties"  # only in databases of the first release


JUDGE_SILENCE = {Due.CLOSING, Due.NEXT_STAGE, Due.BOUT, Due.FAVOUR, Due.EXPIRY, Due.TURN}
"""These act on what was not said, so the thread must be read in full first."""


def at(event: Event, kind: Due, moment: int, about: str = "") -> None:
    cancel(event, kind, about)
    Deadline.create(event=event, kind=kind, about=about, due=moment)


def after(event: Event, kind: Due, post: Post, wait: int = 0, about: str = "") -> None:
    """Start a clock when a queued post is delivered, so nobody loses time to our delay."""
    cancel(event, kind, about)
    Deadline.create(event=event, kind=kind, about=about, after=post, wait=wait)


def cancel(event: Event, kind: Due, about: str = "") -> None:
    Deadline.delete_all(event=event, kind=kind, about=about)


def cancel_all(event: Event) -> None:
    Deadline.delete_all(event=event)


def when(event: Event, kind: Due, about: str = "") -> int | None:
    deadline = Deadline.find(event=event, kind=kind, about=about)
    return deadline.due if deadline else None


def is_set(event: Event, kind: Due, about: str = "") -> bool:
    """Whether the clock is running, or waits only for its post to be delivered."""
    return Deadline.find(event=event, kind=kind, about=about) is not None


def missed(event: Event, kind: Due, moment: int, about: str = "") -> bool:
    """Whether something said at that moment came too late, however late we read it."""
    due = when(event, kind, about)
    return due is not None and moment > due


def start_clocks(post: Post, now: int, delivered: bool) -> None:
    for deadline in Deadline.find_all(after=post):
        # Players' clocks run on without their call, but nothing rolls without a seal.
        if delivered or deadline.kind != Due.SEALED:
            deadline.due, deadline.after = now + deadline.wait, None
            deadline.save()


def start_held(now: int) -> None:
    """Start the clocks of posts that were handed to a person, who never said that they went."""
    for post in _holding_clocks():
        start_clocks(post, now, delivered=True)


@prepared
def _holding_clocks() -> Query:
    waiting = Post.select().join(Deadline).where(Deadline.due.is_null())
    return waiting.where(Post.reddit_id.is_null(False))

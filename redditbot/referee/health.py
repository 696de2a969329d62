"""What an operator needs to know of the referee's state."""

from dataclasses import dataclass

from redditbot.referee.erasure import FAULT_LIFE
from redditbot.referee.event_rows import PublicEvent, in_states, public
from redditbot.store.events import LIVE, HouseRulebook
from redditbot.store.prepared import Query, prepared
from redditbot.store.traffic import Delivery, Fault, Post


@dataclass(frozen=True)
class OpenEvent:
    subreddit: str
    thread: str
    event: PublicEvent


@dataclass(frozen=True)
class Failure:
    at: int | None
    place: str
    cause: str


@dataclass(frozen=True)
class Health:
    open_events: tuple[OpenEvent, ...]
    queued: int
    queued_since: int | None
    failures: tuple[Failure, ...]
    """Undeliverable posts and contained errors of the last week, and refused rulebooks."""


def examine(now: int) -> Health:
    queued = [post.queued_at for post in _queued()]
    refused = [row for row in HouseRulebook.find_all() if row.problem is not None]
    failures = (
        *map(_undelivered, _failed(now - FAULT_LIFE)),
        *(Failure(fault.at, fault.place, fault.cause) for fault in Fault.find_all()),
        *(Failure(None, f"rulebook of r/{row.subreddit}", row.problem or "") for row in refused),
    )
    return Health(
        tuple(
            OpenEvent(event.subreddit, event.thread, public(event)) for event in in_states(*LIVE)
        ),
        len(queued),
        min(queued, default=None),
        failures,
    )


@prepared
def _queued() -> Query:
    return Post.select(Post.queued_at).where(Post.state == Delivery.QUEUED)


@prepared
def _failed(since: int) -> Query:
    failed = Post.select().where(Post.state == Delivery.FAILED, Post.queued_at > since)
    return failed.order_by(Post.id)


def _undelivered(post: Post) -> Failure:
    what = f"{post.action} ({post.purpose})" if post.purpose else post.action
    where = f" in {post.thread}" if post.thread else ""
    cause = ": ".join(filter(None, ("undeliverable", post.obstacle, post.detail)))
    return Failure(post.queued_at, what + where, cause)

"""The life of a queued post: handed to a door, then delivered, put off or given up."""

from collections.abc import Iterator

from redditbot.posts.links import comment_link
from redditbot.referee import deadlines
from redditbot.referee.outbox import posting
from redditbot.referee.outbox.posting import Purpose
from redditbot.referee.outputs import CREATING, Action, Obstacle, Outgoing
from redditbot.referee.scope import Scope, fingerprint
from redditbot.store.events import Event
from redditbot.store.prepared import Query, prepared
from redditbot.store.traffic import Delivery, Post

_LOST = "deleted after it was posted"
_MOST_REPOSTS = 3
_BATCH = 20
_REMIND_AFTER = 7 * deadlines.DAY


def due(now: int) -> Iterator[Outgoing]:
    return (_outgoing(post) for post in _first_in_line() if post.not_before <= now)


def unsure(now: int) -> list[Outgoing]:
    """The comments and messages that are due, and that Reddit may have taken already."""
    return [_outgoing(post) for post in _sent_unconfirmed(now)]


def delivered(post: Post, reddit_id: str | None, now: int, starts_clocks: bool = True) -> None:
    if post.state == Delivery.SENT:
        return
    post.state, post.reddit_id = Delivery.SENT, reddit_id
    post.text, post.recipient = "", None
    post.sent_at = post.sent_at or now
    post.obstacle, post.detail = None, ""
    post.save()
    Post.update_all({"target": reddit_id}, follows=post, target=None)
    if starts_clocks:
        deadlines.start_clocks(post, now, delivered=True)


def refused(scope: Scope, post: Post, obstacle: Obstacle, detail: str) -> None:
    """Find the post another way out, or give it up and say so once."""
    if post.state != Delivery.QUEUED:
        return
    post.sent_at = None
    if obstacle is Obstacle.GONE and _rerouted(scope, post):
        return
    post.obstacle, post.detail = obstacle, detail
    _give_up(post, scope.now)
    if post.purpose == Purpose.RULING:
        _say_skipped(scope, post)
    elif post.purpose != Purpose.REPORT:
        if post.recipient and post.event:
            _explain_messages(scope, post.event, post.recipient, obstacle)
        _report(scope, post)


def retry(post: Post) -> None:
    """Queue a failed post again, with those that failed because they follow it."""
    post.state, post.obstacle, post.detail = Delivery.QUEUED, None, ""
    post.attempts, post.rebuffs, post.not_before, post.sent_at = 0, None, 0, None
    post.save()
    for follower in Post.find_all(follows=post, state=Delivery.FAILED):
        retry(follower)


def retry_messages(user: str) -> None:
    """A user who writes to us may have opened their inbox."""
    for post in Post.find_all(recipient=user, state=Delivery.FAILED):
        if post.text and post.obstacle != Obstacle.UNCONFIRMED:
            retry(post)


def messages_like(text: str, since: int) -> int:
    delivered = Post.select().where(Post.state == Delivery.SENT, Post.action == Action.MESSAGE)
    alike = delivered.where(Post.fingerprint == fingerprint(text), Post.sent_at >= since)
    return int(alike.count())


def lost(scope: Scope, post: Post) -> None:
    """One of our kept comments is gone. A roster is posted afresh, but not without end."""
    if post.slot is None or post.state != Delivery.SENT:
        return
    earlier = Post.select().where(Post.event == post.event, Post.detail == _LOST)
    post.detail = _LOST
    if earlier.count() >= _MOST_REPOSTS:
        post.obstacle = Obstacle.GONE
        _give_up(post, scope.now)
        _report(scope, post)
        return
    post.slot = None
    post.save()
    Event.update_all({"stale": True}, id=post.event)


def _outgoing(post: Post) -> Outgoing:
    return Outgoing(
        number=post.id,
        action=Action(post.action),
        subreddit=post.subreddit,
        thread=post.thread,
        target=post.target or post.recipient or "",
        text=post.text,
        subject=post.subject,
        attempts=post.attempts,
        doubtful_sends=post.attempts - (post.rebuffs or 0),
        sent_at=post.sent_at,
        not_before=post.not_before,
    )


def _first_in_line() -> Iterator[Post]:
    """Changes to one thing keep their order, or a sticky that was put off could undo a `!void`."""
    changing = set()
    for post in _addressed():
        if post.action in CREATING:
            yield post
        elif (post.subreddit, post.target) not in changing:
            changing.add((post.subreddit, post.target))
            yield post


def _addressed() -> Iterator[Post]:
    """In batches, so that taking the first of a long queue does not load the rest."""
    batch = _batch_after(0)
    yield from batch
    while len(batch) == _BATCH:
        batch = _batch_after(batch[-1].id)
        yield from batch


def _queue() -> Query:
    addressed = Post.target.is_null(False) | Post.recipient.is_null(False)
    return Post.select().where(Post.state == Delivery.QUEUED, addressed).order_by(Post.id)


@prepared
def _batch_after(number: int) -> Query:
    return _queue().where(Post.id > number).limit(_BATCH)


@prepared
def _sent_unconfirmed(now: int) -> Query:
    sent = _queue().where(Post.sent_at.is_null(False), Post.action.in_(CREATING))
    return sent.where(Post.not_before <= now)


def _rerouted(scope: Scope, post: Post) -> bool:
    if post.action == Action.EDIT and post.follows:
        lost(scope, post.follows)
    # At the top level, a player's fortunes would notify nobody, and only repeat the result.
    if post.action in (Action.EDIT, Action.DELETE) or post.purpose == Purpose.FORTUNE:
        posting.drop(post)
        return True
    if post.action != Action.COMMENT or post.purpose == Purpose.ANSWER:
        return False
    if post.target == post.thread:
        return False
    post.target = post.thread
    post.save()
    return True


def _give_up(post: Post, now: int) -> None:
    post.state = Delivery.FAILED
    if post.purpose == Purpose.ROSTER:
        post.text = ""  # It quotes comments, and can be drawn up again.
    post.save()
    deadlines.start_clocks(post, now, delivered=False)
    for follower in Post.find_all(follows=post, state=Delivery.QUEUED):
        follower.obstacle, follower.detail = post.obstacle, post.detail
        _give_up(follower, now)


def _say_skipped(scope: Scope, post: Post) -> None:
    rulings = Post.find_all(event=post.event, about=post.about, purpose=Purpose.RULING)
    actions = [other.action for other in rulings if other.state == Delivery.FAILED]
    posting.keep(
        scope,
        f"skipped {post.about}",
        post.about,
        scope.press.phrase("rulings.skipped", actions=actions, obstacle=post.obstacle),
        thread=post.thread,
        event=post.event,
        purpose=Purpose.NOTICE,
    )


def _explain_messages(scope: Scope, event: Event, user: str, obstacle: Obstacle) -> None:
    # Once for each event, however many messages fail.
    trouble = "unconfirmed" if obstacle is Obstacle.UNCONFIRMED else "unreachable"
    slot = f"{trouble} {event.id} {fingerprint(event.secret + user.lower())}"
    text = scope.press.phrase(f"notices.{trouble}", user=user, bot=scope.bot)
    posting.keep_announced(scope, event, Purpose.NOTICE, slot, text)


def _report(scope: Scope, post: Post) -> None:
    """One message covers all that fails in a thread for one cause."""
    if not post.subreddit:
        return
    thread = post.thread or (post.event.venue if post.event else "")
    deleted = post.obstacle == Obstacle.GONE and post.target == thread and post.detail != _LOST
    text = scope.press.phrase(
        "notices.undeliverable",
        action=post.action,
        obstacle="deleted" if deleted else post.obstacle,
        link=comment_link(thread) if thread else None,
    )
    reports = Post.select().where(
        Post.target == f"r/{scope.subreddit}",
        Post.fingerprint == fingerprint(text),
        Post.queued_at > scope.now - _REMIND_AFTER,
    )
    earlier = reports.order_by(Post.id.desc()).first()
    if earlier is None or (post.obstacle == Obstacle.CLOSED and _reopened(thread, earlier)):
        posting.tell_moderators(scope, thread, text)


def _reopened(thread: str, report: Post) -> bool:
    """Whether the thread has taken a comment since, so that this is another lock."""
    taken = Post.select().where(Post.state == Delivery.SENT, Post.action == Action.COMMENT)
    return bool(taken.where(Post.thread == thread, Post.sent_at > report.queued_at).exists())

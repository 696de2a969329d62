"""The life of a queued post: handed to a door, then delivered, put off or given up."""

from redditbot.posts.links import comment_link
from redditbot.referee import deadlines, outbox
from redditbot.referee.inputs import Comment
from redditbot.referee.outbox import Purpose
from redditbot.referee.outputs import Action, Obstacle, Outgoing
from redditbot.referee.sitting import Sitting, fingerprint
from redditbot.store.events import Event
from redditbot.store.traffic import Delivery, Post

_LOST = "deleted after it was posted"
_MOST_REPOSTS = 3


def due(now: int) -> list[Outgoing]:
    ready = Post.select().where(
        Post.state == Delivery.QUEUED,
        Post.not_before <= now,
        Post.target.is_null(False) | Post.recipient.is_null(False),
    )
    return [
        Outgoing(
            number=post.id,
            action=Action(post.action),
            subreddit=post.subreddit,
            thread=post.thread,
            target=post.target or post.recipient or "",
            text=post.text,
            subject=post.subject,
            attempts=post.attempts,
            sent_at=post.sent_at,
        )
        for post in ready.order_by(Post.id)
    ]


def delivered(post: Post, reddit_id: str | None, now: int) -> None:
    if post.state == Delivery.SENT:
        return
    post.state, post.reddit_id = Delivery.SENT, reddit_id
    post.text, post.subject, post.recipient, post.sent_at = "", "", None, None
    post.obstacle, post.detail = None, ""
    post.save()
    Post.update(target=reddit_id).where(Post.follows == post, Post.target.is_null()).execute()
    deadlines.start_clocks(post, now, delivered=True)


def refused(sitting: Sitting, post: Post, obstacle: Obstacle, detail: str) -> None:
    """Find the post another way out, or give it up and say so once."""
    if post.state != Delivery.QUEUED:
        return
    post.sent_at = None
    if obstacle is Obstacle.GONE and _rerouted(sitting, post):
        return
    post.obstacle, post.detail = obstacle, detail
    _give_up(post, sitting.now)
    if post.purpose == Purpose.RULING:
        _say_skipped(sitting, post)
    elif post.purpose != Purpose.REPORT:
        if post.recipient and post.event:
            _explain_messages(sitting, post.event, post.recipient)
        _report(sitting, post)


def retry(post: Post) -> None:
    """Queue a failed post again, with those that failed because they follow it."""
    post.state, post.obstacle, post.detail = Delivery.QUEUED, None, ""
    post.attempts, post.not_before = 0, 0
    post.save()
    for follower in _followers(post, Delivery.FAILED):
        retry(follower)


def retry_messages(user: str) -> int:
    """A user who writes to us may have opened their inbox. Returns how many were waiting."""
    waiting = list(
        Post.select().where(Post.recipient == user, Post.state == Delivery.FAILED, Post.text != "")
    )
    for post in waiting:
        retry(post)
    return len(waiting)


def saw_own(sitting: Sitting, comment: Comment) -> None:
    """Match one of our comments, seen on Reddit, with a send whose outcome was unknown."""
    if Post.select().where(Post.reddit_id == comment.id).exists():
        return
    alike = Post.select().where(
        Post.target == comment.parent,
        Post.action == Action.COMMENT,
        Post.fingerprint == fingerprint(comment.text),
        Post.attempts > 0,
    )
    if unsure := alike.where(Post.state != Delivery.SENT).get_or_none():
        delivered(unsure, comment.id, sitting.now)
    elif alike.where(Post.attempts > 1).exists():
        outbox.queue(sitting, Action.DELETE, comment.id, thread=comment.thread)


def lost(sitting: Sitting, post: Post) -> None:
    """One of our kept comments is gone. A roster is posted afresh, but not without end."""
    if post.slot is None or post.state != Delivery.SENT:
        return
    earlier = Post.select().where(Post.event == post.event, Post.detail == _LOST)
    post.detail = _LOST
    if earlier.count() >= _MOST_REPOSTS:
        post.obstacle = Obstacle.GONE
        _give_up(post, sitting.now)
        _report(sitting, post)
        return
    post.slot = None
    post.save()
    Event.update(stale=True).where(Event.id == post.event).execute()


def _rerouted(sitting: Sitting, post: Post) -> bool:
    if post.action == Action.EDIT and post.follows:
        lost(sitting, post.follows)
    if post.action in (Action.EDIT, Action.DELETE):
        outbox.drop(post)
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
    for follower in _followers(post, Delivery.QUEUED):
        follower.obstacle, follower.detail = post.obstacle, post.detail
        _give_up(follower, now)


def _followers(post: Post, state: Delivery) -> list[Post]:
    return list(Post.select().where(Post.follows == post, Post.state == state))


def _say_skipped(sitting: Sitting, post: Post) -> None:
    failed = Post.select().where(
        Post.event == post.event, Post.about == post.about, Post.purpose == Purpose.RULING
    )
    actions = [other.action for other in failed.where(Post.state == Delivery.FAILED)]
    outbox.keep(
        sitting,
        f"skipped {post.about}",
        post.about,
        sitting.press.phrase("rulings.skipped", actions=actions, obstacle=post.obstacle),
        thread=post.thread,
        event=post.event,
        purpose=Purpose.NOTICE,
    )


def _explain_messages(sitting: Sitting, event: Event, user: str) -> None:
    # Once for each event, however many messages fail.
    outbox.keep(
        sitting,
        f"unreachable {event.id} {fingerprint(event.secret + user.lower())}",
        event.venue,
        sitting.press.phrase("notices.unreachable", user=user, bot=sitting.bot),
        thread=event.venue,
        event=event,
        purpose=Purpose.NOTICE,
    )


def _report(sitting: Sitting, post: Post) -> None:
    """One message covers all that fails in a thread for one cause before it is sent."""
    if not post.subreddit:
        return
    text = sitting.press.phrase(
        "notices.undeliverable",
        action=post.action,
        obstacle=post.obstacle,
        link=comment_link(post.thread) if post.thread else None,
    )
    waiting = Post.select().where(
        Post.state == Delivery.QUEUED, Post.fingerprint == fingerprint(text), Post.attempts == 0
    )
    if not waiting.where(Post.subreddit == post.subreddit).exists():
        outbox.tell_moderators(sitting, post.thread, text)

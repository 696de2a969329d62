"""Queueing what the referee has to say. `delivery` takes it from here."""

from collections.abc import Sequence
from enum import StrEnum

from redditbot.posts.lists import without_tables
from redditbot.posts.splitting import pack, split
from redditbot.referee.outputs import Action
from redditbot.referee.scope import Scope, fingerprint
from redditbot.store.events import Event
from redditbot.store.prepared import Query, prepared
from redditbot.store.traffic import Delivery, Post


class Purpose(StrEnum):
    ANSWER = "answer"  # to one comment or message, and worthless without it
    NOTICE = "notice"
    ROSTER = "roster"
    BRACKET = "bracket"  # like a roster, it is edited in place
    SEAL = "seal"
    CALL = "call"  # asks somebody to act
    STAGE = "stage"
    RESULT = "result"
    FORTUNE = "fortune"  # tells a player what became of their characters
    RULING = "ruling"  # needs a moderator's rights
    REPORT = "report"  # tells the moderators of a failure


def queue(
    scope: Scope, action: Action, to: str | Post | None, text: str = "", **columns: object
) -> Post:
    """One write. Given one of our own posts as its target, it waits for that post's id."""
    if isinstance(to, Post):
        columns = {"thread": to.thread, "event": to.event_id, **columns, "follows": to}
        to = numbered(to.id).reddit_id
    return Post.create(
        action=action,
        subreddit=scope.subreddit,
        target=to,
        text=text,
        fingerprint=fingerprint(text),
        queued_at=scope.now,
        **columns,
    )


def comment(scope: Scope, to: str | Post, text: str | Sequence[str], **columns: object) -> Post:
    """A comment, and beneath it the rest of a text that is long or already in parts."""
    first, *rest = split(text, scope.policy.comment_limit) if isinstance(text, str) else text
    head = queue(scope, Action.COMMENT, to, first, **columns)
    for part in rest:
        queue(scope, Action.COMMENT, head, part, **columns)
    return head


def announce(
    scope: Scope,
    event: Event,
    purpose: Purpose,
    text: str | Sequence[str],
    under: Post | None = None,
    about: str = "",
) -> Post:
    """An event's own comment: at the top level of its thread, or under an earlier one."""
    thread = event.venue
    to = under if under and under.thread == thread else thread
    return comment(scope, to, text, thread=thread, event=event, purpose=purpose, about=about)


def reply(scope: Scope, event: Event, purpose: Purpose, to: str, text: str) -> None:
    """An event's own comment, under somebody's comment in the thread where it was opened."""
    comment(scope, to, text, thread=event.thread, event=event, purpose=purpose)


def message(scope: Scope, user: str, subject: str, text: str, **columns: object) -> Post:
    """A private message, in several if it is long. Returns the last."""
    return [
        queue(scope, Action.MESSAGE, None, part, recipient=user, subject=subject[:100], **columns)
        for part in split(without_tables(text), 10_000)
    ][-1]


def tell_moderators(scope: Scope, thread: str, text: str) -> Post:
    return queue(
        scope,
        Action.MESSAGE,
        f"r/{scope.subreddit}",
        text,
        subject=scope.press.phrase("notices.moderators_subject"),
        thread=thread,
        purpose=Purpose.REPORT,
    )


def keep(
    scope: Scope, slot: str, to: str | Post, text: str | Sequence[str], **columns: object
) -> Post:
    """Post a text once, and from then on bring it up to date by editing."""
    parts = pack([text] if isinstance(text, str) else text, scope.policy.comment_limit)
    head = _keep_part(scope, slot, to, parts[0], columns)
    for number, part in enumerate(parts[1:], 2):
        _keep_part(scope, f"{slot} {number}", head, part, columns)
    number = len(parts) + 1
    while surplus := kept(f"{slot} {number}"):
        _retract(scope, surplus)
        number += 1
    return head


def keep_announced(
    scope: Scope, event: Event, purpose: Purpose, slot: str, text: str | Sequence[str]
) -> None:
    """As `keep`, for an event's own comment at the top level of its thread."""
    keep(scope, slot, event.venue, text, thread=event.venue, event=event, purpose=purpose)


def numbered(number: int) -> Post:
    return Post.find_one(id=number)


def kept(slot: str) -> Post | None:
    return Post.find(slot=slot)


def has_said(event: Event, about: str) -> bool:
    return Post.find(event=event, about=about) is not None


def first_post(event: Event, purpose: Purpose) -> Post | None:
    """The head of the event's latest post for that purpose."""
    return next(iter(_latest_head(event.id, purpose)), None)


@prepared
def _latest_head(event: int, purpose: Purpose) -> Query:
    posts = Post.select().where(
        Post.event == event,
        Post.purpose == purpose,
        Post.action == Action.COMMENT,
        Post.state != Delivery.DROPPED,
        Post.target == Post.thread,
    )
    return posts.order_by(Post.id.desc()).limit(1)


def drop(post: Post) -> None:
    post.state, post.text, post.slot = Delivery.DROPPED, "", None
    post.save()


def recall(scope: Scope, post: Post) -> bool:
    """Drop what was queued only just now, with all that follows it. False if it is too late."""
    if post.queued_at != scope.now or not is_untried(post):
        return False
    for follower in Post.find_all(follows=post):
        recall(scope, follower)
    drop(post)
    return True


def _keep_part(
    scope: Scope, slot: str, to: str | Post, text: str, columns: dict[str, object]
) -> Post:
    shows = fingerprint(text)
    post = kept(slot)
    if post is None:
        return queue(scope, Action.COMMENT, to, text, slot=slot, shows=shows, **columns)
    if post.shows == shows:
        return post
    post.shows = shows
    if is_untried(post):
        post.text, post.fingerprint = text, shows
    elif post.state != Delivery.FAILED:
        unsure_since = _drop_edits(post)
        queue(scope, Action.EDIT, post, text, purpose=post.purpose, sent_at=unsure_since)
    post.save()
    return post


def _retract(scope: Scope, post: Post) -> None:
    _drop_edits(post)
    if is_untried(post):
        drop(post)
        return
    post.slot = None
    post.save()
    queue(scope, Action.DELETE, post, purpose=post.purpose)


def is_untried(post: Post) -> bool:
    return post.state == Delivery.QUEUED and post.attempts == 0


def _drop_edits(post: Post) -> int | None:
    """Returns when one was sent that may yet land, which the next must not overtake."""
    edits = {"follows": post, "action": Action.EDIT}
    sends = [edit.sent_at for edit in Post.find_all(**edits, state=Delivery.QUEUED)]
    for state in (Delivery.QUEUED, Delivery.FAILED):
        Post.update_all({"state": Delivery.DROPPED, "text": ""}, **edits, state=state)
    return max(filter(None, sends), default=None)

"""Our own comments and messages, as a door finds them on Reddit.

Most are known by their ids. The rest come from a send whose outcome was unknown, or, after a
backup is restored, from a time that the database has forgotten.
"""

from typing import Any

from redditbot.proof.marks import Role, find_comments
from redditbot.proof.seal import commitment
from redditbot.referee.inputs import Comment
from redditbot.referee.outbox import delivery, posting
from redditbot.referee.outbox.posting import Purpose
from redditbot.referee.outputs import Action, Obstacle
from redditbot.referee.scope import Scope, fingerprint
from redditbot.store.events import Event
from redditbot.store.traffic import Delivery, Post

# It was given to a person to paste, under an id of our own making.
_HANDED_OUT = Post.reddit_id.startswith("p")


def remembers(own: Comment) -> bool:
    """Whether the database knows that we sent it, or tried to."""
    known = Post.find(reddit_id=own.id)
    return bool(known or _alike(own).where((Post.attempts > 0) | _HANDED_OUT).exists())


def saw_own(scope: Scope, own: Comment) -> None:
    """Take it for the post that it is, so that this is not sent again, or delete it as a copy."""
    if Post.find(reddit_id=own.id):
        return
    alike = _alike(own)
    tried = alike.where(Post.attempts > 0)
    unsure = tried.where(Post.state != Delivery.SENT).first()
    if post := unsure or alike.where(Post.state == Delivery.QUEUED).first():
        delivery.delivered(post, None if own.private else own.id, min(own.created, scope.now))
    elif own.private:
        return
    elif pasted := alike.where(_HANDED_OUT).first():
        Post.update(target=own.id).where(Post.target == pasted.reddit_id).execute()
        pasted.reddit_id = own.id
        pasted.save()
    elif original := tried.first():
        _delete_copy(scope, original, own)
    else:
        _match_loosely(scope, own)


def _alike(own: Comment) -> Any:
    if own.private:
        placed = (Post.recipient == own.to) | (Post.target == own.to.lower())
    else:
        # All but an answer move to the top level once their parent is gone.
        moved = (Post.target == own.thread) & (Post.purpose != Purpose.ANSWER)
        placed = (Post.target == own.parent) | (moved & (Post.attempts > 1))
    action = Action.MESSAGE if own.private else Action.COMMENT
    text = fingerprint(own.text)
    # A pasted comment may have been edited, by hand too, before we see it.
    same = (Post.fingerprint == text) | (_HANDED_OUT & (Post.shows == text))
    return Post.select().where(placed, Post.action == action, same).order_by(Post.id)


def _delete_copy(scope: Scope, original: Post, copy: Comment) -> None:
    """Whoever has replied to the copy meanwhile has replied to the original."""
    posting.queue(scope, Action.DELETE, copy.id, thread=copy.thread)
    posting.queue(
        scope,
        Action.COMMENT,
        copy.parent,
        state=Delivery.DROPPED,
        reddit_id=copy.id,
        thread=copy.thread,
        event=original.event,
        purpose=original.purpose,
        about=original.about,
    )


def _match_loosely(scope: Scope, own: Comment) -> None:
    """What we would say now may differ from what was said, but it must not be said twice."""
    waiting = Post.select().where(
        Post.target == own.parent, Post.action == Action.COMMENT, Post.state == Delivery.QUEUED
    )
    for post in waiting.where(Post.attempts == 0).order_by(Post.id):
        if post.purpose == Purpose.SEAL and _seals(own, post.event):
            # A second seal would roll the event again, with a secret that may be public by now.
            delivery.refused(scope, post, Obstacle.FORESTALLED, "")
            return
        edited = post.slot is not None and _first_line(post.text) == _first_line(own.text)
        if edited or post.purpose == Purpose.ANSWER:
            post.fingerprint = fingerprint(own.text)
            post.shows = post.slot and post.fingerprint
            delivery.delivered(post, own.id, scope.now)
            Event.update_all({"stale": True}, id=post.event)
            return


def _seals(own: Comment, event: Event | None) -> bool:
    marked = any(found.mark.role is Role.SEAL for found in find_comments(own.text))
    return marked and event is not None and commitment(event.secret) in own.text


def _first_line(text: str) -> str:
    return text.strip().partition("\n")[0]

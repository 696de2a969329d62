"""Private words. A player's come from a form, and the referee's wait in a tray behind that form.

All that goes out as a message is a notice, which holds no secret.
"""

from redditbot.devvit.engine.asking import Json
from redditbot.devvit.engine.forms import chosen
from redditbot.devvit.engine.visit import Visit
from redditbot.referee.deadlines import DAY
from redditbot.referee.erasure import TEXT_LIFE
from redditbot.referee.games.notes import VIEW
from redditbot.referee.inputs import Comment
from redditbot.referee.outbox import posting
from redditbot.referee.outbox.posting import Purpose
from redditbot.referee.scope import fingerprint
from redditbot.store.desk import KeptPost
from redditbot.store.prepared import Query, prepared
from redditbot.store.traffic import Delivery, Post
from redditbot.unattended.reddit import valid_text

_LETTER = "t4_form"
_NOTE = "note "
_NOTE_LIFE = 28 * DAY
IN_TRAY = KeptPost.post.startswith(_NOTE)
"""Tells the tray's rows from those that came in with a desk's game."""


def letter(key: str, entry: Json) -> Comment:
    """What a player sent in the form, as the private message that the referee knows."""
    words = valid_text(entry.get("words")).strip()
    # A listed move begins with its duel and turn. A command names its own duel.
    opening = chosen(entry.get("move")) or ("" if words[:1] == "!" else chosen(entry.get("about")))
    text = f"{valid_text(opening)}\n\n{words}".strip()
    return Comment(letter_id(key), entry["user"], text, entry["at"], private=True)


def letter_id(key: str) -> str:
    return _LETTER + key


def take_private_posts(visit: Visit) -> int:
    """Moves the text of each queued message to the tray, and leaves a notice in its place."""
    with visit.store.transaction():
        queued = _queued_for_users()
        fresh = [post for post in queued if not KeptPost.find(post=f"{_NOTE}{post.id}")]
        for post in fresh:
            _take(visit, post)
    return len(fresh)


def notes_for(user: str) -> list[KeptPost]:
    """Newest first."""
    notes = KeptPost.select().where(IN_TRAY, KeptPost.recipient == user, KeptPost.text != "")
    return list(notes.order_by(-KeptPost.id))


def answers(user: str, key: str) -> list[KeptPost]:
    return [note for note in reversed(notes_for(user)) if note.target == letter_id(key)]


def erase_answers(comments: list[str]) -> None:
    """They are deleted, and a private answer may repeat them."""
    KeptPost.update(text="").where(IN_TRAY, KeptPost.target.in_(comments)).execute()


def sweep(now: int) -> None:
    # An answer may repeat what the player wrote.
    quoting = (KeptPost.purpose == Purpose.ANSWER) & (KeptPost.made_at <= now - TEXT_LIFE + DAY)
    KeptPost.delete().where(IN_TRAY, quoting | (KeptPost.made_at <= now - _NOTE_LIFE)).execute()


def _take(visit: Visit, post: Post) -> None:
    awaited = post.purpose == Purpose.CALL
    KeptPost.create(
        event=post.event,
        post=f"{_NOTE}{post.id}",
        action=post.action,
        target=post.source or "",
        recipient=post.recipient,
        # The form shows each duel as it stands, so a prompt or a view need not be kept.
        text="" if awaited or post.about == VIEW else post.text,
        purpose=post.purpose,
        made_at=visit.clock(),
    )
    if post.purpose == Purpose.ANSWER and (post.source or "").startswith(_LETTER):
        posting.drop(post)  # The form that the player sent is answered with it.
        return
    post.text = visit.scope.press.phrase(
        "app.notice",
        subreddit=visit.request.subreddit,
        subject=post.subject,
        awaited=awaited,
        number=post.id,
    )
    post.fingerprint = fingerprint(post.text)
    post.save()


@prepared
def _queued_for_users() -> Query:
    return Post.select().where(Post.state == Delivery.QUEUED, Post.recipient.is_null(False))

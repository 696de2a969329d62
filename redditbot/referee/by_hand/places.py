"""Events, threads, comments and our own posts, in words by which a person can find them."""

from dataclasses import dataclass
from textwrap import shorten

from redditbot.posts.links import is_on_reddit, link_if_any
from redditbot.referee import by_hand
from redditbot.referee.event_rows import game_of, is_duel, public
from redditbot.referee.games.lineup import duelists
from redditbot.referee.outbox.posting import Purpose
from redditbot.referee.outputs import Action
from redditbot.store.events import Event
from redditbot.store.traffic import Heard, Post

_MOST_RECENT = 50
_PRIVATE_TITLES: dict[str, str] = {Purpose.CALL: "Prompt", Purpose.NOTICE: "Reminder"}


@dataclass(frozen=True)
class Dispatch:
    """What one of our posts is, and where it goes."""

    title: str
    """Such as "Report 2"."""
    under: str
    """What it goes under, in words."""
    link: str | None
    answers: str | None
    """The user whose comment it goes under."""


def event_title(event: Event) -> str:
    shown, game = public(event), game_of(event)
    if not is_duel(event):
        return f"{shown.title} ({game.noun})" if shown.title else f"{game.title} {event.id}"
    sides = (", ".join(d.name for d in duelists(event) if d.side == side) for side in (0, 1))
    return f"{game.title} {shown.code}: {' against '.join(sides)}"


def dispatch(id: str, author: str | None = None) -> Dispatch:
    """`author` is the user whom it was found to answer, as their comment is not kept for long."""
    post = Post.find(reddit_id=id) or Post.find_one(id=int(id.removeprefix("p")))
    heard = Heard.find(id=post.target or "")
    author = (heard and heard.author) or author
    under, link = _under(post, heard, author)
    return Dispatch(_title(post), under, link, author)


def holds_dice(id: str) -> bool:
    """Whether that post may give dice that were rolled on request, outside any event."""
    unsigned = (Post.action == Action.MESSAGE) & Post.event.is_null()
    return bool(Post.select().where(Post.reddit_id == id, Post.asker.is_null(False) | unsigned))


def threads() -> dict[str, str]:
    """Each thread with a current event, by its id."""
    latest = {event.thread: event for event in by_hand.current_events()}
    return {id: f"The {_named(id)} with {event_title(event)}" for id, event in latest.items()}


def recent_comments() -> dict[str, str]:
    """Those whose text is still kept, by id, the latest first."""
    kept = Heard.select().where(Heard.text.is_null(False), Heard.author.is_null(False))
    latest = kept.order_by(Heard.created.desc()).limit(_MOST_RECENT)
    return {heard.id: _comment(heard.author, heard.text) for heard in latest}


def _title(post: Post) -> str:
    if post.action not in (Action.COMMENT, Action.MESSAGE):
        return "Moderator's step"
    title = post.purpose.capitalize()
    if post.purpose == Purpose.STAGE and post.about.isdecimal():
        title = f"Report {post.about}"
    elif post.action == Action.MESSAGE and post.about:
        title = _PRIVATE_TITLES.get(post.purpose, title)
    elif post.purpose == Purpose.CALL and post.event and is_duel(post.event):
        title = "Challenge" if post.target == post.event.opening else "Answer"
    head = post.follows
    if head and (head.purpose, head.about) == (post.purpose, post.about):
        before = Post.filter(follows=head, action=Action.COMMENT, purpose=post.purpose)
        return f"{title}, part {before.where(Post.id <= post.id).count() + 1}"
    return title or "Message"


def _under(post: Post, heard: Heard | None, author: str | None) -> tuple[str, str | None]:
    target, thread = post.target or "", post.thread
    if target == thread:
        return f"the {_named(thread)} itself", link_if_any(thread)
    link = link_if_any(thread, target)
    if ours := Post.find(reddit_id=target):
        whose = "your comment " if post.action == Action.COMMENT else ""
        return f"{whose}“{_title(ours)}”", link
    return _comment(author, heard.text if heard else None), link


def _comment(author: str | None, text: str | None) -> str:
    whose = f"u/{author}'s comment" if author else "the comment that it answers"
    return f"{whose} “{shorten(text[:200], 45, placeholder='…')}”" if text else whose


def _named(thread: str) -> str:
    unnamed = thread == by_hand.THREAD or is_on_reddit(thread)
    return "thread" if unnamed else f"thread “{thread}”"

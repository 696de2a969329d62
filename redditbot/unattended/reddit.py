"""All that a door must be able to ask of Reddit, and how to read what it shows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from redditbot.reading.markup import is_placeholder
from redditbot.reading.names import same_user
from redditbot.referee.inputs import Comment
from redditbot.referee.outputs import Action, Obstacle, Outgoing
from redditbot.unattended.failures import Refused

PAGE = 100

_FULLNAME = re.compile(r"t\d_")


class Folder(StrEnum):
    RECEIVED = "inbox"
    SENT = "sent"


@dataclass(frozen=True)
class Thread:
    post: Comment
    comments: tuple[Comment, ...]
    """In no set order."""


class Reddit(Protocol):
    """Any call may raise a `Failure`."""

    name: str
    """The bot's own."""

    def has_account(self, user: str) -> bool: ...

    def can_spare(self, requests: int) -> bool:
        """Whether more than that many may still be made now."""

    def look_up(self, ids: Sequence[str]) -> list[Comment]:
        """Submissions and comments as they are now, less any that Reddit does not know."""

    def thread(self, post: str) -> Thread:
        """All of it, or a failure."""

    def own_comments(self) -> Iterator[list[Comment]]:
        """Pages, newest first, each fetched when it is asked for."""

    def messages(self, folder: Folder, since: int) -> list[Comment]:
        """Read or not, newest first."""

    def wiki_page(self, subreddit: str, page: str) -> str | None: ...

    def send(self, post: Outgoing) -> str | None:
        """Makes one write, once. Returns a new comment's id."""

    def is_own(self, item: Comment) -> bool:
        return same_user(item.author, self.name)


def has_id(post: Outgoing) -> bool:
    """False if its target was carried by hand or given in a form, and so is not on Reddit."""
    return post.action in (Action.MESSAGE, Action.WIKI) or bool(_FULLNAME.match(post.target))


def require_id(post: Outgoing) -> None:
    if not has_id(post):
        raise Refused(Obstacle.GONE, "it was handled by hand, and has no id on Reddit")


def shown_author(name: object) -> str | None:
    return None if name in (None, "", "[deleted]") else str(name)


def shown_gone(author: str | None, text: str) -> bool:
    """Reddit may leave the author of what it has taken down, or what it withholds from the bot."""
    return is_placeholder(text) and (author is None or text not in ("[deleted]", "[removed]"))


def valid_text(text: object) -> str:
    """JSON can carry half of an emoji, which SQLite cannot store."""
    return str(text or "").encode("utf-16", "surrogatepass").decode("utf-16", "replace")

"""What a door hands the referee. Times are whole seconds since 1970, UTC."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Comment:
    """A comment, a post's body or a private message. Ids are fullnames, such as "t1_abc"."""

    id: str
    author: str | None
    """None once the account is deleted."""
    text: str
    created: int
    subreddit: str = ""
    thread: str = ""
    """The post's id; a post is its own thread. Empty for a private message."""
    parent: str | None = None
    edited: int | None = None
    """When it was last edited, if Reddit says so."""
    gone: bool = False
    """Deleted by its author, or removed by a moderator."""
    private: bool = False
    subject: str = ""
    to: str = ""
    """A private message's recipient: a user's name, or "r/NAME"."""


@dataclass(frozen=True)
class Needs:
    """What a door must look up before the referee can judge a comment."""

    standing: bool = False
    """Whether its author moderates the subreddit, and who wrote the post."""
    thread: bool = False
    """The whole thread, because a roster is about to freeze or to adopt earlier replies."""
    rulebook: bool = False
    """The subreddit's own rulebook, offered afresh, because an event is about to open."""
    linked: str | None = None
    """A post to which results are to go."""


@dataclass(frozen=True)
class Context:
    """What the door looked up."""

    moderator: bool = False
    post_author: str | None = None
    thread: Sequence[Comment] | None = None
    """Every comment of the thread, oldest first."""
    linked_subreddit: str | None = None
    """Where the linked post is, if it exists."""
    provisional: bool = False
    """The door may have missed earlier comments of the thread, and will read it if asked."""

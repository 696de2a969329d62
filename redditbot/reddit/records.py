"""Reddit's JSON as plain records. An answer of the wrong shape raises; the client reports it."""

from collections.abc import Iterable
from typing import Any

from redditbot.referee.inputs import Comment
from redditbot.unattended.reddit import shown_author, shown_gone, valid_text


class Reader:
    """Turns Reddit's objects into `Comment`s, with subreddits spelt as in the config file."""

    def __init__(self, subreddits: Iterable[str]) -> None:
        self._spellings = {name.lower(): name for name in subreddits}

    def comment(self, thing: Any) -> Comment:
        """A comment, a submission or a message. A comment in the inbox names no thread."""
        kind, data = thing["kind"], thing["data"]
        author = shown_author(data.get("author"))
        text = valid_text(data.get("selftext" if kind == "t3" else "body"))
        created = int(data["created_utc"])
        if kind == "t4":
            subject = valid_text(data.get("subject"))
            to = valid_text(data.get("dest")).replace("#", "r/")
            gone = shown_gone(author, text)
            return Comment(
                data["name"], author, text, created, gone=gone, private=True, subject=subject, to=to
            )
        subreddit = str(data.get("subreddit") or "")
        edited = data.get("edited")
        # A moderator is shown a removed comment in full, with a mark.
        removed = bool(data.get("banned_by") or data.get("removed"))
        return Comment(
            id=data["name"],
            author=author,
            text=text,
            created=created,
            subreddit=self._spellings.get(subreddit.lower(), subreddit),
            thread=data["name"] if kind == "t3" else data.get("link_id", ""),
            parent=data.get("parent_id"),
            edited=None if edited is None or isinstance(edited, bool) else int(edited),
            gone=removed or shown_gone(author, text),
        )

    def comments(self, listing: Any) -> list[Comment]:
        return [self.comment(thing) for thing in listing["data"]["children"]]

    def page(self, listing: Any) -> tuple[list[Comment], str | None]:
        return self.comments(listing), listing["data"]["after"]


def moderators(answer: Any) -> dict[str, frozenset[str]]:
    users = answer["data"]["children"]
    return {user["name"].lower(): frozenset(user["mod_permissions"]) for user in users}


def created_id(answer: Any) -> str | None:
    things = answer["json"]["data"]["things"]
    return str(things[0]["data"]["name"]) if things else None

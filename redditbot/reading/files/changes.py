"""`!withdraw`, `!remove` and `!set` in a saved thread, applied to the entries made before them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from redditbot.reading.corrections import Correction, read_correction
from redditbot.reading.entries import Entry, Signups, Unread
from redditbot.reading.files.comment import Comment
from redditbot.reading.names import find_name
from rules.errors import BadInput

CHANGES = ("withdraw", "remove", "set")
NOT_THE_HOST = "This is not by the post's author or a moderator."
NO_EVENT = "This does not say which event it is for."

# Each change searches every entry, so their number is bounded.
_MOST_CHANGES = 200


@dataclass(frozen=True)
class Change:
    command: str
    text: str
    comment: Comment
    # Whether it can be for no other event.
    placed: bool


def apply_changes(read: Sequence[tuple[Comment, Signups]], changes: Sequence[Change]) -> Signups:
    """What the comments' signups come to. A change that cannot be made is listed as unread."""
    entries = [(comment.created, entry) for comment, each in read for entry in each.entries]
    unread = [line for _, each in read for line in each.unread]
    for count, change in enumerate(sorted(changes, key=lambda change: change.comment.created)):
        try:
            if count >= _MOST_CHANGES:
                raise BadInput(f"Only {_MOST_CHANGES} changes are applied from a saved thread.")
            entries = _apply(change, entries)
        except BadInput as error:
            # The command's own text may hold a mystery knight's true name.
            unread.append(Unread(f"!{change.command}", error.cause, change.comment.link))
    return Signups(tuple(entry for _, entry in entries), tuple(unread))


def _apply(change: Change, entries: list[tuple[float, Entry]]) -> list[tuple[float, Entry]]:
    if change.command != "withdraw" and not change.comment.host:
        raise BadInput(NOT_THE_HOST)
    correction = read_correction(change.text) if change.command == "set" else None
    if change.command == "set" and correction is None:
        return entries
    earlier = [entry for made, entry in entries if made <= change.comment.created]
    meant = _meant(change, correction.who if correction else change.text, earlier)
    if not change.placed:
        raise BadInput(NO_EVENT)
    if correction is None:
        return [(made, entry) for made, entry in entries if id(entry) not in meant]
    return [(made, _corrected(e, correction) if id(e) in meant else e) for made, e in entries]


def _meant(change: Change, query: str, entries: Sequence[Entry]) -> set[int]:
    """The identities of the entries named, since equal ones may have been made later."""
    author = change.comment.author
    own = [entry for entry in entries if author and entry.player == author]
    names = {entry.public_name for entry in own}
    if query or change.command != "withdraw" or len(names) != 1:
        try:
            names = {find_name(query, (entry.public_name for entry in entries))}
        except BadInput:
            raise BadInput("This does not name exactly one earlier entry.") from None
    mine = [entry for entry in own if entry.public_name in names]
    if change.command == "withdraw" and mine:
        return set(map(id, mine))
    if not change.comment.host:
        raise BadInput("This is another player's character.")
    named = [entry for entry in entries if entry.public_name in names]
    if len({entry.player for entry in named}) > 1:
        raise BadInput("Several players have entered this name.")
    return set(map(id, named))


def _corrected(entry: Entry, correction: Correction) -> Entry:
    field = "alias" if correction.field == "name" and entry.alias else correction.field
    values: dict[str, Any] = {field: correction.value}
    return replace(entry, **values)

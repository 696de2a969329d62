"""The signups in a whole thread, where heading comments give the event."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from redditbot.reading.commands import Command, read_commands, take_event
from redditbot.reading.entries import Signups, Unread, named_events, read_entries, read_signups
from redditbot.reading.entries.comments import tally_of
from redditbot.reading.entries.headings import heading_events, title_events
from redditbot.reading.entries.limits import LONGEST_TEXT
from redditbot.reading.entries.signups import joined
from redditbot.reading.files.changes import CHANGES, NO_EVENT, NOT_THE_HOST, Change, apply_changes
from redditbot.reading.files.comment import Comment
from redditbot.reading.markup import plain_lines
from redditbot.reading.summons import is_another_bot

WHOLE_THREAD = "(the whole thread)"

_COMMANDS = ("open", "enter", "add", *CHANGES)
# The bot's roster shows the hash of its secret, which gives the bot away under any name.
_HASH = re.compile(r"(?<![\w/=-])[0-9a-f]{64}(?![\w/])")
_INVITES = re.compile("sign|repl|enter|below", re.IGNORECASE)
_MOST_TITLE_WORDS = 12

Events = frozenset[str]


def read_thread(post: str, comments: Sequence[Comment], kind: str) -> Signups:
    """`post` is the post's title and body. Parents must come before their replies."""
    bots = {
        c.author
        for c in comments
        if c.author and (_HASH.search(c.body) or is_another_bot(c.author, c.body))
    }
    human = {c.id for c in comments if c.author not in bots and not _HASH.search(c.body)}
    headings = _headings([comment for comment in comments if comment.id in human])
    opened = _opened(post)
    if opened or not headings:
        headings[None] = opened or title_events(post.partition("\n")[0]) or frozenset({kind})
    every = frozenset[str]().union(*headings.values())
    parts: list[tuple[Comment, Signups]] = []
    changes: list[Change] = []
    # The heading that each comment stands under, however deeply.
    above: dict[str | None, Events] = dict(headings)
    for comment in comments:
        if comment.id not in above and comment.parent in above:
            above[comment.id] = above[comment.parent]
        if comment.id in human:
            events = above.get(comment.id, every if len(every) == 1 else None)
            read = _read_comment(comment, kind, headings, events)
            parts.append((comment, _credited(read, comment)))
            changes.extend(_changes(comment, kind, events))
        elif comment.parent in headings:
            headings[comment.id] = headings[comment.parent]
    signups = apply_changes(parts, changes)
    if kind in every:
        return signups
    return joined([_unread(WHOLE_THREAD, f"No heading was found for the {kind}."), signups])


def heading_of(comment: Comment) -> Events | None:
    """The events that a comment heads, if it is a heading."""
    if opened := _opened(comment.body):
        return opened
    if comment.parent is not None and not comment.host:
        return None
    first = next(iter(plain_lines(comment.body[:1000])), "")
    events = heading_events(first)
    if events is None and comment.parent is None and _is_loose_title(first, comment.host):
        events = title_events(first)
    if events is None:
        return None
    # A player's own list has headings too. A host's heading may show an example.
    lists = [draft for draft in tally_of(comment.body).drafts if not draft.weak]
    return events if not lists or (comment.host and not tally_of(first).drafts) else None


def _is_loose_title(line: str, by_host: bool) -> bool:
    if line.startswith("!"):
        return False
    short = len(line.split()) <= _MOST_TITLE_WORDS and not line.endswith((".", "!", "?", '"'))
    if by_host:
        return short or _INVITES.search(line) is not None
    return short and (line.startswith("The ") or "sign" in line.casefold())


def _headings(comments: Sequence[Comment]) -> dict[str | None, Events]:
    headings: dict[str | None, Events] = {}
    for comment in comments:
        if (events := heading_of(comment)) is not None:
            headings[comment.id] = events
            if comment.parent is not None and _opened(comment.body):
                headings[comment.parent] = events
    return headings


def _commands(body: str) -> Sequence[Command]:
    return read_commands(body[:LONGEST_TEXT], _COMMANDS).commands


def _opened(body: str) -> Events:
    named = (take_event(command.text)[0] for command in _commands(body) if command.name == "open")
    return frozenset(kind for kind in named if kind)


def _read_comment(
    comment: Comment, kind: str, headings: dict[str | None, Events], above: Events | None
) -> Signups:
    if comment.id in headings:
        mine = kind in headings[comment.id] and not _opened(comment.body)
        return _set_aside(comment, kind, "This is in the heading itself.") if mine else Signups()
    commands = _commands(comment.body)
    commanded = joined(_read_command(command, comment, kind, above) for command in commands)
    under = headings.get(comment.parent)
    if under is not None:
        written = _read_reply(comment.body, kind, under)
    elif comment.parent is None and kind in named_events(comment.body):
        written = _read_reply(comment.body, kind, frozenset())
    elif not commands and (above is None or kind in above):
        written = _set_aside(comment, kind, "This is not a reply to an event's heading.")
    else:
        written = Signups()
    # The lines after a command are its argument too.
    fresh = tuple(entry for entry in written.entries if entry not in commanded.entries)
    both = joined([replace(written, entries=fresh), commanded])
    return replace(both, unread=tuple(dict.fromkeys(both.unread)))


def _read_reply(body: str, kind: str, under: Events) -> Signups:
    if kind not in under:
        return read_signups(body, kind, under="another event")
    read = read_signups(body, kind)
    if len(under) == 1 or kind in named_events(body):
        return read
    warning = "The heading names several events, and this entry names none."
    entries = (replace(entry, warnings=(*entry.warnings, warning)) for entry in read.entries)
    return replace(read, entries=tuple(entries))


def _read_command(command: Command, comment: Comment, kind: str, above: Events | None) -> Signups:
    named, rest = take_event(command.text)
    events = frozenset({named}) if named else above
    if command.name not in ("enter", "add") or (events is not None and kind not in events):
        return Signups()
    if events is None or len(events) > 1:
        return _unread(f"!{command.name}", NO_EVENT)
    if command.name == "add" and not comment.host:
        return _unread("!add", NOT_THE_HOST)
    if not rest:
        return read_entries("\n\n".join([rest, *command.following]), kind)
    return joined([read_entries(rest, kind), read_signups("\n\n".join(command.following), kind)])


def _changes(comment: Comment, kind: str, above: Events | None) -> Iterator[Change]:
    for command in _commands(comment.body):
        named, rest = take_event(command.text)
        events = frozenset({named}) if named else above
        if command.name in CHANGES and (events is None or kind in events):
            yield Change(command.name, rest, comment, placed=len(events or ()) == 1)


def _set_aside(comment: Comment, kind: str, reason: str) -> Signups:
    """Lists what would be plain entries anywhere else."""
    entries = read_signups(comment.body, kind).entries
    names = [entry.public_name for entry in entries if not entry.warnings]
    return _unread(", ".join(names[:5]), reason) if names else Signups()


def _unread(text: str, reason: str) -> Signups:
    return Signups(unread=(Unread(text, reason),))


def _credited(read: Signups, comment: Comment) -> Signups:
    return Signups(
        tuple(
            replace(entry, player=comment.author, warnings=(*entry.warnings, *comment.warnings))
            for entry in read.entries
        ),
        tuple(replace(unread, link=comment.link) for unread in read.unread),
    )

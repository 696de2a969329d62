"""Putting entries on an event's roster, and changing them."""

from collections.abc import Sequence
from itertools import groupby

from redditbot.reading.candidates import Candidate, Change
from redditbot.reading.entries import Signups, named_events
from redditbot.referee.event_rows import numbered, plain, touch
from redditbot.referee.inputs import Comment
from redditbot.referee.roster import entries, masks
from redditbot.referee.scope import Scope, fingerprint
from redditbot.store.events import UNSEALED, Signup


def enter(
    scope: Scope, number: int, comment: Comment, reading: Signups, edited_late: bool = False
) -> None:
    """All that a comment says for the event, in place of whatever it said before."""
    event = numbered(number, *UNSEALED)
    row = Signup.find(event=event, comment=comment.id)
    row = row or Signup(event=event, comment=comment.id, author=comment.author)
    lines = len(reading.entries) + len(reading.unread)
    row.turned_away = lines > (row.lines or 0) and not entries.has_room(
        scope, event, comment.author
    )
    row.lines, reading = (0, Signups()) if row.turned_away else (lines, reading)
    known = masks.true_names(row)
    row.fingerprint = "" if comment.gone else fingerprint(comment.text)
    row.entries = [entries.storable(entry) for entry in reading.entries]
    row.unread, row.edited_late = plain.unstructure(list(reading.unread)), edited_late
    row.elsewhere = (
        [] if comment.gone or row.turned_away else sorted(named_events(comment.text) - {event.game})
    )
    row.save()
    for alias, name in masks.true_names(row) - known:
        masks.tell_host(scope, event, alias, name)
    touch(scope, event)


def add(
    scope: Scope, number: int, reading: Signups, by: str | None = None, moderator: bool = False
) -> None:
    """Entries that no comment stands behind: a file's, or those that a host adds.

    What a moderator adds for a player counts as entered by that player.
    """
    event = numbered(number, *UNSEALED)
    for player, theirs in groupby(reading.entries, lambda entry: entry.player):
        Signup.create(
            event=event,
            author=player,
            by_host=by is not None,
            entered_by=player if player and moderator else by,
            entries=[entries.storable(entry) for entry in theirs],
            unread=[],
        )
    if reading.unread:
        Signup.create(event=event, entries=[], unread=plain.unstructure(list(reading.unread)))
    touch(scope, event)


def correct(
    scope: Scope,
    number: int,
    meant: Sequence[Candidate],
    change: Change,
    value: int | str | None = None,
) -> None:
    event = numbered(number, *UNSEALED)
    entries.store_change(meant, change, value)
    touch(scope, event)

"""Comments as signups: new ones, edits and deletions, until the roster freezes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from redditbot.posts.links import comment_link
from redditbot.reading.entries import (
    Entry,
    Signups,
    Unread,
    named_events,
)
from redditbot.reading.entries.signups import joined
from redditbot.referee import events, mystery, roster, signup_forms
from redditbot.referee.events import CONTESTS, headline, plain
from redditbot.referee.inputs import Comment
from redditbot.referee.outbox import Purpose
from redditbot.referee.sitting import Call, Refusal, Sitting, fingerprint, same_user
from redditbot.store.events import UNSEALED, Barred, Event, Signup, State
from redditbot.store.prepared import Query, prepared
from redditbot.store.traffic import Heard
from rules.events import Kind


def on_reply(call: Call) -> None:
    """A new comment is a signup, with no keyword, if it answers a heading or a roster."""
    contests = _contests(call.comment.thread)
    late = []
    for event in contests:
        reading = signup_forms.as_reply(call.sitting, event, call.comment, contests)
        if reading is None or _row(event, call.comment):
            continue
        if _on_time(event, call.comment.created):
            _record(call.sitting, event, call.comment, contests)
        elif reading.entries:
            late.append(headline(event))
    if late and not signup_forms.listing_commands(call.comment):
        call.say("signups.late", events=late)


def enter(call: Call) -> None:
    event, _ = events.pick(
        call, lambda e: e.game in CONTESTS, lambda e: _on_time(e, call.comment.created)
    )
    if event.game not in CONTESTS:
        raise Refusal("not_for_duels", command="enter")
    if Barred.get_or_none(event=event, user=call.user):
        raise Refusal("barred", event=headline(event))
    if not _on_time(event, call.comment.created):
        raise Refusal("signups.late", events=[headline(event)])
    reading = signup_forms.entries_of(call.command, event)
    if not reading.entries:
        raise Refusal("no_entries", command="enter", unread=reading.unread)
    _record(call.sitting, event, call.comment, _contests(event.thread), asked=True)
    acknowledge(call, event, reading)


def acknowledge(call: Call, event: Event, reading: Signups) -> None:
    drawn = roster.draw_up(call.sitting, event)
    names = [entry.public_name for entry in reading.entries]
    removed = call.sitting.sentence("flags.removed")
    held = [*drawn.refused, *drawn.unread, *(Unread(name, removed) for name in drawn.withdrawn)]
    own_link = comment_link(event.thread, call.comment.id)
    held = [line for line in held if line.text in names and line.link in (None, own_link)]
    call.say(
        "signups.read",
        event=headline(event),
        names=[name for name in names if all(name != line.text for line in held)],
        others=[replace(line, link=None) for line in (*held, *reading.unread)],
        roster=events.post_link(event, Purpose.ROSTER),
    )


def has_changed(comment: Comment) -> bool:
    """Whether it is gone, or is a signup whose text is not what was read."""
    stored = (row.fingerprint for row in _rows(comment.id))
    return comment.gone or any(each != fingerprint(comment.text) for each in stored)


def on_change(sitting: Sitting, comment: Comment) -> None:
    """A comment that we have seen before may since have been edited, deleted or removed."""
    if not has_changed(comment):
        return
    contests = _contests(comment.thread)
    for event in contests:
        if event.state == State.OPEN:
            _update(sitting, event, comment, contests)
    if comment.gone:
        for row in _rows(comment.id):
            erase_text(row)


def reconcile(sitting: Sitting, event: Event, thread: Sequence[Comment] | None, until: int) -> None:
    """Bring an open roster in line with the whole thread, as it stood up to a moment."""
    contests = _contests(event.thread)
    for comment in whole_thread(event.thread, thread):
        if same_user(comment.author, sitting.bot) or comment.created > until:
            continue
        # Within the very second, only the door knows what came first, and has told us that.
        if comment.created < until or Heard.get_or_none(Heard.id == comment.id):
            _update(sitting, event, comment, contests, until)


def add_listed(sitting: Sitting, event: Event, reading: Signups, by_host: bool = False) -> None:
    """Entries that no comment stands behind: a host's additions, or a file."""
    for player, theirs in groupby(reading.entries, lambda entry: entry.player):
        Signup.create(
            event=event, author=player, by_host=by_host, entries=_stored(theirs), unread=[]
        )
    if reading.unread:
        Signup.create(event=event, entries=[], unread=plain.unstructure(list(reading.unread)))
    events.touch(sitting, event)


def erase_texts(event: Event) -> None:
    for row in Signup.select().where(Signup.event == event):
        erase_text(row)


def erase_text(row: Signup) -> None:
    """Keep the characters, and drop all that quotes the comment."""
    entries = [{k: v for k, v in entry.items() if k != "warnings"} for entry in row.entries]
    if row.unread or entries != row.entries:
        row.entries, row.unread = entries, []
        row.save()
        Event.update(stale=True).where(Event.id == row.event).execute()


def _stored(entries: Iterable[Entry]) -> list[object]:
    # The signup's author is the player, in a column from which the name can be erased.
    return [plain.unstructure(replace(entry, player=None)) for entry in entries]


def _contests(thread: str) -> list[Event]:
    """The latest contest of each game that takes its signups in this thread."""
    here = (e for e in events.in_thread(thread) if e.game in CONTESTS and e.thread == thread)
    return list({event.game: event for event in here}.values())


def _on_time(event: Event, moment: int) -> bool:
    closes = event.settings.get("closes")
    if event.state not in UNSEALED or (closes is not None and moment > closes):
        return False
    return event.closed_at is None or moment < event.closed_at


def _update(
    sitting: Sitting,
    event: Event,
    comment: Comment,
    contests: Sequence[Event],
    until: int | None = None,
) -> None:
    row = _row(event, comment)
    freeze = min(filter(None, (until, event.settings.get("closes"))), default=None)
    edited_late = freeze is not None and (comment.edited or 0) > freeze
    if comment.gone:
        if row:
            row.entries, row.unread, row.elsewhere, row.fingerprint = [], [], [], ""
            row.save()
            events.touch(sitting, event)
    elif row and row.fingerprint == fingerprint(comment.text):
        return
    elif row and edited_late:
        # What it said in time stands. An earlier edit that we missed is for the host to judge.
        row.fingerprint, row.edited_late = fingerprint(comment.text), True
        row.save()
        events.touch(sitting, event)
    elif _on_time(event, comment.created) and (row or not signup_forms.predates(comment, event)):
        _record(sitting, event, comment, contests, asked=row is not None, edited_late=edited_late)


def _record(
    sitting: Sitting,
    event: Event,
    comment: Comment,
    contests: Sequence[Event],
    asked: bool = False,
    edited_late: bool = False,
) -> None:
    readings = signup_forms.entered(event, comment, contests, asked)
    as_reply = signup_forms.as_reply(sitting, event, comment, contests)
    row = _row(event, comment)
    if as_reply is None and not readings and row is None:
        return
    reading = joined([as_reply or Signups(), *readings])
    row = row or Signup(event=event, comment=comment.id, author=comment.author)
    known = mystery.true_names(row)
    row.fingerprint, row.edited_late = fingerprint(comment.text), edited_late
    row.entries = _stored(reading.entries)
    row.unread = plain.unstructure(list(reading.unread))
    row.elsewhere = sorted(named_events(comment.text) - {Kind(event.game)})
    row.save()
    for alias, name in mystery.true_names(row) - known:
        mystery.tell_host(sitting, event, alias, name)
    events.touch(sitting, event)


def whole_thread(thread: str, read: Sequence[Comment] | None) -> Sequence[Comment]:
    """As the door read it, or as far as we remember it for a door that cannot read."""
    if read is not None:
        return read
    rows = Heard.select().where(Heard.thread == thread, Heard.text.is_null(False))
    return [
        Comment(row.id, row.author, row.text or "", row.created or 0, "", thread, row.parent)
        for row in rows.order_by(Heard.created)
    ]


def _row(event: Event, comment: Comment) -> Signup | None:
    return next((row for row in _rows(comment.id) if row.event_id == event.id), None)


@prepared
def _rows(comment: str) -> Query:
    return Signup.filter(comment=comment)

"""Comments as signups: new ones, edits and deletions, until the roster freezes."""

from collections.abc import Sequence

from redditbot.reading.entries import Signups
from redditbot.reading.entries.signups import joined
from redditbot.reading.names import same_user
from redditbot.referee import events
from redditbot.referee.event_rows import in_thread, is_contest, numbered, public, touch
from redditbot.referee.inputs import Comment
from redditbot.referee.intake import routing
from redditbot.referee.intake.request import Request
from redditbot.referee.intake.routing import signup_of, signups_in
from redditbot.referee.roster import entries
from redditbot.referee.scope import Scope, fingerprint
from redditbot.store.events import UNSEALED, Event, State
from redditbot.store.prepared import Query, prepared
from redditbot.store.table import values
from redditbot.store.traffic import Heard, Post


def on_reply(request: Request) -> None:
    """A new comment is a signup, with no keyword, if it answers a heading or a roster."""
    contests = _contests(request.comment.thread)
    late = []
    for event in contests:
        reading = routing.as_reply(request, event, contests)
        if reading is None or signup_of(event, request.comment):
            continue
        if takes(request.scope, event, request.comment):
            _store(request, event, reading)
        elif reading.entries:
            late.append(public(event))
    if late and not request.parsed.given("enter", "add"):
        request.say("signups.late", events=late)


def takes(scope: Scope, event: Event, comment: Comment) -> bool:
    return event.state in UNSEALED and routing.is_on_time(scope, event, comment.created)


def has_changed(comment: Comment) -> bool:
    """Whether it is gone, or is a signup whose text is not what was read."""
    stored = (row.fingerprint for row in signups_in(comment.id))
    return comment.gone or any(each != fingerprint(comment.text) for each in stored)


def on_change(scope: Scope, comment: Comment) -> None:
    """A comment that we have seen before may since have been edited, deleted or removed."""
    if not has_changed(comment):
        return
    contests = _contests(comment.thread)
    request = Request(scope, comment, comment.author or "")
    for event in contests:
        if event.state == State.OPEN:
            update(request, event, contests)
    if comment.gone:
        for row in signups_in(comment.id):
            entries.erase_text(row)


def reconcile(scope: Scope, number: int, thread: Sequence[Comment] | None, until: int) -> None:
    """Bring an open roster in line with the whole thread, as it stood up to a moment."""
    event = numbered(number)
    contests = _contests(event.thread)
    # A game that has changed doors was refereed under another account.
    ours = Post.select(Post.reddit_id).where(Post.event.in_(contests))
    aside = Heard.select(Heard.id).where(Heard.thread == event.thread, Heard.aside)
    passed = set(values(ours, aside))
    for comment in whole_thread(event.thread, thread):
        if same_user(comment.author, scope.bot) or comment.id in passed or comment.created > until:
            continue
        # Within the very second, only the door knows what came first, and has told us that.
        if comment.created < until or Heard.find(id=comment.id):
            update(Request(scope, comment, comment.author or ""), event, contests, until)


def update(
    request: Request,
    event: Event,
    contests: Sequence[Event] | None = None,
    until: int | None = None,
) -> None:
    """Store what the comment now says for the event, unless that is stored already."""
    scope, comment = request.scope, request.comment
    row = signup_of(event, comment)
    freeze = min(filter(None, (until, routing.closing_time(scope, event))), default=None)
    edited_late = freeze is not None and (comment.edited or 0) > freeze
    if comment.gone:
        if row:
            events.enter(scope, event.id, comment, Signups())
    elif row and row.turned_away and not entries.has_room(scope, event, comment.author):
        row.fingerprint = fingerprint(comment.text)
        row.save()
    elif row and row.fingerprint == fingerprint(comment.text) and not row.turned_away:
        return
    elif row and edited_late and not row.turned_away:
        # What it said in time stands. An earlier edit that we missed is for the host to judge.
        row.fingerprint, row.edited_late = fingerprint(comment.text), True
        row.save()
        touch(scope, event)
    elif takes(scope, event, comment) and (row or not _predates(comment, event)):
        reading = routing.as_reply(request, event, contests or _contests(event.thread))
        _store(request, event, reading or (Signups() if row else None), edited_late)


def whole_thread(thread: str, read: Sequence[Comment] | None) -> Sequence[Comment]:
    """As the door read it, or as far as we remember it for a door that cannot read."""
    if read is not None:
        return read
    rows = Heard.select().where(Heard.thread == thread, Heard.text.is_null(False))
    return [
        Comment(row.id, row.author, row.text or "", row.created or 0, "", thread, row.parent)
        for row in rows.order_by(Heard.created)
    ]


def _store(
    request: Request, event: Event, as_reply: Signups | None, edited_late: bool = False
) -> None:
    if readings := [*filter(None, [as_reply]), *routing.by_command(request, event)]:
        events.enter(request.scope, event.id, request.comment, joined(readings), edited_late)


def _contests(thread: str) -> list[Event]:
    """The latest contest of each game that takes its signups in this thread."""
    here = (event for event in in_thread(thread) if event.thread == thread and is_contest(event))
    return list({event.game: event for event in here}.values())


def _predates(comment: Comment, event: Event) -> bool:
    """Whether it was written for an earlier event of the same game, under another heading."""
    if comment.created >= event.opened_at or comment.parent in (event.opening, event.heading):
        return False
    return bool(_opened_before(event.thread, event.game, event.opened_at))


@prepared
def _opened_before(thread: str, game: str, moment: int) -> Query:
    earlier = Event.select(Event.id).where(Event.thread == thread, Event.opened_at < moment)
    return earlier.where(Event.game == game).limit(1)

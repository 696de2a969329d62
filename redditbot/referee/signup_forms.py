"""Which of a thread's events a comment signs up for: by its place, its words, or `!enter`."""

from collections.abc import Iterable, Sequence

from redditbot.reading.commands import Command, read_commands, take_event
from redditbot.reading.entries import Signups, Unread, read_entries, read_signups
from redditbot.reading.entries.signups import joined
from redditbot.referee import events
from redditbot.referee.inputs import Comment
from redditbot.referee.outbox import Purpose
from redditbot.referee.sitting import Sitting
from redditbot.store.events import Event
from redditbot.store.prepared import Query, prepared
from redditbot.store.traffic import Post
from rules.events import Kind


def entries_of(command: Command, event: Event) -> Signups:
    """The argument of `!enter` or `!add`, after any event's name."""
    kind = Kind(event.game)
    line, _, below = command.markdown.partition("\n")
    if not take_event(command.text)[1]:
        return read_entries(below if command.text else command.markdown, kind)
    # The command's own line is surely meant as entries. Below it may be more, or role-play.
    return joined([read_entries(take_event(line)[1], kind), read_signups(below, kind)])


def _headed(parent: str | None, contests: Iterable[Event]) -> list[Event]:
    """The contests whose signups are replies to that comment."""
    if parent is None:
        return []
    games = [event.game for event in _with_roster(parent)]
    return [e for e in contests if parent in (e.opening, e.heading) or e.game in games]


@prepared
def _with_roster(comment: str) -> Query:
    rostered = Event.select(Event.game).join(Post).where(Post.purpose == Purpose.ROSTER)
    return rostered.where(Post.reddit_id == comment)


def as_reply(
    sitting: Sitting, event: Event, comment: Comment, contests: Sequence[Event]
) -> Signups | None:
    """What a comment says for an event without a command. None if it is no signup for it."""
    under = _headed(comment.parent, contests)
    kind = Kind(event.game)
    if not under or comment.id == event.opening:
        return None
    text = comment.text
    for command in listing_commands(comment):
        text = text.replace(command.markdown, "")
    if under == [event]:
        return read_signups(text, kind)
    other = next(Kind(e.game) for e in under if e != event)
    named = read_signups(text, kind, under=other)
    if event not in under:
        return named if named.entries or named.unread else None
    # Several events share this heading, so a bare name might be meant for any of them.
    bare = [e for e in read_signups(text, kind).entries if e not in named.entries]
    reason = sitting.sentence("flags.which_event")
    return Signups(named.entries, (*named.unread, *(Unread(e.public_name, reason) for e in bare)))


def listing_commands(comment: Comment) -> Sequence[Command]:
    return read_commands(comment.text, {"enter", "add"}).commands


def entered(
    event: Event, comment: Comment, contests: Sequence[Event], asked: bool
) -> list[Signups]:
    """What a comment's `!enter` lines say for an event, which it may have `asked` for already."""
    settled = events.answered(comment.parent, contests)
    alone = (settled or contests) == [event] and comment.created >= event.opened_at
    meant_if_unnamed = alone or (asked and (not settled or event in settled))
    readings = []
    for command in listing_commands(comment):
        game = take_event(command.text)[0]
        if command.name == "enter" and (game == event.game if game else meant_if_unnamed):
            readings.append(entries_of(command, event))
    return readings


def predates(comment: Comment, event: Event) -> bool:
    """Whether it was written for an earlier event of the same game, under another heading."""
    if comment.created >= event.opened_at or comment.parent in (event.opening, event.heading):
        return False
    earlier = Event.select().where(Event.thread == event.thread, Event.opened_at < event.opened_at)
    return bool(earlier.where(Event.game == event.game).exists())

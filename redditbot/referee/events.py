"""Which event a command means, who may give it, and what an event's row holds."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

import cattrs.preconf.json

from redditbot.posts.links import comment_link
from redditbot.reading.commands import take_event
from redditbot.reading.settings import Settings
from redditbot.referee import deadlines, outbox
from redditbot.referee.deadlines import DAY, Due
from redditbot.referee.outbox import Purpose
from redditbot.referee.sitting import Call, Refusal, Sitting, same_user
from redditbot.store.events import Event, Signup, State
from redditbot.store.prepared import Query, prepared
from redditbot.store.traffic import Post
from rules.events import Kind
from rules.rulebook import Rulebook, RulebookRef, from_ref
from rules.systems import SYSTEMS

CONTESTS = (Kind.JOUST, Kind.SQUIRES, Kind.MELEE, Kind.ARCHERY)
"""The games that players sign up for. All others are duels, and begin with a challenge."""

STALLED_AFTER = 3 * DAY

plain = cattrs.preconf.json.make_converter(omit_if_default=True)
"""Dataclasses to and from the JSON that rows hold."""

_NAME = re.compile(rf"([d#]\d{{1,9}}|{'|'.join(SYSTEMS)})\b[\s,:]*", re.IGNORECASE)


@dataclass(frozen=True)
class Headline:
    """What any template may know of an event."""

    game: str
    title: str | None
    state: str
    code: str | None
    """Tells one duel from another."""

    @property
    def handle(self) -> str:
        """What to write after a command to mean this event."""
        return self.code or self.game


def headline(event: Event) -> Headline:
    code = None if event.game in CONTESTS else f"D{event.id}"
    return Headline(event.game, event.settings.get("title"), event.state, code)


def settings_of(event: Event) -> Settings:
    return replace(
        plain.structure(event.settings, Settings), lady=event.lady, witness=event.witness
    )


def set_settings(event: Event, settings: Settings) -> None:
    # Users' names have columns of their own, from which they can be erased.
    event.lady, event.witness = settings.lady, settings.witness
    event.settings = plain.unstructure(replace(settings, lady=None, witness=None))


def rulebook_of(event: Event) -> Rulebook:
    return from_ref(plain.structure(event.rulebook, RulebookRef))


def post_link(event: Event, purpose: Purpose) -> str | None:
    """Where one of the event's posts is on Reddit. A post delivered by hand has no address."""
    post = outbox.first_post(event, purpose)
    if post is None or not (post.reddit_id or "").startswith("t1_"):
        return None
    return comment_link(post.thread, post.reddit_id)


def in_thread(thread: str) -> list[Event]:
    """A thread's events, oldest first, without those that a later one has taken over from."""
    events = _all_in_thread(thread)
    replaced = {event.replaces_id for event in events}
    return [event for event in events if event.id not in replaced]


def answered(parent: str | None, events: Collection[Event]) -> list[Event]:
    """The events to which a comment belongs, so that a reply to it needs no event's name."""
    if parent is None or not events:
        return []
    ids = [row.event_id for row in _posted(parent) + _signed(parent)]
    return [e for e in events if e.id in ids or parent in (e.opening, e.heading)]


def take_name(text: str) -> tuple[str | None, str]:
    """A leading game, duel's code or event's number, such as "#12", and the rest."""
    if found := _NAME.match(text):
        return found[1].lower(), text[found.end() :]
    return take_event(text)


def named(name: str | None, events: list[Event]) -> list[Event]:
    found = [e for e in events if name in (None, e.game, f"#{e.id}", headline(e).handle.lower())]
    # "The duel" is any duel, in a thread that has none of the game of that name.
    return found or [e for e in events if name == Kind.DUEL and e.game not in CONTESTS]


def pick(call: Call, *preferences: Callable[[Event], bool]) -> tuple[Event, str]:
    """The event that a command means, and the rest of the command.

    A name settles it, or else the comment replied to. Each preference in turn then narrows the
    choice. If one leaves nothing, any event will do: the handler is about to say why not.
    """
    name, rest = take_name(call.text)
    events = named(name, in_thread(call.comment.thread)) or _run_from_a_file(call, name)
    if not events:
        raise Refusal("no_event", name=name)
    events = answered(call.comment.parent, events) or events
    for prefers in preferences:
        if not (preferred := [event for event in events if prefers(event)]):
            return events[-1], rest
        events = preferred
    if len(events) > 1 and name is None:
        name, rest = take_last_name(rest)
        events = named(name, events) or events
    if len(events) > 1:
        raise Refusal("which_event", command=call.command.name, rest=rest, choices=choices(events))
    call.concerns.add(events[0].id)
    return events[0], rest


def take_last_name(text: str) -> tuple[str | None, str]:
    """The same as `take_name`, for those who write "!withdraw Ser Alyn from the melee"."""
    for gap in list(re.finditer(r",? (?:from )?", text))[-5:]:
        name, after = take_name(text[gap.end() :])
        if name and not after:
            return name, text[: gap.start()]
    return None, text


def choices(events: list[Event]) -> list[tuple[str, str | None]]:
    """What to write for each event, and its title. Two of one game go by their numbers."""
    handles = [headline(event).handle for event in events]
    return [
        (handle if handles.count(handle) == 1 else f"#{event.id}", headline(event).title)
        for event, handle in zip(events, handles, strict=True)
    ]


def _run_from_a_file(call: Call, name: str | None) -> list[Event]:
    """Such an event is in no thread, so its number reaches it from any."""
    if not (name and name.startswith("#")):
        return []
    return list(Event.filter(id=int(name[1:]), opening="", subreddit=call.sitting.subreddit))


def is_in(*states: State) -> Callable[[Event], bool]:
    return lambda event: event.state in states


def may_host(call: Call, event: Event) -> bool:
    return call.context.moderator or same_user(call.user, event.host)


def pick_hosted(
    call: Call, *states: State, prefer: Callable[[Event], bool] = bool
) -> tuple[Event, str]:
    """A contest that the caller may run, in one of the states in which the command can work."""
    event, rest = pick(
        call, lambda e: e.game in CONTESTS, is_in(*states), lambda e: may_host(call, e), prefer
    )
    if event.game not in CONTESTS:
        raise Refusal("not_for_duels", command=call.command.name)
    if not may_host(call, event):
        raise Refusal("host_only", command=call.command.name, event=headline(event))
    require(call, event, *states)
    return event, rest


def require(call: Call, event: Event, *states: State) -> None:
    if event.state not in states:
        raise Refusal("wrong_state", command=call.command.name, event=headline(event))


def require_moderator(call: Call) -> None:
    if not call.context.moderator:
        raise Refusal("moderators_only", command=call.command.name)


def touch(sitting: Sitting, event: Event) -> None:
    """Save a live event: its roster needs redrawing, and it has not stalled."""
    event.stale = True
    event.save()
    deadlines.at(event, Due.STALL, sitting.now + STALLED_AFTER)


def end(sitting: Sitting, event: Event, state: State) -> None:
    event.state, event.stale = state, True
    event.ended_at = event.ended_at or sitting.now
    event.save()
    deadlines.cancel_all(event)


@prepared
def _all_in_thread(thread: str) -> Query:
    either = (Event.thread == thread) | (Event.venue == thread)
    return Event.select().where(either).order_by(Event.id)


@prepared
def _posted(comment: str) -> Query:
    return Post.select(Post.event).where(Post.reddit_id == comment)


@prepared
def _signed(comment: str) -> Query:
    return Signup.select(Signup.event).where(Signup.comment == comment)

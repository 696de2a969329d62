"""Finding a stored event, reading its columns, and marking it as changed or ended."""

from dataclasses import dataclass, replace

import cattrs.preconf.json

from redditbot.posts.links import comment_link, is_on_reddit
from redditbot.reading.settings import Settings
from redditbot.referee import deadlines
from redditbot.referee.deadlines import DAY, Due
from redditbot.referee.outbox import posting
from redditbot.referee.outbox.posting import Purpose
from redditbot.referee.scope import Scope
from redditbot.store.events import LIVE, UNSEALED, Event, Seat, State
from redditbot.store.prepared import Query, prepared
from rules.errors import BadInput
from rules.games import Game
from rules.rulebook import Rulebook, RulebookRef, from_ref

STALLED_AFTER = 3 * DAY

plain = cattrs.preconf.json.make_converter(omit_if_default=True)
"""Dataclasses to and from the JSON that rows hold."""


@dataclass(frozen=True)
class PublicEvent:
    """What any template or door may know of an event."""

    game: str
    title: str | None
    state: str
    code: str | None
    """Tells one duel from another."""
    number: int = 0
    hears_commands: bool = True
    """False if it is run from a file, so that no post may advise a command."""

    @property
    def handle(self) -> str:
        """What to write after a command to mean this event."""
        return self.code or self.game


def public(event: Event) -> PublicEvent:
    code = f"D{event.id}" if is_duel(event) else None
    title = event.settings.get("title")
    return PublicEvent(event.game, title, event.state, code, event.id, not is_from_file(event))


def rulebook_of(event: Event) -> Rulebook:
    return from_ref(RulebookRef(**event.rulebook))


def game_of(event: Event) -> Game:
    return rulebook_of(event).events[event.game]


def is_duel(event: Event) -> bool:
    """Whether it begins with a challenge. Any other event is a contest, and takes signups."""
    return game_of(event).by_challenge


def is_contest(event: Event) -> bool:
    return not is_duel(event)


def is_live(event: Event) -> bool:
    return event.state in LIVE


def is_from_file(event: Event) -> bool:
    """Whether one person gave its whole roster, at the desk or the command line."""
    return not event.opening


def settings_of(event: Event) -> Settings:
    return replace(
        plain.structure(event.settings, Settings), lady=event.lady, witness=event.witness
    )


def set_settings(event: Event, settings: Settings) -> None:
    # Users' names have columns of their own, from which they can be erased.
    event.lady, event.witness = settings.lady, settings.witness
    event.settings = plain.unstructure(replace(settings, lady=None, witness=None))


def seats_of(event: Event) -> list[Seat]:
    return Seat.find_all(event=event)


def winners_of(event: Event) -> list[str]:
    return [seat.name for seat in Seat.find_all(event=event, won=True)]


def post_link(event: Event, purpose: Purpose) -> str | None:
    """Where one of the event's posts is on Reddit. A post delivered by hand has no address."""
    post = posting.first_post(event, purpose)
    if post is None or not is_on_reddit(post.reddit_id or ""):
        return None
    return comment_link(post.thread, post.reddit_id)


def numbered(number: int, *states: State) -> Event:
    """The event with that id, which must be in one of the states, if any are given."""
    event = Event.find(id=number)
    if event is None:
        raise BadInput(f"There is no event #{number}.")
    if states and event.state not in states:
        raise BadInput(f"That cannot be done while the event is {event.state}.")
    return event


def in_thread(thread: str) -> list[Event]:
    """A thread's events, oldest first, without those that a later one has taken over from."""
    events = _all_in_thread(thread)
    replaced = {event.replaces_id for event in events}
    return [event for event in events if event.id not in replaced]


def touch(scope: Scope, event: Event) -> None:
    """Save a live event: its roster needs redrawing, and it has not stalled."""
    event.stale = True
    event.save()
    deadlines.at(event, Due.STALL, scope.now + STALLED_AFTER)


def end(scope: Scope, event: Event, state: State) -> None:
    event.state, event.stale = state, True
    event.ended_at = event.ended_at or scope.now
    event.save()
    deadlines.cancel_all(event)


def redraw_rosters(subreddit: str) -> None:
    """Open rosters depend on who has fallen, and on the ledger."""
    for state in UNSEALED:
        Event.update_all({"stale": True}, subreddit=subreddit, state=state)


@prepared
def in_states(*states: State) -> Query:
    return Event.select().where(Event.state.in_(states)).order_by(Event.id)


@prepared
def _all_in_thread(thread: str) -> Query:
    either = (Event.thread == thread) | (Event.venue == thread)
    return Event.select().where(either).order_by(Event.id)

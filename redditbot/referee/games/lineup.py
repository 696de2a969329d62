"""Who is in a duel, and which duels a player is in."""

from redditbot.reading.names import same_user
from redditbot.store.duels import Challenge, Duelist
from redditbot.store.events import Event
from redditbot.store.prepared import Query, prepared

CHALLENGER, CHALLENGED = 0, 1
"""Their sides, their seats, and their places among the `duelists`."""


def challenge_of(event: Event) -> Challenge:
    return Challenge.find_one(event=event)


def duelists(event: Event) -> list[Duelist]:
    """In the order of their seats."""
    return Duelist.find_all(event=event)


def place_of(user: str, event: Event) -> Duelist | None:
    return next(iter(fighters_of(user, event)), None)


def fighters_of(user: str, event: Event) -> list[Duelist]:
    return [each for each in duelists(event) if same_user(user, each.player)]


def entered_by(event: Event, duelist: Duelist) -> str | None:
    """The player, or for a fighter whom nobody plays, the moderator who ordered the fight."""
    user: str | None = duelist.player or event.host
    return user


def duels_of(user: str, thread: str | None) -> list[Event]:
    """Oldest first: those of one thread, or with None, of any."""
    return _played(user) if thread is None else _played_in(user, thread)


@prepared
def _played(user: str) -> Query:
    theirs = Duelist.select(Duelist.event).where(Duelist.player == user)
    return Event.select().where(Event.id.in_(theirs)).order_by(Event.id)


@prepared
def _played_in(user: str, thread: str) -> Query:
    theirs = Duelist.select(Duelist.event).where(Duelist.player == user)
    return Event.select().where(Event.id.in_(theirs), Event.thread == thread).order_by(Event.id)

"""Whoever is dead or out after one event takes no part in the thread's later ones."""

from collections import defaultdict

from redditbot.reading.names import name_key
from redditbot.referee.sitting import same_user
from redditbot.store.events import DECIDED, Event, Seat, State
from redditbot.store.prepared import Query, prepared


class Fallen:
    """The casualties of the other events in an event's thread, as far as they have been shown."""

    def __init__(self, event: Event) -> None:
        self._seats: dict[str, list[Seat]] = defaultdict(list)
        for seat in _falls(event.id, event.thread, event.venue):
            for name in filter(None, (seat.name, seat.true_name)):
                self._seats[name_key(name)].append(seat)

    def __bool__(self) -> bool:
        return bool(self._seats)

    def find(self, owner: str | None, *names: str | None) -> Seat | None:
        """Where a character fell, under their own name or an alias."""
        for name in filter(None, names):
            for seat in self._seats.get(name_key(name), ()):
                if not (owner and seat.owner) or same_user(owner, seat.owner):
                    return seat
        return None


@prepared
def _falls(other_than: int, thread: str, venue: str) -> Query:
    falls = (
        Seat.select()
        .join(Event)
        .where(
            Event.thread.in_([thread, venue]) | Event.venue.in_([thread, venue]),
            Event.state.in_((State.RUNNING, *DECIDED)),
            Event.id != other_than,
            Seat.out | Seat.dead,
        )
    )
    # Of one character's falls, a death counts, or else the latest.
    return falls.order_by(Seat.dead.desc(), Event.ended_at.desc(nulls="first"))

"""Whoever is dead or out after one event takes no part in the thread's later ones."""

from collections import defaultdict

from redditbot.reading.names import name_key
from redditbot.referee.sitting import same_user
from redditbot.store.events import DECIDED, Event, Seat, State


class Fallen:
    """The casualties of the other events in an event's thread, as far as they have been shown."""

    def __init__(self, event: Event) -> None:
        threads = [event.thread, event.venue]
        # Of one character's falls, a death counts, or else the latest.
        order = (Seat.dead.desc(), Event.ended_at.desc(nulls="first"))
        seats = Seat.select(Seat, Event).join(Event).order_by(*order)
        self._seats: dict[str, list[Seat]] = defaultdict(list)
        for seat in seats.where(
            Event.thread.in_(threads) | Event.venue.in_(threads),
            Event.state.in_((State.RUNNING, *DECIDED)),
            Event.id != event.id,
            Seat.out | Seat.dead,
        ):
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

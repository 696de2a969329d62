"""Official results as the ledger sees them. Nothing here reads what is behind a mask."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from peewee import SQL, fn

from redditbot.posts.links import link_if_any
from redditbot.proof.codec import canonical
from redditbot.proof.seal import commitment
from redditbot.referee.event_rows import game_of, numbered, plain, post_link, rulebook_of
from redditbot.referee.outbox.posting import Purpose
from redditbot.referee.scope import fingerprint
from redditbot.store.events import Event, Seat, State
from redditbot.store.prepared import batches
from rules.games import Game
from rules.modifiers import counts_as_win
from rules.turns import Fate

# An event's other columns can hold megabytes.
_EVENT_COLUMNS = (
    *(Event.id, Event.game, Event.state, Event.venue, Event.settings),
    *(Event.rulebook, Event.secret, Event.opened_at, Event.ended_at, Event.link),
)


def identity(secret: str, record: Mapping[str, Any] | None) -> str:
    """What a result is known by in every ledger: its commitment, its digest and its seal's id.

    No ruling changes it. The letter keeps it text in a spreadsheet.
    """
    sealed, seal_id = (record["sealed"], record["seal_id"]) if record else ({}, "")
    digest = hashlib.sha256(canonical(sealed)).hexdigest()
    return "r" + fingerprint(f"{commitment(secret)} {digest} {seal_id}")[:16]


def link_of(event: Event) -> str | None:
    return post_link(event, Purpose.RESULT) or event.link or link_if_any(event.venue)


class OfficialEvent:
    """One event of the ledger. `field` is the number of its entrants."""

    def __init__(self, event: Event, field: int) -> None:
        self._event = event
        self.id: int = event.id
        self.game: str = event.game
        self.state = State(event.state)
        self.title: str | None = event.settings.get("title")
        self.ended_at: int = event.ended_at or event.opened_at
        self.field = field
        self.prize_unit: str = (event.settings.get("prizes") or {}).get("unit", "")

    @cached_property
    def rules(self) -> Game:
        return game_of(self._event)

    @cached_property
    def is_large(self) -> bool:
        """Whether the rulebook that it was run under counts a win in a field of its size."""
        return counts_as_win(self.field, rulebook_of(self._event))

    def points_for(self, place: int | None) -> int:
        rules = rulebook_of(self._event).seasons
        # However many fight in a duel, it has two sides and is no tournament.
        field = 2 if self.rules.by_challenge else self.field
        return rules.points_for(self.game, field, place) if place else 0

    @cached_property
    def link(self) -> str | None:
        return link_of(self._event)

    @cached_property
    def identity(self) -> str:
        return identity(self._event.secret, numbered(self.id).record)

    @cached_property
    def mark(self) -> str:
        """Its `id` in an export, which only this ledger knows."""
        return "r" + fingerprint(f"{self._event.secret} {self.id} {self._event.opened_at}")[:8]

    @cached_property
    def _fighters(self) -> list[Seat]:
        return Seat.find_all(event=self.id)

    def name_at(self, place: int) -> str:
        return self._fighters[place].name

    def captives_of(self, name: str) -> list[str]:
        captors = ((seat.name, (seat.fate or {}).get("captor")) for seat in self._fighters)
        return [who for who, at in captors if at is not None and self.name_at(at) == name]


@dataclass(frozen=True)
class Participation:
    """One character's part in one official event. Each field comes from a column of `Seat`."""

    event: OfficialEvent
    character: int | None
    """None for a mystery knight who is still masked."""
    name: str
    """As it was posted."""
    won: bool
    earns: bool
    injury: str | None
    wound: str | None
    dead: bool
    fate: Fate | None
    place: int | None = None
    prize: float | None = None
    crowned: str | None = None
    bouts: int | None = None
    bouts_won: int | None = None
    strength: int | None = None
    lost: int | None = None

    occasion = property(lambda self: self.event, doc="As released templates call it.")

    @property
    def points(self) -> int:
        return self.event.points_for(self.place)

    @property
    def captor(self) -> str | None:
        place = self.fate.captor if self.fate else None
        return None if place is None else self.event.name_at(place)

    @property
    def captives(self) -> list[str]:
        return self.event.captives_of(self.name) if self.fate else []


class OfficialResults:
    """A subreddit's official events, or with `State.VOID` its struck ones, oldest first."""

    def __init__(self, subreddit: str, state: State = State.OFFICIAL) -> None:
        self._official = (Event.subreddit == subreddit) & (Event.state == state)
        sizes = Seat.select(fn.COUNT(Seat.id)).where(Seat.event == Event.id)
        found = Event.select(*_EVENT_COLUMNS, sizes.alias("field")).where(self._official)
        self.events = {
            event.id: OfficialEvent(event, event.field)  # type: ignore[attr-defined]
            for event in found.order_by(Event.ended_at, Event.id)
        }

    def entrants(self) -> dict[OfficialEvent, list[Participation]]:
        parts = defaultdict(list)
        for part in self._select(self._official):
            parts[part.event].append(part)
        return parts

    def placed(self, since: int, before: int | None) -> list[Participation]:
        """Of the events that ended in that time."""
        ended = (Event.ended_at >= since) & (Event.ended_at < (before or 2**62))
        return self._select(self._official & ended & Seat.place.is_null(False))

    def wins(self) -> list[Participation]:
        return self._select(self._official & Seat.won)

    def parts_of(self, characters: Iterable[int]) -> dict[int | None, list[Participation]]:
        parts = defaultdict(list)
        for batch in batches(characters):
            listed = SQL(f"({', '.join('?' * len(batch))})", batch)  # Far quicker than a list.
            for part in self._select(self._official & Seat.character.in_(listed)):
                parts[part.character].append(part)
        return parts

    def _select(self, condition: object) -> list[Participation]:
        columns = (getattr(Seat, field.name) for field in fields(Participation))
        seats = Seat.select(*columns).join(Event)
        rows: Any = seats.where(condition).order_by(Event.ended_at, Event.id, Seat.id).dicts()
        parts = []
        for row in rows:
            fate = None if row["fate"] is None else plain.structure(row["fate"], Fate)
            prize = row["prize"] and (row["prize"] if row["prize"] % 1 else int(row["prize"]))
            row |= {
                "event": self.events[row["event"]],
                "fate": fate,
                "dead": row["dead"] or bool(fate and fate.dead),
                "prize": prize,
                # A ruling may have taken the title away since.
                "crowned": row["crowned"] if row["won"] else None,
            }
            parts.append(Participation(**row))
        return parts

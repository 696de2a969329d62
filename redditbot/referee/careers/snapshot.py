"""A ledger as plain values, which is all that passes from one moderator to another.

It has no row numbers, no event that is still in play or not yet official, and nothing of what is
behind a mask. Field names here are the format of an export's `snapshot`.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from redditbot.reading.careers import MOST_PAST
from redditbot.reading.names import check_name
from redditbot.reading.settings import Settings
from redditbot.referee.careers import forgotten, hearsay, seasons
from redditbot.referee.careers.career_record import FIGURES, past_of
from redditbot.referee.careers.official_results import identity, link_of
from redditbot.referee.event_rows import plain, seats_of
from redditbot.store.characters import Character, Spelling
from redditbot.store.events import Event, Seat, State
from rules.errors import BadInput
from rules.games import Game
from rules.modifiers import Career
from rules.rulebook import RulebookRef, from_ref
from rules.turns import Fate

FORMAT = 1

ROLLED = (
    *("won", "earns", "injury", "wound", "out", "dead", "fate", "place", "prize"),
    *("bouts", "bouts_won", "strength", "lost"),
)
"""The columns of a seat that follow from the record."""

_ON_REDDIT = re.compile(r"https://(?:www\.|old\.)?reddit\.com/[\w/]*", re.ASCII)


@dataclass(frozen=True)
class SharedSeat:
    name: str
    masked: bool = False
    true_name: str | None = None
    owner: str | None = None
    character: int | None = None
    """A place among the snapshot's characters."""
    crowned: str | None = None
    age: int | None = None
    bonus: int = 0
    won: bool = False
    earns: bool = True
    injury: str | None = None
    wound: str | None = None
    out: bool = False
    dead: bool = False
    fate: dict[str, Any] | None = None
    place: int | None = None
    prize: float | None = None
    bouts: int | None = None
    bouts_won: int | None = None
    strength: int | None = None
    lost: int | None = None


@dataclass(frozen=True)
class SharedResult:
    game: str
    struck: bool
    ended_at: int
    link: str | None
    settings: dict[str, Any]
    rulebook: dict[str, Any]
    secret: str
    """Public, since it is posted with the result or the strike."""
    record: dict[str, Any] | None
    result: dict[str, Any] | None
    seats: tuple[SharedSeat, ...]

    @cached_property
    def identity(self) -> str:
        return identity(self.secret, self.record)

    @property
    def rules(self) -> Game:
        return from_ref(RulebookRef(**self.rulebook)).events[self.game]

    @property
    def title(self) -> str:
        return event_title(self.settings.get("title"), self.rules, [s.name for s in self.seats])


@dataclass(frozen=True)
class SharedCharacter:
    name: str
    names: tuple[str, ...]
    owner: str | None = None
    claimed: bool = False
    curated: bool = False
    past: Career = field(default_factory=Career)
    primary: bool = True
    healer: bool = False
    dead: bool = False
    survived: tuple[str, ...] = ()
    hearsay: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Snapshot:
    results: tuple[SharedResult, ...] = ()
    characters: tuple[SharedCharacter, ...] = ()
    seasons: tuple[tuple[str, int], ...] = ()
    forgotten: dict[str, int] = field(default_factory=dict)


def event_title(title: str | None, game: Game, entrants: list[str]) -> str:
    """Such as "The Harvest Tourney (joust)", "Melee of 12" or "Duel: Alyn and Bryce"."""
    if title:
        return f"{title} ({game.noun})"
    if len(entrants) == 2:
        return f"{game.title}: {' and '.join(entrants)}"
    return f"{game.title} of {len(entrants)}"


def take(subreddit: str) -> Snapshot:
    # One that was sealed and struck before any roll is no result.
    struck = (Event.state == State.VOID) & (Event.record.is_null(False) | Event.sealed.is_null())
    ended = Event.select().where(
        Event.subreddit == subreddit, (Event.state == State.OFFICIAL) | struck
    )
    rows = Character.find_all(subreddit=subreddit)
    places = {row.id: place for place, row in enumerate(rows)}
    results = {event.id: shared_result(event, places) for event in ended.order_by(Event.id)}
    identities = {number: result.identity for number, result in results.items()}
    # With a typed seed, a struck event can be run again. The one that stands is the later word.
    once = {each.identity: each for each in sorted(results.values(), key=lambda r: not r.struck)}
    return Snapshot(
        tuple(sorted(once.values(), key=lambda result: result.ended_at)),
        tuple(shared_characters(subreddit, rows, identities).values()),
        tuple((each.name, each.began_at) for each in seasons.every(subreddit) if each.name),
        forgotten.every(),
    )


def shared_result(event: Event, places: Mapping[int, int]) -> SharedResult:
    return SharedResult(
        event.game,
        event.state == State.VOID,
        event.ended_at or event.opened_at,
        link_of(event),
        event.settings,
        event.rulebook,
        event.secret,
        event.record,
        event.result,
        tuple(_shared_seat(seat, places) for seat in seats_of(event)),
    )


def shared_characters(
    subreddit: str, rows: Iterable[Character], identities: Mapping[int, str]
) -> dict[int, SharedCharacter]:
    """By the character's number. `identities` are by the event's."""
    spellings = Spelling.select(Spelling.character, Spelling.name).join(Character)
    spelled: Any = spellings.where(Character.subreddit == subreddit).order_by(Spelling.id).tuples()
    names = defaultdict(list)
    for number, name in spelled:
        names[number].append(name)
    return {
        row.id: SharedCharacter(
            row.name,
            tuple(names[row.id]),
            row.owner,
            row.claimed,
            row.curated,
            past_of(row),
            row.primary,
            row.healer,
            row.dead,
            tuple(sorted({identities[number] for number in row.survived if number in identities})),
            hearsay.of(row),
        )
        for row in rows
    }


def as_data(snapshot: Snapshot) -> dict[str, Any]:
    return {"format": FORMAT, **plain.unstructure(snapshot)}


def from_data(data: Any, origin: str) -> Snapshot:
    """The file may have been edited, so whatever the ledger could not show is refused."""
    if isinstance(data, dict) and isinstance(data.get("format"), int) and data["format"] > FORMAT:
        raise BadInput(f"{origin} was written by a newer version of redditbot. Upgrade to open it.")
    try:
        snapshot = plain.structure(data, Snapshot)
        _check(snapshot)
    except BadInput as error:
        raise BadInput(f"{origin} cannot be merged. {error.cause}") from error
    except Exception as error:  # cattrs lets through whatever a wrong value happens to cause.
        raise BadInput(f"{origin} is damaged: a field is missing or wrong.") from error
    return snapshot


def on_reddit(link: str | None) -> str | None:
    """A record may come from anyone, so only an address on Reddit becomes a link."""
    return link if _ON_REDDIT.fullmatch(link or "") else None


def _shared_seat(seat: Seat, places: Mapping[int, int]) -> SharedSeat:
    hidden = seat.masked
    return SharedSeat(
        seat.name,
        hidden,
        None if hidden else seat.true_name,
        None if hidden else seat.owner,
        None if hidden else places.get(seat.character_id or 0),
        seat.crowned,
        seat.age,
        seat.bonus,
        **{column: getattr(seat, column) for column in ROLLED},
    )


def _check(snapshot: Snapshot) -> None:
    moments = [moment for _, moment in snapshot.seasons] + list(snapshot.forgotten.values())
    fits = [len({result.identity for result in snapshot.results}) == len(snapshot.results)]
    for character in snapshot.characters:
        fits += [check_name(name) == name for name in (character.name, *character.names)]
        fits += [0 <= getattr(character.past, name) <= 10 * MOST_PAST for name in FIGURES]
        fits.append(bool(character.names))
    for result in snapshot.results:
        plain.structure(result.settings, Settings)
        moments.append(result.ended_at)
        fits.append(bool(result.title))
        for seat in result.seats:
            captor = plain.structure(seat.fate, Fate).captor if seat.fate else None
            fits.append(captor is None or 0 <= captor < len(result.seats))
            fits.append(seat.character is None or 0 <= seat.character < len(snapshot.characters))
    if not all(fits) or not all(0 <= moment < 2**37 for moment in moments):
        raise ValueError("A value is out of its range.")

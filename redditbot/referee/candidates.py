"""An event's entries as read, with the corrections that players and hosts have made since."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from enum import StrEnum

from redditbot.reading.entries import Entry
from redditbot.reading.names import find_name, name_key
from redditbot.referee.events import plain
from redditbot.referee.sitting import same_user
from redditbot.store.events import Correction, Event, Signup


class Change(StrEnum):
    WITHDRAW = "withdraw"
    REMOVE = "remove"
    AGE = "age"
    BONUS = "bonus"
    NAME = "name"
    PLAYER = "player"
    TRUE_NAME = "true name"
    UNMASK = "unmask"


_HOSTS = (Change.REMOVE, Change.AGE, Change.BONUS)


@dataclass(frozen=True)
class Candidate:
    signup: Signup
    read_as: str
    entry: Entry
    owner: str | None
    withdrawn: bool = False
    by_host: bool = False
    """The host has corrected it."""
    resembles: str | None = None
    """An entry that the host corrected, which this comment held before an edit."""

    @property
    def name(self) -> str:
        return self.entry.public_name


def load(event: Event) -> list[Candidate]:
    """In the order of signing up, the withdrawn included."""
    corrections: dict[str, list[Correction]] = defaultdict(list)
    made = Correction.select(Correction, Signup).join(Signup).where(Signup.event == event)
    by_signup: dict[int, list[Correction]] = defaultdict(list)
    for correction in made.order_by(Correction.id):
        by_signup[correction.signup.id].append(correction)
        corrections[name_key(correction.entry)].append(correction)
    candidates = []
    for signup in Signup.select().where(Signup.event == event).order_by(Signup.id):
        entries = [plain.structure(entry, Entry) for entry in signup.entries]
        for entry in entries:
            candidate = Candidate(signup, entry.public_name, entry, signup.author)
            for correction in corrections.get(name_key(candidate.name), ()):
                if _applies(correction, candidate, entries):
                    candidate = _corrected(candidate, correction)
            candidates.append(_compared(candidate, by_signup.get(signup.id, ()), entries))
    return candidates


def standing(event: Event) -> list[Candidate]:
    return [candidate for candidate in load(event) if not candidate.withdrawn]


def called(query: str, candidates: Sequence[Candidate]) -> list[Candidate]:
    """Every entry of the one name that is meant."""
    name = find_name(query, (candidate.name for candidate in candidates)).casefold()
    return [candidate for candidate in candidates if candidate.name.casefold() == name]


def correct(
    candidates: Sequence[Candidate], change: Change, value: int | str | None = None
) -> None:
    # A user's name goes in the column from which it can be erased.
    column = "player" if change is Change.PLAYER else "value"
    for candidate in candidates:
        Correction.create(
            signup=candidate.signup, entry=candidate.read_as, change=change, **{column: value}
        )


def _applies(correction: Correction, candidate: Candidate, beside: Sequence[Entry]) -> bool:
    """A correction outlasts a respelling. All but a withdrawal outlast a fresh comment too."""
    if correction.entry != candidate.read_as and any(
        entry.public_name == correction.entry for entry in beside
    ):
        return False
    if correction.signup == candidate.signup:
        return True
    return (
        correction.change != Change.WITHDRAW
        and not candidate.signup.by_host
        and same_user(correction.signup.author, candidate.signup.author)
    )


def _compared(
    candidate: Candidate, made: Sequence[Correction], beside: Sequence[Entry]
) -> Candidate:
    """A name that an edit has changed too much to be sure of is for the host to look at."""
    if not made or candidate.by_host:
        return candidate
    listed = [name_key(entry.public_name) for entry in beside]
    for correction in made:
        old = name_key(correction.entry)
        lost = correction.change in _HOSTS and old not in listed
        if lost and get_close_matches(old, listed, 1, 0.5) == [name_key(candidate.read_as)]:
            return replace(candidate, resembles=correction.entry)
    return candidate


def _corrected(candidate: Candidate, correction: Correction) -> Candidate:
    entry, value = candidate.entry, correction.value
    match correction.change:
        case Change.WITHDRAW | Change.REMOVE:
            return replace(candidate, withdrawn=True)
        case Change.PLAYER:
            return replace(candidate, owner=correction.player)
        case Change.TRUE_NAME:
            return replace(candidate, entry=replace(entry, name=value))
        case Change.UNMASK:
            return replace(candidate, entry=replace(entry, name=value, alias=None))
        case Change.NAME if entry.alias:
            entry = replace(entry, alias=value)
        case field:
            entry = replace(entry, **{field: value})
    # The host has now looked at whatever the reader doubted.
    return replace(candidate, entry=replace(entry, warnings=()), by_host=True)

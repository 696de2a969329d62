"""What a character's past and official results add up to."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from redditbot.reading.careers import check_figures
from redditbot.reading.names import name_key
from redditbot.referee.careers import hearsay
from redditbot.referee.careers.official_results import OfficialEvent, OfficialResults, Participation
from redditbot.referee.deadlines import DAY
from redditbot.store.characters import Character
from rules.games import Experience
from rules.modifiers import Career, earned_bonus
from rules.rulebook import Rulebook
from rules.systems import SYSTEMS
from rules.turns import Fate

WEEK = 7 * DAY
FIGURES = ("ridden", "won", "duels", "duels_won")
"""The fields of a `Career` that a past can add to."""


class Tally(NamedTuple):
    entered: int
    won: int


class LastFate(NamedTuple):
    fate: Fate
    ended_at: int
    healer: bool


@dataclass(frozen=True)
class Healing:
    game: str
    wounds: int
    """Those that would go into a fight today."""
    healed_at: int


@dataclass(frozen=True)
class CareerRecord:
    character: Character
    parts: Sequence[Participation]
    """Oldest first."""

    deeds = property(lambda self: self.parts, doc="As released templates call them.")

    @cached_property
    def career(self) -> Career:
        if not (self.parts or self.character.hearsay):  # As most of a hall of fame may be.
            return past_of(self.character, self.character.primary)
        shares = past_of(self.character), hearsay.career(self.character), career_of(self.parts)
        totals = {name: sum(getattr(share, name) for share in shares) for name in FIGURES}
        return Career(**totals, primary=self.character.primary)

    @property
    def death(self) -> Participation | None:
        survived = self.character.survived
        return next((d for d in self.parts if d.dead and d.event.id not in survived), None)

    @property
    def dead(self) -> bool:
        return self.character.dead or self.death is not None or hearsay.died(self.character)

    @property
    def counted(self) -> dict[str, str]:
        """By its identity, what each result adds to the career, in the letters of `hearsay`."""
        by_event = defaultdict(list)
        for part in self.parts:
            by_event[part.event].append(part)
        survived = self.character.survived
        fatal = {part.event for part in self.parts if part.dead and part.event.id not in survived}
        return hearsay.of(self.character) | {
            event.identity: hearsay.spell(career_of(parts), event in fatal)
            for event, parts in by_event.items()
        }

    @property
    def small_wins(self) -> int:
        """Tournaments won in a field too small to count."""
        return _tally(_giving(Experience.TOURNAMENTS, self.parts)).won - career_of(self.parts).won

    @property
    def winnings(self) -> dict[str, float]:
        """By what they were paid in."""
        totals: dict[str, float] = defaultdict(int)
        for part in self.parts:
            if part.prize:
                unit = part.event.prize_unit.lower()
                totals[unit] = round(totals[unit] + part.prize, 2)
        return dict(totals)

    @property
    def injuries(self) -> int:
        return sum(bool(part.fate.wounds if part.fate else part.injury) for part in self.parts)

    @property
    def times_captured(self) -> int:
        return sum(part.fate.captor is not None for part in self.parts if part.fate)

    @property
    def prisoners_taken(self) -> int:
        return sum(len(part.captives) for part in self.parts)

    @property
    def false_surrenders(self) -> int:
        return sum(part.fate.false_surrenders for part in self.parts if part.fate)

    @property
    def refused_surrenders(self) -> int:
        return sum(part.fate.refused_surrenders for part in self.parts if part.fate)

    def tally(self, game: str) -> Tally:
        """Official results alone, whether or not they count towards a bonus."""
        return _tally([part for part in self.parts if part.event.game == game])

    @property
    def duels(self) -> Tally:
        """Official duels of every kind, with or without experience. A battle is not one."""
        parts = [part for part in self.parts if part.strength is None]
        return _duels([p for p in parts if p.event.rules.by_challenge or p.bouts is not None])

    @property
    def is_army(self) -> bool:
        """It is known only from battles that it fought under this name, with no commander."""
        own = name_key(self.character.name)
        armies = [p for p in self.parts if p.strength is not None and name_key(p.name) == own]
        return len(armies) == len(self.parts) > 0 and not self.character.curated

    def bonus(self, game: str, rulebook: Rulebook) -> int:
        return earned_bonus(game, self.career, rulebook)

    def last_fate(self, game: str) -> LastFate | None:
        for part in reversed(self.parts):
            if part.event.game == game and part.fate:
                return LastFate(part.fate, part.event.ended_at, self.character.healer)
        return None

    def healing(self, rulebook: Rulebook, now: int) -> list[Healing]:
        fought = dict.fromkeys(part.event.game for part in self.parts if part.fate)
        lasts = {} if self.dead else {game: self.last_fate(game) for game in fought}
        found = (_healing(game, last, rulebook, now) for game, last in lasts.items() if last)
        return [healing for healing in found if healing.wounds]


def career_records(
    results: OfficialResults, characters: Iterable[Character]
) -> dict[int, CareerRecord]:
    by_id = {character.id: character for character in characters}
    parts = results.parts_of(by_id)
    return {number: CareerRecord(character, parts[number]) for number, character in by_id.items()}


def past_of(character: Character, primary: bool = True) -> Career:
    """Whoever won a tournament or a duel was in it, even if nobody has said so."""
    return Career(
        ridden=max(character.past_ridden, character.past_won),
        won=character.past_won,
        duels=max(character.past_duels, character.past_duels_won),
        duels_won=character.past_duels_won,
        primary=primary,
    )


def set_past(character: Character, figures: Mapping[str, int]) -> None:
    """Those that a person gives, which are refused if they cannot be true. The caller saves."""
    for name, figure in figures.items():
        setattr(character, f"past_{name}", figure)
    check_figures({"won": character.past_won, "duels_won": character.past_duels_won, **figures})


def career_of(parts: Sequence[Participation]) -> Career:
    jousts = _giving(Experience.TOURNAMENTS, parts)
    duels = _duels([part for part in _giving(Experience.DUELS, parts) if part.earns])
    won = sum(part.won and part.event.is_large for part in jousts)
    return Career(_tally(jousts).entered, won, duels.entered, duels.won)


def other_games(rulebook: Rulebook, results: Iterable[OfficialEvent] = ()) -> list[str]:
    """The games that add to no figure of a career, and so have tallies of their own."""
    every = (*rulebook.events.values(), *(event.rules for event in results))
    return list(dict.fromkeys(game.name for game in every if game.experience is None))


def _giving(experience: Experience, parts: Sequence[Participation]) -> list[Participation]:
    return [part for part in parts if part.event.rules.experience is experience]


def _tally(parts: Sequence[Participation]) -> Tally:
    # A character who entered under two names was still in only one event.
    return Tally(
        len({part.event.id for part in parts}),
        len({part.event.id for part in parts if part.won}),
    )


def _duels(parts: Sequence[Participation]) -> Tally:
    """Each bout of a duelling tournament is a duel."""
    single = _tally([part for part in parts if part.bouts is None])
    return Tally(
        single.entered + sum(part.bouts or 0 for part in parts),
        single.won + sum(part.bouts_won or 0 for part in parts),
    )


def _healing(game: str, last: LastFate, rulebook: Rulebook, now: int) -> Healing:
    def left(weeks: int) -> int:
        return SYSTEMS[game].carried(rulebook.system(game), last.fate.wounds, weeks, last.healer)

    # No rulebook heals less than one wound a week.
    weeks = next((n for n in range(last.fate.wounds) if not left(n)), last.fate.wounds)
    return Healing(game, left((now - last.ended_at) // WEEK), last.ended_at + weeks * WEEK)

"""What a character's past and official results add up to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from redditbot.referee.careers.deeds import Annals, Deed
from redditbot.referee.deadlines import DAY
from redditbot.store.characters import Character
from rules.events import Kind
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
class Standing:
    character: Character
    deeds: Sequence[Deed]
    """Oldest first."""

    @cached_property
    def career(self) -> Career:
        past, earned = past_of(self.character), career_of(self.deeds)
        totals = {name: getattr(past, name) + getattr(earned, name) for name in FIGURES}
        return Career(**totals, primary=self.character.primary)

    @property
    def death(self) -> Deed | None:
        survived = self.character.survived
        return next((d for d in self.deeds if d.dead and d.occasion.id not in survived), None)

    @property
    def dead(self) -> bool:
        return self.character.dead or self.death is not None

    @property
    def small_wins(self) -> int:
        """Tournaments won in a field too small to count."""
        return self.tally(Kind.JOUST).won - career_of(self.deeds).won

    @property
    def injuries(self) -> int:
        return sum(bool(deed.fate.wounds if deed.fate else deed.injury) for deed in self.deeds)

    @property
    def times_captured(self) -> int:
        return sum(deed.fate.captor is not None for deed in self.deeds if deed.fate)

    @property
    def prisoners_taken(self) -> int:
        return sum(len(deed.captives) for deed in self.deeds)

    @property
    def false_surrenders(self) -> int:
        return sum(deed.fate.false_surrenders for deed in self.deeds if deed.fate)

    @property
    def refused_surrenders(self) -> int:
        return sum(deed.fate.refused_surrenders for deed in self.deeds if deed.fate)

    def tally(self, game: str) -> Tally:
        """Official results alone, whether or not they count towards a bonus."""
        return _tally([deed for deed in self.deeds if deed.occasion.game == game])

    def bonus(self, game: str, rulebook: Rulebook) -> int:
        return earned_bonus(Kind(game), self.career, rulebook)

    def last_fate(self, game: str) -> LastFate | None:
        for deed in reversed(self.deeds):
            if deed.occasion.game == game and deed.fate:
                return LastFate(deed.fate, deed.occasion.ended_at, self.character.healer)
        return None

    def healing(self, rulebook: Rulebook, now: int) -> list[Healing]:
        lasts = {} if self.dead else {game: self.last_fate(game) for game in SYSTEMS}
        found = (_healing(game, last, rulebook, now) for game, last in lasts.items() if last)
        return [healing for healing in found if healing.wounds]


def standings(annals: Annals, characters: Iterable[Character]) -> dict[int, Standing]:
    by_id = {character.id: character for character in characters}
    deeds = annals.deeds_of(by_id)
    return {number: Standing(character, deeds[number]) for number, character in by_id.items()}


def past_of(character: Character) -> Career:
    """Whoever won a tournament or a duel was in it, even if nobody has said so."""
    return Career(
        ridden=max(character.past_ridden, character.past_won),
        won=character.past_won,
        duels=max(character.past_duels, character.past_duels_won),
        duels_won=character.past_duels_won,
    )


def career_of(deeds: Sequence[Deed]) -> Career:
    jousts = [deed for deed in deeds if deed.occasion.game == Kind.JOUST]
    duels = _tally([deed for deed in deeds if deed.occasion.game == Kind.DUEL and deed.earns])
    won = sum(deed.won and deed.occasion.is_large for deed in jousts)
    return Career(_tally(jousts).entered, won, duels.entered, duels.won)


def _tally(deeds: Sequence[Deed]) -> Tally:
    # A character who entered under two names was still in only one event.
    return Tally(
        len({deed.occasion.id for deed in deeds}),
        len({deed.occasion.id for deed in deeds if deed.won}),
    )


def _healing(game: str, last: LastFate, rulebook: Rulebook, now: int) -> Healing:
    def left(weeks: int) -> int:
        return SYSTEMS[game].carried(rulebook.system(game), last.fate.wounds, weeks, last.healer)

    # No rulebook heals less than one wound a week.
    weeks = next((n for n in range(last.fate.wounds) if not left(n)), last.fate.wounds)
    return Healing(game, left((now - last.ended_at) // WEEK), last.ended_at + weeks * WEEK)

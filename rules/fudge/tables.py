"""The numbers that a rulebook may replace."""

from dataclasses import dataclass
from itertools import pairwise

from rules.errors import BadInput

FAIR = 4


def _within(table: object, least: int, most: int, *keys: str) -> None:
    for key in keys:
        value = getattr(table, key)
        if not least <= value <= most:
            raise BadInput(f"{key} must be from {least} to {most}, not {value}.")


@dataclass(frozen=True)
class WoundLevel:
    name: str
    damage: int
    """The least damage that gives this wound."""
    boxes: int
    out: bool = False

    def __post_init__(self) -> None:
        _within(self, 1, 100, "damage", "boxes")


@dataclass(frozen=True)
class Pools:
    ap_per_weapon: int
    dp_per_shield: int
    attack_ap: int
    defense_dp: int
    defense_ap: int
    rest_gain: int

    def __post_init__(self) -> None:
        _within(self, 1, 100, "ap_per_weapon", "attack_ap", "defense_dp", "defense_ap")
        _within(self, 0, 100, "dp_per_shield", "rest_gain")


@dataclass(frozen=True)
class Initiative:
    skill_bonus: int
    reach_bonus: int
    tie_dice: int

    def __post_init__(self) -> None:
        _within(self, 0, 100, "skill_bonus", "reach_bonus")
        _within(self, 1, 10, "tie_dice")


@dataclass(frozen=True)
class Points:
    start: int
    most: int
    most_each: int
    cancel_price: int

    def __post_init__(self) -> None:
        _within(self, 0, 100, "most", "most_each")
        _within(self, 0, self.most, "start")
        _within(self, 1, 100, "cancel_price")


@dataclass(frozen=True)
class Fatigue:
    base: int
    long_rounds: int

    def __post_init__(self) -> None:
        _within(self, 0, 100, "base")
        _within(self, 1, 100, "long_rounds")

    def after(self, rounds: int) -> int:
        return self.base + rounds // self.long_rounds


@dataclass(frozen=True)
class Rules:
    levels: tuple[str, ...]
    damage_dice: int
    round_cap: int
    missed_deadlines: int
    wounds: tuple[WoundLevel, ...]
    deadly_wounds: tuple[WoundLevel, ...]
    pools: Pools
    initiative: Initiative
    points: Points
    fatigue: Fatigue

    def __post_init__(self) -> None:
        _within(self, 1, 10, "damage_dice")
        _within(self, 1, 100, "round_cap", "missed_deadlines")
        words = {level.lower() for level in self.levels if level.isalpha()}
        if not FAIR <= len(words) == len(self.levels) <= 12:
            raise BadInput(f"levels must be from {FAIR} to 12 different names, of one word each.")
        _check_track("wounds", self.wounds)
        _check_track("deadly_wounds", self.deadly_wounds)


def _check_track(key: str, track: tuple[WoundLevel, ...]) -> None:
    if not track or track[0].damage != 1 or any(a.damage >= b.damage for a, b in pairwise(track)):
        raise BadInput(f"{key} must begin at 1 damage and rise with each level.")
    if not track[-1].out or any(a.out and not b.out for a, b in pairwise(track)):
        raise BadInput(f"{key} must end with the levels that have out = true.")

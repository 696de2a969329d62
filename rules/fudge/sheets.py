"""What is settled before the first round: the terms, the sheets and who strikes first."""

from dataclasses import dataclass

from rules.dice import Dice, fudge_die
from rules.errors import BadInput
from rules.fudge.tables import FAIR, Rules

TRAITS = ("weapon", "shield", "dodge", "strength", "agility")
NO_SHIELD = 0


@dataclass(frozen=True)
class Terms:
    to_the_death: bool = False
    even: bool = False
    """At first blood, both blows land and the higher damage wins."""
    deadly: bool = False
    """Deryni's own, harsher wound table."""

    def __post_init__(self) -> None:
        if self.even and self.to_the_death:
            raise BadInput(
                "Even terms decide first blood, so they do not fit a duel to the death.",
                "first blood, even",
            )


@dataclass(frozen=True)
class Sheet:
    weapon: int = FAIR
    shield: int = FAIR
    dodge: int = FAIR
    strength: int = FAIR
    agility: int = FAIR
    reach: bool = False
    armor: bool = False
    """Has no effect. It is kept so that the sheet can say so."""
    points: int | None = None
    """FUDGE points, or None for the rulebook's."""
    tie_break: int = 0
    """Secret: the FUDGE points to spend if initiative is tied."""

    @property
    def dice(self) -> int:
        return max(self.agility, self.weapon)

    def ap(self, rules: Rules) -> int:
        return rules.pools.ap_per_weapon * self.weapon + self.strength - FAIR

    def dp(self, rules: Rules) -> int:
        return rules.pools.dp_per_shield * self.shield + max(0, self.dodge - FAIR)

    def fp(self, rules: Rules) -> int:
        return rules.points.start if self.points is None else self.points


def check_sheet(rules: Rules, sheet: Sheet) -> None:
    for trait in TRAITS:
        least = NO_SHIELD if trait == "shield" else 1
        if not least <= getattr(sheet, trait) <= len(rules.levels):
            raise BadInput(
                f"{trait.title()} must be from {rules.levels[0]} (1) "
                f"to {rules.levels[-1]} ({len(rules.levels)}).",
                f"{trait} {rules.levels[FAIR - 1].lower()}",
            )
    if sheet.ap(rules) <= 0:
        raise BadInput(
            f"That Weapon and Strength give {sheet.ap(rules)} AP, and a duel takes at least 1.",
            f"strength {rules.levels[FAIR - 1].lower()}",
        )
    if not 0 <= sheet.fp(rules) <= rules.points.most:
        raise BadInput(
            f"A fighter holds from 0 to {rules.points.most} FP.", f"fp {rules.points.start}"
        )
    most = min(rules.points.most_each, sheet.fp(rules))
    if not 0 <= sheet.tie_break <= most:
        raise BadInput(
            f"This fighter can put from 0 to {most} FP on the tie-break.", f"tie-break {most}"
        )


def initiative(rules: Rules, sheet: Sheet, foe: Sheet) -> int:
    skill = rules.initiative.skill_bonus if sheet.weapon > sheet.agility else 0
    reach = rules.initiative.reach_bonus if sheet.reach and not foe.reach else 0
    return sheet.agility + skill + reach


@dataclass(frozen=True)
class Throw:
    faces: tuple[int, ...]
    bonus: int

    @property
    def total(self) -> int:
        return sum(self.faces) + self.bonus


def roll_off(rules: Rules, a: Sheet, b: Sheet, dice: Dice) -> tuple[tuple[Throw, Throw], ...]:
    """Opposed rolls until one is higher. The points bought count on every roll."""

    def throw(sheet: Sheet) -> Throw:
        faces = tuple(fudge_die(dice) for _ in range(rules.initiative.tie_dice))
        return Throw(faces, sheet.tie_break)

    throws = [(throw(a), throw(b))]
    while throws[-1][0].total == throws[-1][1].total:
        throws.append((throw(a), throw(b)))
    return tuple(throws)

"""Which skill and modifiers go into each kind of roll."""

from dataclasses import dataclass
from enum import StrEnum

from rules.dice import Dice
from rules.skirmish.sheets import Skill
from rules.skirmish.state import Combatant, State


class Source(StrEnum):
    """Where a modifier comes from, when not from a skill."""

    WEAPON = "weapon"
    ARMOR = "armor"
    BEAST = "beast"
    TERRAIN = "terrain"
    PURE_DEFENSE = "pure_defense"
    FORESIGHT = "foresight"


@dataclass(frozen=True)
class Roll:
    face: int | None
    """None for a score that is taken without a die."""
    skill: Skill
    rank: int
    modifiers: tuple[tuple[Source, int], ...] = ()

    @property
    def total(self) -> int:
        return (self.face or 0) + self.rank + sum(amount for _, amount in self.modifiers)


def attack(state: State, fighter: Combatant, skill: Skill, dice: Dice) -> Roll:
    return _roll(state, fighter, skill, dice, Source.WEAPON, Source.BEAST, Source.TERRAIN)


def defense(state: State, fighter: Combatant, skill: Skill, dice: Dice) -> Roll:
    return _roll(state, fighter, skill, dice, Source.PURE_DEFENSE, Source.BEAST, Source.TERRAIN)


def beast_defense(state: State, owner: Combatant, skill: Skill, dice: Dice) -> Roll:
    return _roll(state, owner, skill, dice, Source.TERRAIN)


def retreat(state: State, fighter: Combatant, skill: Skill, dice: Dice) -> Roll:
    return _roll(state, fighter, skill, dice, Source.ARMOR, Source.BEAST, Source.TERRAIN)


def pursuit(state: State, fighter: Combatant, skill: Skill, dice: Dice) -> Roll:
    return _roll(state, fighter, skill, dice, Source.TERRAIN)


def unmodified(state: State, fighter: Combatant, skill: Skill, dice: Dice) -> Roll:
    return _roll(state, fighter, skill, dice)


def initiative(state: State, fighter: Combatant, foresight: int, dice: Dice | None) -> Roll:
    """Without dice, the score of the fighter who has Foresight."""
    modifiers = _modifiers(state, fighter, Source.ARMOR, Source.TERRAIN)
    return Roll(
        face=dice.roll(state.rules.die) if dice else None,
        skill=Skill.AWARENESS,
        rank=fighter.ranks.awareness,
        modifiers=((Source.FORESIGHT, foresight), *modifiers) if foresight else modifiers,
    )


def _roll(state: State, fighter: Combatant, skill: Skill, dice: Dice, *sources: Source) -> Roll:
    modifiers = _modifiers(state, fighter, *sources)
    return Roll(dice.roll(state.rules.die), skill, fighter.ranks.of(skill), modifiers)


def _modifiers(
    state: State, fighter: Combatant, *sources: Source
) -> tuple[tuple[Source, int], ...]:
    rules, terms = state.rules, state.terms
    hindered = terms.terrain is not None and terms.prepared != fighter.side
    amounts = {
        Source.WEAPON: rules.weapons[fighter.sheet.weapon],
        Source.ARMOR: -rules.armor[fighter.sheet.armor],
        Source.BEAST: rules.beast_bonus if fighter.beast_health else 0,
        Source.TERRAIN: -rules.terrain_penalty if hindered else 0,
        Source.PURE_DEFENSE: rules.pure_defense if fighter.guarding else 0,
    }
    return tuple((source, amounts[source]) for source in sources if amounts[source])

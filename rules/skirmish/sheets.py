"""What is settled before a skirmish: each fighter's sheet, and the terms."""

from dataclasses import dataclass
from enum import StrEnum


class Skill(StrEnum):
    FIGHTING = "fighting"
    MARKSMANSHIP = "marksmanship"
    EQUESTRIAN = "equestrian"
    AWARENESS = "awareness"
    TACTICS = "tactics"
    STEALTH = "stealth"
    STEWARDSHIP = "stewardship"


COMBAT_SKILLS = (Skill.FIGHTING, Skill.MARKSMANSHIP, Skill.EQUESTRIAN)
RETREAT_SKILLS = (Skill.TACTICS, Skill.STEALTH)


class Weapon(StrEnum):
    SHODDY = "shoddy"
    STANDARD = "standard"
    CASTLE_FORGED = "castle-forged"
    VALYRIAN = "valyrian"


class Armor(StrEnum):
    NONE = "none"
    LIGHT = "light"
    MEDIUM = "medium"
    HEAVY = "heavy"


@dataclass(frozen=True)
class Ranks:
    fighting: int = 0
    marksmanship: int = 0
    equestrian: int = 0
    awareness: int = 0
    tactics: int = 0
    stealth: int = 0
    stewardship: int = 0

    def of(self, skill: Skill) -> int:
        rank: int = getattr(self, skill)
        return rank

    @property
    def trained(self) -> dict[Skill, int]:
        return {skill: self.of(skill) for skill in Skill if self.of(skill)}

    @property
    def highest(self) -> int:
        return max(map(self.of, Skill))

    @property
    def points(self) -> int:
        return sum(map(self.of, Skill))


@dataclass(frozen=True)
class OpeningAmbush:
    foe: str | None = None
    """A name or part of one, since nobody has a seat yet. None is the first foe."""
    skill: Skill = Skill.FIGHTING
    """For the attack that follows a success."""


@dataclass(frozen=True)
class Sheet:
    ranks: Ranks | None = None
    """None is the rulebook's default character."""
    weapon: Weapon = Weapon.STANDARD
    armor: Armor = Armor.NONE
    ranged: bool = False
    mounted: bool = False
    beast: str | None = None
    """What its owner calls the warbeast, such as "dog"."""
    foresight: bool = False
    ambush: OpeningAmbush | None = None
    """The sheet's only secret."""

    @property
    def combat_skills(self) -> tuple[Skill, ...]:
        """The skills that this gear allows in an attack or a pursuit."""
        has_gear = {Skill.MARKSMANSHIP: self.ranged, Skill.EQUESTRIAN: self.mounted}
        return tuple(skill for skill in COMBAT_SKILLS if has_gear.get(skill, True))


@dataclass(frozen=True)
class Pairing:
    attack: Skill
    defense: Skill


@dataclass(frozen=True)
class Terms:
    terrain: str | None = None
    """What makes the footing uncertain, such as "mud"."""
    prepared: int | None = None
    """The side that the terrain does not hinder."""
    cover: bool = False
    first_strike: int | None = None
    """The side whose first fighter has already attacked in the story."""
    pairings: tuple[Pairing, ...] = ()

    def defense_against(self, attack: Skill) -> Skill:
        return next((pair.defense for pair in self.pairings if pair.attack == attack), attack)

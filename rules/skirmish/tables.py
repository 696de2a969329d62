"""The skirmish's numbers, as a rulebook gives them."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.dice import MOST_SIDES
from rules.errors import BadInput
from rules.skirmish.sheets import Armor, Ranks, Sheet, Weapon

# Standing orders can play every round in one step, and each round is a post.
_LONGEST_CAP = 200
_LEAST = {
    "die": 2,  # Ties for initiative are rolled until they break.
    "highest_rank": 1,
    "new_character_points": 0,
    "new_character_rank": 0,
    "least_health": 1,
    "damage": 1,
    "beast_bonus": 0,
    "beast_health": 1,
    "terrain_penalty": 0,
    "pure_defense": 0,
    "successes_to_escape": 1,
    "weekly_healing": 1,
    "weekly_healing_with_healer": 1,
    "most_rounds": 1,
    "silent_deadlines": 1,
}
_MOST = {"die": MOST_SIDES, "most_rounds": _LONGEST_CAP}


@dataclass(frozen=True)
class Rules:
    die: int
    highest_rank: int
    new_character_points: int
    new_character_rank: int
    least_health: int
    damage: int
    beast_bonus: int
    beast_health: int
    terrain_penalty: int
    pure_defense: int
    successes_to_escape: int
    weekly_healing: int
    weekly_healing_with_healer: int
    most_rounds: int
    silent_deadlines: int
    weapons: Mapping[str, int]
    armor: Mapping[str, int]
    default_ranks: Ranks

    def __post_init__(self) -> None:
        for key, least in _LEAST.items():
            if getattr(self, key) < least:
                raise BadInput(f"skirmish.{key} must be at least {least}.")
        for key, most in _MOST.items():
            if getattr(self, key) > most:
                raise BadInput(f"skirmish.{key} must be at most {most:,}.")
        for key, grades in (("weapons", Weapon), ("armor", Armor)):
            if set(getattr(self, key)) != set(grades):
                raise BadInput(f"skirmish.{key} must list exactly these: {', '.join(grades)}.")
        if min(self.armor.values()) < 0:
            raise BadInput("No value in skirmish.armor may be negative.")
        self.check_ranks(self.default_ranks)

    def check_ranks(self, ranks: Ranks) -> None:
        for skill, rank in ranks.trained.items():
            if not 0 <= rank <= self.highest_rank:
                raise BadInput(
                    f"{skill.title()} ranks from 0 to {self.highest_rank}, so it cannot be {rank}.",
                    f"{skill} {self.highest_rank}",
                )

    def ranks(self, sheet: Sheet) -> Ranks:
        return sheet.ranks or self.default_ranks

    def is_veteran(self, sheet: Sheet) -> bool:
        """Whether the sheet has more than a new character could."""
        ranks = self.ranks(sheet)
        return ranks.points > self.new_character_points or ranks.highest > self.new_character_rank

    def flesh(self, sheet: Sheet) -> int:
        """Health without armor: the part that takes weeks to come back."""
        return max(self.least_health, self.ranks(sheet).highest)

    def health(self, sheet: Sheet) -> int:
        return self.flesh(sheet) + self.armor[sheet.armor]

"""The injury roll."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from rules.dice import Dice
from rules.outcome import Injury, InjuryDie, Pass, Roll, Severity
from rules.rulebook.injury_rules import Harm, HarmRow, InjuryRules, WoundRow
from rules.rulebook.values import Pool, nearest
from rules.terms import Options

Row = TypeVar("Row", HarmRow, WoundRow)


class Hurt(NamedTuple):
    dice: tuple[InjuryDie, ...] = ()
    injury: Injury | None = None


def killed(name: str) -> Injury:
    return Injury(name, Severity.CRITICAL, Harm.DEATH.value, dead=True, out=True)


@dataclass(frozen=True)
class Maester:
    """Finds out how badly a loser is hurt, under one event's tables and settings."""

    rules: InjuryRules
    options: Options
    dice: Dice

    def after_fall(self, last: Pass, pool: Pool, band_injures: bool, skills: int = 0) -> Hurt:
        """For whoever was unhorsed or knocked out by this pass."""
        winner, loser = (last.a, last.b) if last.striker == last.a.name else (last.b, last.a)
        perfect_die = self.rules.perfect_die if is_perfect(winner, loser, pool) else None
        return self.roll(loser.name, skills, perfect_die) if band_injures or perfect_die else Hurt()

    def roll(self, name: str, skills: int = 0, die: int | None = None) -> Hurt:
        if not self.options.injuries:
            return Hurt()
        rules = self.rules
        row, rolled = self._roll(rules.table, die or rules.die, skills * rules.adds_skills)
        if row.result == Harm.ROLL_AGAIN and rules.second_die:
            row, again = self._roll(rules.second_table, rules.second_die)
            rolled += again
        more, injury = self.suffer(name, row.result)
        if injury and injury.wound is None and row.name != row.result:
            injury = replace(injury, wound=row.name)
        return Hurt(rolled + more, injury)

    def suffer(self, name: str, harm: Harm) -> Hurt:
        """For a harm that is already known. Only a critical one needs a die, to name it."""
        if harm == Harm.NONE or not self.options.injuries:
            return Hurt()
        if harm == Harm.MINOR:
            return Hurt((), Injury(name, Severity.MINOR))
        if harm == Harm.MAJOR:
            return Hurt((), Injury(name, Severity.MAJOR, out=self.rules.major_is_out))
        if harm == Harm.DEATH:
            return Hurt((), killed(name))
        if self.rules.wound_die is None:
            return Hurt((), Injury(name, Severity.CRITICAL, out=self.rules.critical_is_out))
        wound, rolled = self._roll(self.rules.wounds, self.rules.wound_die)
        out = wound.fatal or self.rules.critical_is_out
        return Hurt(rolled, Injury(name, Severity.CRITICAL, wound.name, wound.fatal, out))

    def _roll(
        self, table: Sequence[Row], sides: int, modifier: int = 0
    ) -> tuple[Row, tuple[InjuryDie, ...]]:
        rolled = []
        while True:
            face = self.dice.roll(sides)
            row = nearest(table, face + modifier)
            reroll = row.fatal and not self.options.deaths
            rolled.append(InjuryDie(sides, face, row.name, reroll, modifier))
            if not reroll:
                return row, tuple(rolled)


def is_perfect(winner: Roll, loser: Roll, pool: Pool) -> bool:
    """The highest natural roll against the lowest."""
    return sum(winner.faces) == pool.highest and sum(loser.faces) == pool.count


def harm_chances(rules: InjuryRules, options: Options, skills: int) -> dict[Harm, float]:
    """The chance of each result of `Maester.roll`, before a critical injury is named."""
    chances: defaultdict[Harm, float] = defaultdict(float)

    def share_out(chance: float, table: Sequence[HarmRow], sides: int, modifier: int) -> None:
        rows = [nearest(table, face + modifier) for face in range(1, sides + 1)]
        kept = [row for row in rows if options.deaths or not row.fatal]
        for row in kept:
            chances[row.result] += chance / len(kept)

    share_out(1, rules.table, rules.die, skills * rules.adds_skills)
    if rules.second_die:
        share_out(chances.pop(Harm.ROLL_AGAIN, 0), rules.second_table, rules.second_die, 0)
    return chances

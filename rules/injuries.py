"""The injury roll."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from rules.dice import Dice
from rules.outcome import Injury, InjuryDie, Pass, Severity
from rules.rulebook.sections import Harm, HarmRow, InjuryRules, WoundRow
from rules.rulebook.values import Pool, look_up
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

    def after_fall(self, last: Pass, pool: Pool, band_injures: bool) -> Hurt:
        """For whoever was unhorsed or knocked out by this pass."""
        winner, loser = (last.a, last.b) if last.striker == last.a.name else (last.b, last.a)
        perfect = set(winner.faces) == {pool.sides} and set(loser.faces) == {1}
        perfect_die = self.rules.perfect_die if perfect else None
        if not self.options.injuries or not (band_injures or perfect_die):
            return Hurt()

        row, rolled = self._roll(self.rules.table, perfect_die or self.rules.die)
        if row.result == Harm.ROLL_AGAIN and self.rules.second_die:
            row, again = self._roll(self.rules.second_table, self.rules.second_die)
            rolled += again
        hurt = self.suffer(loser.name, row.result)
        return Hurt(rolled + hurt.dice, hurt.injury)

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
        wound, rolled = self._roll(self.rules.wounds, self.rules.wound_die)
        out = wound.fatal or self.rules.critical_is_out
        return Hurt(rolled, Injury(name, Severity.CRITICAL, wound.name, wound.fatal, out))

    def _roll(self, table: Sequence[Row], sides: int) -> tuple[Row, tuple[InjuryDie, ...]]:
        rolled = []
        while True:
            face = self.dice.roll(sides)
            row = look_up(table, face)
            reroll = row.fatal and not self.options.deaths
            rolled.append(InjuryDie(sides, face, row.name, reroll))
            if not reroll:
                return row, tuple(rolled)

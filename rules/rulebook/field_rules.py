"""The keys of melees and scored contests, in which the whole field rolls: see docs/rulebooks.md."""

from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from functools import cached_property
from typing import Annotated

from rules.errors import BadInput
from rules.rulebook.event_rules import EventRules, Name
from rules.rulebook.injury_rules import Harm, HarmRow, InjuryRules
from rules.rulebook.values import (
    Amount,
    Between,
    DieRow,
    GapRow,
    Modifier,
    Quantity,
    Sides,
    Span,
    check_cover,
    check_totals,
)


class MeleeWinner(StrEnum):
    POINTS = "most points"
    LAST_STANDING = "last standing"


@dataclass(frozen=True)
class TrailRow(GapRow):
    result: Harm

    def __post_init__(self) -> None:
        if self.result in (Harm.DEATH, Harm.ROLL_AGAIN):
            raise BadInput('A result in a melee is "none", "minor", "major" or "critical".')


@dataclass(frozen=True)
class MeleeRules(EventRules):
    under_age: Amount
    per_year_under: Modifier
    winner: MeleeWinner
    elimination_points: Amount
    finishing_points: tuple[Amount, ...]
    gaps: tuple[TrailRow, ...]
    late_from: Amount
    """How many are left when `late_gaps` and `late_lowest_out` take over."""
    late_gaps: tuple[TrailRow, ...]
    injuries: str
    _: KW_ONLY
    lowest_out: Amount = 1
    late_lowest_out: Amount | None = None
    percent_out: Annotated[int, Between(0, 99)] = 0
    bar: Quantity | None = None
    bar_rises: Quantity | None = None
    lives: Annotated[int, Between(1, 5)] = 1
    injury: bool = False
    """Whoever is put out rolls for injury, and `gaps` is not used."""
    closing_duel: str | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        check_cover("gaps", self.gaps, 0)
        check_cover("late_gaps", self.late_gaps, 0)
        if any(each and each.gap for each in (self.bar, self.bar_rises)):
            raise BadInput('The bar and its rise are numbers or dice, not "gap".')
        if self.bar is None and 0 in (self.lowest_out, self.late_lowest_out):
            raise BadInput("With no bar, a round must put out at least one.")
        if self.bar is None and self.bar_rises:
            raise BadInput('bar_rises needs a bar to start from, such as bar = "2d5".')

    def due_out(self, left: int) -> int:
        """How many lose a round that no bar decides."""
        if left <= self.late_from:
            return min(self.lowest_out, 1) if self.late_lowest_out is None else self.late_lowest_out
        return max(self.lowest_out, left * self.percent_out // 100)

    @property
    def is_one_by_one(self) -> bool:
        """Whether each round puts out just the lowest."""
        most = max(self.lives, self.lowest_out, self.late_lowest_out or 0)
        return most == 1 and not (self.bar or self.percent_out)

    @property
    def injury_tables(self) -> tuple[str, ...]:
        return (self.injuries,)


@dataclass(frozen=True)
class ScoreRow(DieRow):
    points: Modifier
    name: str = ""
    modifier: Modifier = 0
    """For the entrant's later rolls."""


class MishapOf(StrEnum):
    ANY_DIE = "any die"
    NATURAL_SUM = "natural sum"
    TOTAL = "total"


@dataclass(frozen=True)
class Mishap:
    on: Span
    name: Name = "mishap"
    of: MishapOf = MishapOf.ANY_DIE
    out: bool = True
    points: Modifier = 0
    modifier: Modifier = 0
    die: Sides | None = None
    table: tuple[HarmRow, ...] = ()

    def __post_init__(self) -> None:
        if self.injuries is None and self.table:
            raise BadInput("table needs a die to roll on it, such as die = 10.")

    @cached_property
    def injuries(self) -> InjuryRules | None:
        return InjuryRules(self.die, self.table) if self.die else None


class Counting(StrEnum):
    SUM = "sum"
    BEST = "best"


@dataclass(frozen=True)
class ArcheryRules(EventRules):
    arrows: Annotated[int, Between(1, 50)]
    _: KW_ONLY
    scores: tuple[ScoreRow, ...] = ()
    counts: Counting = Counting.SUM
    target: Annotated[int, Between(1, 50_000)] | None = None
    mishap: Mishap | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.scores:
            check_totals("scores", self.scores, self.dice)

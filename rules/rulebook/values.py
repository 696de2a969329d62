"""The values that tables are made of: bounded numbers, dice, and spans such as "4-5"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Protocol, Self, TypeVar

from rules.errors import BadInput

MOST_DICE = 10
HIGHEST_ROLL = 1000


@dataclass(frozen=True)
class Between:
    """The limits of a number, given in `Annotated` and checked on loading."""

    low: float
    high: float


@dataclass(frozen=True)
class Text:
    """The form of a text, given in `Annotated` and checked on loading."""

    wanted: str = "some text"
    """Completes "it must be ..." in a refusal."""
    pattern: str = r"[^\0]+"


Modifier = Annotated[int, Between(-HIGHEST_ROLL, HIGHEST_ROLL)]
Count = Annotated[int, Between(1, 1000)]
Amount = Annotated[int, Between(0, 1000)]
Sides = Annotated[int, Between(2, HIGHEST_ROLL)]


@dataclass(frozen=True)
class Pool:
    """Dice that are rolled together and summed."""

    count: int
    sides: int

    @classmethod
    def parse(cls, value: object) -> Self:
        found = re.fullmatch(r"([0-9]{0,6})d([0-9]{1,6})", str(value).strip().lower())
        if not found:
            raise BadInput('This must be dice in quotes, such as "d20" or "3d20".')
        count, sides = int(found[1] or 1), int(found[2])
        if sides < 2:
            raise BadInput("A die needs at least 2 sides, or no tie would ever be broken.")
        if not 1 <= count <= MOST_DICE or count * sides > HIGHEST_ROLL:
            raise BadInput(
                f"A roll is from 1 to {MOST_DICE} dice, which add up to at most {HIGHEST_ROLL:,}."
            )
        return cls(count, sides)

    @property
    def highest(self) -> int:
        return self.count * self.sides

    def __str__(self) -> str:
        return f"{self.count if self.count > 1 else ''}d{self.sides}"


@dataclass(frozen=True)
class Quantity:
    """A number that may be rolled, or be the gap between two totals: 3, "2d5+1" or "gap"."""

    dice: Pool | None = None
    plus: int = 0
    gap: bool = False

    @classmethod
    def parse(cls, value: object) -> Self:
        text = str(value).lower().replace(" ", "")
        if re.fullmatch(r"[0-9]{1,3}", text):
            return cls(plus=int(text))
        found = re.fullmatch(r"(gap|[0-9]*d[0-9]+)([-+][0-9]{1,3})?", text)
        if not found:
            raise BadInput('This must be a number, dice such as "2d5" or "d6+2", or "gap".')
        gap = found[1] == "gap"
        return cls(None if gap else Pool.parse(found[1]), int(found[2] or 0), gap)


@dataclass(frozen=True)
class Span:
    low: int
    high: int | None
    """None when it has no upper end."""

    @classmethod
    def parse(cls, value: object) -> Self:
        pattern = r"([0-9]{1,6}) ?(?:(\+)|[-–] ?([0-9]{1,6}))?"
        found = re.fullmatch(pattern, str(value).strip())
        if not found:
            raise BadInput('This must be a number or a range, such as "4", "4-5" or "18+".')
        low, high = int(found[1]), int(found[3] or found[1])
        if high < low:
            raise BadInput(f"The range {low}-{high} runs backwards.")
        return cls(low, None if found[2] else high)

    def __contains__(self, number: int) -> bool:
        return self.low <= number and (self.high is None or number <= self.high)

    def __str__(self) -> str:
        if self.high is None:
            return f"{self.low}+"
        return str(self.low) if self.low == self.high else f"{self.low}-{self.high}"


class Row(Protocol):
    @property
    def span(self) -> Span: ...


@dataclass(frozen=True)
class GapRow:
    gap: Span

    @property
    def span(self) -> Span:
        return self.gap


@dataclass(frozen=True)
class DieRow:
    roll: Span

    @property
    def span(self) -> Span:
        return self.roll


R = TypeVar("R", bound=Row)


def look_up(rows: Sequence[R], number: int) -> R:
    """The row for a number, in a table that `check_cover` has passed."""
    for row in rows:
        span = row.span
        if span.low <= number and (span.high is None or number <= span.high):
            return row
    raise LookupError(f"no row covers {number}")


def nearest(rows: Sequence[R], number: int) -> R:
    """As `look_up`, for a modified roll: one beyond either end of the table takes that end."""
    ordered = sorted(rows, key=lambda row: row.span.low)
    return next((row for row in reversed(ordered) if row.span.low <= number), ordered[0])


def check_cover(key: str, rows: Sequence[Row], low: int, high: int | None = None) -> None:
    """Refuse a table unless each number from `low` to `high` has exactly one row."""
    spans = sorted((row.span for row in rows), key=lambda span: span.low)
    if not spans:
        raise BadInput(f"{key} has no rows.")
    if spans[0].low > low:
        raise BadInput(f"{key} has a gap: no row covers {Span(low, spans[0].low - 1)}.")
    for before, after in pairwise(spans):
        if before.high is None or before.high >= after.low:
            raise BadInput(f"{key} has an overlap: {before} and {after} both cover {after.low}.")
        if before.high + 1 < after.low:
            missing = Span(before.high + 1, after.low - 1)
            raise BadInput(f"{key} has a gap: no row covers {missing}, after {before}.")
    last = spans[-1]
    if last.high is not None and (high is None or last.high < high):
        missing = Span(last.high + 1, high)
        raise BadInput(f"{key} has a gap: no row covers {missing}, after {last}.")
    if high is not None and (last.high or last.low) > high:
        raise BadInput(f"{key} has a row for {last}, but its die has only {high} sides.")


def check_totals(key: str, rows: Sequence[Row], dice: Pool) -> None:
    """As `check_cover`, for a modified roll: rows may lie beyond what the dice alone reach."""
    ends = (row.span.high or row.span.low for row in rows)
    check_cover(key, rows, dice.count, max([dice.highest, *ends]))

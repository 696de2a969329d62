"""The rolls that a comment asks for, such as 4d6kh3+2, their limits, and what rolling shows."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from rules.dice import Dice
from rules.errors import BadInput
from rules.formulas import COMPARISONS, Noted, Operation, Piece, Sum, pieces, value_of
from rules.pools import Pool as Pool
from rules.pools import Throw as Throw
from rules.pools import throw

MOST_DICE = 1_000
MOST_TERMS = 20
_MOST_DIGITS = 15


@dataclass(frozen=True)
class RollRequest:
    """One expression, to be rolled `times` times."""

    terms: Sum
    label: str | None = None
    times: int = 1

    def __post_init__(self) -> None:
        if not self.pools:
            raise BadInput("A roll needs at least one die.", "!roll 1d20+2")
        check_terms(sum(piece.kind in ("dice", "number") for piece in self.pieces))
        if self.times < 1:
            raise BadInput("A roll is made at least once.", "!roll 3x 1d20")

    @cached_property
    def pieces(self) -> tuple[Piece, ...]:
        return tuple(pieces(self.terms))

    @property
    def pools(self) -> tuple[Pool, ...]:
        return tuple(piece.pool for piece in self.pieces if piece.pool)

    @property
    def modifier(self) -> int:
        """The whole numbers that are simply added, outside any bracket or product."""
        bare = (term.term if isinstance(term, Noted) else term for term in self.terms)
        return sum(term for term in bare if isinstance(term, int))

    @property
    def expression(self) -> str:
        """The standard spelling, which reads back as the same roll."""
        return "".join(piece.text for piece in self.pieces)

    @property
    def is_plain(self) -> bool:
        """Whether it only adds whole numbers and dice, perhaps keeping the highest or lowest."""
        return all(
            isinstance(term, int)
            or (isinstance(term, Pool) and not (term.operators or term.success))
            for term in self.terms
        )

    @property
    def is_comparison(self) -> bool:
        return isinstance(self.terms[0], Operation) and self.terms[0].symbol in COMPARISONS


@dataclass(frozen=True)
class Roll:
    throws: tuple[Throw, ...]
    total: int
    rounded: bool = False
    """The exact value had a fraction, so the total is rounded down."""


@dataclass(frozen=True)
class Rolled:
    """A request with one roll for each of its repeats."""

    request: RollRequest
    rolls: tuple[Roll, ...]


def check_terms(count: int) -> None:
    if count > MOST_TERMS:
        raise BadInput(f"A roll adds up at most {MOST_TERMS} terms.", "!roll 30d6+2")


def within_limit(requests: Iterable[RollRequest]) -> tuple[RollRequest, ...]:
    """The requests of one comment. Reads no further than the one that has too many dice."""
    taken = []
    count = 0
    for request in requests:
        count += request.times * sum(pool.count for pool in request.pools)
        if count > MOST_DICE:
            raise BadInput(f"One comment can roll at most {MOST_DICE:,} dice.", "!roll 100d6")
        taken.append(request)
    return tuple(taken)


def roll_all(requests: Iterable[RollRequest], dice: Dice) -> tuple[Rolled, ...]:
    """Rolls one comment's requests, taking dice in the order in which they were written."""
    counted = _Counted(dice)
    return tuple(
        Rolled(request, tuple(_roll(request, counted) for _ in range(request.times)))
        for request in within_limit(requests)
    )


@dataclass
class _Counted:
    """Holds rerolls and explosions, which cannot be counted beforehand, to the limit."""

    dice: Dice
    used: int = 0

    def roll(self, sides: int) -> int:
        self.used += 1
        if self.used > MOST_DICE:
            raise BadInput(
                f"One comment can roll at most {MOST_DICE:,} dice, and with its rerolls and "
                "explosions this one needed more.",
                "!roll 100d6!",
            )
        return self.dice.roll(sides)


def _roll(request: RollRequest, dice: Dice) -> Roll:
    throws = tuple(throw(pool, dice) for pool in request.pools)
    exact = value_of(request.terms, iter(throws))
    if abs(exact) >= 10**_MOST_DIGITS:
        raise BadInput(f"A total has at most {_MOST_DIGITS} digits.", "!roll 2d6*1000")
    return Roll(throws, math.floor(exact), rounded=exact.denominator > 1)

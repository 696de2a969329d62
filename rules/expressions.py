"""Sums of dice and numbers, such as 4d6kh3+2, and what rolling them shows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.dice import MOST_SIDES, Dice, fudge_die
from rules.errors import BadInput

MOST_DICE = 1_000
MOST_TERMS = 20


@dataclass(frozen=True)
class Pool:
    """Like dice thrown together. `sides` is None for Fudge dice."""

    count: int
    sides: int | None
    keep: int | None = None
    keep_lowest: bool = False
    subtracted: bool = False

    def __post_init__(self) -> None:
        if self.count < 1:
            raise BadInput("A roll needs at least one die.", "!roll 1d20")
        if self.sides is not None and not 1 <= self.sides <= MOST_SIDES:
            raise BadInput(
                f"A die has from 1 to {MOST_SIDES:,} sides, not {self.sides:,}.", "!roll 1d100"
            )
        if self.keep is not None and not 1 <= self.keep <= self.count:
            raise BadInput(
                f"A roll keeps at least one die, and at most the {self.count:,} thrown.",
                "!roll 4d6kh3",
            )

    def __str__(self) -> str:
        keep = "" if self.keep is None else f"k{'l' if self.keep_lowest else 'h'}{self.keep}"
        return f"{'-' if self.subtracted else '+'}{self.count}d{self.sides or 'F'}{keep}"


@dataclass(frozen=True)
class RollRequest:
    """One expression, to be rolled `times` times."""

    terms: tuple[Pool | int, ...]
    label: str | None = None
    times: int = 1

    def __post_init__(self) -> None:
        if not self.pools:
            raise BadInput("A roll needs at least one die.", "!roll 1d20+2")
        if len(self.terms) > MOST_TERMS:
            raise BadInput(f"A roll adds up at most {MOST_TERMS} terms.", "!roll 30d6+2")
        if self.times < 1:
            raise BadInput("A roll is made at least once.", "!roll 3x 1d20")

    @property
    def pools(self) -> tuple[Pool, ...]:
        return tuple(term for term in self.terms if isinstance(term, Pool))

    @property
    def modifier(self) -> int:
        return sum(term for term in self.terms if isinstance(term, int))

    @property
    def expression(self) -> str:
        """The sum in its standard spelling."""
        signed = (f"{term:+d}" if isinstance(term, int) else str(term) for term in self.terms)
        return "".join(signed).removeprefix("+")


@dataclass(frozen=True)
class Throw:
    """The faces of one pool. Each tuple is in the order thrown."""

    pool: Pool
    faces: tuple[int, ...]
    kept: tuple[int, ...]
    dropped: tuple[int, ...]

    @property
    def value(self) -> int:
        return -sum(self.kept) if self.pool.subtracted else sum(self.kept)


@dataclass(frozen=True)
class Roll:
    throws: tuple[Throw, ...]
    total: int


@dataclass(frozen=True)
class Rolled:
    """A request with one roll for each of its repeats."""

    request: RollRequest
    rolls: tuple[Roll, ...]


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
    return tuple(
        Rolled(request, tuple(_roll(request, dice) for _ in range(request.times)))
        for request in within_limit(requests)
    )


def _roll(request: RollRequest, dice: Dice) -> Roll:
    throws = tuple(_throw(pool, dice) for pool in request.pools)
    return Roll(throws, sum(throw.value for throw in throws) + request.modifier)


def _throw(pool: Pool, dice: Dice) -> Throw:
    faces = [
        fudge_die(dice) if pool.sides is None else dice.roll(pool.sides) for _ in range(pool.count)
    ]
    places = sorted(range(pool.count), key=faces.__getitem__, reverse=not pool.keep_lowest)
    keep = pool.keep or pool.count
    return Throw(pool, tuple(faces), _at(faces, places[:keep]), _at(faces, places[keep:]))


def _at(faces: Sequence[int], places: Iterable[int]) -> tuple[int, ...]:
    return tuple(faces[place] for place in sorted(places))

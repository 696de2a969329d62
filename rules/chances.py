"""Sums of chances that the exact odds share."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from rules.rulebook.values import Pool

# Work is counted rather than timed, so that the same question always gets the same answer.
MOST_STEPS = 200_000
_NEGLIGIBLE = 1e-11

State = TypeVar("State")


def sums(pool: Pool | None) -> dict[int, float]:
    """The chance of each natural roll."""
    chances = {0: 1.0}
    if pool:
        for _ in range(pool.count):
            chances = added(chances, dict.fromkeys(range(1, pool.sides + 1), 1 / pool.sides))
    return chances


def added(one: Mapping[int, float], other: Mapping[int, float]) -> dict[int, float]:
    """The chance of each sum of two independent numbers."""
    chances: defaultdict[int, float] = defaultdict(float)
    for first, chance in one.items():
        for second, other_chance in other.items():
            chances[first + second] += chance * other_chance
    return chances


def carry(
    start: State,
    rounds: int,
    step: Callable[[State], Iterable[tuple[State | int, float]]],
    most_steps: int = MOST_STEPS,
) -> tuple[list[float], Mapping[State, float]] | None:
    """Each side's chance of winning within the rounds, and the states that outlast them.

    `step` gives what may follow a state: another, or the place of the side that has won.
    """
    won, states, steps = [0.0, 0.0], {start: 1.0}, 0
    for _ in range(rounds):
        following: defaultdict[State, float] = defaultdict(float)
        for state, reached in states.items():
            for result, chance in step(state) if reached > _NEGLIGIBLE else ():
                if isinstance(result, int):
                    won[result] += reached * chance
                else:
                    following[result] += reached * chance
                steps += 1
            if steps > most_steps:
                return None
        states = following
    return won, states

"""Many duels on default terms, sheets and orders, to judge a system's balance."""

from collections import Counter
from dataclasses import dataclass

from rules.dice import Key
from rules.errors import BadInput
from rules.turns import Ending, Fighter, Move, Rules, Sheet, State, System, Terms


@dataclass(frozen=True)
class Simulation:
    games: int
    wins: tuple[int, int]
    """The challenger's, then the other side's."""
    draws: int


def simulate(
    system: System[Rules, Terms, Sheet, State, Move], rules: Rules, games: int, key: Key
) -> Simulation:
    """Each game has a key of its own, so a longer run begins with a shorter one's games."""
    if games < 1:
        raise BadInput(f"A simulation needs at least 1 game, not {games:,}.")
    winners = Counter(
        _play(system, rules, Key.of(key.digest.hex(), f"game {game}")).winner
        for game in range(1, games + 1)
    )
    return Simulation(games, (winners[0], winners[1]), winners[None])


def _play(system: System[Rules, Terms, Sheet, State, Move], rules: Rules, key: Key) -> Ending:
    fighters = [Fighter(name, side, system.sheet_type()) for side, name in enumerate("AB")]
    state = system.start(rules, system.terms_type(), fighters, key).state
    while (ending := system.ending(state)) is None:
        state = system.step(state, min(system.awaited(state)), system.automatic(), key).state
    return ending

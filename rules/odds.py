"""The chances of one bout: worked out exactly where that is quick, and otherwise simulated."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from math import sqrt

from rules.bouts import check_bout, single_bout
from rules.dice import Key
from rules.joust import Tally, ending, strike
from rules.modifiers import opening
from rules.rulebook import Rulebook
from rules.rulebook.sections import JoustBand, JoustRules
from rules.rulebook.values import Pool, look_up
from rules.terms import DuelTerms, Entrant, Kind, Options

MOST_RUNS = 20_000
# Work is counted rather than timed, so that the same question always gets the same answer.
_MOST_STEPS = 150_000
_MOST_DICE = 250_000
_KEY = Key.of("odds")
_USUAL = Options()

_State = tuple[Tally, Tally]


@dataclass(frozen=True)
class Odds:
    """The first side's chances, as fractions of 1."""

    win: float
    draw: float
    loss: float
    error: float | None
    """The widest 95% margin of the three. None when they are exact."""
    runs: int | None
    kind: Kind
    bonuses: tuple[int, int]
    rulebook: str
    """Its title."""
    terms: DuelTerms | None = None


def odds(
    kind: Kind,
    bonus_a: int,
    bonus_b: int,
    rulebook: Rulebook,
    options: Options = _USUAL,
    key: Key = _KEY,
) -> Odds:
    """For a single bout, which is never ridden on."""
    check_bout(kind, options)
    a, b = Entrant("A", bonus=bonus_a), Entrant("B", bonus=bonus_b)
    question = kind, (bonus_a, bonus_b), rulebook.title, options.terms
    if kind == Kind.JOUST:
        first, second = (Tally(opening(kind, each, rulebook).total) for each in (a, b))
        if exact := _exact_joust((first, second), rulebook.joust):
            win, draw, loss = exact
            return Odds(win, draw, loss, None, None, *question)

    dice = key.dice("odds")
    winners: Counter[str | None] = Counter()
    runs = rolled = 0
    while runs < MOST_RUNS and rolled < _MOST_DICE:
        bout = single_bout(kind, a, b, rulebook, options, dice)
        winners[bout.winner] += 1
        runs += 1
        rolled += 2 * len(bout.passes) * rulebook.event(kind).dice.count
    win, draw, loss = (winners[name] / runs for name in (a.name, None, b.name))
    error = max(margin(share, runs) for share in (win, draw, loss))
    return Odds(win, draw, loss, error, runs, *question)


def margin(share: float, runs: int) -> float:
    """The 95% margin of error, after Agresti and Coull: above zero even for a share of 0 or 1."""
    adjusted = (share * runs + 2) / (runs + 4)
    return 1.96 * sqrt(adjusted * (1 - adjusted) / (runs + 4))


def _exact_joust(start: _State, rules: JoustRules) -> tuple[float, float, float] | None:
    """Carry the chance of each pair of tallies from pass to pass. None if there are too many."""
    if rules.totals_stop_at_zero:
        return None  # The gap would depend on more than the difference of the modifiers.
    differences = _differences(rules.dice)
    steps = 0

    @cache
    def results(lead: int) -> dict[tuple[bool, JoustBand], float]:
        """The chance of each band, and of who is higher, when the first rider is `lead` ahead."""
        nonlocal steps
        steps += len(differences)
        chances: defaultdict[tuple[bool, JoustBand], float] = defaultdict(float)
        for difference, chance in differences.items():
            gap = difference + lead
            chances[gap > 0, look_up(rules.bands, abs(gap))] += chance
        return chances

    won = {True: 0.0, False: 0.0}
    states = {start: 1.0}
    for _ in range(rules.passes):
        following: defaultdict[_State, float] = defaultdict(float)
        for (a, b), reached in states.items():
            for (first_higher, band), chance in results(a.modifier - b.modifier).items():
                higher, lower = strike(band, a, b) if first_higher else strike(band, b, a)
                if ending(band, higher, lower, rules):
                    won[first_higher] += reached * chance
                else:
                    state = (higher, lower) if first_higher else (lower, higher)
                    following[state] += reached * chance
                steps += 1
            if steps > _MOST_STEPS:
                return None
        states = following

    drawn = 0.0
    for (a, b), reached in states.items():
        if a.lances_broken == b.lances_broken:
            drawn += reached
        else:
            won[a.lances_broken > b.lances_broken] += reached
    return won[True], drawn, won[False]


def _differences(pool: Pool) -> dict[int, float]:
    """The chance of each difference between two natural rolls."""
    ways = Counter({0: 1})
    for sign in (1, -1) * pool.count:
        before, ways = ways, Counter()
        for total, count in before.items():
            for face in range(1, pool.sides + 1):
                ways[total + sign * face] += count
    every = ways.total()
    return {difference: count / every for difference, count in ways.items()}

"""The chances of one bout, worked out exactly by carrying each state's chance round by round."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from rules.battle import muster
from rules.blows import Ring, Tally, ending, strike
from rules.chances import MOST_STEPS, added, carry, sums
from rules.dice import GivenDice
from rules.games import Chances
from rules.modifiers import opening
from rules.morale_odds import morale_odds
from rules.opposed import Starts
from rules.rulebook import Rulebook
from rules.rulebook.bout_rules import Band, BoutRules, Lead
from rules.terms import Entrant, Options


def bout_odds(
    kind: str,
    a: Entrant,
    b: Entrant,
    rulebook: Rulebook,
    options: Options,
    starts: Starts | None = None,
) -> Chances | None:
    starts = starts or (opening(kind, a, rulebook), opening(kind, b, rulebook))
    ring = Ring(kind, rulebook, options, GivenDice(()))
    rules, fighters = ring.rules, (ring.enter(a, starts[0], 0), ring.enter(b, starts[1], 1))
    varied = any(band.harm or (band.injury and not band.fells) for band in rules.bands)
    # Where totals stop at zero, the gap depends on more than the difference of the modifiers.
    if varied or rules.totals_stop_at_zero or ring.to_first_blood:
        return None
    if rules.morale:
        return morale_odds(ring, fighters)
    stuns = any(band.loser_next_round is not None for band in rules.bands)
    if stuns or rules.critical or any(each.yields_below is not None for each in fighters):
        return None
    return _by_tallies(rules, fighters[0].tally, fighters[1].tally)


def battle_odds(
    kind: str, a: Entrant, b: Entrant, rulebook: Rulebook, options: Options
) -> Chances | None:
    starts, unopposed = muster(a, b, rulebook, options, kind)
    if unopposed:
        return float(unopposed is a), 0.0, float(unopposed is b)
    return bout_odds(kind, a, b, rulebook, options, starts)


def _by_tallies(rules: BoutRules, first: Tally, second: Tally) -> Chances | None:
    natural = sums(rules.dice)
    if len(natural) ** 2 > MOST_STEPS:
        return None
    differences = added(natural, {-total: chance for total, chance in natural.items()})

    @cache
    def results(lead: int) -> list[tuple[bool, Band, float]]:
        """Who is higher, in which band, and how often, when the first is `lead` ahead."""
        chances: defaultdict[tuple[bool, Band], float] = defaultdict(float)
        for difference, chance in differences.items():
            gap = difference + lead
            chances[gap > 0, rules.band_at(abs(gap))] += chance
        return [(*result, chance) for result, chance in chances.items()]

    def step(state: tuple[Tally, Tally]) -> Iterator[tuple[tuple[Tally, Tally] | int, float]]:
        a, b = state
        for first_higher, band, chance in results(a.modifier - b.modifier):
            higher, lower = strike(band, a, b) if first_higher else strike(band, b, a)
            if band.lands and ending(band, higher, lower, rules):
                yield int(not first_higher), chance
            else:
                yield (higher, lower) if first_higher else (lower, higher), chance

    carried = carry((first, second), rules.rounds, step)
    if carried is None:
        return None
    won, drawn = carried[0], 0.0
    for (a, b), reached in carried[1].items():
        leads = {Lead.LANCES: a.lances_broken - b.lances_broken, Lead.MALUS: a.malus - b.malus}
        if lead := leads.get(rules.decided_by, 0):
            won[lead < 0] += reached
        else:
            drawn += reached
    return won[0], drawn, won[1]

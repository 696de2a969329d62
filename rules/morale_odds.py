"""The exact chances of a bout in which morale is worn down."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import product

from rules.blows import Fighter, Ring, ends_bout, is_critical
from rules.chances import MOST_STEPS, added, carry, sums
from rules.games import Chances
from rules.injuries import harm_chances
from rules.outcome import Severity
from rules.rulebook.bout_rules import BoutRules, Lead
from rules.rulebook.injury_rules import Harm

_MOST_MORALE = 300
# Maluses multiply the states, and a duel with that many is quicker to estimate.
_MOST_STEPS_WITH_MALUSES = 60_000


def morale_odds(ring: Ring, fighters: tuple[Fighter, Fighter]) -> Chances | None:
    """Where each of a fighter's blows is like the last, it is enough to count them.

    A state is each side's count of blows taken, then how far the first side's modifier leads.
    """
    rules, critical = ring.rules, ring.rules.critical
    natural = sums(rules.dice)
    if not _blows_are_alike(rules) or len(natural) ** 2 > MOST_STEPS // (20 if critical else 1):
        return None
    # Each count of blows costs a sum over all the morale that may have been lost by then.
    if max(fighter.morale for fighter in fighters) > _MOST_MORALE:
        return None
    finishing = [_finishing(ring, *pair, natural) for pair in (fighters, fighters[::-1])]
    injuries = [_injuries(ring, *pair) for pair in (fighters, fighters[::-1])]

    @cache
    def blows(side: int, lead: int) -> Mapping[int | None, float]:
        return _blows(rules, natural, lead, injuries[side])

    def step(state: tuple[int, ...]) -> Iterator[tuple[tuple[int, ...] | int, float]]:
        missed, (taken_a, taken_b, lead) = 1.0, state
        for side, own_lead, taken in ((0, lead, taken_b), (1, -lead, taken_a)):
            wins, finishes = 0.0, finishing[side](taken)
            for malus, chance in blows(side, own_lead).items():
                missed -= chance
                wins += chance if malus is None else chance * finishes
                if malus is not None and side == 0:
                    yield (taken_a, taken_b + 1, lead - malus), chance * (1 - finishes)
                elif malus is not None:
                    yield (taken_a + 1, taken_b, lead + malus), chance * (1 - finishes)
            yield side, wins
        yield state, missed

    start: tuple[int, ...] = (0, 0, fighters[0].tally.modifier - fighters[1].tally.modifier)
    has_maluses = rules.critical and (rules.critical.loser or any(map(any, injuries)))
    most_steps = _MOST_STEPS_WITH_MALUSES if has_maluses else MOST_STEPS
    carried = carry(start, rules.rounds, step, most_steps)
    if carried is None:
        return None
    (first, second), unfinished = carried
    return first, sum(unfinished.values(), 0.0), second


def _blows(
    rules: BoutRules, natural: Mapping[int, float], lead: int, injuries: Mapping[int | None, float]
) -> Mapping[int | None, float]:
    """The chance that a side lands a blow, by its malus. None is a blow that wins outright."""
    chances: defaultdict[int | None, float] = defaultdict(float)
    critical, perfect = rules.critical, (max(natural), min(natural))
    for (own, own_chance), (other, other_chance) in product(natural.items(), repeat=2):
        chance, gap = own_chance * other_chance, own + lead - other
        if critical and critical.perfect_wins and perfect in ((own, other), (other, own)):
            chances[None] += chance * (own > other)
        elif gap <= 0 or not rules.band_at(gap).lands:
            continue
        elif critical and is_critical(critical, own, other):
            for malus, share in injuries.items():
                result = None if critical.wins or malus is None else critical.loser + malus
                chances[result] += chance * share
        else:
            chances[0] += chance
    return chances


def _blows_are_alike(rules: BoutRules) -> bool:
    critical = rules.critical
    counted = (rules.lances_to_win, rules.hits_to_retire, rules.strong_hits_to_retire)
    return not (
        any(counted)
        or rules.yield_at
        or rules.yield_behind
        or rules.decided_by != Lead.NOTHING
        or any(
            b.fells or b.loser or b.striker or b.loser_next_round or b.damage for b in rules.bands
        )
        or (critical and (critical.damage or critical.times > 1 or rules.injury_ends is None))
        # A critical would make the gap, and so the damage, depend on what came before.
        or (critical and rules.damage and rules.damage.gap)
    )


def _finishing(
    ring: Ring, striker: Fighter, struck: Fighter, natural: Mapping[int, float]
) -> Callable[[int], float]:
    """The chance that the striker's next blow wins, after a number of blows that did not."""
    rules = ring.rules
    assert rules.damage is not None
    rolled = sums(rules.damage.dice)
    if rules.damage.gap:
        lead = striker.tally.modifier - struck.tally.modifier
        gaps = added(natural, {lead - total: chance for total, chance in natural.items()})
        rolled = {g: c for g, c in gaps.items() if g > 0 and rules.band_at(g).lands}
    damage: defaultdict[int, float] = defaultdict(float)
    extra, landed = rules.damage.plus + ring.extra_damage(striker, struck), sum(rolled.values())
    for amount, chance in rolled.items():
        damage[max(amount + extra, 0)] += chance / landed
    endurance = struck.morale - max(struck.yields_below or 0, 0)
    lost = {0: 1.0}
    chances: list[float] = []

    def after(blows: int) -> float:
        nonlocal lost
        while len(chances) <= blows:
            before = sum(lost.values())
            lost = {n: chance for n, chance in added(lost, damage).items() if n < endurance}
            chances.append(1 - sum(lost.values()) / before if before else 1.0)
        return chances[blows]

    return after


def _injuries(ring: Ring, striker: Fighter, struck: Fighter) -> Mapping[int | None, float]:
    """The chance of each malus that a critical's injury roll gives, and of None, which wins."""
    rules = ring.rules
    if not (rules.critical and rules.critical.injury and ring.can_injure(striker)):
        return {0: 1.0}
    chances: defaultdict[int | None, float] = defaultdict(float)
    table = ring.rulebook.injuries[rules.injuries]
    for harm, chance in harm_chances(table, ring.options, struck.entrant.skills).items():
        if harm == Harm.NONE:
            chances[0] += chance
        elif harm == Harm.DEATH or ends_bout(Severity(harm), rules):
            chances[None] += chance
        else:
            chances[rules.injury_malus.of(harm)] += chance
    return chances

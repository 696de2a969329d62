"""One bout of the joust. Read it beside "Joust" in docs/rules.md."""

from typing import NamedTuple

from rules.dice import Dice
from rules.injuries import Hurt, Maester
from rules.modifiers import opening, roll
from rules.outcome import Bout, By, Pass
from rules.rulebook import Rulebook
from rules.rulebook.sections import Effect, JoustBand, JoustRules
from rules.rulebook.values import look_up
from rules.terms import Entrant, Kind, Options


class Tally(NamedTuple):
    """How one rider stands, part of the way through a bout."""

    modifier: int
    lances_broken: int = 0
    strong_hits_taken: int = 0
    hits_taken: int = 0


def ride(
    a: Entrant,
    b: Entrant,
    rulebook: Rulebook,
    options: Options,
    dice: Dice,
    *,
    label: str = "",
    injury_maluses: tuple[int, int] = (0, 0),
    knockout: bool = False,
) -> Bout:
    rules = rulebook.joust
    start_a = opening(Kind.JOUST, a, rulebook, injury_maluses[0])
    start_b = opening(Kind.JOUST, b, rulebook, injury_maluses[1])
    tallies = {a.name: Tally(start_a.total), b.name: Tally(start_b.total)}
    most_passes = rules.passes + (rules.ride_on if knockout else 0)
    passes = []
    winner, by = None, None

    for number in range(1, most_passes + 1):
        # Both roll, and the gap between their totals says what the higher does to the lower.
        roll_a = roll(a.name, tallies[a.name].modifier, rules, dice)
        roll_b = roll(b.name, tallies[b.name].modifier, rules, dice)
        gap = abs(roll_a.total - roll_b.total)
        band = look_up(rules.bands, gap)
        higher, lower = (a.name, b.name) if roll_a.total > roll_b.total else (b.name, a.name)
        striker = None if band.effect == Effect.NOTHING else higher
        passes.append(Pass(number, roll_a, roll_b, gap, band.name, striker))

        tallies[higher], tallies[lower] = strike(band, tallies[higher], tallies[lower])
        by = ending(band, tallies[higher], tallies[lower], rules)
        if by:
            winner = higher
            break

        # Once the usual passes are ridden, whoever has broken more lances wins.
        lead = tallies[a.name].lances_broken - tallies[b.name].lances_broken
        if number >= rules.passes and lead != 0:
            winner, by = (a.name if lead > 0 else b.name), By.LANCES
            break

    hurt = Hurt()
    if by == By.UNHORSING:
        maester = Maester(rulebook.injuries[rules.injuries], options, dice)
        hurt = maester.after_fall(passes[-1], rules.dice, band.injury)

    return Bout(
        kind=Kind.JOUST,
        label=label,
        a=a.name,
        b=b.name,
        winner=winner,
        by=by or By.DRAW,
        passes=tuple(passes),
        modifiers=(start_a, start_b),
        lances=(tallies[a.name].lances_broken, tallies[b.name].lances_broken),
        injury_dice=hurt.dice,
        injury=hurt.injury,
        rode_on=len(passes) > rules.passes,
    )


def strike(band: JoustBand, striker: Tally, struck: Tally) -> tuple[Tally, Tally]:
    """Both riders after a pass. Modifiers stack, and last the bout."""
    if band.effect == Effect.NOTHING:
        return striker, struck
    lance = band.effect == Effect.LANCE
    strong = lance or band.effect == Effect.STRONG_HIT
    return (
        striker._replace(
            modifier=striker.modifier + band.striker,
            lances_broken=striker.lances_broken + lance,
        ),
        struck._replace(
            modifier=struck.modifier + band.loser,
            strong_hits_taken=struck.strong_hits_taken + strong,
            hits_taken=struck.hits_taken + 1,
        ),
    )


def ending(band: JoustBand, striker: Tally, struck: Tally, rules: JoustRules) -> By | None:
    """How the striker has just won, if they have. The order of these checks is a rule."""
    if band.effect == Effect.UNHORSING:
        return By.UNHORSING
    if striker.lances_broken == rules.lances_to_win:
        return By.LANCES
    if struck.strong_hits_taken == rules.strong_hits_to_retire:
        return By.RETIREMENT
    if struck.hits_taken == rules.hits_to_retire:
        return By.RETIREMENT
    return None

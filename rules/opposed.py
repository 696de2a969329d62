"""One against one, round by round: the bout of every joust, duel and battle."""

from rules.blows import Fighter, Ring
from rules.dice import Dice
from rules.modifiers import opening
from rules.outcome import Bout, By, Modifiers, Pass, Spot, Strike
from rules.rulebook import Rulebook
from rules.rulebook.bout_rules import BoutRules, Lead
from rules.terms import Entrant, Kind, Options

Starts = tuple[Modifiers, Modifiers]


def meet(
    a: Entrant,
    b: Entrant,
    rulebook: Rulebook,
    options: Options,
    dice: Dice,
    *,
    kind: str = Kind.JOUST,
    label: str = "",
    injury_maluses: tuple[int, int] = (0, 0),
    carried: tuple[int, int] = (0, 0),
    knockout: bool = False,
    spot: Spot | None = None,
    starts: Starts | None = None,
) -> Bout:
    """`carried` is from each side's last `Bout.carried`. A `knockout` bout may be ridden on.

    `starts` takes the place of all that each side would bring to its first roll.
    """
    starts = starts or (
        opening(kind, a, rulebook, injury_maluses[0], carried[0]),
        opening(kind, b, rulebook, injury_maluses[1], carried[1]),
    )
    ring = Ring(kind, rulebook, options, dice)
    rules, first, second = ring.rules, ring.enter(a, starts[0], 0), ring.enter(b, starts[1], 1)
    morale = (first.morale, second.morale) if rules.morale else None
    passes = []
    winner, by, last = None, None, None

    for number in range(1, rules.rounds + (rules.ride_on if knockout else 0) + 1):
        # Both roll, and the gap between their totals says what the higher does to the lower.
        roll_a, roll_b = ring.roll(first), ring.roll(second)
        gap = abs(roll_a.total - roll_b.total)
        higher, blow = first, None
        if ring.beats(roll_a, roll_b):
            blow = ring.land(first, second, roll_a, roll_b)
        elif ring.beats(roll_b, roll_a):
            higher, blow = second, ring.land(second, first, roll_b, roll_a)
        passes.append(
            Pass(
                number,
                roll_a,
                roll_b,
                gap,
                blow.result if blow else rules.band_at(gap).name,
                blow.striker if blow else None,
                blow if blow and _is_eventful(blow) else None,
                (first.morale, second.morale) if morale else None,
            )
        )
        if blow and blow.beaten:
            winner, by, last = higher, blow.beaten, blow
            break
        if number >= rules.rounds and (lead := _score(first, rules) - _score(second, rules)):
            winner = first if lead > 0 else second
            by = By.LANCES if rules.decided_by == Lead.LANCES else By.DECISION
            break

    return Bout(
        kind=kind,
        label=label,
        a=a.name,
        b=b.name,
        winner=winner.entrant.name if winner else None,
        by=by or By.DRAW,
        passes=tuple(passes),
        modifiers=starts,
        lances=(first.tally.lances_broken, second.tally.lances_broken),
        injury_dice=last.injury_dice if last else (),
        injury=last.injury if last else None,
        rode_on=len(passes) > rules.rounds,
        terms=ring.terms if rulebook.game(kind).takes_terms else None,
        held_back=winner is not None and winner.holds_back,
        spot=spot,
        title=rules.title or "",
        words=rules.words,
        fighters=(a, b),
        morale=morale,
        carried=(_carried(first, rules), _carried(second, rules)),
    )


def _is_eventful(blow: Strike) -> bool:
    hurt_in_passing = (blow.injury_dice or blow.injury) and not blow.beaten
    return bool(blow.critical or blow.damage is not None or hurt_in_passing)


def _score(fighter: Fighter, rules: BoutRules) -> int:
    """What counts once the usual rounds are fought."""
    match rules.decided_by:
        case Lead.LANCES:
            return fighter.tally.lances_broken
        case Lead.MORALE:
            return fighter.morale
        case Lead.MALUS:
            return fighter.tally.malus
    return 0


def _carried(fighter: Fighter, rules: BoutRules) -> int:
    """Its size is rounded down: half of -5 is -2."""
    return -(max(-fighter.tally.malus, 0) * rules.carry_over // 100)

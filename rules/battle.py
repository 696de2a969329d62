"""A battle: a duel of armies, with an edge for the stronger and casualties for both."""

from dataclasses import replace
from fractions import Fraction
from math import ceil

from rules.dice import Dice
from rules.errors import BadInput
from rules.modifiers import measure, opening
from rules.opposed import Starts, meet
from rules.outcome import Army, Bout, By
from rules.rulebook import Rulebook
from rules.rulebook.bout_rules import BattleRules
from rules.terms import Entrant, Options


def wage(
    a: Entrant,
    b: Entrant,
    rulebook: Rulebook,
    options: Options,
    dice: Dice,
    *,
    kind: str = "battle",
    label: str = "",
) -> Bout:
    rules: BattleRules = rulebook.event(kind)
    starts, unopposed = muster(a, b, rulebook, options, kind)
    if unopposed is None:
        bout = meet(a, b, rulebook, options, dice, kind=kind, label=label, starts=starts)
    else:
        bout = Bout(kind, label, a.name, b.name, unopposed.name, By.SURRENDER, modifiers=starts)
    armies = (
        _army(a, b, starts[0].total, bout, rules, dice),
        _army(b, a, starts[1].total, bout, rules, dice),
    )
    return replace(
        bout,
        terms=options.terms,
        title=rules.title or "",
        words=rules.words,
        fighters=(a, b),
        armies=armies,
    )


def muster(
    a: Entrant, b: Entrant, rulebook: Rulebook, options: Options, kind: str
) -> tuple[Starts, Entrant | None]:
    """What each army brings to its rolls, and which of them, if either, needs no roll to win."""
    rules: BattleRules = rulebook.event(kind)
    if a.strength is None or b.strength is None or not (a.strength or b.strength):
        raise BadInput("Each army needs its strength.", "!battle North 5000 vs South 4000")
    naval = options.terms is not None and options.terms.naval
    step = rules.naval_advantage_step if naval else rules.advantage_step
    starts, unopposed = [], None
    for army, own, other in ((a, a.strength, b.strength), (b, b.strength, a.strength)):
        lead = Fraction(100 * (own - other), other or 1)
        edge = ceil(lead / step) if other and lead >= rules.least_advantage else 0
        starts.append(replace(opening(kind, army, rulebook), advantage=edge))
        if not other or (edge and rules.surrender_at and starts[-1].total >= rules.surrender_at):
            unopposed = army
    return (starts[0], starts[1]), unopposed


def _army(
    own: Entrant, other: Entrant, bonus: int, bout: Bout, rules: BattleRules, dice: Dice
) -> Army:
    not_won = [one for one in bout.passes if one.striker != own.name]
    rolled = [measure(rules.losses_unless_won, dice, one.gap) for one in not_won]
    losses = len(bout.passes) * rules.losses_each_round + sum(max(loss, 0) for _, loss in rolled)
    stronger = (own.strength or 0) > (other.strength or 0)
    saved = min(max(bonus, 0) * rules.saved_per_bonus, rules.most_saved) if stronger else 0
    faces = tuple(face for faces, _ in rolled for face in faces)
    return Army(own.strength or 0, min(losses * (100 - saved) / 100, 100), faces)

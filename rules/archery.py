"""Archery, races and other contests of scores. See "Scored contests" in docs/rulebooks.md."""

from collections.abc import Iterable, Sequence

from rules.absence import Absences
from rules.dice import Dice, Key
from rules.games import Setup
from rules.injuries import Hurt, Maester
from rules.modifiers import opening, roll
from rules.outcome import Outcome, Phase, Roll, Shot, Stage, Standing
from rules.rulebook import Rulebook
from rules.rulebook.field_rules import ArcheryRules, Counting, MishapOf
from rules.rulebook.values import nearest
from rules.terms import Entrant, Kind, Options


def run_archery(
    entrants: Sequence[Entrant], rulebook: Rulebook, key: Key, absent: Absences
) -> Outcome:
    return play_contest(Setup(Kind.ARCHERY, entrants, rulebook, Options(), key, absent))


def play_contest(setup: Setup) -> Outcome:
    kind, entrants, rulebook, absent = setup.name, setup.entrants, setup.rulebook, setup.absent
    rules: ArcheryRules = rulebook.event(kind)
    dice = {each.name: setup.key.dice(f"archer {place}") for place, each in enumerate(entrants, 1)}
    modifiers = {each.name: opening(kind, each, rulebook).total for each in entrants}
    arrows: dict[str, list[Roll]] = {name: [] for name in dice}
    # An archer's score, then each of their shoot-off arrows: lists rank as they should.
    scores = {name: [0] for name in dice}
    fallen: set[str] = set()
    stages: list[Stage] = []

    def present(names: Iterable[str]) -> list[str]:
        return [name for name in names if name not in absent and name not in fallen]

    def shoot(phase: Phase, number: int, archers: Iterable[str]) -> Sequence[Roll]:
        withdrawn = absent.begin(len(stages))
        shots = [roll(name, modifiers[name], rules, dice[name]) for name in present(archers)]
        if phase == Phase.ARROW and (rules.scores or rules.mishap):
            shots = [_judged(shot, rules, setup.options, dice[shot.name]) for shot in shots]
        stages.append(Stage(phase, number, shots=tuple(shots), withdrawn=withdrawn))
        return shots

    def leaders() -> list[str]:
        best = max((scores[name] for name in present(scores)), default=None)
        return [name for name in present(scores) if scores[name] == best]

    for number in range(1, rules.arrows + 1):
        for shot in shoot(Phase.ARROW, number, dice):
            arrows[shot.name].append(shot)
            scores[shot.name][0] = score_of(arrows[shot.name], rules)
            if isinstance(shot, Shot):
                modifiers[shot.name] += shot.lasting
                fallen.update([shot.name] * shot.out)
        absent.out.update(injury.name for injury in stages[-1].injuries if injury.out)
        home = rules.target and any(scores[name][0] >= rules.target for name in present(scores))
        if home or (fallen and not present(scores)):
            break

    usual = len(stages)
    while len(tied := leaders()) > 1:
        for shot in shoot(Phase.SHOOT_OFF, len(stages) - usual + 1, tied):
            # Where totals stop at zero, a large malus would otherwise tie every arrow for ever.
            scores[shot.name].append(sum(shot.faces) + shot.modifier)

    finishers = set(present(scores))
    order = sorted(scores, key=lambda name: (name in finishers, scores[name]), reverse=True)
    champion, runner_up, *_ = *present(order), None, None
    standings = absent.mark(Standing(name, scores[name][0]) for name in order)
    return Outcome(kind, tuple(stages), standings, champion, runner_up)


def score_of(arrows: Iterable[Roll], rules: ArcheryRules) -> int:
    points = [arrow.points if isinstance(arrow, Shot) else arrow.total for arrow in arrows]
    return max(points, default=0) if rules.counts == Counting.BEST else sum(points)


def is_mishap(shot: Roll, rules: ArcheryRules) -> bool:
    if rules.mishap is None:
        return False
    looked_at = {
        MishapOf.ANY_DIE: shot.faces,
        MishapOf.NATURAL_SUM: [sum(shot.faces)],
        # A range that starts at the lowest natural roll takes in any total that a malus sinks.
        MishapOf.TOTAL: [max(shot.total, min(rules.mishap.on.low, rules.dice.count))],
    }[rules.mishap.of]
    return any(number in rules.mishap.on for number in looked_at)


def _judged(shot: Roll, rules: ArcheryRules, options: Options, dice: Dice) -> Shot:
    rolled, mishap = (shot.name, shot.faces, shot.modifier, shot.total), rules.mishap
    if mishap and is_mishap(shot, rules):
        table = mishap.injuries
        hurt = Maester(table, options, dice).roll(shot.name) if table else Hurt()
        out = mishap.out or bool(hurt.injury and hurt.injury.out)
        return Shot(*rolled, mishap.points, mishap.name, True, out, *hurt, mishap.modifier)
    if rules.scores:
        row = nearest(rules.scores, shot.total)
        return Shot(*rolled, row.points, row.name, lasting=row.modifier)
    return Shot(*rolled, shot.total)

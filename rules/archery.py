"""The archery contest. Read it beside "Archery" in docs/rules.md."""

from collections.abc import Sequence

from rules.absence import Absences
from rules.dice import Key
from rules.modifiers import opening, roll
from rules.outcome import Outcome, Phase, Stage, Standing
from rules.rulebook import Rulebook
from rules.terms import Entrant, Kind


def run_archery(
    entrants: Sequence[Entrant], rulebook: Rulebook, key: Key, absent: Absences
) -> Outcome:
    rules = rulebook.archery
    dice = {each.name: key.dice(f"archer {place}") for place, each in enumerate(entrants, 1)}
    modifiers = {each.name: opening(Kind.ARCHERY, each, rulebook).total for each in entrants}
    # The sum of an archer's arrows, then each of their shoot-off arrows: lists rank as they should.
    scores = {name: [0] for name in dice}
    stages: list[Stage] = []

    def shoot(phase: Phase, number: int, archers: Sequence[str]) -> Stage:
        withdrawn = absent.begin(len(stages))
        shots = tuple(
            roll(name, modifiers[name], rules, dice[name]) for name in archers if name not in absent
        )
        stages.append(Stage(phase, number, shots=shots, withdrawn=withdrawn))
        return stages[-1]

    def leaders() -> list[str]:
        present = [name for name in scores if name not in absent]
        best = max((scores[name] for name in present), default=None)
        return [name for name in present if scores[name] == best]

    for number in range(1, rules.arrows + 1):
        for shot in shoot(Phase.ARROW, number, list(dice)).shots:
            scores[shot.name][0] += shot.total

    while len(tied := leaders()) > 1:
        for shot in shoot(Phase.SHOOT_OFF, len(stages) - rules.arrows + 1, tied).shots:
            # Where totals stop at zero, a large malus would otherwise tie every arrow for ever.
            scores[shot.name].append(sum(shot.faces) + shot.modifier)

    order = sorted(scores, key=lambda name: (name not in absent, scores[name]), reverse=True)
    champion, runner_up, *_ = *(name for name in order if name not in absent), None, None
    standings = absent.mark(Standing(name, scores[name][0]) for name in order)
    return Outcome(Kind.ARCHERY, tuple(stages), standings, champion, runner_up)

"""The group stage: who meets whom, and how the results rank them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from rules.outcome import Bout, By, Outcome, Phase, Standing
from rules.rulebook import Rulebook
from rules.rulebook.sections import Points, Ranking, TournamentRules


def group_sizes(riders: int, rules: TournamentRules) -> list[int]:
    """Largest first."""
    full, short = rules.group_size, rules.group_size - 1
    if riders <= rules.one_group_up_to:
        return [riders]
    if riders % full != 0 and riders % short == 0:
        return [short] * (riders // short)
    count = -(-riders // full)
    size, larger = divmod(riders, count)
    return [size + 1] * larger + [size] * (count - larger)


def round_robin(riders: Sequence[str]) -> list[list[tuple[str, str]]]:
    """Each round's pairs, by the circle method: the first stays put while the rest turn."""
    circle: list[str | None] = [*riders, None] if len(riders) % 2 else [*riders]
    rounds = []
    for _ in range(len(circle) - 1):
        pairs = ((circle[place], circle[-1 - place]) for place in range(len(circle) // 2))
        rounds.append([(a, b) for a, b in pairs if a is not None and b is not None])
        circle.insert(1, circle.pop())
    return rounds


def rank(lot: Sequence[str], bouts: Iterable[Bout], rules: TournamentRules) -> list[Standing]:
    """By points, then unhorsings dealt, then the order of `lot`."""
    ridden: dict[str, list[Bout]] = {name: [] for name in lot}
    for bout in bouts:
        ridden[bout.a].append(bout)
        ridden[bout.b].append(bout)
    table = [_standing(name, own, rules.points) for name, own in ridden.items()]
    table.sort(key=lambda standing: _merit(standing, rules), reverse=True)
    level = Counter(_merit(standing, rules) for standing in table)
    return [replace(standing, by_lot=level[_merit(standing, rules)] > 1) for standing in table]


def ranking_after(outcome: Outcome, stage: int, rulebook: Rulebook) -> tuple[Standing, ...]:
    """The ranking as it stood after one stage. It gives away neither later bouts nor the lot."""
    stages = outcome.stages[: stage + 1]
    riders = [name for group in outcome.groups for name in group.riders]
    bouts = [bout for past in stages if past.phase == Phase.GROUP for bout in past.bouts]
    out = {injury.name for past in stages for injury in past.injuries if injury.out}
    gone = {name for past in stages for name in past.withdrawn}
    return tuple(
        replace(row, by_lot=False, out=row.name in out, withdrawn=row.name in gone)
        for row in rank(riders, bouts, rulebook.tournament)
    )


def _standing(name: str, bouts: Sequence[Bout], points: Points) -> Standing:
    wins = sum(bout.winner == name for bout in bouts)
    draws = sum(bout.by == By.DRAW for bout in bouts)
    return Standing(
        name,
        points=sum(_points(name, bout, points) for bout in bouts),
        wins=wins,
        draws=draws,
        losses=len(bouts) - wins - draws,
        unhorsings=sum(bout.winner == name and bout.by == By.UNHORSING for bout in bouts),
    )


def _points(name: str, bout: Bout, points: Points) -> int:
    if bout.by == By.DRAW:
        return points.draw
    if bout.winner != name:
        return 0 if bout.by == By.WALKOVER else points.loss
    return {
        By.UNHORSING: points.unhorsing,
        By.LANCES: points.lances,
        By.RETIREMENT: points.retirement,
        By.WALKOVER: points.walkover,
    }[bout.by]


def _merit(standing: Standing, rules: TournamentRules) -> tuple[Fraction | int, int]:
    points = standing.points or 0
    if rules.ranking == Ranking.POINTS_PER_BOUT and standing.bouts:
        return Fraction(points, standing.bouts), standing.unhorsings
    return points, standing.unhorsings

"""Who stands where: the ranking, the groups and the archers' scores."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from redditbot.posts.blocks import Block, Fact, flat, named_roll_facts, rank_fact, signed
from rules.outcome import Group, Outcome, Phase, Roll, Side, Stage, Standing
from rules.rulebook import Rulebook
from rules.rulebook.field_rules import MeleeRules

_PLACE = "the standings"


def joust_standings(outcome: Outcome, standings: Sequence[Standing], rulebook: Rulebook) -> Block:
    """The table of any tournament. Rows that have no `place` are numbered in order."""
    shows_falls = rulebook.events[outcome.kind].falls is not None
    facts: list[Fact] = []
    for rank, row in enumerate(standings, 1):
        facts += (rank_fact(rank, row.place), row.name, row.points, row.opponents_points)
        facts += (row.wins, row.draws, row.losses, row.unhorsings if shows_falls else None)
    values = {"standings": standings, "outcome": outcome, "rulebook": rulebook}
    return Block("results/standings.joust", values, _PLACE, tuple(facts))


def groups_block(groups: Sequence[Group], standings: Sequence[Standing]) -> Block:
    """Each group's riders in the order of `standings`, which may be those of an early stage."""
    numbers = {rider: group.number for group in groups for rider in group.riders}
    tables: dict[int, list[Standing]] = {group.number: [] for group in groups}
    for row in standings:
        tables[numbers[row.name]].append(row)
    facts = flat((n, *flat((row.name, row.points) for row in rows)) for n, rows in tables.items())
    return Block("results/standings.groups", {"tables": tables}, "the groups", facts)


def melee_standings(standings: Sequence[Standing], rules: MeleeRules | None = None) -> Block:
    felled = rules is None or rules.bar is None
    facts: list[Fact] = []
    for rank, row in enumerate(standings, 1):
        facts += (rank_fact(rank, row.place), row.name, row.points)
        facts += (row.eliminations if felled else None, row.finish)
    values = {"standings": standings, "entrants": rules and rules.entrants, "felled": felled}
    return Block("results/standings.melee", values, _PLACE, tuple(facts))


def sides_block(sides: Sequence[Side], winner: Side | None = None) -> Block:
    values = {"sides": sides, "winner": winner}
    facts = flat((side.name, *side.members) for side in sides)
    return Block("results/standings.sides", values, "the sides", facts)


@dataclass(frozen=True)
class Card:
    """An archer's arrows, without those of a shoot-off."""

    name: str
    arrows: tuple[Roll, ...]
    withdrawn: bool
    place: int | None = None

    @property
    def score(self) -> int:
        return sum(arrow.total for arrow in self.arrows)

    @property
    def modifier(self) -> int:
        return self.arrows[0].modifier if self.arrows else 0


def cards(stages: Sequence[Stage], names: Iterable[str]) -> list[Card]:
    arrows: dict[str, list[Roll]] = {name: [] for name in names}
    for stage in stages:
        for shot in stage.shots if stage.phase == Phase.ARROW else ():
            arrows[shot.name].append(shot)
    gone = {name for stage in stages for name in stage.withdrawn}
    return [Card(name, tuple(shots), name in gone) for name, shots in arrows.items()]


def archery_standings(ranked: Sequence[Card], stages: Sequence[Stage]) -> Iterator[Block]:
    facts: list[Fact] = []
    for rank, card in enumerate(ranked, 1):
        faces = flat(arrow.faces for arrow in card.arrows)
        facts += (rank_fact(rank, card.place), card.name, *faces, signed(card.modifier), card.score)
    yield Block("results/standings.archery", {"cards": ranked}, _PLACE, tuple(facts))
    for stage in stages:
        if stage.phase == Phase.SHOOT_OFF:
            shots = (stage.number, *named_roll_facts(stage.shots))
            yield Block("results/standings.shoot_off", {"stage": stage}, "a shoot-off", shots)

"""A tournament of any format as it stands: its bracket, its other rounds and its tables."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from redditbot.posts.blocks import Block, flat
from redditbot.posts.bracket import bracket_blocks
from redditbot.posts.standings import groups_block, joust_standings
from rules.formats.swiss import swiss_table
from rules.groups import as_known_after, ranking_after
from rules.outcome import By, Outcome, Phase, Stage, Standing
from rules.rulebook import Rulebook

_IN_THE_DRAWING = (Phase.KNOCKOUT, Phase.WINNERS)


def whole(outcome: Outcome, roster: Sequence[str], rulebook: Rulebook) -> Iterator[Block]:
    """After all the stages that the outcome has."""
    yield from _places(outcome)
    yield from _as_of(outcome, roster, rulebook, outcome.stages, _table(outcome))
    if rulebook.events[outcome.kind].is_reported:
        # No log of dice will follow to say who beat whom.
        yield from (round_block(s) for s in outcome.stages if not s.phase.needs_winner)


def after_stage(
    outcome: Outcome, roster: Sequence[str], rulebook: Rulebook, index: int
) -> Iterator[Block]:
    """With nothing that only later stages settle."""
    stage, past = outcome.stages[index], outcome.stages[: index + 1]
    if stage.phase == Phase.GROUP:
        ranking = ranking_after(outcome, index, rulebook)
        if any(later.phase == Phase.GROUP for later in outcome.stages[index + 1 :]):
            yield groups_block(outcome.groups, ranking)
            return
        # The groups are over, so take the final order, with ties broken by lot. But keep this
        # stage's rows, since the final ones would reveal who is injured in the bracket.
        rows = {row.name: row for row in ranking}
        seeded = [replace(rows[final.name], by_lot=final.by_lot) for final in outcome.standings]
        yield from _as_of(outcome, roster, rulebook, past, seeded)
    elif stage.phase == Phase.SWISS:
        matches = (match for each in past for match in each.matches)
        table = swiss_table(roster, matches, rulebook.tournament.points)
        yield joust_standings(outcome, as_known_after(past, table), rulebook)
    else:
        if stage.phase in _IN_THE_DRAWING:
            yield from bracket_blocks(outcome, roster, stage.number)
        yield from _drawn([stage])


def round_block(stage: Stage) -> Block:
    """Who beat whom, a line for each bout."""
    facts = flat((b.winner, b.loser) if b.winner else (b.a, b.b) for b in stage.bouts)
    resting = [m.winner for m in stage.matches if m.winner and not m.bout]
    byes = resting if stage.phase == Phase.SWISS else []
    values = {"stage": stage, "byes": byes}
    return Block("results/formats.round", values, f"a {stage.phase} round", (*facts, *byes))


def _table(outcome: Outcome) -> Sequence[Standing]:
    rows = outcome.standings
    if outcome.groups and outcome.bracket:
        return [replace(row, place=None) for row in rows]
    if outcome.awaited:
        return as_known_after(outcome.stages, rows)
    if rows[0].place is None:
        return rows
    # Within a place, whoever won their way there stands above whoever had a bye.
    ordered = sorted(rows, key=lambda row: (row.place, -row.wins))
    sharing = Counter(row.place for row in rows)
    return [replace(row, by_lot=row.by_lot and sharing[row.place] == 1) for row in ordered]


def _as_of(
    outcome: Outcome,
    roster: Sequence[str],
    rulebook: Rulebook,
    past: Sequence[Stage],
    ranking: Sequence[Standing],
) -> Iterator[Block]:
    yield from bracket_blocks(outcome, roster, sum(s.phase in _IN_THE_DRAWING for s in past))
    for stage in past:
        if stage.bouts and stage.phase.needs_winner and stage.phase not in _IN_THE_DRAWING:
            yield round_block(stage)
    yield from _drawn(past)
    # A bracket that is still being reported has no order to show but its own.
    if not (outcome.awaited and ranking[0].points is None):
        yield joust_standings(outcome, ranking, rulebook)
    if len(outcome.groups) > 1:
        yield groups_block(outcome.groups, ranking)


def _places(outcome: Outcome) -> Iterator[Block]:
    """Only where the standings are those of the groups, and so cannot show the places."""
    if not (outcome.groups and outcome.bracket and outcome.standings[0].place):
        return
    rows = sorted(outcome.standings, key=lambda row: row.place or 0)
    places = [(place, [r.name for r in own]) for place, own in groupby(rows, lambda r: r.place)]
    in_bracket = {
        n for s in outcome.stages if s.phase.needs_winner for m in s.matches for n in (m.a, m.b)
    }
    rest = None if places[-1][1][0] in in_bracket else places.pop()[0]
    facts = (*flat((place, *names) for place, names in places), rest)
    yield Block("results/formats.places", {"places": places, "rest": rest}, "the places", facts)


def _drawn(stages: Sequence[Stage]) -> Iterator[Block]:
    """The knockout bouts that no lance decided."""
    if bouts := [b for stage in stages for b in stage.bouts if b.by in (By.LOT, By.FAVOUR)]:
        names = flat((bout.winner, bout.loser) for bout in bouts)
        yield Block("results/bracket.drawn", {"bouts": bouts}, "the drawn bouts", names)

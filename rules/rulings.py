"""What a moderator's rulings do to an outcome. No die is rolled afresh for them.

A tournament applies awards and injuries as it goes, so that later bouts follow from them. A
disqualification changes no bout: the entrant goes last, and those below move up.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from rules.errors import BadInput
from rules.injuries import killed
from rules.outcome import Bout, By, Injury, MeleeRound, Outcome, Severity, Shot, Stage, Strike
from rules.places import shared_places
from rules.rulebook import Rulebook
from rules.rulebook.field_rules import ArcheryRules
from rules.rulebook.injury_rules import InjuryRules
from rules.terms import Award, ResultRuling, RuledInjury

HARMS = ("none", *Severity, "dead")

_Hurting = TypeVar("_Hurting", Bout, MeleeRound, Shot)


def awards_in(rulings: Sequence[ResultRuling]) -> list[Award]:
    return [ruling.award for ruling in rulings if ruling.award]


def awarded(bout: Bout, award: Award, by: By) -> Bout:
    decided = replace(bout, winner=award.winner, by=By.DRAW if award.winner is None else by)
    if decided.is_tied or award.winner not in (bout.a, bout.b, None):
        raise BadInput(f"The bout between {bout.a} and {bout.b} must go to one of them.")
    return replace(decided, beaten_by_dice=bout.beaten_by_dice if bout.by is by else bout.loser)


def with_injuries(
    stage: Stage, index: int, rulings: Sequence[ResultRuling], kind: str, rulebook: Rulebook
) -> Stage:
    """The stage with its ruled injuries in place of the dice's. The last word on each counts."""
    ruled = {r.injury.name: r.injury for r in rulings if r.injury and r.injury.stage == index}
    if not ruled:
        return stage

    def healed(hurting: _Hurting) -> _Hurting:
        if hurting.injury and hurting.injury.name in ruled:
            return replace(hurting, injury=None, injury_dice=())
        return hurting

    def without(bout: Bout) -> Bout:
        fatal = bout.by is By.DEATH and bout.loser in ruled and ruled[bout.loser].harm != "dead"
        return replace(
            healed(bout),
            by=By.KNOCKOUT if fatal else bout.by,
            passes=tuple(replace(p, strike=p.strike and spared(p.strike)) for p in bout.passes),
            clashes=tuple(replace(c, strikes=tuple(map(spared, c.strikes))) for c in bout.clashes),
        )

    def spared(strike: Strike) -> Strike:
        return strike._replace(injury=None, injury_dice=()) if strike.struck in ruled else strike

    injuries = (_injury(each, kind, rulebook) for each in ruled.values())
    bouts = {bout.label: without(bout) for bout in stage.bouts}
    return replace(
        stage,
        bouts=tuple(bouts.values()),
        matches=tuple(replace(m, bout=bouts[m.bout.label]) if m.bout else m for m in stage.matches),
        rounds=tuple(map(healed, stage.rounds)),
        shots=tuple(healed(shot) if isinstance(shot, Shot) else shot for shot in stage.shots),
        ruled_injuries=tuple(filter(None, injuries)),
    )


def amended(outcome: Outcome, rulings: Sequence[ResultRuling], rulebook: Rulebook) -> Outcome:
    """An event that is no tournament, in which nothing later follows from a bout or an injury."""
    stages = (
        with_injuries(stage, index, rulings, outcome.kind, rulebook)
        for index, stage in enumerate(outcome.stages)
    )
    outcome = replace(outcome, stages=tuple(stages))
    for award in awards_in(rulings):
        outcome = _overturned(outcome, award)
    hurt = {ruling.injury.name for ruling in rulings if ruling.injury}
    out = {injury.name for injury in outcome.injuries if injury.out}
    rows = (replace(r, out=r.name in out) if r.name in hurt else r for r in outcome.standings)
    return replace(outcome, standings=tuple(rows))


def disqualified_by(rulings: Sequence[ResultRuling]) -> set[str]:
    names: set[str] = set()
    for ruling in rulings:
        names = (names | set(filter(None, [ruling.disqualified]))) - {ruling.reinstated}
    return names


def without_disqualified(outcome: Outcome, rulings: Sequence[ResultRuling]) -> Outcome:
    """If several then share first place there is no champion, unless they are one side."""
    outcome, gone = replace(outcome, rulings=tuple(rulings)), disqualified_by(rulings)
    if not gone or outcome.standings[0].place is None:
        return outcome
    last = len(outcome.standings) + 1
    merits = {row.name: last if row.name in gone else row.place or 0 for row in outcome.standings}
    places = shared_places(sorted(merits, key=merits.__getitem__), merits.get)
    rows = (
        replace(r, place=places[r.name], disqualified=r.name in gone) for r in outcome.standings
    )
    outcome = replace(outcome, standings=tuple(rows))
    first, second = ([n for n in places if places[n] == p and n not in gone] for p in (1, 2))
    if outcome.winning_side:
        side = next((each for each in outcome.sides if set(first) <= set(each.members)), None)
        side = replace(side, members=tuple(first)) if side and first else None
        named = any(each.name == outcome.champion for each in outcome.sides)
        champion = (side.name if named else first[0]) if side else None
        return replace(outcome, winning_side=side, champion=champion, runner_up=None)
    return replace(
        outcome,
        champion=first[0] if len(first) == 1 else None,
        runner_up=second[0] if len(first) == len(second) == 1 else None,
    )


def _injury(ruled: RuledInjury, kind: str, rulebook: Rulebook) -> Injury | None:
    if ruled.harm not in HARMS:
        raise BadInput(f"An injury is one of these: {', '.join(HARMS)}.")
    if ruled.harm in ("none", "dead"):
        return killed(ruled.name) if ruled.harm == "dead" else None
    table, severity = _injury_table(kind, rulebook), Severity(ruled.harm)
    puts_out = {Severity.MAJOR: table.major_is_out, Severity.CRITICAL: table.critical_is_out}
    return Injury(ruled.name, severity, out=puts_out.get(severity, False))


def _injury_table(kind: str, rulebook: Rulebook) -> InjuryRules:
    rules = rulebook.event(kind)
    if not isinstance(rules, ArcheryRules):
        return rulebook.injuries[rules.injuries]
    if rules.mishap and rules.mishap.injuries:
        return rules.mishap.injuries
    raise BadInput(f"Nobody is injured in {rulebook.game(kind).a_noun}.")


def _overturned(outcome: Outcome, award: Award) -> Outcome:
    """A duel, or the one that closes a melee: its two sides change places."""
    *earlier, last = outcome.stages
    if [(bout.label, bout.a, bout.b) for bout in last.bouts] != [(award.bout, award.a, award.b)]:
        return outcome
    bout = awarded(last.bouts[0], award, By.AWARD)
    sides = {side.name: side for side in outcome.sides}
    won, lost = (
        sides[n].members if n in sides else (n,) for n in (bout.winner or "", bout.loser or "")
    )
    finishes = dict.fromkeys(lost, 2) | dict.fromkeys(won, 1)
    rows = [
        replace(row, finish=row.finish and finishes.get(row.name, row.finish))
        for row in sorted(outcome.standings, key=lambda row: finishes.get(row.name, 3))
    ]
    return replace(
        outcome,
        stages=(*earlier, replace(last, bouts=(bout,))),
        standings=tuple(rows),
        champion=bout.winner,
        runner_up=bout.loser,
        last_standing=outcome.last_standing and bout.winner,
        winning_side=sides.get(bout.winner or ""),
    )

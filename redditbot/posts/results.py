"""What is told of an event, and in what order: at its end, or after one stage."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from redditbot.posts import contests, herald, standings, tournament
from redditbot.posts.blocks import Block, Log, flat
from redditbot.posts.bouts import bout_log
from redditbot.posts.melee import melee_log
from rules.outcome import Injury, Outcome, Phase, Stage
from rules.rulebook import Rulebook
from rules.rulebook.field_rules import MeleeRules
from rules.terms import Options, ResultRuling


@dataclass(frozen=True)
class Event:
    """What a post says of an event besides how it went."""

    kind: str
    title: str | None
    roster: tuple[str, ...]
    rulebook: Rulebook
    options: Options
    sides: tuple[str, ...] = ()
    told: bool = True
    """The first edition of results told no story."""


@dataclass(frozen=True)
class Earlier:
    """An event of the same game that was rolled in the same thread."""

    struck: bool
    champion: str | None
    link: str | None


def summary(
    event: Event, outcome: Outcome, replaces: str | None, earlier: Sequence[Earlier] = ()
) -> Iterator[Block]:
    """All of a result but its logs. Its tables follow from the outcome's shape, not the game."""
    other = outcome.last_standing if outcome.last_standing != outcome.champion else None
    yield Block(
        "results/headline.result",
        {"event": event, "outcome": outcome, "replaces": replaces},
        "the headline",
        (event.title, outcome.champion, outcome.runner_up, other),
    )
    if earlier:
        values = {"event": event, "earlier": earlier}
        champions = tuple(each.champion for each in earlier)
        yield Block("results/headline.earlier", values, "the earlier events", champions)
    if outcome.rulings:
        named = flat(map(_ruling_facts, outcome.rulings))
        yield Block("results/rulings.listed", {"rulings": outcome.rulings}, "the rulings", named)
    if event.told:
        yield from herald.account(outcome, event.rulebook)
    if event.rulebook.events[event.kind].injures:
        yield _injuries(event, outcome, outcome.injuries)
    if outcome.sides:
        yield standings.sides_block(outcome.sides, outcome.winning_side)
    if paid := sorted((row for row in outcome.standings if row.prize), key=lambda r: r.place or 0):
        prizes = flat((row.place, row.name, str(row.prize)) for row in paid)
        yield Block("results/prizes.paid", {"event": event, "rows": paid}, "the prizes", prizes)
    phase = outcome.stages[0].phase
    ranked = sorted(outcome.standings, key=lambda row: row.disqualified)
    if outcome.format:
        yield from tournament.whole(outcome, event.roster, event.rulebook)
    elif phase == Phase.MELEE:
        yield standings.melee_standings(ranked, _melee_rules(event))
    elif phase == Phase.ARROW:
        places = {row.name: row.place for row in ranked}
        rules = event.rulebook.event(event.kind)
        yield from contests.scores(rules, outcome.stages, list(places), places=places)


def _ruling_facts(ruling: ResultRuling) -> tuple[str | None, ...]:
    award, hurt = ruling.award, ruling.injury.name if ruling.injury else None
    bout = (award.winner, award.b if award.winner == award.a else award.a) if award else ()
    return (*bout, hurt, ruling.disqualified, ruling.reinstated, ruling.reason)


def so_far(event: Event, outcome: Outcome) -> Iterator[Block]:
    """The interim result of a joust in which the lady must decide a drawn bout."""
    yield Block("results/headline.so_far", {"event": event, "tie": outcome.tie}, "the headline")
    yield _injuries(event, outcome, outcome.injuries)
    yield from tournament.whole(outcome, event.roster, event.rulebook)


def after_stage(event: Event, outcome: Outcome, index: int) -> Iterator[Block]:
    """Where things stand after one stage, with nothing that only later stages settle."""
    stage, past = outcome.stages[index], outcome.stages[: index + 1]
    field = 2 * len(stage.matches) if stage.phase == Phase.KNOCKOUT else 0
    values = {"event": event, "stage": stage, "field": field}
    yield Block("results/headline.stage", values, "the headline")
    if stage.injuries:
        yield _injuries(event, outcome, stage.injuries)
    if outcome.format:
        yield from tournament.after_stage(outcome, event.roster, event.rulebook, index)
    elif stage.phase == Phase.MELEE:
        gone = {one.loser.name for s in past for one in s.rounds if not one.lives_left}
        gone.update(name for s in past for name in s.withdrawn)
        left = [name for name in event.roster if name not in gone]
        if outcome.sides and index == 0:
            yield standings.sides_block(outcome.sides)
        yield Block("results/melee.left", {"names": left}, "the standings")
    elif stage.phase in (Phase.ARROW, Phase.SHOOT_OFF):
        yield from contests.scores(event.rulebook.event(event.kind), past, event.roster, True)


def logs(event: Event, outcome: Outcome, stages: Sequence[Stage]) -> list[Log]:
    """A log for each phase in which these stages have dice to show."""
    if event.rulebook.events[event.kind].is_reported:
        return []
    found = [
        bout_log(outcome, phase, bouts, event.told)
        for phase in Phase
        if (bouts := [bout for stage in stages if stage.phase == phase for bout in stage.bouts])
    ]
    if rounds := [one for stage in stages for one in stage.rounds]:
        found.insert(0, melee_log(rounds, event.roster, _melee_rules(event), bool(outcome.sides)))
    return found


def _melee_rules(event: Event) -> MeleeRules | None:
    """None for a game that has rounds like a melee's, but keys of its own."""
    rules = event.rulebook.event(event.kind)
    return rules if isinstance(rules, MeleeRules) else None


def _injuries(event: Event, outcome: Outcome, injuries: Sequence[Injury]) -> Block:
    worst = sorted(injuries, key=lambda one: one.gravity, reverse=True)
    facts = flat((one.name, None if one.dead else one.wound) for one in worst)
    values = {"injuries": worst, "causes": herald.causes(outcome, event.rulebook, worst)}
    return Block("results/headline.injuries", values, "the injuries", facts)

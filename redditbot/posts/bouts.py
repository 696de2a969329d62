"""Jousts and duels, pass by pass or in a line."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from redditbot.posts import fights
from redditbot.posts.abbreviations import short_names
from redditbot.posts.blocks import Block, Detail, Fact, Log, injury_dice_facts, signed
from redditbot.posts.press import Press
from redditbot.posts.story import tale_of
from rules.outcome import Bout, By, Outcome, Phase
from rules.rulebook import Rulebook
from rules.sides import Sides

_HEAD_COLUMNS = 7
_FIRST_HEAD_COLUMNS = 10
_MOST_COMMENTS = 2


def single_bout_text(press: Press, bout: Bout, rulebook: Rulebook | None = None) -> str:
    """An unofficial bout: its story, then every pass."""
    tale = tale_of(bout)
    if not bout.sides:
        macro = f"results/{'fights' if fights.is_eventful(bout) else 'bouts'}.single"
        return press.phrase(macro, bout=bout, short=_heads(bout), rulebook=rulebook, tale=tale)
    for detail in (Detail.FULL, Detail.BRIEF):
        rounds = [block.text(press) for block in fights.clash_blocks(bout, detail)]
        if sum(map(len, rounds)) <= _MOST_COMMENTS * press.comment_limit:
            break
    opening = press.phrase("results/fights.won", bout=bout, brief=detail == Detail.BRIEF, tale=tale)
    closing = press.phrase("results/bouts.unofficial", bout=bout, rulebook=rulebook)
    return "\n\n".join([opening, *rounds, closing])


def cut_notes(press: Press, declared: Sides, counted: Sides) -> list[str]:
    """A sentence for each bonus that was cut to the cap."""
    return [
        press.phrase("results/bouts.cut", name=asked.name, declared=asked.bonus, cap=given.bonus)
        for asked, given in zip(chain(*declared), chain(*counted), strict=True)
        if asked != given
    ]


def bout_log(outcome: Outcome, phase: Phase, bouts: Iterable[Bout], told: bool = True) -> Log:
    ordered = sorted(bouts, key=_numbers)
    if ordered and ordered[0].sides:
        return Log(Phase.DUEL, partial(fights.clash_blocks, ordered[0]), "results/fights.heading")
    return Log(phase, lambda detail: (bout_block(outcome, bout, detail, told) for bout in ordered))


def bout_block(
    outcome: Outcome, bout: Bout, detail: Detail = Detail.FULL, told: bool = True
) -> Block:
    """Unless `told`, it is as the first edition had it: with no story, and one wide table."""
    values, place = placing(bout), f"the bout between {bout.a} and {bout.b}"
    if detail != Detail.FULL:
        names = (bout.winner, bout.loser) if bout.winner else (bout.a, bout.b)
        return Block("results/bouts.brief", values, place, names)
    macro = f"results/{'fights' if fights.is_eventful(bout) else 'bouts'}.full"
    values["short"] = heads = _heads(bout, _HEAD_COLUMNS if told else _FIRST_HEAD_COLUMNS)
    if not told:
        return Block(macro, values, place, tuple(_facts(bout, heads, fights.wide_facts(bout))))
    # The herald has just told of a duel that is a whole event.
    story = "results/story.sentence" if outcome.format or len(outcome.stages) > 1 else None
    values["tale"] = story and tale_of(bout)
    dice = tuple(fights.dice_facts(bout))
    footer = Block("results/bouts.dice", {"bout": bout}, place) if dice else None
    facts = (*_facts(bout, heads, fights.blow_facts(bout)), *dice)
    return Block(macro, values, place, facts, footer=footer, story=story)


def placing(bout: Bout) -> dict[str, object]:
    """The values of the macro that gives a bout its title."""
    # Templates that know only groups and the knockout are given no numbers for any other bout.
    spot = bout.spot if bout.spot and bout.spot.phase in (Phase.GROUP, Phase.KNOCKOUT) else None
    return {
        "bout": bout,
        "spot": _numbers(bout) if spot else (),
        "field": spot.field if spot else 0,
    }


def _numbers(bout: Bout) -> tuple[int, ...]:
    """Its group or round, and its place in that."""
    return (bout.spot.group or bout.spot.round, bout.spot.number) if bout.spot else ()


def _heads(bout: Bout, columns: int = _HEAD_COLUMNS) -> dict[str, str]:
    return short_names([bout.a, bout.b], columns)


def _facts(bout: Bout, heads: dict[str, str], table: Iterable[Fact]) -> Iterator[Fact]:
    for name, brought in zip((bout.a, bout.b), bout.modifiers, strict=True):
        yield name
        yield from (signed(amount) for _, amount in brought.causes)
    if bout.passes:
        yield from heads.values()
    yield from table
    yield bout.winner
    if bout.by == By.LANCES:
        yield from sorted(bout.lances, reverse=True)
    if bout.injury_dice:
        yield from (bout.beaten_by_dice or bout.loser, *injury_dice_facts(bout.injury_dice))
    for name, army in zip((bout.a, bout.b), bout.armies or (), strict=False):
        yield from (name, army.lost, army.strength)

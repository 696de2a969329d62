"""A melee, round by round."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, groupby

from redditbot.posts.abbreviations import short_names
from redditbot.posts.blocks import Block, Detail, Fact, Log, injury_dice_facts, named_roll_facts
from rules.outcome import MeleeRound, Phase
from rules.rulebook.field_rules import MeleeRules

_NAME_COLUMNS = 18


def melee_log(
    rounds: Sequence[MeleeRound],
    roster: Sequence[str],
    rules: MeleeRules | None = None,
    teams: bool = False,
) -> Log:
    short = short_names(roster, _NAME_COLUMNS)
    if rules and (teams or not rules.is_one_by_one):

        def entries(detail: Detail) -> Iterator[Block]:
            for _, losses in groupby(rounds, lambda one: one.number):
                yield from _several(list(losses), short, detail, rules)

        return Log(Phase.MELEE, entries, "results/melee.heading")
    return Log(Phase.MELEE, lambda detail: (_block(one, short, detail) for one in rounds))


def _block(fought: MeleeRound, short: Mapping[str, str], detail: Detail) -> Block:
    loser, victor = fought.loser, fought.victor
    facts: list[Fact] = [fought.number, victor.name, victor.total, loser.name, loser.total]
    facts += (fought.gap, *injury_dice_facts(fought.injury_dice))
    if detail == Detail.FULL:
        rolls = chain(fought.rolls, *fought.low_roll_offs, *fought.high_roll_offs)
        facts += named_roll_facts(rolls, short)
    values = {"round": fought, "short": short}
    return Block(f"results/melee.{detail}", values, f"round {fought.number}", tuple(facts))


def _several(
    losses: Sequence[MeleeRound], short: Mapping[str, str], detail: Detail, rules: MeleeRules
) -> Iterator[Block]:
    """A round that any number may lose, after any that nobody lost."""
    first, full = losses[0], detail == Detail.FULL
    for lull in first.lulls if full else ():
        rolled = (lull.number, lull.bar, *named_roll_facts(lull.rolls, short))
        told = {"lull": lull, "short": short, "called": rules.words.round}
        yield Block("results/melee.lull", told, f"round {lull.number}", rolled)
    again = [rolls for one in losses for rolls in (*one.low_roll_offs, *one.high_roll_offs)]
    shown = [first.rolls, *again] if full else []
    facts: list[Fact] = [first.number, first.bar]
    for one in losses:
        facts += (one.loser.name, one.loser.total, *injury_dice_facts(one.injury_dice))
    facts += named_roll_facts(chain(*shown), short)
    values = {"losses": losses, "shown": shown, "short": short, "called": rules.words.round}
    yield Block("results/melee.several", values, f"round {first.number}", tuple(facts))

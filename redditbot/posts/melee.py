"""A melee, round by round."""

from collections.abc import Iterator, Mapping, Sequence

from redditbot.posts.abbreviations import short_names
from redditbot.posts.blocks import Block, Detail, Fact, Log
from redditbot.posts.bouts import injury_dice_facts, roll_facts
from rules.outcome import MeleeRound, Phase

_NAME_COLUMNS = 18


def melee_log(rounds: Sequence[MeleeRound], roster: Sequence[str]) -> Log:
    short = short_names(roster, _NAME_COLUMNS)
    return Log(Phase.MELEE, lambda detail: (_block(one, short, detail) for one in rounds))


def _block(fought: MeleeRound, short: Mapping[str, str], detail: Detail) -> Block:
    return Block(
        f"results/melee.{detail}",
        {"round": fought, "short": short},
        f"round {fought.number}",
        tuple(_facts(fought, short, detail)),
    )


def _facts(fought: MeleeRound, short: Mapping[str, str], detail: Detail) -> Iterator[Fact]:
    loser, victor = fought.loser, fought.victor
    yield from (fought.number, victor.name, victor.total, loser.name, loser.total, fought.gap)
    yield from injury_dice_facts(fought.injury_dice)
    if detail == Detail.FULL:
        for rolls in (fought.rolls, *fought.low_roll_offs, *fought.high_roll_offs):
            for roll in rolls:
                yield from (short[roll.name], *roll_facts(roll))

"""docs/tarot.md shows real output and measured figures."""

from pathlib import Path
from statistics import quantiles

import pytest

from redditbot.posts.press import Press
from rules.tarot import SYSTEM
from rules.tarot.tables import Sheet, Stakes, Terms
from rules.turns import Fighter
from tests.support.tarot import say
from tests.support.turns import begin, play_automatically

GUIDE = (Path(__file__).parents[2] / "docs" / "tarot.md").read_text("utf-8")
MESSAGES = (
    "king + 9 of swords",
    "tower + 9 of cups",
    "hierophant, no counter",
    "knight + 10 of swords",
    "parry ace of swords",
)


def sample():
    lineup = [Fighter("Ser Alan", 0, Sheet(6, 5)), Fighter("Brienne", 1, Sheet(weapon="rapier"))]
    duel = begin(SYSTEM, terms=Terms(Stakes.DISABLED), lineup=lineup, seed=133)
    for text in MESSAGES:
        say(duel, min(duel.awaited), text)
    posts = "\n\n".join(Press().phrase("tarot.report", report=report) for report in duel.reports)
    return "\n".join(f"> {line}".rstrip() for line in posts.splitlines())


def test_the_sample_duel():
    assert all(f"`{text}`" in GUIDE for text in MESSAGES)
    assert sample() in GUIDE


@pytest.mark.parametrize("stakes", Stakes)
def test_how_long_duels_run_and_how_many_kill(stakes):
    terms = Terms(stakes)
    duels = [play_automatically(begin(SYSTEM, terms=terms, seed=seed)) for seed in range(250)]
    short, _, long = quantiles((len(duel.reports) for duel in duels), n=4)
    deaths = sum(fate.dead for duel in duels for fate in duel.ending.fates)
    usual = f"{short:.0f} to {long:.0f}"
    assert f"| {usual} | {deaths / len(duels):.0%} |" in GUIDE
    assert usual in Press().phrase("tarot.terms", terms=terms, rules=duels[0].state.rules)

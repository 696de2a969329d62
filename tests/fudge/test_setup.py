from dataclasses import replace

import pytest

from rules.dice import GivenDice, Key
from rules.errors import BadInput
from rules.fudge import SYSTEM
from rules.fudge.sheets import Sheet, check_sheet, initiative, roll_off
from rules.fudge.tables import WoundLevel
from rules.simulation import simulate
from tests.support.fudge import RULES
from tests.support.turns import begin, fighters

TERRIBLE, POOR, MEDIOCRE, FAIR, GOOD, GREAT, SUPERB = range(1, 8)


def test_attack_points_and_dice():
    assert (Sheet().ap(RULES), Sheet().dice) == (8, 4)
    assert (Sheet(weapon=GOOD).ap(RULES), Sheet(weapon=GOOD, agility=GOOD).dice) == (10, 5)
    assert Sheet(weapon=GOOD, agility=POOR).dice == Sheet(weapon=POOR, agility=GOOD).dice == 5


def test_no_attack_points_bar_the_duel():
    with pytest.raises(BadInput, match="0 AP"):
        begin(SYSTEM, lineup=fighters(Sheet(), Sheet(weapon=TERRIBLE, strength=POOR)))


def test_defense_points():
    assert Sheet(dodge=GREAT).dp(RULES) == 10
    assert Sheet(dodge=TERRIBLE).dp(RULES) == 8
    assert Sheet(shield=0, dodge=GOOD).dp(RULES) == 1


@pytest.mark.parametrize(
    "sheet",
    [Sheet(weapon=8), Sheet(dodge=0), Sheet(points=15), Sheet(points=1, tie_break=2)],
)
def test_impossible_sheets(sheet):
    with pytest.raises(BadInput, match="from"):
        check_sheet(RULES, sheet)


def test_initiative():
    nimble, long = Sheet(weapon=GOOD, agility=GOOD), Sheet(weapon=GOOD, reach=True)
    (opening,) = begin(SYSTEM, lineup=fighters(nimble, long)).reports
    assert (opening.initiative, opening.board.first, opening.roll_off) == ((5, 6), 1, ())


def test_two_long_weapons_are_equal():
    assert initiative(RULES, Sheet(reach=True), Sheet(reach=True)) == FAIR


def test_a_tie_break_point_counts_on_every_roll():
    dice = GivenDice([2, 2, 2, 2, 3, 2, 2, 2] + [2] * 8)
    throws = roll_off(RULES, Sheet(tie_break=1), Sheet(), dice)
    assert [(a.total, b.total) for a, b in throws] == [(1, 1), (1, 0)]


@pytest.mark.parametrize(("foe", "left"), [(Sheet(), 0), (Sheet(reach=True), 2)])
def test_tie_break_points_are_spent_only_on_a_tie(foe, left):
    assert begin(SYSTEM, lineup=fighters(Sheet(tie_break=2), foe)).state.duelists[0].fp == left


def test_fatigue():
    assert [RULES.fatigue.after(rounds) for rounds in (9, 10, 20)] == [1, 2, 3]


@pytest.mark.parametrize(
    "change",
    [
        {"round_cap": 0},
        {"levels": ("Bad", "Fair")},
        {"wounds": ()},
        {"wounds": (WoundLevel("Scratch", 1, 3),)},
        {"deadly_wounds": (WoundLevel("Dead", 2, 1, out=True),)},
    ],
)
def test_tables_that_cannot_be_played_are_refused(change):
    with pytest.raises(BadInput, match=next(iter(change))):
        replace(RULES, **change)


def test_simulation_is_repeatable_and_favours_neither_seat():
    result = simulate(SYSTEM, RULES, 400, Key.of("balance"))
    assert result == simulate(SYSTEM, RULES, 400, Key.of("balance"))
    assert sum(result.wins) + result.draws == result.games == 400
    assert abs(result.wins[0] - result.wins[1]) < 60


def test_simulation_needs_a_game():
    with pytest.raises(BadInput, match="at least 1"):
        simulate(SYSTEM, RULES, 0, Key.of("none"))

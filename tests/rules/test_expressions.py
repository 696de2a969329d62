import pytest

from rules.dice import GivenDice
from rules.errors import BadInput
from rules.expressions import Pool, RollRequest, roll_all


def only_roll(faces, *terms):
    (rolled,) = roll_all([RollRequest(terms)], GivenDice(faces))
    return rolled.rolls[0]


def test_a_sum_adds_and_subtracts():
    assert only_roll([3, 5, 2], Pool(2, 6), 4, Pool(1, 4, subtracted=True), -1).total == 9


@pytest.mark.parametrize(
    ("lowest", "kept", "dropped"), [(False, (2, 6, 4), (2,)), (True, (2, 2, 4), (6,))]
)
def test_keeping_drops_only_as_many_as_it_must(lowest, kept, dropped):
    (throw,) = only_roll([2, 6, 2, 4], Pool(4, 6, keep=3, keep_lowest=lowest)).throws
    assert (throw.kept, throw.dropped, throw.value) == (kept, dropped, sum(kept))


def test_fudge_dice_run_from_minus_one_to_one():
    assert only_roll([1, 2, 3], Pool(3, None)).throws[0].faces == (-1, 0, 1)


def test_each_repeat_takes_fresh_dice():
    (rolled,) = roll_all([RollRequest((Pool(1, 6), 1), times=3)], GivenDice([1, 2, 3]))
    assert [roll.total for roll in rolled.rolls] == [2, 3, 4]


def test_too_many_dice_are_refused_before_any_is_rolled():
    dice = GivenDice([1])
    with pytest.raises(BadInput, match="1,000 dice"):
        roll_all([RollRequest((Pool(1, 6),)), RollRequest((Pool(500, 6),), times=2)], dice)
    assert dice.spare == (1,)

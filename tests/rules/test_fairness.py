"""Seeded chi-square tests. A fair source would fail each about once in 10,000 keys."""

from collections import Counter
from itertools import permutations
from math import sqrt

import pytest

from rules.dice import Key, fudge_die, shuffled

KEY = Key.of("fairness")


def uniform(samples, outcomes):
    counts = Counter(samples)
    expected = counts.total() / len(outcomes)
    statistic = sum((counts[outcome] - expected) ** 2 / expected for outcome in outcomes)
    # Wilson and Hilferty's approximation to the 99.99th percentile.
    freedom = len(outcomes) - 1
    limit = freedom * (1 - 2 / (9 * freedom) + 3.72 * sqrt(2 / (9 * freedom))) ** 3
    return set(counts) == set(outcomes) and statistic < limit


@pytest.mark.parametrize("sides", [2, 3, 4, 6, 8, 10, 12, 20, 50, 100, 1000])
def test_every_face_is_equally_likely(sides):
    dice = KEY.dice(f"d{sides}")
    assert uniform((dice.roll(sides) for _ in range(30_000)), range(1, sides + 1))


def test_fudge_dice():
    dice = KEY.dice("dF")
    assert uniform((fudge_die(dice) for _ in range(10_000)), (-1, 0, 1))


def test_neighbouring_bouts_have_independent_dice():
    faces = [KEY.dice(f"group 1 bout {number}").roll(6) for number in range(20_000)]
    pairs = [(a, b) for a in range(1, 7) for b in range(1, 7)]
    assert uniform(zip(faces[::2], faces[1::2], strict=True), pairs)


def test_every_order_is_equally_likely():
    dice = KEY.dice("shuffle")
    assert uniform((tuple(shuffled("ABCD", dice)) for _ in range(12_000)), [*permutations("ABCD")])


def test_the_measure_notices_a_slightly_loaded_die():
    dice = KEY.dice("loaded")
    assert not uniform((dice.roll(128) % 20 for _ in range(30_000)), range(20))

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import GivenDice, Key
from rules.events import Entrant, Kind, Options, Withdrawal, run
from rules.injuries import Maester
from rules.melee import eliminate
from rules.modifiers import opening, roll
from tests.support.fields import AEGON, field, house

seeds = st.integers(0, 10**6).map(str).map(Key.of)


def one_round(faces, later=(), first_age=14):
    squires = [Entrant(f"S{n}", first_age if n == 0 else 14) for n in range(len(faces))]
    dice = GivenDice([*faces, *later])
    rolls = [
        roll(squire.name, opening(Kind.SQUIRES, squire, AEGON).total, AEGON.squires, dice)
        for squire in squires
    ]
    result = eliminate(
        1, rolls, AEGON.squires, Maester(AEGON.injuries["standard"], Options(), dice)
    )
    assert dice.spare == ()
    return result


def test_a_squire_of_eleven_who_trails_by_21_takes_a_major_injury():
    result = one_round([22, 33, 34, 35, 36, 50, 38, 39, 40], first_age=11)
    assert (result.loser.total, result.gap, result.victor.name) == (12, 21, "S5")
    assert (result.injury.name, result.injury.severity) == ("S0", "major")


@pytest.mark.parametrize(
    ("left", "gap", "severity"),
    [
        *[(5, 9, None), (5, 10, "minor"), (5, 19, "minor"), (5, 20, "major"), (5, 39, "major")],
        *[(4, 19, None), (4, 20, "minor"), (3, 39, "minor"), (2, 40, "major")],
    ],
)
def test_the_last_three_rounds_are_gentler(left, gap, severity):
    injury = one_round([1, *range(1 + gap, gap + left)]).injury
    assert (injury and injury.severity) == severity


def test_a_critical_injury_is_named_by_the_d10():
    assert one_round([1, 41, 42, 43, 44], [7]).injury.wound == "hip"
    assert one_round([1, 41], [1], first_age=10).injury.dead


def test_ties_are_rolled_off_until_one_is_left():
    result = one_round([5, 5, 5, 50, 50], later=[9, 3, 3, 2, 1, 20, 30])
    assert (result.loser.name, result.victor.name, result.gap) == ("S2", "S4", 0)
    assert [len(rolls) for rolls in result.low_roll_offs + result.high_roll_offs] == [3, 2, 2]


def test_of_the_last_two_level_the_survivor_has_the_credit():
    result = one_round([7, 7], later=[1, 50])
    assert (result.loser.name, result.victor.name, result.injury) == ("S0", "S1", None)


@given(st.integers(2, 60), seeds)
def test_squires_are_ranked_by_points_then_by_finish(size, key):
    outcome = run(Kind.SQUIRES, field(size), AEGON, Options(), key)
    rounds = [each for stage in outcome.stages for each in stage.rounds]
    finishers = [outcome.last_standing, *(each.loser.name for each in reversed(rounds))]
    prizes = dict(zip(finishers, [10, 8, 6, 5, 4, 3, 2, 1], strict=False))
    victors = [each.victor.name for each in rounds]
    points = {name: victors.count(name) + prizes.get(name, 0) for name in finishers}
    expected = sorted(points.items(), key=lambda pair: -pair[1])
    assert [(row.name, row.points) for row in outcome.standings] == expected
    assert (len(expected), outcome.champion) == (size, expected[0][0])
    assert {each.modifier for each in rounds[0].rolls} == {0}


def test_adults_bring_bonus_and_age_and_the_last_one_standing_wins():
    outcome = run(Kind.MELEE, [Entrant("Old", 60, 5), *field(20)], AEGON, Options(), Key.of("m"))
    assert outcome.stages[0].rounds[0].rolls[0].modifier == 3
    assert outcome.champion == outcome.last_standing
    assert [(row.finish, row.points) for row in outcome.standings] == [
        (finish, None) for finish in range(1, 22)
    ]
    assert [len(stage.rounds) for stage in outcome.stages] == [11, 5, 3, 1]


@given(st.integers(2, 60), seeds)
def test_the_highest_sum_of_three_arrows_wins_after_any_shoot_off(size, key):
    outcome = run(Kind.ARCHERY, field(size), AEGON, Options(), key)
    sums = {
        entrant.name: sum(stage.shots[place].total for stage in outcome.stages[:3])
        for place, entrant in enumerate(field(size))
    }
    assert {row.name: row.points for row in outcome.standings} == sums
    leaders = [name for name in sums if sums[name] == max(sums.values())]
    for stage in outcome.stages[3:]:
        assert len(leaders) > 1
        assert [shot.name for shot in stage.shots] == leaders
        best = max(shot.total for shot in stage.shots)
        leaders = [shot.name for shot in stage.shots if shot.total == best]
    assert leaders == [outcome.champion] == [outcome.standings[0].name]


@given(st.sampled_from([Kind.SQUIRES, Kind.MELEE, Kind.ARCHERY]), st.integers(2, 40), seeds)
def test_a_withdrawal_changes_no_earlier_stage_and_nobody_elses_die(kind, size, key):
    before = run(kind, field(size), AEGON, Options(), key)
    stage, name = len(before.stages) // 2, before.last_standing or before.champion
    after = run(kind, field(size), AEGON, Options(), key, (), [Withdrawal(name, stage)])
    assert after.stages[:stage] == before.stages[:stage]
    assert after.stages[stage].withdrawn == (name,)
    assert after.champion not in (name, None)

    def first_rolls(stage):
        return {*stage.shots, *(stage.rounds[0].rolls if stage.rounds else ())}

    assert first_rolls(after.stages[stage]) < first_rolls(before.stages[stage])


@pytest.mark.parametrize("kind", [Kind.MELEE, Kind.ARCHERY])
def test_an_event_ends_even_when_every_total_is_held_at_zero(kind):
    hopeless = [Entrant(name, bonus=-100) for name in "ABC"]
    book = house(f"{kind}.totals_stop_at_zero = true")
    assert run(kind, hopeless, book, Options(), Key.of("x")).champion in "ABC"

import pytest

from rules.bouts import single_bout
from rules.dice import GivenDice
from rules.errors import BadInput
from rules.events import Entrant, Kind, Options
from rules.groups import rank
from rules.joust import ride
from rules.outcome import Injury, Severity
from tests.support.fields import AEGON, FIRE, house

A, B = Entrant("A"), Entrant("B")


def joust(faces, a=A, b=B, book=AEGON, knockout=False, **options):
    dice = GivenDice(faces)
    bout = ride(a, b, book, Options(**options), dice, knockout=knockout)
    assert dice.spare == ()
    return bout


def gaps(*wanted):
    """Dice that put A ahead by each gap in turn, under the maluses of Aegon's Conquest."""
    faces, lead = [], 0
    for gap in wanted:
        difference = gap - lead
        faces += [difference + 1, 1] if difference >= 0 else [1, 1 - difference]
        malus = sum(abs(gap) >= edge for edge in (4, 6, 10))
        lead += malus if gap > 0 else -malus
    return faces


def totals(bout):
    return [(each.a.total, each.b.total) for each in bout.passes]


def test_a_hit_a_lance_and_an_unhorsing():
    bout = joust([12, 16, 18, 4, 1, 19])
    assert totals(bout) == [(12, 16), (17, 4), (0, 16)]
    assert [(each.result, each.striker) for each in bout.passes] == [
        ("minor hit", "B"),
        ("broken lance", "A"),
        ("unhorsed", "B"),
    ]
    assert (bout.winner, bout.loser, bout.by, bout.injury_dice) == ("B", "A", "unhorsing", ())


def test_twenty_against_one_rolls_a_d12_and_a_critical_injury_is_named():
    bout = joust([20, 1, 1, 8])
    assert [(die.sides, die.result) for die in bout.injury_dice] == [(12, "critical"), (10, "eye")]
    assert (bout.winner, bout.injury) == ("A", Injury("B", Severity.CRITICAL, "eye", out=True))


def test_five_minor_hits_retire_a_rider_for_two_points():
    bout = joust([10, 6, 10, 7, 10, 8, 10, 9, 10, 10])
    assert (bout.winner, bout.by) == ("A", "retirement")
    assert [row.points for row in rank(["A", "B"], [bout], AEGON.tournament)] == [2, 0]


@pytest.mark.parametrize(
    ("edges", "result", "malus"),
    [
        ((0, 3), "glancing blow", 0),
        ((4, 5), "minor hit", -1),
        ((6, 9), "strong hit", -2),
        ((10, 14), "broken lance", -3),
    ],
)
def test_band_edges(edges, result, malus):
    for gap in edges:
        first, second = joust(gaps(gap, 15)).passes
        assert (first.gap, first.result) == (gap, result)
        assert (second.a.modifier, second.b.modifier) == (0, malus)


@pytest.mark.parametrize(
    ("passes", "winner", "by"),
    [
        ((17,), "A", "unhorsing"),
        ((10, 10), "A", "lances"),
        ((6, 6, 6, 6), "A", "retirement"),
        ((6, 10, 6, 6), "A", "retirement"),
        ((6, 6, 10, 10), "A", "lances"),
        ((6, 6, 6, 15), "A", "unhorsing"),
        ((0, 0, -10, 0, 4, 4, 4), "B", "lances"),
        ((-10, 4, 4, 4, 4, 0, 4), "A", "retirement"),
        ((10, -10, 0, 0, 0, 0, 6), None, "draw"),
    ],
)
def test_endings_and_their_order(passes, winner, by):
    bout = joust(gaps(*passes))
    assert (bout.winner, bout.by) == (winner, by)


def test_twenty_against_one_rolls_for_injury_under_a_gap_of_18_but_only_if_it_unhorses():
    assert joust([20, 1, 5], b=Entrant("B", bonus=4)).injury.severity == "minor"
    assert joust([20, 1, 20, 4], b=Entrant("B", bonus=5)).injury_dice == ()


@pytest.mark.parametrize(
    ("face", "severity"), [(2, "major"), (4, "major"), (5, "minor"), (10, "minor"), (11, None)]
)
def test_the_injury_table(face, severity):
    bout = joust([2, 20, face])
    assert bout.injury_dice[0].sides == 20
    assert bout.injury == (severity and Injury("A", severity, out=severity == "major"))


def test_deaths_off_rerolls_and_injuries_off_rolls_nothing():
    assert joust([20, 1, 1, 1]).injury.dead
    spared = joust([20, 1, 1, 1, 1, 4], deaths=False)
    assert [die.rerolled for die in spared.injury_dice] == [False, True, True, False]
    assert (spared.injury.wound, spared.injury.dead) == ("leg", False)
    assert joust([20, 1], injuries=False).injury is None


def test_totals_go_below_zero_unless_the_rulebook_stops_them():
    old = Entrant("A", age=70)
    assert totals(joust([1, 15], a=old)) == [(-2, 15)]
    assert totals(joust([1, 15], a=old, book=house("joust.totals_stop_at_zero = true"))) == [
        (0, 15)
    ]


def test_a_rulebook_changes_the_dice_the_bands_and_the_lances_needed():
    book = house("""
        [joust]
        dice = "d100"
        lances_to_win = 1
        bands = [
            { gap = "0-49", name = "miss", effect = "nothing" },
            { gap = "50+", name = "shivered", effect = "lance" },
        ]""")
    bout = joust([50, 1, 1, 100], book=book)
    assert (bout.winner, bout.by, bout.passes[-1].result) == ("B", "lances", "shivered")


MISS = [10] * 6
FALL = [20, 20, 20, 1, 1, 1]


def test_fire_and_blood_rewards_the_striker_and_ignores_age():
    faces = [10, 10, 16, 10, 10, 10, 10, 10, 20, 10, 10, 7, *FALL, 6]
    bout = joust(faces, a=Entrant("A", age=70), book=FIRE)
    assert totals(bout) == [(36, 30), (43, 27), (70, 3)]
    assert [(die.sides, die.result) for die in bout.injury_dice] == [(20, "none")]


def test_fire_and_blood_takes_three_lances_and_nobody_retires():
    lances = [10, 10, 20, 8, 8, 8, 10, 10, 13, 8, 8, 8, 10, 10, 6, 8, 8, 8]
    assert joust(lances, book=FIRE).lances == (3, 0)
    # B's dice climb with A's modifier, to keep every gap at 6.
    hits = [face for taken in range(7) for face in (10, 10, 6, 1 + 3 * taken, 1, 18)]
    bout = joust(hits, book=FIRE)
    assert ({each.result for each in bout.passes}, bout.by) == ({"hit"}, "draw")


@pytest.mark.parametrize(
    ("faces", "injury"),
    [
        ([5], Injury("B", Severity.MINOR)),
        ([1, 6], Injury("B", Severity.MAJOR, out=True)),
        ([1, 5, 1], Injury("B", Severity.CRITICAL, "brain", out=True)),
        ([1, 1], Injury("B", Severity.CRITICAL, "death", dead=True, out=True)),
    ],
)
def test_fire_and_blood_injuries(faces, injury):
    assert joust(FALL + faces, book=FIRE).injury == injury


def test_fire_and_blood_with_deaths_off_rerolls_its_second_die():
    assert joust([*FALL, 1, 1, 20], book=FIRE, deaths=False).injury.severity == "major"


def test_fire_and_blood_rides_on_in_a_bracket_only():
    assert single_bout(Kind.JOUST, A, B, FIRE, Options(), GivenDice(MISS * 7)).by == "draw"
    bout = joust(MISS * 8 + [8, 8, 8, 20, 10, 10], book=FIRE, knockout=True)
    assert (bout.winner, bout.by, bout.rode_on, len(bout.passes)) == ("B", "lances", True, 9)


def test_a_single_bout_refuses_namesakes_and_other_events():
    with pytest.raises(BadInput, match="Both sides are called A"):
        single_bout(Kind.JOUST, A, A, AEGON, Options(), GivenDice([]))
    with pytest.raises(BadInput, match="Only a joust or a duel"):
        single_bout(Kind.MELEE, A, B, AEGON, Options(), GivenDice([]))

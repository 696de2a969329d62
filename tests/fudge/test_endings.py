import pytest

from rules.fudge.moves import Move
from rules.fudge.sheets import Terms
from rules.turns import IllegalMove
from tests.support.fudge import duel, fight, say
from tests.support.turns import play_silently

EVEN = Terms(even=True)
MISSED = Move(missed=True)


def result(played):
    return played.ending and (played.ending.winner, played.ending.by)


def test_refusing_first_blood_makes_it_a_fight_until_out():
    played = duel(Terms())
    report = fight(played, "1 attack", "2 attack, refuse first blood")
    assert [(blow.wound, blow.refused) for blow in report.blows] == [
        ("Scratch", True),
        ("Scratch", False),
    ]
    assert (result(played), played.state.first_blood) == (None, False)


@pytest.mark.parametrize(
    ("a", "b", "ending"),
    [
        ("1 attack", "2 attack", (1, "first blood")),
        ("2 attack", "2 attack", None),
        ("1 attack", "rest", (0, "first blood")),
        ("1 attack, refuse first blood", "2 attack", None),
        ("7 attack", "8 attack", (1, "knockout")),
        ("7 attack", "7 attack", (None, "draw")),
    ],
)
def test_even_terms(a, b, ending):
    played = duel(EVEN, a={"dice": 8}, b={"dice": 8})
    fight(played, a, b)
    assert result(played) == ending


def test_on_even_terms_saving_spends_just_enough_to_draw_level():
    played = duel(EVEN, points=6)
    fight(played, "2 attack", "3 attack")
    assert [(d.fp, d.wounds.damage) for d in played.state.duelists] == [(4, 2), (6, 2)]
    assert (result(played), played.state.first_blood) == (None, True)


def test_a_yield_is_accepted_at_any_time():
    played = duel()
    say(played, 0, "auto")
    say(played, 0, "yield")
    assert result(played) == (1, "yield")
    with pytest.raises(IllegalMove, match="over"):
        say(played, 1, "rest")


def test_a_refused_yield_is_recorded_and_can_be_offered_once_a_round():
    played = duel()
    say(played, 1, "refuse yield")
    assert [report.kind for report in say(played, 0, "yield")] == ["offer"]
    with pytest.raises(IllegalMove, match="next"):
        say(played, 0, "yield")
    fight(played, "rest", "rest, accept yield")
    say(played, 0, "yield")
    assert [fate.refused_surrenders for fate in played.ending.fates] == [0, 1]


@pytest.mark.parametrize(("opening", "ending"), [("rest", (None, "draw")), ("1a", (1, "damage"))])
def test_the_round_cap(opening, ending):
    played = duel()
    fight(played, "rest", opening)
    fight(played, "rest, every round", "rest, every round")
    assert (result(played), played.state.fought) == (ending, 20)
    assert [fate.fatigue for fate in played.ending.fates] == [3, 3]


def test_three_missed_deadlines_in_a_row_forfeit():
    played = duel()
    say(played, 1, "rest, every round")
    for move in (MISSED, MISSED):
        played.move(0, move)
    say(played, 0, "rest")
    for move in (MISSED, MISSED, MISSED):
        assert result(played) is None
        played.move(0, move)
    assert (result(played), played.ending.void) == ((1, "forfeit"), False)


def test_two_silent_players_void_the_duel():
    played = play_silently(duel())
    assert (result(played), played.ending.void, len(played.moves)) == ((None, "forfeit"), True, 6)


def test_a_late_order_is_played_but_the_deadline_stays_missed():
    played = duel()
    played.move(0, MISSED)
    assert fight(played, "1 attack", "rest").plays[0].order.attacks == 1
    assert played.view(0).own.missed == 1

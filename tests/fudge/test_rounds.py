import pytest

from rules.fudge import SYSTEM
from rules.fudge.moves import Order
from rules.fudge.sheets import Terms
from rules.fudge.wounds import Wounds
from rules.turns import IllegalMove
from tests.support.fudge import RULES, duel, fight, pools, say


def test_a_whole_round():
    played = duel(rolls=(1, -1))
    report = fight(played, "3 attack 1 rest", "1 attack 2 defend 1 rest")
    assert [(blow.damage, blow.wound) for blow in report.blows] == [(2, "Scratch"), (0, "")]
    assert pools(played) == [(6, 8), (7, 7)]
    assert played.awaited == {0: 2, 1: 2}


def test_at_first_blood_the_wounded_side_never_rolls():
    played = duel(Terms(), rolls=(1, -1))
    report = fight(played, "3 attack 1 rest", "1 attack 2 defend 1 rest")
    assert [blow.striker for blow in report.blows] == [0]
    assert (played.ending.winner, played.ending.by) == (0, "first blood")


@pytest.mark.parametrize(
    ("extra", "funded", "left"), [(", fund with ap", 3, (0, 0)), ("", 1, (4, 0))]
)
def test_attack_points_fund_defenses_only_on_request(extra, funded, left):
    played = duel(a={"ap": 5, "dp": 1})
    assert fight(played, f"1 attack 3 defend{extra}", "3 attack").plays[0].funded == funded
    assert pools(played)[0] == left


def test_blocked_attacks_roll_and_no_attacks_do_not():
    report = fight(duel(rolls=(2, 2)), "1 attack", "2 defend")
    assert [(blow.striker, blow.damage) for blow in report.blows] == [(0, 1)]


@pytest.mark.parametrize(
    ("policy", "foe", "funded"),
    [
        ("fund safe", "1 attack", 3),
        ("fund safe", "rest", 0),
        ("fund match", "1 attack", 1),
        ("fund none", "4 attack", 0),
        ("fund 2", "4 attack", 2),
        ("fund 0", "4 attack", 0),
    ],
)
def test_funding(policy, foe, funded):
    played = duel()
    say(played, 0, "fund 1")
    assert fight(played, f"4 defend, {policy}", foe).plays[0].funded == funded
    assert pools(played)[0] == (8, 8 - funded)


@pytest.mark.parametrize(
    ("order", "after"),
    [
        ("1 defend", (10, 9)),
        ("rest dp", (8, 12)),
        ("3 rest dp", (9, 11)),
        ("1 rest dp, rest ap", (11, 9)),
    ],
)
def test_rests(order, after):
    played = duel()
    fight(played, order, "rest")
    assert pools(played)[0] == after


def test_wounds_overflow_into_the_next_free_box():
    wounds = Wounds(RULES.wounds)
    for damage in (1, 2, 1, 2, 3, 1):
        assert not wounds.out
        wounds = wounds.after(damage)
    marked = [level.name for level in wounds.marked]
    assert marked == ["Scratch"] * 3 + ["Hurt", "Very Hurt", "Incapacitated"]
    assert wounds.out


def test_wound_bands():
    def bands(track):
        return "".join(Wounds(track).after(damage).worst[0] for damage in range(1, 11))

    assert bands(RULES.wounds) == "SSHHVVIINN"
    assert bands(RULES.deadly_wounds) == "SHVCCMMMMM"


@pytest.mark.parametrize(
    ("attacks", "policy", "wound", "fp"),
    [
        (7, "save", "Very Hurt", 0),
        (8, "save", "Incapacitated", 2),
        (3, "save", "Hurt", 2),
        (3, "always", "Scratch", 0),
        (7, "never", "Incapacitated", 2),
    ],
)
def test_cancelling(attacks, policy, wound, fp):
    played = duel(a={"dice": 8}, b={"fp": 2})
    (blow,) = fight(played, f"{attacks} attack", f"rest, cancel {policy}").blows
    assert (blow.wound, played.state.duelists[1].fp) == (wound, fp)
    assert bool(played.ending) == (wound == "Incapacitated")


@pytest.mark.parametrize(("order", "fp"), [("rest", 10), ("rest, refuse first blood", 14)])
def test_saving_averts_first_blood_only_if_that_is_defeat(order, fp):
    played = duel(Terms(), b={"fp": 14})
    fight(played, "2 attack", order)
    assert (played.ending, played.state.duelists[1].fp) == (None, fp)


def test_four_deadly_damage_is_out():
    played = duel(Terms(to_the_death=True, deadly=True))
    assert len(fight(played, "4 attack", "4 attack").blows) == 1
    assert (played.ending.by, played.ending.fates[1].condition) == ("knockout", "Critical")
    assert not played.ending.fates[1].dead


def test_four_points_buy_two_dice_and_two_ap_but_not_four_dice():
    played = duel(points=4)
    with pytest.raises(IllegalMove, match="at most 2 FP"):
        say(played, 0, "8 attack, buy 4 dice")
    fight(played, "6 attack, buy 2 dice and 2 ap", "rest")
    me = played.state.duelists[0]
    assert (me.fp, me.ap, me.dice) == (0, 4, 4)


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("3 attack", "3 AP, and you have 2"),
        ("2 attack 2 defend 1 rest", "5 dice, and you have 4"),
        ("5 attack, every round", "5 dice"),
        ("rest, buy 2 dp", "2 FP, and you have 1"),
        ("every round", "which dice"),
    ],
)
def test_illegal_orders_are_explained_with_a_legal_example(order, cause):
    played = duel(a={"ap": 2, "fp": 1})
    with pytest.raises(IllegalMove, match=cause) as refusal:
        say(played, 0, order)
    say(played, 0, refusal.value.example)
    assert played.awaited == {1: 1}


def test_purchases_come_before_payment():
    played = duel(a={"ap": 2, "fp": 1})
    assert fight(played, "3 attack, buy 1 ap", "rest").blows[0].damage == 3


def test_a_standing_order_is_cut_to_what_can_be_paid():
    played = duel(a={"ap": 5, "fp": 1}, rolls=(-2, 0))
    say(played, 0, "5 attack, buy 1 die, every round")
    plays = [say(played, 1, "4 defend")[0].plays[0] for _ in range(3)]
    assert [(play.order.attacks, play.rests) for play in plays] == [(5, 0), (0, 4), (4, 0)]


def test_a_standing_order_yields_to_one_order_and_ends_on_manual():
    played = duel()
    say(played, 0, "1 defend, every round")
    assert fight(played, "2 defend", "rest").plays[0].order.defenses == 2
    assert fight(played, "manual", "rest").plays[0].order.defenses == 1
    assert played.awaited == {0: 3, 1: 3}


@pytest.mark.parametrize(
    ("changes", "automatic", "silent"),
    [
        ({}, Order(2, 1), Order(0, 2)),
        ({"dice": 2}, Order(1, 1), Order(0, 1)),
        ({"dice": 3}, Order(2, 0), Order(0, 1)),
        ({"dice": 7, "ap": 1, "dp": 2}, Order(1, 2), Order(0, 2)),
        ({"ap": 0}, Order(0, 3), Order(0, 2)),
    ],
)
def test_default_orders(changes, automatic, silent):
    played = duel(a=changes, b=changes)
    played.move(0, SYSTEM.automatic())
    (report,) = played.move(1, SYSTEM.silence(played.state, 1))
    assert [play.order for play in report.plays] == [automatic, silent]

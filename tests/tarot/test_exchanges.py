from dataclasses import replace

import pytest

from rules.dice import Key, shuffled
from rules.errors import BadInput
from rules.tarot import SYSTEM
from rules.tarot.cards import DECK
from rules.tarot.moves import PASS, Move
from rules.tarot.piles import Piles
from rules.tarot.tables import Sheet, Stakes, Terms
from rules.turns import Fate, Fighter, IllegalMove
from tests.support.tarot import attack, card, cards, dealt, say
from tests.support.turns import begin, default_rules, play_automatically, play_silently

ALAN = "5 of coins, 8 of staves, 7 of swords, 2 of chalices, king of coins"
BRIENNE = "6 of coins, 4 of staves, 9 of swords, sun, tower"
SLAIN = Fate(5, "mortally wounded", dead=True, out=True)


def test_the_first_shuffle_deals_five_each_and_the_challenger_attacks():
    duel = begin(SYSTEM, seed="deal")
    deck = shuffled(DECK, Key.of("deal").dice("shuffle 1"))
    assert set(duel.view(0).hand) == set(deck[:5])
    assert set(duel.view(1).hand) == set(deck[-5:])
    assert list(duel.awaited) == [0]


def test_who_parries_a_riposte_attacks_next_after_one_refill():
    duel = dealt(ALAN, BRIENNE)
    assert say(duel, 0, "5 of coins") == ()
    assert say(duel, 1, "parry 6 of coins, riposte 4 of staves") == ()
    assert [len(duel.view(seat).hand) for seat in (0, 1)] == [4, 3]
    (report,) = say(duel, 0, "parry 8 of staves, no riposte")
    assert (len(report.view.blows), report.next_attacker, list(duel.awaited)) == (2, 0, [0])
    assert [len(duel.view(seat).hand) for seat in (0, 1)] == [5, 5]


def test_who_dodges_a_second_riposte_attacks_next():
    duel = dealt(ALAN, BRIENNE)
    say(duel, 0, "5 of coins")
    say(duel, 1, "parry 6 of coins, riposte 4 of staves")
    say(duel, 0, "parry 8 of staves, riposte king + 7 of swords")
    (report,) = say(duel, 1, "the sun")
    assert [blow.strength for blow in report.view.blows] == [5, 4, 14]
    assert list(duel.awaited) == [1]


@pytest.mark.parametrize("rest", ["", ", 9 of swords"])
def test_a_follow_up_left_unsaid_is_asked_for_whatever_the_hand(rest):
    duel = dealt(ALAN, "6 of coins" + rest)
    say(duel, 0, "5 of coins")
    before = duel.awaited[1]
    assert say(duel, 1, "parry 6 of coins") == ()
    assert duel.awaited[1] > before


def test_a_follow_up_that_the_hand_cannot_make_is_declined_in_the_move_offered():
    duel = dealt(ALAN, "6 of coins")
    say(duel, 0, "5 of coins")
    assert SYSTEM.legal(duel.state, 1)[0] == Move(defense=card("6 of coins"), follow_up=PASS)


def test_a_pass_is_an_exchange_that_hands_over_the_attack():
    duel = dealt(ALAN, BRIENNE)
    (report,) = say(duel, 0, "pass")
    assert (report.passed, duel.view().exchange, list(duel.awaited)) == (True, 2, [1])


def test_with_no_legal_defense_the_hit_lands_at_once():
    duel = dealt(ALAN, "fool, 9 of swords")
    (report,) = say(duel, 0, "8 of staves")
    assert (report.view.fencers[1].wounds, list(duel.awaited)) == (2, [1])


def test_a_disarm_grants_one_attack_and_the_sword_is_then_recovered():
    duel = dealt(ALAN, "moon, 6 of swords, 3 of staves")
    say(duel, 0, "5 of coins")
    (report,) = say(duel, 1, "moon + 6 of swords")
    assert report.view.fencers[0].wounds == 2
    say(duel, 0, "pass")
    say(duel, 1, "3 of staves")
    assert Move(defense=card("8 of staves")) in SYSTEM.legal(duel.state, 0)


def test_one_message_holds_defense_follow_up_discards_and_the_next_attack():
    duel = dealt(ALAN, BRIENNE)
    say(duel, 0, "5 of coins")
    say(duel, 1, "parry 6 of coins, riposte 4 of staves, discard the tower, next 9 of swords")
    say(duel, 0, "parry 8 of staves, riposte 2 of cups")
    assert card("tower") in duel.view(1).hand
    say(duel, 1, "the sun")
    assert card("tower") not in duel.view(1).hand
    assert duel.view().blows[0].cards == cards("9 of swords")
    assert (list(duel.awaited), duel.view(1).plan) == ([0], None)


@pytest.mark.parametrize("order", ["no plan", "discard 9 of swords", "parry 9 of swords"])
def test_a_plan_lapses(order):
    duel = dealt(ALAN, BRIENNE)
    say(duel, 0, "7 of swords")
    turn = duel.awaited
    say(duel, 1, "next 9 of swords")
    assert (duel.view(1).plan, duel.awaited) == (attack("9 of swords"), turn)
    say(duel, 1, order)
    assert duel.view(1).plan is None


@pytest.mark.parametrize(
    ("hand", "text", "kept"),
    [("sun, 2 of coins", "pass", True), ("sun", "pass", False), ("sun", "pass, keep all", True)],
)
def test_by_default_only_a_hand_with_no_number_card_is_discarded(hand, text, kept):
    duel = dealt(hand, BRIENNE)
    say(duel, 0, text)
    assert (card("sun") in duel.view(0).hand) is kept


def test_the_next_attacker_draws_first():
    duel = dealt("2 of coins", "3 of coins")
    last, *others = duel.state.piles.deck
    duel.states[-1] = replace(duel.state, piles=Piles((last,), tuple(others), 1))
    say(duel, 0, "pass")
    assert last in duel.view(1).hand
    assert duel.state.piles.shuffles == 2


@pytest.mark.parametrize(
    ("hand", "played"),
    [
        ("9 of coins, 3 of staves, king of coins", "king of coins, 9 of coins"),
        ("5 of coins, knight of coins, jack of coins", "5 of coins"),
        ("9 of coins, 7 of chalices, 6 of swords", "6 of swords"),
        ("9 of coins, 6 of coins", "6 of coins"),
        ("sun, king of coins", ""),
    ],
)
def test_the_default_attack(hand, played):
    duel = dealt(hand, BRIENNE)
    duel.move(0, SYSTEM.silence(duel.state, 0))
    assert duel.state.piles.discarded[: len(cards(played))] == cards(played)
    assert bool(duel.reports and duel.reports[0].passed) == (not played)


def test_the_order_of_default_defenses():
    order = "5 of coins, 9 of coins, fool, sun, tower, moon, 4 of coins, 2 of coins"
    duel = dealt("knight of coins, 10 of coins", ", ".join(reversed(order.split(", "))))
    say(duel, 0, "knight + 10 of coins")
    assert [move.defense for move in SYSTEM.legal(duel.state, 1)] == [*cards(order), None]


def test_a_silent_defender_follows_up_for_one_missed_deadline():
    duel = dealt(ALAN, BRIENNE)
    say(duel, 0, "5 of coins")
    duel.move(1, SYSTEM.silence(duel.state, 1))
    assert duel.view().blows[-1].cards == cards("9 of swords")
    assert duel.view().fencers[1].misses == 1


def test_three_missed_deadlines_in_a_row_forfeit():
    duel = dealt(ALAN, BRIENNE, endurance=(10, 10))
    duel.states[-1] = duel.state.seating(0, replace(duel.state.duelists[0], misses=2))
    forfeited = SYSTEM.step(duel.state, 0, SYSTEM.silence(duel.state, 0), duel.key).state.ending
    assert (forfeited.winner, forfeited.by) == (1, "forfeit")
    say(duel, 0, "5 of coins")
    assert duel.view().fencers[0].misses == 0
    assert play_silently(duel).ending.by == "forfeit"


def test_a_standing_order_misses_no_deadline_and_can_be_taken_back():
    duel = dealt(ALAN, BRIENNE)
    say(duel, 1, "auto")
    say(duel, 1, "manual")
    say(duel, 0, "5 of coins")
    assert list(duel.awaited) == [1]
    assert play_automatically(duel).ending.by == "death"
    assert not any(report.late for report in duel.reports)


@pytest.mark.parametrize(
    ("stakes", "defense", "by", "fate"),
    [
        (Stakes.DEATH, "no defense", "death", SLAIN),
        (Stakes.FIRST_BLOOD, "no defense", "first blood", SLAIN),
        (Stakes.DISABLED, "parry 6 of coins", "disabled", Fate(3, "disabled", out=True)),
    ],
)
def test_a_fleche_at_fencing_zero(stakes, defense, by, fate):
    duel = dealt("king of staves, 9 of coins", BRIENNE, fencing=(0, 5), stakes=stakes)
    say(duel, 0, "king + 9")
    say(duel, 1, defense)
    assert (duel.ending.winner, duel.ending.by, duel.ending.fates[1]) == (0, by, fate)
    assert duel.awaited == {}


def test_only_the_agreed_threshold_ends_the_duel():
    duel = dealt("king of staves, 9 of coins", BRIENNE)
    say(duel, 0, "king + 9")
    say(duel, 1, "parry 6")
    assert (duel.view().fencers[1].condition, duel.ending) == ("disabled", None)


@pytest.mark.parametrize(("wounds", "winner"), [((3, 2), 0), ((3, 1), 1), ((4, 2), None)])
def test_at_the_cap_the_lower_share_of_endurance_wins(wounds, winner):
    duel = dealt(ALAN, BRIENNE, endurance=(10, 5))
    duelists = tuple(map(lambda one, hurt: replace(one, wounds=hurt), duel.state.duelists, wounds))
    duel.states[-1] = replace(duel.state, duelists=duelists)
    duel.play(lambda duel: (min(duel.awaited), Move(attack=PASS)))
    assert (len(duel.reports), duel.ending.winner) == (40, winner)


@pytest.mark.parametrize(("stakes", "winner"), [(Stakes.DEATH, None), (Stakes.FIRST_BLOOD, 1)])
def test_ending_early_cancels_no_hit(stakes, winner):
    duel = dealt(ALAN, BRIENNE, stakes=stakes)
    say(duel, 0, "5 of coins")
    say(duel, 1, "parry 6 of coins, riposte 9 of swords")
    assert say(duel, 0, "end the duel") == ()
    say(duel, 0, "no defense")
    assert (duel.ending.winner, duel.ending.fates[0].wounds) == (winner, 2)


def test_between_exchanges_the_challenger_ends_the_duel_at_once():
    duel = dealt(ALAN, BRIENNE)
    say(duel, 0, "pass")
    say(duel, 0, "end the duel")
    assert (duel.ending.winner, duel.ending.by) == (None, "halt")


@pytest.mark.parametrize("seat", [0, 1])
def test_either_may_concede_at_any_time(seat):
    duel = dealt(ALAN, BRIENNE)
    say(duel, 0, "5 of coins")
    say(duel, seat, "yield")
    assert (duel.ending.winner, duel.ending.by) == (1 - seat, "concession")
    with pytest.raises(IllegalMove, match="over"):
        say(duel, 1 - seat, "yield")


@pytest.mark.parametrize(
    ("seat", "text", "cause"),
    [
        (0, "7 of swords", "not your turn"),
        (1, "end the duel", "Only the challenger"),
        (1, "parry 7 of coins", "do not hold the 7 of Coins"),
        (1, "parry 6 of coins, discard 6 of coins", "twice"),
        (1, "the sun, riposte 9 of swords", "no follow-up"),
        (1, "attack 9 of swords", "first defend"),
        (1, "the sun, next the tower", "Majors only defend"),
        (1, "the sun, yield", "alone"),
    ],
)
def test_illegal_moves_are_explained(seat, text, cause):
    duel = dealt(ALAN, BRIENNE)
    say(duel, 0, "5 of coins")
    with pytest.raises(IllegalMove, match=cause):
        say(duel, seat, text)


@pytest.mark.parametrize("sheet", [Sheet(11), Sheet(-1), Sheet(5, 0), Sheet(5, 11)])
def test_statistics_out_of_range_are_refused(sheet):
    with pytest.raises(BadInput, match="runs from"):
        SYSTEM.check(default_rules(SYSTEM), Terms(), Fighter("Alan", 0, sheet))

from collections import Counter
from dataclasses import replace

import pytest

from rules.errors import BadInput
from rules.tarot import SYSTEM
from rules.tarot.blows import Opening, Outcome, defend, strike
from rules.tarot.cards import DECK, Card, Suit
from rules.tarot.tables import Stakes, Statistic
from rules.turns import IllegalMove
from tests.support.tarot import attack, card
from tests.support.turns import default_rules

RULES = default_rules(SYSTEM)


def blow(names, fencing=5, feint=None, opening=Opening.ATTACK):
    return strike(RULES, 0, fencing, attack(names, feint), opening)


@pytest.mark.parametrize(
    ("names", "fencing", "strength"),
    [
        ("knight of coins, 10 of staves", 5, 10),
        ("10 of staves", 5, 5),
        ("ace of staves", 5, 1),
        ("queen of swords, 8 of coins, 3 of coins", 5, 8),
        ("king of coins, 9 of swords", 0, 18),
        ("knight of coins, 9 of swords", 0, 9),
    ],
)
def test_strength(names, fencing, strength):
    assert blow(names, fencing).strength == strength


def test_only_a_jack_changes_the_suit():
    feint = blow("jack of staves, 9 of coins", feint=Suit.SWORDS)
    assert (feint.strength, feint.suit) == (5, Suit.SWORDS)
    assert blow("king of staves, 9 of coins").suit is Suit.COINS


@pytest.mark.parametrize("fencing", [0, 2])
def test_a_counter_is_a_lunge(fencing):
    assert blow("9 of coins", fencing, opening=Opening.COUNTER).strength == 9


@pytest.mark.parametrize(
    ("names", "details", "cause"),
    [
        ("king of coins", {}, "needs a number card"),
        ("king of coins, knight of coins, 2 of coins", {}, "one court card"),
        ("tower", {}, "Majors only defend"),
        ("2 of coins, 3 of coins", {}, "Only a Queen"),
        ("queen of coins, 2 of coins", {}, "two number cards"),
        ("queen of coins, 2 of coins, 2 of swords", {}, "of one suit"),
        ("jack of coins, 2 of coins", {}, "names the suit"),
        ("2 of coins", {"feint": Suit.SWORDS}, "names the suit"),
        ("2 of coins", {"fencing": 0}, "Fencing 0"),
        ("queen of coins, 2 of coins, 3 of coins", {"fencing": 0}, "Fencing 0"),
        ("jack of coins, 2 of coins", {"fencing": 0, "feint": Suit.SWORDS}, "Fencing 0"),
        ("king of coins, 2 of coins", {"opening": Opening.COUNTER}, "one number card"),
    ],
)
def test_what_is_no_attack(names, details, cause):
    with pytest.raises(IllegalMove, match=cause):
        blow(names, **details)


@pytest.mark.parametrize(
    ("strength", "parry", "fencing", "outcome", "worth", "wounds", "opening"),
    [
        (7, "3 of coins", 3, Outcome.HIT, 4, 1, None),
        (7, "3 of coins", 4, Outcome.PARRIED, 0, 0, None),
        (18, None, 5, Outcome.HIT, 18, 5, None),
        (18, "6 of coins", 5, Outcome.HIT, 12, 3, None),
        (1, None, 5, Outcome.HIT, 1, 1, None),
        (5, "5 of coins", 5, Outcome.PARRIED, 0, 0, None),
        (5, "6 of coins", 5, Outcome.PARRIED, 0, 0, Opening.RIPOSTE),
        (5, "ace of coins", 5, Outcome.PARRIED, 0, 0, None),
        (5, "fool", 5, Outcome.DODGED, 0, 0, None),
        (18, "sun", 0, Outcome.DODGED, 0, 0, None),
        (5, "tower", 5, Outcome.DODGED, 0, 0, Opening.COUNTER),
        (5, "moon", 5, Outcome.DISARMED, 0, 0, Opening.FREE_ATTACK),
    ],
)
def test_defense(strength, parry, fencing, outcome, worth, wounds, opening):
    coins = replace(blow("9 of coins"), strength=strength)
    answer = defend(RULES, coins, fencing, parry and card(parry))
    assert (answer.outcome, answer.opening) == (outcome, opening)
    assert (answer.worth, answer.wounds) == (worth, wounds)


@pytest.mark.parametrize(
    ("suit", "works", "fails"),
    [
        ("swords", "fool", "world"),
        ("coins", "fool", "world"),
        ("staves", "world", "fool"),
        ("chalices", "world", "fool"),
    ],
)
def test_a_side_dodge_avoids_two_suits(suit, works, fails):
    assert defend(RULES, blow(f"9 of {suit}"), 5, card(works)).outcome is Outcome.DODGED
    with pytest.raises(IllegalMove, match="no use"):
        defend(RULES, blow(f"9 of {suit}"), 5, card(fails))


@pytest.mark.parametrize("name", ["10 of swords", "king of coins"])
def test_other_suits_and_court_cards_cannot_parry(name):
    with pytest.raises(IllegalMove, match="cannot"):
        defend(RULES, blow("9 of coins"), 5, card(name))


def test_a_free_attack_can_only_be_dodged():
    free = blow("6 of coins", opening=Opening.FREE_ATTACK)
    for name in ("10 of coins", "wheel of fortune"):
        with pytest.raises(IllegalMove, match="disarmed"):
            defend(RULES, free, 5, card(name))
    dodge = defend(RULES, free, 5, card("tower"))
    assert (dodge.outcome, dodge.opening) == (Outcome.DODGED, None)
    assert (free.strength, defend(RULES, free, 5, None).wounds) == (5, 2)


@pytest.mark.parametrize(("endurance", "wounds"), [(1, [1, 1, 1]), (5, [1, 3, 5]), (6, [1, 3, 6])])
def test_thresholds(endurance, wounds):
    assert [RULES.threshold(stakes, endurance) for stakes in Stakes] == wounds


def test_the_deck():
    assert len({str(card) for card in DECK}) == 78
    facings = Counter(RULES.majors.values())
    assert facings == {"left": 4, "right": 2, "ahead": 8, "many": 6, "none": 2}
    with pytest.raises(BadInput, match="no 15 of coins"):
        Card(15, Suit.COINS)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"hand": 0}, "tarot.hand"),
        ({"points_a_wound": 0}, "tarot.points_a_wound"),
        ({"endurance": Statistic(0, 10, 5)}, "tarot.endurance.least"),
        ({"fencing": Statistic(0, 4, 5)}, "tarot.fencing.default"),
        ({"majors": {**RULES.majors, "joker": "left"}}, "has no joker"),
        ({"lines": {}}, "lacks staves"),
    ],
)
def test_a_rulebook_with_bad_values_is_refused(changes, cause):
    with pytest.raises(BadInput, match=cause):
        replace(RULES, **changes)

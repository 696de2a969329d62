from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from redditbot.reading.moves.fudge import GRAMMAR
from redditbot.reading.moves.grammar import Character, Said
from rules.errors import BadInput
from rules.fudge.moves import Cancel, Move, Order, Plan, Pool
from rules.fudge.sheets import Sheet, Terms
from tests.support.fudge import RULES, SECRET_MOVES, duel

STATE = duel().state


def read(text):
    return GRAMMAR.move(text, STATE, 0)


@pytest.mark.parametrize(
    "text",
    [
        "2 attack 1 defend",
        "attack 2, defense 1",
        "2a 1d",
        "2a1d",
        "A2 D1",
        "A: 2, D: 1",
        "2A/1D",
        "Attack: 2 Defence: 1",
        "Two attacks and one block.",
        "attack x2, defend x1",
        "attack - 2, defend - 1",
        "2 attack + 1 defend",
        "2 attack, 1 defend, rest",
        "I attack twice and defend once!",
        "2 dice to attack, 1 to defense",
        "Attack 2\nDefend 1",
        "Round 1: 2 atk 1 def",
        "Alan presses the attack: 2 attack 1 defend",
        "He lunges. (2a 1d)",
        'He circles, waiting for an attack. "Yield!"\n\n2a 1d\n\nOne attack is all he needs.',
        "2 attack 1 defend. Yield!",
    ],
)
def test_ways_to_say_one_order(text):
    assert read(text) == Said(Move(Order(2, 1)), secret=True)


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("two attacks", Move(Order(2))),
        ("all attack", Move(Order(4))),
        ("1 attack, the rest defend, buy a die", Move(Order(1, 4, buy_dice=1))),
        ("rest", Move(Order())),
        ("2 attack, rest for DP", Move(Order(2, gain=Pool.DP))),
        ("attack 2 rest 1 ap 1 dp", Move(Order(2, ap_rests=1, dp_rests=1))),
        ("2a, buy 1 ap and 1 dp", Move(Order(2, buy_ap=1, buy_dp=1))),
        ("Standing order: 2a", Move(Order(2), Plan.REPEAT)),
        ("auto", Move(plan=Plan.AUTO)),
        ("never cancel; fund 2", Move(fund_cap=2, cancel=Cancel.NEVER)),
        ("refuse to yield", Move(refuse_first_blood=True)),
        ("refuse yield", Move(accept_yield=False)),
    ],
)
def test_other_orders(text, move):
    assert read(text).value == move


@pytest.mark.parametrize("text", ["yield", "I yield!", "I yield. Well fought, ser.", "surrender"])
def test_a_yield_is_public(text):
    assert read(text) == Said(Move(yields=True), secret=False)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "He presses the attack with fury.",
        "One attack was enough to wind him.",
        "After two attacks and one parry, he stepped back, breathing hard.",
        "No attack came.",
        "Attack!",
        "Yield!",
        "Yield. You cannot win.",
        '"I yield," he lied.',
        "I will never yield!",
        "I will not yield",
        "I refuse.",
        "Rest. He needed it.",
        "Standing tall.",
        "Round 3",
        "1d20",
    ],
)
def test_role_play_is_no_move(text):
    assert read(text) is None


@pytest.mark.parametrize(
    "text",
    [
        "attack",
        "2-1-1",
        "2 atack",
        "two atacks",
        "-1 attack",
        "1.5 attack",
        "2 attack?",
        "2 attack 1",
        "2 attack 1 dodge",
        "two attacks one dodge",
        "2 attack\n1 dodge",
        "2 attack\ndefend",
        "2 attack\nfund everything",
        "2 attack\nIf he is hurt, then four attacks",
        "2 attack. Defend with what is left",
        "2 attack, not 1 defend",
        "If he attacks: 3 defend",
        "1 attack, 1 attack",
        "2 attack, yield",
        "buy 1 die",
        "buy 1 sword",
        "tie-break 1",
        "Round 2: 2 attack",
    ],
)
def test_a_half_understood_order_is_refused_with_an_example(text):
    with pytest.raises(BadInput) as refusal:
        read(text)
    assert read(refusal.value.example)


@settings(max_examples=200)
@given(SECRET_MOVES | st.just(Move(yields=True)))
def test_a_spelled_move_reads_back(move):
    assert read(GRAMMAR.spell(move, STATE, 0)).value == move


@pytest.mark.parametrize(
    ("text", "terms", "name", "sheet"),
    [
        ("", Terms(), None, Sheet()),
        (
            "Ser Alan, weapon good, shield fair, reach, first blood",
            Terms(),
            "Ser Alan",
            Sheet(weapon=5, reach=True),
        ),
        ("Alan the Great weapon good", Terms(), "Alan the Great", Sheet(weapon=5)),
        ("Alan of the Reach, to the death", Terms(True), "Alan of the Reach", Sheet()),
        ("Deadly Dan, deadly, even", Terms(even=True, deadly=True), "Deadly Dan", Sheet()),
        ("Knight 2 (Weapon: 6, Agility -1)", Terms(), "Knight 2", Sheet(weapon=6, agility=3)),
        ("first-blood, St. Alan, no shield", Terms(), "St. Alan", Sheet(shield=0)),
        ("great dodge and plate armour, 3 FP", Terms(), None, Sheet(dodge=6, armor=True, points=3)),
    ],
)
def test_challenges(text, terms, name, sheet):
    assert GRAMMAR.challenge(text, RULES) == (terms, Said(Character(name, sheet)))


@pytest.mark.parametrize(
    "text",
    [
        "wepon good",
        "Wepon 5",
        "weapon awesome",
        "weapon 9",
        "Alan Very Good Weapon",
        "Ser Alan reach",
        "Ser Alan +2",
        "Ser Alan, longsword",
        "Frist Blood",
        "blunt",
        "weapon good, weapon poor",
        "first blood, to the death",
        "even, to the death",
        "weapon terrible, strength poor",
        "tie-break 3",
    ],
)
def test_a_doubtful_challenge_is_refused_with_an_example(text):
    with pytest.raises(BadInput) as refusal:
        GRAMMAR.challenge(text, RULES)
    assert GRAMMAR.challenge(refusal.value.example, RULES)


def test_only_the_tie_break_is_added_in_private():
    said = GRAMMAR.character("tie-break 1", RULES, Sheet(weapon=5))
    assert said == Said(Character(None, Sheet(weapon=5, tie_break=1)), secret=True)
    with pytest.raises(BadInput, match="public"):
        GRAMMAR.character("weapon superb", RULES, Sheet(weapon=5))


def test_accepting_cannot_change_the_terms():
    with pytest.raises(BadInput, match="terms"):
        GRAMMAR.character("Brienne, to the death", RULES)


WORDS = '2 0 -1 ² 99999999 a d x attack rest all buy ap fund round yield weapon good fp , . : ! " ('


@settings(max_examples=300)
@given(st.text() | st.lists(st.sampled_from([*WORDS.split(), "\n"])).map(" ".join))
def test_no_text_crashes_the_grammar(text):
    with suppress(BadInput):
        assert isinstance(GRAMMAR.challenge(text, RULES)[0], Terms)
    with suppress(BadInput):
        assert (said := read(text)) is None or said.value != Move()

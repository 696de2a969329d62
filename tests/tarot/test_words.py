from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from redditbot.reading.moves.tarot import GRAMMAR
from redditbot.reading.moves.tarot.tokens import VOCABULARY
from rules.errors import BadInput
from rules.tarot import SYSTEM
from rules.tarot.cards import DECK, Suit
from rules.tarot.moves import Move
from rules.tarot.tables import Sheet, Stakes, Terms
from tests.support.tarot import card, dealt, say
from tests.support.turns import default_rules

RULES = default_rules(SYSTEM)
# Larger than real hands, to try many moves on each.
ATTACKING = dealt(
    "8 of coins, 3 of coins, 9 of coins, ace of chalices, jack of staves, knight of staves, "
    "queen of swords, king of swords, 3 of swords, death"
)
DEFENDING = dealt(
    "5 of chalices",
    "2 of chalices, 6 of chalices, 6 of swords, 9 of staves, knight of coins, fool, world, "
    "judgement, tower, moon, death",
)
say(DEFENDING, 0, "5 of cups")
BALLESTRA = "Queen of Swords + 8 of Coins + 3 of Coins"
FEINT = "Jack of Staves + 9 of Coins as Swords"
RIPOSTE = "parry 6 of Chalices, riposte 9 of Staves"


def read(duel, text):
    return GRAMMAR.move(text, duel.state, min(duel.awaited))


def understood(duel, text):
    return GRAMMAR.spell(read(duel, text).value, duel.state, min(duel.awaited))


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("queen + 8 of coins + 3 of coins", BALLESTRA),
        ("Queen + 8 and 3 of Coins", BALLESTRA),
        ("queen, 8 diamonds, three pentacles", BALLESTRA),
        ("ballestra with 8♦️ & 3♦", BALLESTRA),
        ("8 coins", "8 of Coins"),
        ("I attack with my Eight of Pentacles!", "8 of Coins"),
        ("ace of cups", "Ace of Chalices"),
        ("Move: [1 of hearts]", "Ace of Chalices"),
        ("page and 9 of pentacles as swords", FEINT),
        ("Jack + 9 of Coins named Swords", FEINT),
        ("jack, 9 coins to swords", FEINT),
        ("feint in spades with 9 of coins", FEINT),
        ("Flèche 9 of coins", "King of Swords + 9 of Coins"),
        ("King+9", "King of Swords + 9 of Coins"),
        ("knight\n8 of coins", "Knight of Staves + 8 of Coins"),
        ("The king will have his death.\n8 of coins\n“Die, fool!”", "8 of Coins"),
        ("8 of coins\nAlan flicks the 8 of coins across the table.", "8 of Coins"),
        ("I attack.\n8 of coins", "8 of Coins"),
        ("8 of coins, discard 3 of swords, death", "8 of Coins, discard 3 of Swords and Death"),
        ("discard death, play 8 of coins", "8 of Coins, discard Death"),
        ("8 of coins\nDiscard:\ndeath", "8 of Coins, discard Death"),
        ("8 of coins then 3 of swords", "8 of Coins, next 3 of Swords"),
        ("discard nothing and pass", "pass, keep all"),
        ("I pass.", "pass"),
        ("I yield!", "yield"),
        ("8 of coins, then auto", "8 of Coins, auto"),
    ],
)
def test_attacks(text, meant):
    assert understood(ATTACKING, text) == meant


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("parry 6 of hearts, riposte 9 of clubs", RIPOSTE),
        ("Parry with the 6 of cups. Then riposte with the 9 of wands.", RIPOSTE),
        ("6 cups + 9 staves", RIPOSTE),
        ("parry 6\nriposte 9", RIPOSTE),
        ("parry 6 of cups, pass", "parry 6 of Chalices, no riposte"),
        ("the world", "dodge with the World"),
        ("dodge right with the world", "dodge with the World"),
        ("Judgment", "dodge with Judgement"),
        ("Dodge with Death!", "dodge with Death"),
        ("Tower + 9", "dodge with the Tower, counter 9 of Staves"),
        (
            "tower, counter-attack with a lunge, 9 of rods",
            "dodge with the Tower, counter 9 of Staves",
        ),
        ("the moon, attack 9 of clubs", "disarm with the Moon, free attack 9 of Staves"),
        ("parry 2 of cups, attack 9 of clubs", "parry 2 of Chalices, next 9 of Staves"),
        ("world; next attack: lunge 9", "dodge with the World, next Knight of Coins + 9 of Staves"),
        ("take the hit", "no defense"),
        ("No defence", "no defense"),
    ],
)
def test_defenses(text, meant):
    assert understood(DEFENDING, text) == meant


def test_every_card_is_read_by_its_name():
    for each in DECK:
        assert read(ATTACKING, f"discard {each}").value.discards == (each,)
    assert read(ATTACKING, "the fool").value == Move(defense=card("fool"))


@pytest.mark.parametrize(
    ("names", "suit"),
    [
        ("staves clubs wands", Suit.STAVES),
        ("swords spades", Suit.SWORDS),
        ("chalices hearts cups", Suit.CHALICES),
        ("coins diamonds pentacles", Suit.COINS),
    ],
)
def test_every_set_of_suit_names(names, suit):
    for name in names.split():
        assert read(ATTACKING, f"2 of {name}").value.attack.cards[0].suit is suit


@pytest.mark.parametrize("text", ["keep the sun", "keep sun, discard the rest", "discard 3"])
def test_the_rest_is_what_is_neither_played_nor_planned_nor_kept(text):
    duel = dealt("2 of coins, 3 of coins, 4 of coins, sun")
    said = read(duel, f"2 of coins, next 4 of coins, {text}")
    assert (said.value.discards, said.secret) == ((card("3 of coins"),), True)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "The king is dead. Long live the king!",
        "Death comes for us all.",
        "Death!",
        '"Death."',
        "Death, my old friend.",
        "The king.",
        "The king and the queen",
        "Defend the king!",
        "I attack the king",
        "The sun and the moon",
        "Parry this, you fool!",
        "I parry with strength born of fury.",
        "Two swords clashed in the yard.",
        "He tosses 3 coins to the page.",
        "The Queen of Hearts smiles from her balcony.",
        "Pass the wine.",
        "One. Two. Three.",
        "I yield to no man",
        "I will never yield",
        "Do you yield?",
        '"I yield," she lied.',
        "Keep your distance.",
        "Good luck, thanks for the duel",
    ],
)
def test_role_play_is_no_move(text):
    assert read(ATTACKING, text) is None
    assert read(DEFENDING, text) is None
    assert understood(DEFENDING, f"{text}\nparry 2 of cups") == "parry 2 of Chalices"


@pytest.mark.parametrize(
    "text",
    [
        "parry 6 of harts",
        "6 of cusp",
        "parry 6 of hearts, ripsote 9 of clubs",
        "parry 6 of hearts\nriposte 9 of blorp",
        "parry 6 of hearts\nand afterwards get rid of the 9 of clubs",
        "parry 6 of hearts\ndiscard my junk",
        "parry 6 of hearts, riposte",
        "parry 6 of hearts, then 9 of clubs",
        "parry 6 of hearts, riposte 9 of clubs, no riposte",
        "don't parry 6 of hearts",
        "6 of hearts or the tower",
        "6 of hearts?",
        "dodge with the towr",
        "I dodge with the Tower, laughing",
        "tower + nien",
        "parry 12 of cups",
        "I parry",
        "discard the fool\n6 of hearts",
        "Yield!",
        "I yield, but only if you do",
        "Brienne dodges with the World.",
        "tower, riposte",
        "auto, manual",
    ],
)
def test_a_move_half_understood_is_refused_with_an_example(text):
    with pytest.raises(BadInput) as refusal:
        read(DEFENDING, text)
    assert refusal.value.example


def test_a_number_without_its_suit_must_be_the_only_one():
    with pytest.raises(BadInput, match="more than one 3"):
        read(ATTACKING, "king + 3")


@pytest.mark.parametrize(
    ("text", "name", "sheet", "stakes"),
    [
        ("", None, Sheet(), Stakes.FIRST_BLOOD),
        ("Ser Alan, fencing 6, endurance 5, disabled", "Ser Alan", Sheet(6, 5), Stakes.DISABLED),
        ("Ser Alan fencing: 6 endurance=4 to the death", "Ser Alan", Sheet(6, 4), Stakes.DEATH),
        ("to first blood; F7 E3; Ser Alan", "Ser Alan", Sheet(7, 3), Stakes.FIRST_BLOOD),
        ("Ser Alan (fencing six and endurance 2)", "Ser Alan", Sheet(6, 2), Stakes.FIRST_BLOOD),
        ("death", None, Sheet(), Stakes.DEATH),
        ("Lady Death", "Lady Death", Sheet(), Stakes.FIRST_BLOOD),
        ("Otto the Disabled", "Otto the Disabled", Sheet(), Stakes.FIRST_BLOOD),
        ("M. de Guise with a rapier", "M. de Guise", Sheet(5, 5, "rapier"), Stakes.FIRST_BLOOD),
        ("weapon: sword cane, until disabled", None, Sheet(5, 5, "sword cane"), Stakes.DISABLED),
    ],
)
def test_challenges(text, name, sheet, stakes):
    terms, said = GRAMMAR.challenge(text, RULES)
    assert (terms, said.value.name, said.value.sheet) == (Terms(stakes), name, sheet)
    assert not said.secret


@pytest.mark.parametrize(
    "text",
    [
        "fencng 6",
        "Alan, fencing",
        "Alan, fencing 6, fencing 7",
        "Alan, agility 6",
        "disabeld",
        "first blood, death",
        "not to the death",
        "Alan, best of three",
    ],
)
def test_a_challenge_half_understood_is_refused(text):
    with pytest.raises(BadInput) as refusal:
        GRAMMAR.challenge(text, RULES)
    assert refusal.value.example


def test_an_acceptance_amends_a_sheet_but_not_the_terms():
    assert GRAMMAR.character("endurance 8", RULES, Sheet(7)).value.sheet == Sheet(7, 8)
    with pytest.raises(BadInput, match="challenger sets the terms"):
        GRAMMAR.character("Brienne, to the death", RULES)


WORDS = [*sorted(VOCABULARY), *"698+,.!\n²İ", "of", "and", "fencing", "first blood"]


@settings(max_examples=400)
@given(st.text() | st.lists(st.sampled_from(WORDS), max_size=7).map(" ".join))
def test_any_text_is_a_move_that_reads_back_or_none_or_refused(text):
    with suppress(BadInput):
        assert isinstance(GRAMMAR.challenge(text, RULES)[0], Terms)
    for duel in (ATTACKING, DEFENDING):
        for seat in (0, 1):
            try:
                said = GRAMMAR.move(text, duel.state, seat)
                step = said and SYSTEM.step(duel.state, seat, said.value, duel.key)
            except BadInput:
                continue
            if step:
                spelled = GRAMMAR.spell(said.value, duel.state, seat)
                assert GRAMMAR.move(spelled, duel.state, seat) == said

import pytest

from redditbot.reading.bouts import read_bout, read_fighter, read_odds, read_side, read_terms
from redditbot.reading.terms import duel_options
from rules.errors import BadInput
from rules.terms import DuelEnding, DuelTerms, Entrant, Kind, Options


@pytest.mark.parametrize(
    "text",
    ["Al (34) +2", "Al +2 (34)", "Al (34, +2)", "Al(34)+2", "Al, age 34, + 2", "Al [34] (+2)"],
)
def test_a_fighter(text):
    assert read_fighter(text) == Entrant("Al", 34, 2)


@pytest.mark.parametrize("text", ["", "+2", "Al +2 +3", "Al +2.5", "Al +100", "Al (0)", "A" * 81])
def test_a_bad_fighter(text):
    with pytest.raises(BadInput):
        read_fighter(text)


@pytest.mark.parametrize(
    ("text", "a", "b"),
    [
        ("Aegon V vs. Tom Sharp", "Aegon V", "Tom Sharp"),
        ("Sharp v Blunt", "Sharp", "Blunt"),
        ("Al, Lord of Ash versus Bo, Lord of Elm +0", "Al, Lord of Ash", "Bo, Lord of Elm"),
        ("Guard 1 against Jon (House Ash)", "Guard 1", "Jon (House Ash)"),
    ],
)
def test_names_stay_whole(text, a, b):
    bout = read_bout(Kind.DUEL, text)
    assert (bout.a, bout.b, bout.options.terms) == (Entrant(a), Entrant(b), DuelTerms())


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("Al vs Bo, Blunt, first blood.", {"blunt": True, "ending": DuelEnding.FIRST_BLOOD}),
        ("Al vs Bo to the death and no forfeits", {"ending": DuelEnding.DEATH, "forfeits": False}),
        ("Al vs Bo (blunt)", {"blunt": True}),
        ("Al vs Bo, yield at -4", {"yield_at": (4, 4)}),
        ("Al vs Bo, Bo yields at -4 and holds back", {"yield_at": (None, 4), "hold_back": (0, 1)}),
        ("Al, yield at -2 vs Bo, hold back", {"yield_at": (2, None), "hold_back": (0, 1)}),
    ],
)
def test_terms(text, terms):
    bout = read_bout(Kind.DUEL, text)
    assert (bout.a.name, bout.b.name, bout.options.terms) == ("Al", "Bo", DuelTerms(**terms))


def test_terms_alone_know_the_sides_as_a_and_b():
    terms = read_terms("A holds back, B yields at -3", ("Al", "Bo"))
    assert terms == DuelTerms(yield_at=(None, 3), hold_back=(True, False))


def test_a_joust_takes_settings():
    bout = read_bout(Kind.JOUST, "Al vs Bo, deaths off, rulebook Fire and Blood")
    assert (bout.options, bout.rulebook) == (Options(deaths=False), "fire-and-blood")


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        (Kind.JOUST, "Al and Bo", "two fighters"),
        (Kind.JOUST, "Al vs Bo vs Cy", "two fighters"),
        (Kind.JOUST, "Al vs", "needs a name"),
        (Kind.JOUST, "Al vs al", "different names"),
        (Kind.JOUST, "Al vs Bo, first blood", "for a duel"),
        (Kind.MELEE, "Al vs Bo", "joust or a duel"),
        (Kind.DUEL, "Al vs Bo, blnt", "not a term"),
        (Kind.DUEL, "Al vs Bo, yeild at -4", "not a term"),
        (Kind.DUEL, "Al vs Bo, blunt, sharp", "contradict"),
        (Kind.DUEL, "Al vs Bo, blunt, to the death", "both blunt"),
        (Kind.DUEL, "Al vs Bo, no forfeits, yield at -4", "no forfeits"),
        (Kind.DUEL, "Al vs Bo, Cy holds back", "Nobody is called"),
    ],
)
def test_refusals(kind, text, cause):
    with pytest.raises(BadInput, match=cause):
        read_bout(kind, text)


@pytest.mark.parametrize("text", ["joust +2 vs +0", "+2 vs 0", "Joust: Al +2 vs Bo"])
def test_odds_need_no_names(text):
    odds = read_odds(text)
    assert (odds.kind, odds.a.bonus, odds.b.bonus) == (Kind.JOUST, 2, 0)


def test_a_challenge_and_its_answer_make_one_set_of_terms():
    first = read_side("Ser Al +1, blunt, first blood, yield at -4")
    second = read_side("Ser Bo (34), blunt, hold back")
    assert (first.name, first.age, first.bonus) == ("Ser Al", None, 1)
    assert (second.name, second.age, second.bonus) == ("Ser Bo", 34, None)
    assert duel_options(first.stated, second.stated).terms == DuelTerms(
        True, DuelEnding.FIRST_BLOOD, yield_at=(4, None), hold_back=(False, True)
    )


def test_an_answer_cannot_alter_the_terms():
    answer = read_side("to the death")
    assert answer.name is None
    with pytest.raises(BadInput, match="other terms"):
        duel_options(read_side("Ser Al").stated, answer.stated)

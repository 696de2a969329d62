from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from redditbot.reading.careers import Amendment, Named, read_amendment
from redditbot.referee.commands import COMMANDS
from rules.errors import BadInput
from tests.support.careers import seat


def read(text, known=()):
    return read_amendment(text, lambda name: name in known)


@pytest.mark.parametrize(
    ("words", "figures"),
    [
        ("wins 2", {"won": 2}),
        ("past wins: 2.", {"won": 2}),
        ("- Wins=2", {"won": 2}),
        ("has two past wins and 6 tournaments ridden", {"won": 2, "ridden": 6}),
        ("won 2 tournaments, rode in 6 jousts", {"won": 2, "ridden": 6}),
        ("2 wins 6 ridden", {"won": 2, "ridden": 6}),
        ("no wins", {"won": 0}),
        ("won 2 duels", {"duels_won": 2}),
        ("won 2 duels 5", {"won": 2, "duels": 5}),
        ("5 duels, 3 won", {"duels": 5, "duels_won": 3}),
        ("duels fought 5 duels won 3", {"duels": 5, "duels_won": 3}),
        ("duels 5 won 3 tournaments", {"duels": 5, "won": 3}),
        ("ridden 6 won 2 duels 5 won 3", {"ridden": 6, "won": 2, "duels": 5, "duels_won": 3}),
    ],
)
@pytest.mark.parametrize("name", ["Ser Alan", "ser alan of tarth", "Alan the Bold"])
def test_figures(name, words, figures):
    assert read(f"{name} {words}") == Amendment(Named(name), figures)


@pytest.mark.parametrize(
    ("words", "change"),
    [
        ("is not a primary character", {"flags": {"primary": False}}),
        ("primary no", {"flags": {"primary": False}}),
        ("non-primary, deceased", {"flags": {"primary": False, "dead": True}}),
        ("is no longer dead", {"flags": {"dead": False}}),
        ("alive and under a healer", {"flags": {"dead": False, "healer": True}}),
        ("healer off", {"flags": {"healer": False}}),
        ("no healer", {"flags": {"healer": False}}),
        ("new owner /u/Bob_", {"owner": "Bob_"}),
        ("is now played by u/bob", {"owner": "bob"}),
        ("no owner", {"disowned": True}),
        ("merge with Red Alan", {"same_as": Named("Red Alan")}),
        ("is the same as Red Alan u/bob", {"same_as": Named("Red Alan", "bob")}),
        ("merge into Red Alan", {"same_as": Named("Red Alan"), "renamed": True}),
    ],
)
def test_other_changes(words, change):
    assert read(f"Ser Alan {words}") == Amendment(Named("Ser Alan"), **change)


@pytest.mark.parametrize(
    ("text", "who"),
    [
        ("Tom the Dead wins 2", Named("Tom the Dead")),
        ("Old Healer wins 2", Named("Old Healer")),
        ("Rider 12 wins 2", Named("Rider 12")),
        ('"Tom, who won" wins 2', Named("Tom, who won", quoted=True)),
        ("Tom (u/bob) wins 2", Named("Tom", "bob")),
        ("u/bob's Tom wins 2", Named("Tom", "bob")),
        ("Tom #7, wins 2", Named("Tom", number=7)),
    ],
)
def test_where_the_name_ends(text, who):
    assert read(text, known=["Old Healer"]) == Amendment(who, {"won": 2})


@pytest.mark.parametrize(
    "words",
    [
        *("", "winz 2", "winz 2 dead", "bonus 2, dead", "probably dead", "wins many", "wins +1"),
        *("wins -1", "wins 2.5", "wins 1000", "wins 3 ridden 2", "dead, alive"),
        "merge Red Alan wins 2",
    ],
)
def test_what_is_unclear_changes_nothing(realm, words):
    assert realm.career(f"Ser Alan {words}").startswith("Not done.")
    assert realm.characters() == []


@given(st.lists(st.sampled_from(["Tom", "won", "2", "duels", "merge", ",", '"', "u/x", "#1", "²"])))
def test_any_words_are_read_or_refused(words):
    with suppress(BadInput):
        assert read(" ".join(words)).who.name


def test_only_a_moderator_corrects_the_ledger_and_only_in_public(realm):
    assert "Only a moderator" in realm.answer("host", "!career Alan wins 4")
    (answer,) = realm.whisper("mod", "!career Alan wins 4")
    assert "where everyone can see" in answer.text
    assert realm.characters() == []


@pytest.mark.parametrize("example", COMMANDS["career"].examples)
def test_each_example_works_and_can_be_repeated(realm, example):
    assert "this is a new character" in realm.answer("mod", example)
    once = realm.data()
    assert realm.answer("mod", example).startswith("The ledger now says")
    assert realm.data() == once


def test_the_answer_tells_the_past_figure_from_the_total(realm):
    realm.stage("joust", seat("Alan"))
    words = realm.career("Alan ridden 5")
    assert "Past tournaments ridden: set to 5" in words
    assert "6 ridden and 0 won" in words
    assert "joust +1" in words


def test_a_mistaken_number_of_wins_leaves_no_trace(realm):
    realm.career("Alan wins 30")
    realm.career("Alan wins 3")
    assert realm.characters("ridden", "won") == [(3, 3)]
    assert "more tournaments won (3) than ridden (2)" in realm.career("Alan ridden 2")


def test_a_partial_name_makes_a_character_with_a_command_that_mends_it(realm):
    realm.stage("joust", seat('"Red" Alan, the Bold', "alice"))
    assert "this is a new character" in realm.career("Alan wins 2")
    realm.say("mod", realm.last[-1].text.split("`")[1])
    assert realm.characters("name", "ridden", "won") == [('"Red" Alan, the Bold', 3, 2)]


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("Ser Alan merge Red Alan", "Ser Alan"),
        ("merge Ser Alan into Red Alan", "Red Alan"),
        ("Ser Alan is also known as Red Alan", "Ser Alan"),
    ],
)
def test_either_spelling_finds_a_merged_character(realm, command, shown):
    realm.career("Ser Alan wins 1")
    realm.career("Red Alan wins 2")
    realm.stage("joust", seat("Ser Alan", "alice"), seat("Red Alan", "alice"))
    for _ in range(2):
        realm.career(command)
        assert realm.characters("name", "owner", "ridden", "won") == [(shown, "alice", 4, 3)]
    for spelling in ("Ser Alan", "Red Alan"):
        assert f"Record of {shown}" in realm.record(spelling)
        assert "+3 comes from the ledger" in realm.signup("alice", spelling)


def test_two_players_characters_merge_only_when_both_are_picked(realm):
    realm.load("name,owner,wins\nAlan,alice,1\nBryce,bob,2\n")
    assert realm.career("Alan merge Bryce").startswith("Not done")
    for _ in range(2):
        realm.career("Alan merge Bryce u/bob")
        assert realm.characters("name", "owner", "won") == [("Alan", "alice", 3)]


def test_namesakes_are_picked_by_player_or_number(realm):
    realm.load("name,owner,wins\nAlan,alice,1\nAlan,bob,2\n")
    assert "several characters" in realm.career("Alan wins 4")
    assert "another character" in realm.career("Alan u/bob owner u/alice")
    assert "no Alan with that number" in realm.career("Alan #9 wins 4")
    realm.career("Alan u/BOB wins 4")
    realm.career("Alan #1 wins 3")
    assert realm.characters("owner", "won") == [("alice", 3), ("bob", 4)]


def test_a_new_owner_gets_the_career_with_results_not_yet_official(realm):
    realm.career("Ser Alan u/alice wins 2")
    pending = realm.stage("joust", seat("Ser Alan", "alice"), official=False)
    for _ in range(2):
        realm.career("Ser Alan u/alice, owner u/bob")
        assert realm.characters("owner", "ridden") == [("bob", 2)]
    realm.say("mod", "!official", thread=pending)
    assert realm.characters("owner", "ridden") == [("bob", 3)]
    assert "ledger" not in realm.signup("alice", "Ser Alan")


def test_an_open_roster_is_redrawn(realm):
    realm.signup("alice", "Ser Alan Stone")
    realm.career("Ser Alan Stone is dead")
    assert realm.names() == []

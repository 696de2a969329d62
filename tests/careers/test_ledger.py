import logging

import pytest

from redditbot.referee.careers.ledger import Ledger
from redditbot.referee.policy import Bonuses
from tests.support.careers import Realm, seat
from tests.support.names import ordinary_names
from tests.support.table import SUBREDDIT

ALAN = ("alice", "Ser Alan Stone")


def champion(realm):
    ((owner, name),) = [(o, n) for o, n, won in realm.characters("owner", "name", "won") if won]
    return owner, name


def test_a_champion_has_a_bonus_until_the_result_is_struck(realm):
    thread = realm.play(riders=8, official=False)
    assert realm.characters() == []
    realm.say("mod", "!official", thread=thread)
    owner, name = champion(realm)
    assert "+1 comes from the ledger" in realm.signup(owner, name)
    realm.void(thread)
    assert "ledger" not in realm.roster().words
    assert realm.characters() == []


def test_a_win_among_seven_is_shown_but_gives_no_bonus(realm):
    realm.play(riders=7)
    figures = realm.characters("ridden", "won", "small_wins", "joust_bonus")
    assert sorted(figures) == [(1, 0, 0, 0)] * 6 + [(1, 0, 1, 0)]


def test_a_later_rulebook_does_not_change_which_wins_count(realm):
    realm.play(riders=4)
    house = 'extends = "aegons-conquest"\n[careers]\nriders_for_a_win = 4\n'
    assert realm.referee.offer_rulebook(SUBREDDIT, house, "wiki", realm.now) is None
    assert set(realm.characters("won")) == {(0,)}
    realm.play(riders=4)
    realm.referee.offer_rulebook(SUBREDDIT, None, "wiki", realm.now)
    assert sorted(realm.characters("ridden", "won")) == [(2, 0)] * 3 + [(2, 1)]


def test_past_figures_and_results_add_up(realm):
    realm.career("Ser Alan Stone wins 4 ridden 5")
    assert realm.characters("joust_bonus") == [(4,)]
    realm.play(ALAN, riders=1)
    assert ("Ser Alan Stone", 6, 5) in realm.characters("name", "ridden", "joust_bonus")


@pytest.mark.parametrize(
    ("bonuses", "flag"),
    [
        (Bonuses.DECLARED, "declared +3 is used, but the ledger gives +1"),
        (Bonuses.LEDGER, "+1, not the declared +3"),
    ],
)
def test_a_declared_bonus_that_differs_is_flagged(bonuses, flag):
    realm = Realm(bonuses=bonuses)
    realm.career("Ser Alan Stone wins 1")
    assert flag in realm.signup("alice", "Ser Alan Stone +3")


def test_duels_give_a_bonus_to_primary_characters_unless_held_back(realm):
    for earns in (True, True, False):
        realm.stage("duel", seat("Alan", won=True, earns=earns), seat("Bryce", earns=earns))
    assert realm.characters("duels", "duels_won", "duel_bonus") == [(2, 2, 0), (2, 0, 0)]
    realm.stage("duel", seat("Alan"), seat("Bryce"))
    realm.career("Bryce not primary")
    assert realm.characters("duel_bonus") == [(1,), (0,)]


def test_the_dead_cannot_enter_until_the_death_is_struck(realm):
    thread = realm.stage("melee", seat("Ser Alan Stone", "alice", dead=True), seat("Bryce"))
    assert "as dead" in realm.signup(*ALAN)
    realm.void(thread)
    assert realm.names() == ["Ser Alan Stone"]


def test_a_character_called_alive_can_die_again(realm):
    realm.stage("melee", seat("Alan", dead=True))
    realm.career("Alan alive")
    assert realm.characters("dead") == [(False,)]
    realm.stage("melee", seat("Alan", dead=True))
    assert realm.characters("dead") == [(True,)]


@pytest.mark.parametrize("spelling", ["ser alan stone", "Lord Alan Stone", "ALAN STONE"])
def test_case_and_title_do_not_make_a_new_character(realm, spelling):
    realm.stage("joust", seat("Ser Alan Stone", "alice"))
    realm.stage("joust", seat(spelling, "Alice"))
    assert realm.characters("name", "ridden") == [("Ser Alan Stone", 2)]


def test_a_lone_name_under_another_title_is_kept_apart_in_plain_sight(realm):
    realm.career("Ser Alan u/alice wins 2")
    assert "knows Ser Alan" not in realm.signup("bob", "Lord Alan")
    words = realm.signup("alice", "Lord Alan")
    assert "The ledger knows Ser Alan" in words
    assert "from the ledger" not in words
    realm.career("Ser Alan merge Lord Alan")
    assert "+2 comes from the ledger" in realm.roster().words
    assert "knows Ser Alan" not in realm.roster().words


def test_two_players_namesakes_stay_apart(realm):
    realm.stage("joust", seat("Ser Alan Stone", "alice", dead=True))
    realm.play(("bob", "Ser Alan Stone"), riders=1)
    alans = [c[1:] for c in realm.characters("name", "owner", "ridden", "dead") if "Alan" in c[0]]
    assert alans == [("alice", 1, True), ("bob", 1, False)]


def test_an_entry_that_may_be_either_namesake_is_flagged_and_founds_one_more_at_most(realm):
    realm.load("name,owner,wins\nAlan Stone,alice,2\nAlan Stone,bob,3\n")
    realm.say("host", "!add Alan Stone", thread=realm.enter())
    assert "several characters of this name" in realm.roster().words
    for _ in range(3):
        realm.stage("joust", seat("Alan Stone"))
    assert realm.characters("owner", "ridden") == [("alice", 2), ("bob", 3), (None, 3)]


def test_an_erased_players_character_goes_on(realm):
    realm.career("Ser Alan Stone u/alice wins 2")
    realm.referee.forget("alice", realm.now)
    assert "alice" not in realm.csv() + realm.record("Alan")
    assert "+2 comes from the ledger" in realm.signup("heir", "Ser Alan Stone")
    thread = realm.stage("joust", seat("Ser Alan Stone", "heir"))
    assert realm.characters("owner", "ridden") == [("heir", 3)]
    realm.void(thread)
    assert realm.characters("owner", "ridden") == [(None, 2)]


def test_nothing_betrays_a_mystery_knight_before_the_unmasking(realm):
    realm.career("Ser Cole Rivers u/alice wins 2")
    before = realm.record("Cole"), realm.csv().splitlines()[1]
    thread = realm.enter(("alice", "The Grey Knight (mystery knight)"), ("bob", "Ser Zed Waters"))
    realm.whisper("alice", "!mystery The Grey Knight is Ser Cole Rivers")
    realm.say("host", "!start", thread=thread)
    realm.say("mod", "!official", thread=thread)
    assert (realm.record("Cole"), realm.csv().splitlines()[1]) == before
    assert "Grey" not in realm.csv() + realm.record("u/alice")
    (event,) = realm.data()["events"]
    assert ("The Grey Knight", None) in [(e["name"], e["ledger_number"]) for e in event["entrants"]]
    assert "Cole" not in str(event)
    realm.say("alice", "!unmask The Grey Knight", thread=thread)
    assert "as The Grey Knight" in realm.record("Cole")
    assert realm.characters("name", "ridden")[0] == ("Ser Cole Rivers", 3)


def test_each_subreddit_has_its_own_ledger(realm):
    realm.career("Alan wins 2")
    with realm.store.transaction():
        assert Ledger("essos", ["Alan"]).standing("Alan", None) is None


def test_the_largest_roster_is_looked_up_in_a_few_queries(realm, caplog):
    names = ordinary_names(1024)
    realm.stage("joust", *(seat(name, won=name == names[0]) for name in names))
    with realm.store.transaction(), caplog.at_level(logging.DEBUG, logger="peewee"):
        ledger = Ledger(SUBREDDIT.lower(), names)
        careers = [ledger.standing(name, None).career for name in names]
        assert 0 < len(caplog.records) <= 4
    assert [(c.ridden, c.won) for c in careers] == [(1, 1)] + [(1, 0)] * 1023

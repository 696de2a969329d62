"""Several against several, and battles, as official fights."""

import pytest

from redditbot.proof.verify import verify
from redditbot.reading.challenges import Offer, read_order


def result_of(lists):
    seal, result = lists.posts("seal")[-1], lists.posts("result")[-1]
    assert [each.holds for each in verify(f"{seal.text}\n\n{result.text}").findings] == [True]
    return result.words


def record(lists, name):
    return lists.answer("anyone", f"!record {name}")


def test_each_player_enters_several_and_every_career_gains_one_duel(lists):
    lists.say("alice", "!challenge u/bob trial of seven Dunk +3, Baelor and Lyonel, injuries off")
    assert "Humfrey" in lists.answer("carl", "!join side 1, Raymun and Humfrey +1")
    lists.say("bob", "!accept\n\n- Aerion -9\n- Daeron -9\n\nThey ride out at dawn, grim.")
    lists.say("mod", "!official")

    assert "(the winners): Dunk, Baelor, Lyonel, Raymun, Humfrey" in result_of(lists)
    for name, player, won in (("Baelor", "alice", 1), ("Humfrey", "carl", 1), ("Daeron", "bob", 0)):
        shown = record(lists, name)
        assert f"played by {player}" in shown
        assert f"Duels: 1 fought, {won} won" in shown
    assert "Nobody has a point" in lists.answer("anyone", "!standings")


def test_nobody_meets_more_foes_than_they_agreed_to(lists):
    lists.say("alice", "!challenge u/bob duel Dunk")
    assert "one against one" in lists.answer("carl", "!join side 2, Daeron")
    assert "one against one" in lists.answer("bob", "!accept Aerion and Daeron")
    assert "one against one" in lists.answer("bob", "!accept Aerion, 2 a side")
    lists.say("alice", "!withdraw")

    lists.say("alice", "!challenge u/bob duel Dunk, 2 a side")
    assert "room for only 1 more" in lists.answer("carl", "!join side 2, Daeron and Maekar")
    lists.say("carl", "!join side 2, Daeron")
    assert "at most 2 a side" in lists.answer("bob", "!accept Aerion, Maekar and Steffon")
    assert "can no longer fight: Daeron." in lists.answer("bob", "!accept Aerion and Maekar")
    assert "Daeron" not in result_of(lists)


def test_a_joiner_replaces_and_withdraws_all_of_their_fighters(lists):
    lists.say("alice", "!challenge u/bob duel Dunk and Baelor, 5 a side")
    lists.say("carl", "!join side 1, Raymun and Humfrey")

    assert "entry, Raymun, Humfrey" in lists.answer("carl", "!join side 2, Steffon and Daeron")
    assert "unhurt: Steffon, Daeron" in lists.answer("carl", "!withdraw")
    assert "Dunk, Baelor against The Rival," in lists.answer("alice", "!status")


@pytest.mark.parametrize(
    ("user", "command", "cause"),
    [
        ("carl", "!join side 2, Steffon, hold back", "bind a whole side"),
        ("carl", "!join side 2, Steffon and Dunk", "already has a fighter called Dunk"),
        ("bob", "!accept Aerion and Steffon u/carl", "only characters of your own"),
        ("bob", "!accept\n\nAerion +1\n\nand with him there rode\n\nMaekar +2", "not read as a"),
        ("bob", "!accept Aerion\n\nYours In Haste", "may or may not be a fighter"),
        ("bob", "!accept Aerion +1, Maekar +2", "Join several fighters with"),
        ("mod", "!order duel Bronn vs Vardis vs Lyn", "An order has two sides"),
        ("bob", "!accept Aerion and +2", "needs a name"),
        ("dan", "!challenge u/bob duel Pate, 21 a side", "at most 20 a side"),
        ("dan", "!challenge u/bob battle The North", "needs its strength"),
        ("dan", "!challenge u/bob battle The North 500, blunt", "terms are for a duel"),
        ("dan", "!challenge u/bob battle The North 500, 2 a side", "one against one"),
        ("dan", "!order duel Bronn vs Vardis", "Only a moderator"),
        ("mod", "!order duel vs", "Name each side's fighter"),
        ("mod", "!order duel Bronn vs Vardis and Lyn +9", "over the cap"),
        ("mod", "!order duel Bronn u/HeraldBot vs Vardis", "does not fight"),
    ],
)
def test_a_mistake_changes_nothing(lists, user, command, cause):
    lists.say("alice", "!challenge u/bob duel Dunk, 3 a side")
    before = lists.answer("anyone", "!status")

    assert cause in lists.answer(user, command)
    assert lists.answer("anyone", "!status") == before


def test_a_trial_by_combat_needs_no_players(lists):
    lists.say("mod", "!order trial by combat Bronn +3 vs Vardis Egen -20, to the death")

    assert "Killed: Vardis Egen" in result_of(lists)
    assert "Vardis Egen is dead after" in lists.answer("mod", "!order duel Vardis Egen vs Lyn")
    lists.say("mod", "!official")
    assert "with no known player. Dead" in record(lists, "Vardis")


def test_an_order_fells_a_players_character_only_if_it_names_the_player(lists):
    opening = lists.open()
    lists.say("alice", "Vardis Egen", opening)
    lists.say("bob", "Lyn Corbray", opening)

    lists.say("mod", "!order duel Bronn +3, to the death vs Vardis Egen -20")
    lists.say("mod", "!order duel Bronn +3, to the death vs Lyn Corbray -20 u/bob")

    assert lists.names() == ["Vardis Egen"]


def test_an_order_asks_whether_a_name_means_a_players_character(lists):
    lists.say("mod", "!career Bronn, owner u/alice")

    assert "Bronn u/alice" in lists.answer("mod", "!order duel Bronn vs Vardis")
    assert not lists.posts("seal")


def test_an_order_may_be_a_list_and_tells_every_player(lists):
    lines = ["!order trial of seven", "Dunk u/alice", "Raymun (u/carl) +1", "Hot Pie", "vs"]
    lines += ["u/bob Aerion", "Steffon u/dan", "first blood"]

    answer = lists.answer("mod", "\n\n".join(lines))

    assert "to first blood" in answer
    assert "Hot Pie, bonus +0. Side 2: Aerion, played by bob" in answer
    assert all("has ordered duel D1" in lists.told(who) for who in ("alice", "bob", "carl", "dan"))
    assert "Steffon" in result_of(lists)


@pytest.mark.parametrize(
    "order",
    [
        "!order duel Bronn vs Vardis\n\nLysa Arryn",
        "!order duel\n\nBronn\n\nvs\n\nVardis\n\nThe court is hushed\n\nLysa Arryn",
    ],
)
def test_role_play_under_an_order_is_no_fighter(lists, order):
    lists.say("mod", order)

    assert "Bronn against Vardis, " in lists.answer("anyone", "!status")


def test_a_battle_counts_for_the_commander_or_else_the_army(lists):
    lists.say("alice", "!challenge u/bob naval battle The North 5,000 +25, led by Robb Stark")
    assert "needs its strength" in lists.answer("bob", "!accept")
    lists.say("bob", "!accept The South 4000, morale +10")
    lists.say("mod", "!official")

    assert "fought at sea" in result_of(lists)
    commander, army = record(lists, "Robb"), record(lists, "The South")
    assert "Duels: 0 fought, 0 won Battles: 1 entered, 1 won" in commander
    assert "leading The North: won; lost" in commander
    assert "An army, played by bob. Battles: 1 entered, 0 won" in army
    assert "No record" in record(lists, "The North")


def test_the_dead_lead_no_army(lists):
    lists.say("mod", "!career Robb Stark, dead")

    assert "as dead" in lists.answer("mod", "!order battle North 50 led by Robb Stark vs South 40")


@pytest.mark.parametrize(
    ("text", "offer", "second"),
    [
        ("duel A vs B, blunt, hold back", Offer(None, "duel", "A, blunt"), (None, "B, hold back")),
        ("duel u/a A and u/c C vs B", Offer("a", "duel", "A and u/c C"), (None, "B")),
        ("land battle A 5 vs u/b B 4", Offer(None, "battle", "A 5"), ("b", "B 4")),
        ("duel A, rulebook x vs B", Offer(None, "duel", "A", rulebook="x"), (None, "B")),
        ("duel A vs B, witness u/w", Offer(None, "duel", "A", witness="w"), (None, "B")),
    ],
)
def test_an_order_is_read_as_moderators_write_it(text, offer, second):
    assert read_order(text) == (offer, *second)


@pytest.mark.parametrize(
    ("sides", "winners"),
    [("Aa +3 vs Cc -20", "Cc"), ("Aa +3 and Bb +3 vs Cc -20 and Dd -20", "Bb")],
)
def test_a_disqualified_winner_leaves_the_headline(lists, sides, winners):
    lists.say("mod", f"!order duel {sides}, injuries off")
    lists.say("mod", "!disqualify Aa, he cheated")

    (amended,) = [sent for sent in lists.last if sent.text.startswith("## Duel")]
    assert f"Winner: {winners}, after a disqualification." in amended.words
    assert [each.holds for each in verify(lists.posts("result")[-1].text).findings] == [True]


@pytest.mark.parametrize("words", ["skırmish Pate", "ſea battle Pate 500", "duel Pate, ſix a side"])
def test_a_letter_that_only_matches_without_case_causes_no_fault(lists, words):
    assert lists.answer("dan", f"!challenge u/bob {words}")
    assert lists.referee.health(lists.now).failures == ()

"""Amending a result by comment, and seeing the draw first."""

import json

import pytest

from redditbot.referee.careers.exporting import export_json
from redditbot.referee.outputs import Action
from tests.support import shell
from tests.support.table import SUBREDDIT, rider


def entrants(table):
    events = json.loads(export_json(table.referee, SUBREDDIT))["events"]
    return sorted(events[0]["entrants"], key=lambda each: each["place"])


def results(table):
    return [sent for sent in table.shown.values() if "Champion:" in sent.text]


def winners(table):
    return [each["winner"] for each in shell.data("verify", "-", stdin=table.page())["results"]]


@pytest.fixture
def played(table):
    table.open("!open joust, knockout only, injuries off, prizes 500/200", riders=4)
    table.say("host", "!start")
    table.say("mod", "!official")
    return table


def test_an_award_replaces_the_result_in_the_ledger_and_the_sticky_and_verifies(played):
    champion, second = (each["name"] for each in entrants(played)[:2])

    answer = played.answer("mod", f"!award {second} over {champion} because a *bonus* was wrong")

    assert f"is now won by {second}" in answer
    old, new = results(played)
    assert "because a bonus was wrong" in new.words
    assert "could foresee" in new.words
    assert [s.target for s in played.last if s.action is Action.STICKY] == [new.id]
    assert any(s.target == old.id and "has been amended" in s.text for s in played.last)
    assert [(e["name"], e["won"], e["prize"]) for e in entrants(played)[:2]] == [
        *((second, True, 500), (champion, False, 200))
    ]
    assert winners(played) == [champion, second]
    assert "already" in played.answer("mod", f"!award {second} over {champion}, again")


def test_several_rulings_in_one_comment_post_one_result(played):
    first, second, third, _ = (each["name"] for each in entrants(played))

    played.say("mod", f"!disqualify {first}, absent\n\n!injury {third} dead, a fever")

    _, new = results(played)
    assert "absent" in new.words
    assert "a fever" in new.words
    assert [s.target for s in played.last if s.action is Action.STICKY] == [new.id]
    assert sum("Killed" in s.text and "How it went" in s.text for s in played.last) == 1
    assert winners(played) == [first, second]


def test_a_ruling_that_is_refused_leaves_the_one_before_it_in_the_comment(table):
    table.open("!open archery", riders=2)
    table.say("host", "!start")

    table.say("mod", "!disqualify Aaric, absent\n\n!injury Abric dead, a fever")

    assert any("Nobody is injured" in sent.words for sent in table.last)
    assert len(winners(table)) == 2


@pytest.mark.parametrize("harm", ["minor", "major", "critical"])
@pytest.mark.parametrize("event", ["race", "melee", "joust"])
def test_any_event_that_injures_takes_any_ruled_injury(table, event, harm):
    table.open(f"!open {event}", riders=4)
    table.say("host", "!start")
    table.say("mod", "!injury Aaric dead, a fever")

    table.say("mod", f"!injury Aaric {harm}, he rallied")

    assert any("he rallied" in sent.words for sent in table.last)
    assert len(winners(table)) == 3


def test_a_summary_of_several_results_links_the_amended_one(played):
    played.open("!open archery", riders=2)
    played.say("host", "!start")
    played.say("mod", "!official")

    played.say("mod", f"!disqualify joust {entrants(played)[0]['name']}, absent")

    (summary,) = (s for s in played.shown.values() if "Official results" in s.text)
    assert results(played)[-1].id.removeprefix("t1_") in summary.text


def test_a_ruled_death_reaches_the_ledger_and_can_be_undone(played):
    name = entrants(played)[-1]["name"]

    played.say("mod", f"!injury {name} dead, the wound festered")
    assert "Dead" in played.answer("ann", f"!record {name}")

    played.say("mod", f"!injury {name.split()[1]} to none - it did not")
    assert "Dead" not in played.answer("ann", f"!record {name}")
    assert len(winners(played)) == 3


@pytest.mark.parametrize(
    ("user", "text", "cause"),
    [
        ("host", "!disqualify Aaric, why", "Only a moderator"),
        ("mod", "!disqualify Aaric", "Give the reason"),
        ("mod", "!disqualify Aaric, u/p0 cheated", "cannot name a user"),
        ("mod", "!disqualify Zed, why", "Nobody is called"),
        ("mod", "!reinstate Aaric, why", "not disqualified"),
        ("mod", "!award Aaric, why", "with over between"),
        ("mod", "!injury Aaric hurt, why", "one of these"),
        ("mod", "!injury Aaric none, why", "nothing to change"),
    ],
)
def test_an_unclear_ruling_changes_nothing(played, user, text, cause):
    assert cause in played.answer(user, text)
    assert len(results(played)) == 1


def disqualify_champion(table, event, riders):
    """The champion's name, and the amended result."""
    table.open(f"!open {event}", riders=riders)
    table.say("host", "!start")
    table.say("mod", "!official")
    name = entrants(table)[0]["name"]
    table.say("mod", f"!disqualify {name}, absent")
    assert len(winners(table)) == 2
    return name, next(sent for sent in table.last if "Amended by a moderator" in sent.text)


@pytest.mark.parametrize("event", ["joust, knockout only", "melee", "melee, teams 2"])
def test_the_disqualified_stand_last_and_have_no_place_in_the_ledger(table, event):
    name, result = disqualify_champion(table, event, riders=6)

    rows = [line for line in result.text.partition("W/D/L:")[0].splitlines() if line[:1] == "|"]
    assert rows[-1].startswith(f"|6|{name} *(disqualified)*|")
    assert ("(the winners)" in result.text) == ("teams" in event)
    assert "took part" in table.answer("ann", f"!record {name}")


def test_a_first_place_that_a_ruling_leaves_shared_is_said_to_be(table):
    _, result = disqualify_champion(table, "joust, knockout only, injuries off", riders=4)
    second = result.words.partition("Champion: ")[2].partition(" Amended")[0]

    table.say("mod", f"!disqualify {second}, absent too")

    assert any("There is no champion: first place is shared" in s.words for s in table.last)


def test_an_injury_roll_stays_with_whom_the_dice_beat(table):
    table.say("ann", "!challenge u/bob duel Ser Alan")
    table.say("bob", "!accept Brienne")
    assert "Injury roll for Ser Alan" in table.page()

    table.say("mod", "!award Alan over Brienne, a foul")
    table.say("mod", "!award Brienne over Alan, it was none")

    assert table.page().count("Injury roll for Ser Alan") == 3
    assert winners(table) == ["Brienne", "Ser Alan", "Brienne"]


def test_only_a_finished_result_of_the_dice_can_be_amended(table):
    table.open("!open joust, pace staged", riders=4)
    table.say("host", "!start")
    assert "amends a finished result" in table.answer("mod", "!disqualify Aaric, why")

    table.say("ann", "!challenge u/bob fudge Ser Alan")
    table.say("bob", "!accept Brienne")
    table.say("mod", "!ruling Brienne wins, why")
    assert "cannot be amended" in table.answer("mod", "!disqualify Brienne, why")


@pytest.mark.parametrize("settings", ["", "swiss, pace staged"])
def test_the_draw_is_shown_first_and_waits_for_the_host(table, settings):
    table.open(f"!open joust, draw first, {settings}", riders=6)

    table.say("host", "!start")

    (draw,) = (sent for sent in table.last if "## The draw" in sent.text)
    assert all(rider(number) in draw.text for number in range(6))
    assert draw.text.count("%") == 6
    table.say("p0", "!withdraw")
    assert results(table) == []
    while not results(table):
        table.say("host", "!next")
    assert len(winners(table)) == 1


def test_the_host_is_told_of_unequal_groups_and_can_rank_per_bout(table):
    table.open(riders=7)
    assert "groups of 3 and 4" in table.roster().words

    table.say("host", "!set joust points per bout")
    assert "halve" not in table.roster().words

    table.say("host", "!start")
    assert "ranking is therefore by points per bout" in table.page()
    assert len(winners(table)) == 1


def test_the_command_line_shows_the_draw_and_amends_by_number(tmp_path):
    signups, database = "\n".join(map(rider, range(7))), tmp_path / "game.sqlite3"
    words = ("--event", "joust", "--settings", "draw first", "--official", "--database", database)

    done = shell.run("tourney", "-", *words, stdin=signups)
    assert done.out.index("## The draw") < done.out.index("Champion:")
    assert "groups of 3 and 4" in done.err

    said = ("--as", "mod", "--moderator", "--database", database)
    assert "`!crown #1 Lady Mia`" in shell.run("say", "!crown Lady Mia", *said).out
    amended = shell.run("say", "!disqualify #1 Aaric, absent", *said).out
    assert "Amended by a moderator" in amended

import pytest

from redditbot.referee.outputs import Action
from tests.support.table import DAY, HOUR, rider


def test_replies_to_the_opening_and_to_the_roster_sign_up(table):
    opening = table.open()
    table.say("ann", "Ser Alyn Stone +2\n\nSer Bryce Wyl (50)", opening)
    table.say("bob", "Lady Cass Tarth", table.roster())
    table.say("cat", "Ser Nobody Here")

    assert table.names() == ["Ser Alyn Stone", "Ser Bryce Wyl", "Lady Cass Tarth"]
    assert "Ser Bryce Wyl 50 +0 -1" in table.roster().words
    assert len(table.shown) == 1


def test_many_signups_between_deliveries_cost_one_edit(table):
    opening = table.open()
    for number in range(10):
        table.referee.hear(table.write(f"p{number}", rider(number), opening), table.now)

    assert [sent.action for sent in table.deliver()] == [Action.EDIT]
    assert len(table.names()) == 10


def test_chatter_gets_no_reply_and_costs_no_edit(table):
    table.say("ann", "Good luck, everyone!", table.open())

    assert table.last == []


def test_a_comment_acts_once(table):
    comment = table.say("ann", "!roll 1d20")
    table.restart()

    assert table.hear(comment) == []
    assert table.edit(comment, "!roll 1d100") == []


def test_opening_under_the_hosts_heading_adopts_its_replies(table):
    heading = table.say("host", "**Joust signups**")
    table.say("ann", "Ser Alyn Stone", heading)
    table.say("host", "!open joust", heading)
    table.say("bob", "Ser Bryce Wyl", heading)

    assert table.names() == ["Ser Alyn Stone", "Ser Bryce Wyl"]


def test_somebody_elses_comment_is_no_heading(table):
    story = table.say("ann", "The gates opened.")
    table.say("bob", "Ser Bryce Wyl", story)
    table.say("host", "!open joust", story)

    assert table.names() == []


def test_one_comment_enters_several_events_even_one_opened_later(table):
    joust = table.open()
    table.say("ann", "Ser Alyn Stone\n\nMelee: Ser Bryce Wyl", joust)
    assert "has not been opened" in table.roster().words

    table.say("host", "!open melee")
    table.say("bob", "Melee: Ser Cole Vane", joust)

    assert table.names("joust") == ["Ser Alyn Stone"]
    assert table.names("melee") == ["Ser Bryce Wyl", "Ser Cole Vane"]
    assert "has not been opened" not in table.roster("joust").words


def test_a_bare_name_under_a_shared_heading_is_unread(table):
    both = table.say("host", "!open joust\n\n!open melee")
    table.say("ann", "Ser Alyn Stone", both)
    table.say("bob", "Joust: Ser Bryce Wyl", both)
    table.say("cat", "Ser Cole Vane", table.roster("melee"))

    assert table.names("joust") == ["Ser Bryce Wyl"]
    assert table.names("melee") == ["Ser Cole Vane"]
    assert "“Ser Alyn Stone”: Several events" in table.roster("joust").words


def test_edits_and_deletions_change_an_open_roster(table):
    opening = table.open()
    ann = table.say("ann", "Ser Alyn Stone", opening)
    bob = table.say("bob", "Can I still enter?", opening)
    cat = table.say("cat", "Ser Cole Vane", opening)
    table.edit(ann, "Ser Alyn Stone +3")
    table.edit(bob, "Ser Bryce Wyl", marked=True)
    table.delete(cat)

    assert table.names() == ["Ser Alyn Stone", "Ser Bryce Wyl"]
    assert "Ser Alyn Stone – +3" in table.roster().words


def test_closing_reads_the_thread_then_freezes_the_roster(table):
    opening = table.open()
    ann = table.say("ann", "Ser Alyn Stone", opening)
    table.edit(ann, "Ser Alyn Stone +1", heard=False)
    table.write("bob", "Ser Bryce Wyl", opening)
    table.say("host", "!close")
    table.edit(ann, "Ser Alyn Stone +5")
    table.delete(ann)

    assert "Ser Alyn Stone – +1" in table.roster().words
    assert table.names() == ["Ser Alyn Stone", "Ser Bryce Wyl"]


def test_a_late_entry_gets_one_reply_and_late_chatter_none(table):
    opening = table.open(riders=2)
    table.say("host", "!start")

    assert "too late" in table.answer("ann", "Ser Alyn Stone", opening)
    assert table.answer("ann", "!enter Ser Alyn Stone", opening).count("too late") == 1
    table.say("ann", "What a show!", opening)
    assert table.last == []


def test_a_closing_time_is_judged_by_each_comments_own_time(table):
    opening = table.open("!open joust, closes in 2 hours")
    early = table.say("ann", "Ser Alyn Stone +1", opening)
    in_time = table.write("bob", "Ser Bryce Wyl", opening)
    table.now += 3 * HOUR
    table.edit(early, "Ser Alyn Stone +5", marked=True, heard=False)
    late = table.write("cat", "Ser Cole Vane", opening)

    table.hear(in_time)
    assert "too late" in table.hear(late)[0].text
    table.wait(1)

    roster = table.roster().words
    assert table.names() == ["Ser Alyn Stone", "Ser Bryce Wyl"]
    assert "Signups are closed" in roster
    assert "Ser Alyn Stone ⚠ – +1" in roster
    assert "edited after signups closed" in roster


def test_a_deadline_waits_for_a_thread_that_could_not_be_read(table):
    opening = table.open("!open joust, closes in 1 hour")
    table.referee.tick(table.now + DAY, unread=[opening.thread])
    table.deliver()

    assert "Signups are open" in table.roster().words


def test_reopening_clears_a_closing_time_that_has_passed(table):
    opening = table.open("!open joust, closes in 1 hour")
    table.wait(2 * HOUR)
    table.say("host", "!reopen")
    table.say("ann", "Ser Alyn Stone", opening)
    table.wait(HOUR)

    assert table.names() == ["Ser Alyn Stone"]
    assert "Signups are open" in table.roster().words


@pytest.mark.parametrize(
    "text",
    [
        "!enter Ser Alyn Stone +2",
        "!ENTER joust Ser Alyn Stone +2",
        "!enter\n\nSer Alyn Stone +2",
        "!enter joust\nSer Alyn Stone +2",
        "He rode in at dawn.\n\n!enter Ser Alyn Stone +2\n\nThe crowd cheered him all the way.",
        "!enter Ser Alyn Stone +2\n\n!status",
    ],
)
@pytest.mark.parametrize("under_roster", [False, True])
def test_enter_works_from_anywhere(table, text, under_roster):
    table.open()
    table.say("ann", text, table.roster() if under_roster else None)

    assert table.names() == ["Ser Alyn Stone"]
    assert "Ser Alyn Stone – +2" in table.roster().words
    assert "Unread" not in table.roster().words


def test_enter_asks_which_of_several_events(table):
    table.open()
    table.open("!open melee")

    assert "!enter melee Ser Alyn" in table.answer("ann", "!enter Ser Alyn")
    table.say("ann", "!enter joust Ser Alyn\n!enter melee Ser Bryce")
    assert (table.names("joust"), table.names("melee")) == (["Ser Alyn"], ["Ser Bryce"])


def test_duplicates_caps_and_limits_are_flagged(table):
    opening = table.open("!open joust, limit 2 per player")
    table.say("ann", "Ser Alyn Stone +9", opening)
    table.say("ann", "ser alyn stone (30)", opening)
    table.say("ann", "Ser Bryce Wyl\n\nSer Cole Vane", opening)
    table.say("bob", "Ser Bryce Wyl", opening)

    roster = table.roster().words
    assert table.names() == ["Ser Alyn Stone", "Ser Bryce Wyl"]
    assert "Ser Alyn Stone ⚠ 30 +5" in roster
    assert "over the cap" in roster
    assert "duplicate entry" in roster
    assert "“Ser Cole Vane”: Over the limit of 2" in roster
    assert "“Ser Bryce Wyl”: A duplicate of another player's" in roster


def test_a_squire_with_no_age_is_flagged(table):
    table.say("ann", "Tom Waters\n\nWat Rivers (10)", table.open("!open squires"))

    assert "Tom Waters: No age" in table.roster().words
    assert "Wat Rivers 10 +0 -20" in table.roster().words


def test_a_full_event_takes_no_more_and_a_long_roster_continues(make_table):
    table = make_table(most_entrants=40, comment_limit=1000)
    opening = table.open()
    entry = table.say("host", "\n\n".join(map(rider, range(41))), opening)

    assert all(len(sent.text) <= 1000 for sent in table.shown.values())
    assert all(rider(number) in table.page() for number in range(40))
    assert f"“{rider(40)}”: The event is full" in table.page()
    table.edit(entry, rider(0))
    assert len(table.shown) == 1


def test_a_hosts_corrections_outlast_the_players_edit(table):
    opening = table.open()
    entry = table.say("ann", "Ser Alyn Stone +1\n\nSer Bryce Wyl\n\nSer Col Vane", opening)
    table.say("host", "!set Alyn age 50\n!set Alyn bonus +2\n!remove Bryce")
    table.say("host", "!set Col name Ser Cole Vane\n\n!add Ser Dunstan Hale (20)")
    table.edit(entry, "Alyn Stone (20) +5\n\nSer Bryce Wyl +1\n\nSer Col Vane")
    table.say("ann", "Ser Bryce Wyl", opening)

    assert table.names() == ["Alyn Stone", "Ser Cole Vane", "Ser Dunstan Hale"]
    assert "Alyn Stone 50 +2 +1" in table.roster().words
    table.say("host", "!add Ser Bryce Wyl")
    assert "Ser Bryce Wyl" in table.names()


def test_the_host_can_rename_the_later_of_two_namesakes(table):
    opening = table.open()
    table.say("ann", "Ser Alyn Stone", opening)
    table.say("bob", "Ser Alyn Stone", opening)
    table.say("host", "!set Ser Alyn Stone name Ser Alyn the Younger")

    assert table.names() == ["Ser Alyn Stone", "Ser Alyn the Younger"]


def test_players_withdraw_only_their_own_and_may_come_back(table):
    opening = table.open(riders=2)

    assert "only for their own" in table.answer("p1", f"!withdraw {rider(0)}")
    table.say("p0", "!withdraw")
    assert table.names() == [rider(1)]
    table.say("p0", rider(0), opening)
    assert table.names() == [rider(1), rider(0)]


def test_a_barred_user_is_shut_out_until_unbarred(table):
    table.open(riders=2)
    table.say("host", "!bar u/P0")

    assert table.names() == [rider(1)]
    assert "barred you" in table.answer("p0", "!enter Ser Sneak")
    table.say("host", "!unbar u/p0")
    assert table.names() == [rider(0), rider(1)]


def test_deleting_the_opening_cancels_nothing(table):
    opening = table.open(riders=2)
    table.delete(opening)
    table.say("host", "!start")

    assert "Champion" in table.page()


def test_a_second_joust_inherits_nobody(table):
    table.open(riders=1)
    table.say("ann", "!enter joust Ser Alyn Stone")
    table.say("bob", "Ser Bryce Wyl", table.roster())
    table.say("host", "!start")
    table.open()
    table.say("host", "!close")

    assert table.names() == []


def test_reopening_takes_in_every_late_entry(table):
    opening = table.open()
    table.say("host", "!close")
    table.say("ann", "!enter Ser Alyn Stone")
    table.say("bob", "Ser Bryce Wyl", opening)

    assert "!reopen joust" in table.answer("host", "!set closes in 2 days")
    assert "until" in table.answer("host", "!reopen joust closes in 2 days")
    assert table.names() == ["Ser Alyn Stone", "Ser Bryce Wyl"]


def test_respelling_a_corrected_entry_is_flagged(table):
    entry = table.say("ann", "Ser Alyn Stone +5\n\nSer Carl Hill\n\nLady Mya Wyl", table.open())
    table.say("host", "!set Alyn bonus +1\n!remove Carl")
    table.edit(entry, "Ser Alyn Stone the Bold +5\n\nSer Carl Hil\n\nLady Mya Wyl")

    roster = table.roster().words
    assert "Ser Alyn Stone the Bold: May be Ser Alyn Stone," in roster
    assert "Ser Carl Hil: May be Ser Carl Hill," in roster
    assert roster.count("⚠") == 2


def test_removing_a_namesake_leaves_the_other_players_entry(table):
    opening = table.open()
    table.say("ann", "Ser Jon Rivers +1", opening)
    assert "another player's" in table.answer("bob", "!enter Ser Jon Rivers +2")
    table.say("host", "!remove Jon Rivers")

    assert "Ser Jon Rivers – +1" in table.roster().words
    assert "Unread" not in table.roster().words


def test_an_added_character_can_be_given_a_player(table):
    table.open()
    table.say("host", "!add Ser Dunk Tall u/dunk")

    assert "Withdrawn" in table.answer("dunk", "!withdraw Dunk")


def test_enter_says_when_somebody_was_not_entered(table):
    table.open("!open joust, limit 1 per player")
    answer = table.answer("ann", "!enter Ser Alyn Stone, Ser Bryce Wyl")

    assert "Entered in the joust: Ser Alyn Stone." in answer
    assert "Not entered: “Ser Bryce Wyl”: Over the limit" in answer


def test_an_event_may_be_named_last_or_found_by_its_entrant(table):
    table.open(riders=3)
    table.say("ann", "Ser Alyn Stone", table.open("!open melee", riders=3))
    table.say("p0", f"!withdraw {rider(0)} from the melee")
    table.say("host", "!set Alyn age 17\n!bar u/p1 joust\n!start anyway joust")

    assert table.names("joust") == [rider(0), rider(2)]
    assert "Ser Alyn Stone 17" in table.roster("melee").words
    assert rider(0) not in table.names("melee")
    assert "Champion" in table.page()

import pytest

from redditbot.proof.verify import verify
from redditbot.referee.inputs import Comment
from redditbot.referee.outputs import Action, Obstacle
from redditbot.referee.policy import Policy
from tests.support.table import BOT, SUBREDDIT, THREAD, Table, rider

MODERATORS = f"r/{SUBREDDIT.lower()}"


def mended(table):
    table.refuses = lambda outgoing: None


def test_a_locked_thread_is_reported_once_and_resend_finishes_the_event(table):
    table.open(riders=4)
    table.refuses = lambda o: o.action is Action.COMMENT and Obstacle.CLOSED
    table.say("host", "!start")
    table.wait(60)

    (report,) = table.messages(MODERATORS)
    assert "locked" in report.text
    health = table.referee.health(table.now)
    assert (health.queued, len(health.failures)) == (0, 1)
    assert "Champion" not in table.page()

    mended(table)
    table.say("host", "!resend")
    assert verify(table.page()).holds
    assert table.referee.health(table.now).failures == ()


def test_a_result_that_is_too_long_is_set_again_under_a_lower_limit(table):
    table.open(riders=8)
    table.refuses = lambda o: len(o.text) > 2000 and Obstacle.TOO_LONG
    table.say("host", "!start")
    assert "comment limit" in table.messages(MODERATORS)[0].text

    table.policy = Policy(comment_limit=2000)
    table.restart()
    table.say("host", "!resend")
    assert table.page().count("Champion") == 1
    assert verify(table.page()).holds


def test_a_roster_whose_parent_is_gone_moves_to_the_top_level(table):
    table.refuses = lambda o: o.target.startswith("t1_c") and Obstacle.GONE
    table.open()

    assert table.roster().target == THREAD
    assert table.messages(MODERATORS) == []


def test_a_deleted_roster_is_posted_again_but_not_for_ever(table):
    table.open(riders=1)
    first = table.roster()
    table.hear(Comment(first.id, BOT, first.text, table.now, SUBREDDIT, THREAD))
    for _ in range(3):
        table.delete(table.roster())
        assert table.names() == [rider(0)]
    table.say("ann", "Ser Alyn Stone", first)
    assert "Ser Alyn Stone" in table.names()

    table.delete(table.roster())
    assert table.shown == {}
    assert len(table.messages(MODERATORS)) == 1


def test_a_write_that_lands_late_is_recognised_and_its_copy_deleted(table):
    asked = table.write("ann", "!roll 1d20")
    table.referee.hear(asked, table.now)
    (reply,) = table.referee.due(table.now)
    for _ in range(2):
        table.referee.sending(reply.number, table.now)
        table.referee.postpone(reply.number, table.now + 60, "time-out", unsure=True)

    def landed(id):
        return table.hear(
            Comment(id, BOT, reply.text + "\n", table.now, SUBREDDIT, THREAD, asked.id)
        )

    assert landed("t1_one") == []
    assert [(sent.action, sent.target) for sent in landed("t1_two")] == [(Action.DELETE, "t1_two")]
    assert table.wait(120) == []


def test_an_unreachable_user_is_told_in_the_thread_and_gets_the_message_later(table):
    opening = table.open()
    table.refuses = lambda o: o.target == "host" and Obstacle.UNREACHABLE
    table.say("ann", "The Pale Heron (>!Sefton Blye!<)", opening)
    table.say("bob", "The Red Hare (>!Tom Vane!<)", opening)
    assert table.page().count("will not deliver") == 1

    mended(table)
    table.whisper("host", "hello")
    assert sum("that you host" in sent.text for sent in table.messages("host")) == 2


@pytest.mark.parametrize("broken", ["{% if %}", "{{ no_such_value }}", "{{ 1 / 0 }}"])
def test_a_broken_template_is_reported_and_the_shipped_one_used(tmp_path, broken):
    (tmp_path / "roster.md").write_text(broken)
    table = Table(None, templates=tmp_path)
    table.open(riders=2)

    assert table.names() == [rider(0), rider(1)]
    (fault,) = table.faults()
    assert "roster.md" in fault.cause


def test_a_comment_that_breaks_the_referee_holds_up_no_other(caplog):
    table = Table(None)
    opening = table.open()
    timeless = Comment("t1_odd", "host", "!set closes in 2 days", 10**18, SUBREDDIT, THREAD)

    (apology,) = table.hear(timeless)
    assert "did nothing" in apology.text
    assert table.hear(timeless) == []
    assert len(table.faults()) == 1
    assert "closes" not in caplog.text
    table.say("ann", "Ser Alyn Stone", opening)
    assert table.names() == ["Ser Alyn Stone"]


def test_a_broken_constraint_is_contained_like_any_other_bug():
    table = Table(None)
    table.store._database.execute_sql(
        "CREATE TRIGGER bug BEFORE INSERT ON event BEGIN SELECT RAISE(ABORT, 'bug'); END"
    )
    assert "the bot failed on this comment" in table.answer("host", "!open joust")
    assert [fault.cause.split()[0] for fault in table.faults()] == ["IntegrityError"]

"""Threads that are locked, archived, deleted or unreadable."""

import pytest

from redditbot.proof.verify import verify
from tests.support.shell import attempt
from tests.support.stage import HOME

DAY = 86_400


def reports(reddit):
    return [message.text for message in reddit.messages_to(f"r/{HOME}")]


def test_each_lock_is_reported_once_and_status_shows_every_post(reddit, stage):
    post = stage.thread()
    for locked, told in [(True, 1), (True, 1), (True, 1), (False, 1), (True, 2)]:
        post.locked = locked
        reddit.reply(post, "ann", "!roll 1d6")
        stage.poll()
        assert len(reports(reddit)) == told
    status = attempt("status", "--database", stage.config.database)
    assert (status.code, status.out.count("THREAD_LOCKED")) == (1, 4)


@pytest.mark.parametrize("ruin", ["deleted", "archived"])
def test_an_event_is_finished_in_another_thread(reddit, stage, ruin):
    post, _ = stage.open_joust(settings="pace staged every 2 hours")
    reddit.reply(post, "host", "!start")
    stage.poll()
    setattr(post, ruin, True)
    for _ in range(8):
        stage.poll(after=7200)
    (report,) = reports(reddit)
    assert ruin in report
    refuge = stage.thread()
    meddling = reddit.reply(refuge, "player0", f"!resend https://redd.it/{post.bare_id}")
    stage.poll()
    assert reddit.bot_comments(refuge) == stage.answers(meddling)
    reddit.reply(refuge, "host", f"!resend https://redd.it/{post.bare_id}")
    stage.poll()
    assert verify(stage.bot_text(refuge)).holds
    ruling = reddit.reply(refuge, "maester", "!official")
    stage.poll()
    assert "It is official" in stage.bot_text(ruling)


def test_a_deadline_in_an_unreadable_thread_does_not_wait_unnoticed(reddit, stage):
    post = stage.thread()
    reddit.reply(post, "ann", "!challenge u/ben tarot, auto")
    reddit.reply(post, "ben", "!accept")
    stage.poll()
    reddit.fail(f"/comments/{post.bare_id}", 404, times=999)
    for _ in range(10):
        assert stage.poll(after=DAY).good
    (report,) = reports(reddit)
    assert "stalled" in report
    assert "record1:" not in stage.bot_text(post)
    refuge = stage.thread()
    reddit.reply(refuge, "maester", f"!resend https://redd.it/{post.bare_id}")
    for _ in range(6):
        stage.poll(after=2 * DAY)
    assert verify(stage.bot_text(refuge)).holds


def test_downtime_is_not_reported_as_a_stall(reddit, stage):
    post, _ = stage.open_joust(settings="pace staged every 4 days")
    reddit.reply(post, "host", "!start")
    stage.poll()
    stage.poll(after=30 * DAY)
    assert reports(reddit) == []

"""Comments that are listed out of order, and writes that land out of order."""

import pytest

from redditbot.proof.verify import verify
from redditbot.sandbox import Fault
from tests.support.stage import HOME, rider

LATE = 300


def test_signups_and_a_start_that_are_listed_before_their_open(reddit, stage):
    post = stage.thread()
    opening = reddit.reply(post, "host", "!open joust", late=LATE)
    for number in range(3):
        reddit.reply(opening, f"player{number}", rider(number))
    stage.poll()
    assert all(rider(number) in stage.bot_text(post) for number in range(3))
    reddit.reply(opening, "player3", rider(3), late=LATE)
    reddit.clock.advance(1)
    reddit.reply(post, "host", "!start")
    stage.poll()
    (seal,) = [reply for reply in post.replies if "Sealed" in reply.text]
    assert rider(3) in seal.text
    assert stage.poll(after=LATE).delivered == 0


@pytest.mark.parametrize(
    ("first", "second", "answer"),
    [
        ("!open melee", f"!enter {rider(0)}", rider(0)),
        ("!challenge u/ann fudge", "!accept", "is accepted"),
    ],
)
def test_a_command_is_not_refused_for_want_of_a_late_comment(reddit, stage, first, second, answer):
    post = stage.thread()
    reddit.reply(post, "host", first, late=LATE)
    command = reddit.reply(post, "ann", second)
    stage.poll()
    assert [answer in reply.text for reply in stage.answers(command)] == [True]


def test_a_refusal_costs_one_read_of_the_thread_and_is_given_once(reddit, stage):
    post = stage.thread()
    commands = [reddit.reply(post, user, "!accept") for user in ("ann", "ben")]
    stage.poll()
    assert sum(path.startswith("/comments/") for path in stage.paths()) == 1
    assert [len(stage.answers(command)) for command in commands] == [1, 1]


def test_a_signup_under_the_copy_of_a_roster_counts(reddit, stage):
    opening = reddit.reply(stage.thread(), "host", "!open joust")
    reddit.fail("/api/comment", delay=50)
    stage.poll()
    stage.poll()
    reddit.fail("/api/del", Fault.RATELIMIT)
    stage.poll()
    roster, copy = opening.replies
    reddit.reply(copy, "ann", rider(0))
    stage.poll(after=200)
    assert (rider(0) in roster.text, copy.deleted) == (True, True)


def test_a_seal_that_lands_twice_rolls_once(reddit, stage):
    post, _ = stage.open_joust()
    reddit.reply(post, "host", "!start")
    reddit.fail("/api/comment", delay=100)
    for _ in range(6):
        stage.poll()
    kept, copy = [reply for reply in post.replies if "Sealed" in reply.text]
    (finding,) = verify(stage.bot_text(post)).findings
    assert (finding.holds, finding.seal_id, copy.deleted) == (True, kept.bare_id, True)


def test_a_late_edit_does_not_undo_a_later_one(reddit, stage):
    _, roster = stage.open_joust(riders=0)
    reddit.fail("/api/editusertext", delay=100)
    for number in range(2):
        reddit.reply(roster, f"player{number}", rider(number))
        stage.poll()
    for _ in range(5):
        stage.poll()
    assert rider(1) in roster.text


def test_a_sticky_that_was_put_off_does_not_undo_a_void(reddit, stage):
    reddit.subreddits[HOME.lower()].moderators[reddit.bot] = ("all",)
    post, _ = stage.open_joust()
    reddit.fail("/api/distinguish")
    for user, command in [("host", "!start"), ("maester", "!official"), ("maester", "!void oops")]:
        reddit.reply(post, user, command)
        stage.poll()
    stage.poll(after=600)
    assert [reply.stickied for reply in post.replies if reply.distinguished] == [False]


def test_a_lost_message_is_not_mistaken_for_its_twin(reddit, stage):
    reddit.fail("/api/compose", skip=1)
    for _ in range(2):
        reddit.message("ann", "Hello", "!help")
        stage.poll()
    stage.poll(after=120)
    assert len(reddit.messages_to("ann")) == 2


def test_tokens_that_expire_in_a_row_are_not_withdrawn_access(reddit, stage):
    roll = reddit.reply(stage.thread(), "ann", "!roll 1d6")

    def expire(request):
        if request.path == "/api/comment":
            reddit.keys.expire_tokens()

    reddit.before_request = expire
    stage.poll()
    reddit.before_request = None
    stage.poll()
    assert len(roll.replies) == 1

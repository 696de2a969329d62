import pytest

from redditbot.proof.verify import verify
from redditbot.referee.inputs import Comment
from redditbot.referee.outputs import Obstacle
from tests.support.duels import SYSTEMS
from tests.support.table import DAY, HOUR


def test_one_reminder_and_then_the_default_move(lists):
    lists.duel("fudge")
    lists.whisper("alice", "4 rest")

    assert lists.wait(35 * HOUR) == []
    (reminder,) = lists.wait(2 * HOUR)
    assert reminder.target == "bob"
    assert "reminder" in reminder.text
    assert lists.wait(10 * HOUR) == []
    lists.wait(HOUR)
    assert "Brienne, who missed the deadline" in lists.posts("round")[-1].words


def test_the_challenge_sets_the_deadline(lists):
    lists.duel("skirmish", "deadline 2 hours")
    lists.wait(2 * HOUR)

    assert len(lists.posts("round")) == 2
    assert not any("reminder" in sent.text for sent in lists.sent)


def test_a_deadline_counts_from_the_prompts_delivery(lists):
    lists.duel("fudge")
    lists.whisper("alice", "4 rest")
    lists.referee.hear(Comment("t4_b", "bob", "4 rest", lists.now, private=True), lists.now)
    lists.wait(5 * DAY)
    lists.wait(47 * HOUR)
    assert len(lists.posts("round")) == 2

    lists.wait(HOUR)
    assert len(lists.posts("round")) == 3


@pytest.mark.parametrize(("hours", "played"), [(47, "4 Attacks"), (49, "0 Attacks")])
def test_a_move_is_judged_by_its_own_time(lists, hours, played):
    lists.duel("fudge")
    lists.whisper("alice", "4 rest")
    message = Comment("t4_b", "bob", "4 attack", lists.now + hours * HOUR, private=True)
    lists.now += 5 * DAY
    lists.hear(message)

    assert f"{played}, " in lists.posts("round")[1].words.partition("Orders of Brienne")[2]
    assert ("after your deadline" in lists.told("bob")) == (hours == 49)


def test_silence_is_not_judged_in_a_thread_that_could_not_be_read(lists):
    lists.duel("skirmish")
    lists.now += 3 * DAY
    lists.referee.tick(lists.now, unread=lists.referee.threads_due(lists.now))

    assert lists.deliver() == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_abandoned_duel_ends_and_verifies(lists, system):
    lists.duel(system, "endurance 10, to the death" if system == "tarot" else "")
    for _ in range(8):
        lists.wait(2 * DAY)

    assert verify(lists.page()).holds
    assert lists.referee.health(lists.now).open_events == ()
    assert ("It is official" in lists.answer("mod", "!official")) == (system == "tarot")


def test_a_duel_goes_on_when_a_player_is_forgotten(lists):
    lists.duel("fudge")
    lists.referee.forget("bob", lists.now)
    lists.whisper("alice", "0 attack 1 defend, every round")
    for _ in range(3):
        lists.wait(2 * DAY)

    assert "Winner: Ser Alan, by forfeit" in lists.posts("result")[0].words
    assert "bob" not in lists.referee.users()


def test_a_pause_takes_both_sides(lists):
    lists.duel("fudge")
    assert "until the other side" in lists.answer("alice", "!pause, I am travelling")
    assert "asks for a pause" in lists.told("bob")
    assert "until the other side" in lists.answer("alice", "!pause")
    assert "not in FUDGE duel" in lists.answer("eve", "!pause")
    lists.whisper("bob", "!pause")

    assert "is paused" in lists.page()
    assert lists.wait(20 * DAY) == []
    assert "goes on" in lists.answer("bob", "!resume")
    assert "You have 48 hours" in lists.told("alice")
    lists.wait(2 * DAY)
    assert len(lists.posts("round")) == 2


def test_a_pause_ends_by_itself_and_moves_count_during_it(lists):
    lists.duel("fudge")
    lists.say("alice", "!pause for 5 days")
    lists.say("bob", "!pause")
    lists.whisper("alice", "4 rest")

    assert "no deadline runs" in lists.write_to("bob", "4 rest")
    assert lists.wait(4 * DAY) == []
    lists.wait(DAY)
    assert "You have 48 hours" in lists.told("bob")
    assert lists.messages("r/westeros") == []


def test_a_moderator_pauses_alone(lists):
    lists.duel("tarot")

    assert "not paused" in lists.answer("alice", "!resume")
    assert "length of time" in lists.answer("mod", "!pause until Friday")
    assert "is paused" in lists.answer("mod", "!pause")
    assert "paused already" in lists.answer("alice", "!pause")


def test_taking_back_a_standing_order_restarts_the_clock(lists):
    lists.duel("skirmish")
    lists.whisper("alice", "standing: defend")
    assert "To move" in lists.write_to("alice", "cancel orders")
    lists.whisper("bob", "defend")
    lists.wait(2 * DAY)

    assert "No order came in time from Ser Alan" in lists.posts("round")[-1].words


@pytest.mark.parametrize(
    ("ruling", "winner"),
    [
        ("Brienne wins, her foe cheated", "Brienne"),
        ("D1 u/alice", "Ser Alan"),
        ("alan forfeits", "Brienne"),
        ("draw, the guards step in", None),
    ],
)
def test_a_ruling_is_recorded_and_verifies(lists, ruling, winner):
    lists.duel("fudge")
    lists.whisper("alice", "4 attack")
    lists.whisper("bob", "4 rest")
    assert "Only a moderator" in lists.answer("bob", f"!ruling {ruling}")
    lists.say("mod", f"!ruling {ruling}")

    (finding,) = verify(lists.page()).findings
    assert finding.holds
    assert finding.winner == winner
    assert "moderator's ruling" in lists.posts("result")[0].words
    assert "Brienne 0" not in lists.posts("result")[0].words
    assert lists.wait(9 * DAY) == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_cancellation_is_recorded_and_counts_for_nothing(lists, system):
    lists.duel(system)

    assert "only a moderator" in lists.answer("alice", "!cancel")
    assert "Reason: wrong sheets" in lists.answer("mod", "!cancel D1 wrong sheets")
    assert verify(lists.page()).holds
    assert "does nothing now" in lists.answer("mod", "!official")


def test_void_stops_a_duel(lists):
    lists.duel("tarot")

    assert "is void" in lists.answer("mod", "!void a mistake")
    assert lists.wait(9 * DAY) == []


@pytest.mark.parametrize("obstacle", [Obstacle.CLOSED, Obstacle.TOO_LONG])
@pytest.mark.parametrize("role", ["seal", "result"])
def test_nothing_rolls_without_a_seal_and_resend_mends_it(lists, obstacle, role):
    lists.refuses = lambda post: f"`{role}:" in post.text and obstacle
    lists.duel("fudge", "auto", "auto")
    assert bool(lists.posts("round")) == (role == "result")

    lists.refuses = lambda post: None
    lists.say("bob", "!resend")
    assert verify(lists.page()).holds

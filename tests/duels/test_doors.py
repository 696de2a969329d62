"""Whole duels through the real worker on the sandbox, and through a human referee."""

import pytest

from redditbot.proof.record import Anchor
from redditbot.proof.verify import verify
from redditbot.referee import by_hand
from redditbot.store import Store
from tests.support.duels import OPENINGS, SYSTEMS, filled_in, first_move, is_prompt
from tests.support.stage import NOW, Stage, new_sandbox


@pytest.fixture
def stage(tmp_path):
    with new_sandbox() as reddit:
        stage = Stage(reddit, tmp_path)
        stage.start()
        stage.poll()
        yield stage
        stage.stop()


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_duel_is_played_to_its_end_across_restarts(stage, system):
    reddit, post = stage.reddit, stage.thread()
    challenge = reddit.reply(post, "alice", f"!challenge u/bob {system} {OPENINGS[system][0]}")
    stage.poll()
    reddit.reply(stage.answers(challenge)[0], "bob", f"!accept {OPENINGS[system][1]}")
    stage.poll()
    answered = set()
    while prompts := [m for m in reddit.messages if is_prompt(m.text) and m.id not in answered]:
        for prompt in prompts:
            answered.add(prompt.id)
            subject, text = filled_in(prompt.text)
            if system == "skirmish":
                reddit.reply(reddit.bot_comments(post)[-1], prompt.to, first_move(prompt.text))
            else:
                reddit.message(prompt.to, subject, text + first_move(prompt.text))
        if len(answered) <= 4:
            stage.start()
        assert stage.poll(after=120).good
    reddit.reply(post, "maester", "!official")
    stage.poll(after=120)

    (finding,) = verify(stage.bot_text(post)).findings
    assert finding.holds
    assert finding.exact
    assert finding.anchor is Anchor.SEAL
    assert finding.rounds_checked == finding.rounds > 0
    assert len(answered) > 1
    assert not any("Not played" in message.text for message in reddit.messages)
    assert "It is official" in stage.bot_text(post)
    assert stage.worker.referee.health(reddit.clock()).failures == ()


class Desk:
    """Each step opens the database afresh, as the command line does."""

    def __init__(self, path):
        self.path, self.handouts = path, []

    def say(self, user, text, **options):
        store = Store.open(self.path, NOW)
        referee = by_hand.referee_for(store, "seed")
        self.handouts += by_hand.say(referee, user, text, NOW, **options)[1]
        store.close()

    def play(self):
        for handout in self.handouts:  # It grows as the duel goes on.
            if is_prompt(handout.text):
                self.say(handout.to, first_move(handout.text), private=True)
        return verify("\n\n".join(h.text for h in self.handouts if not h.private)).findings[0]


@pytest.mark.parametrize("game", ["duel", *SYSTEMS])
def test_a_human_referee_runs_the_same_duel(tmp_path, game):
    desk = Desk(tmp_path / "desk.sqlite3")
    desk.say("alice", f"!challenge u/bob {game}")
    desk.say("bob", "!accept")
    finding = desk.play()

    assert finding.holds
    assert finding.anchor is Anchor.NONE
    assert not any("Your hand" in handout.text for handout in desk.handouts if not handout.private)


@pytest.mark.parametrize("game", ["duel", "tarot"])
def test_with_no_bot_a_witness_fixes_the_dice(tmp_path, game):
    desk = Desk(tmp_path / "desk.sqlite3")
    desk.say("alice", f"!challenge u/bob {game} witness u/eve")
    desk.say("bob", "!accept")
    seal = desk.handouts[-1]
    assert seal.purpose == "seal"
    assert "u/eve" in seal.text

    desk.say("eve", "Seen.", reply_to=seal.id, id="https://reddit.com/comments/abc/_/xyz/")
    finding = desk.play()
    assert finding.holds
    assert (finding.anchor, finding.seal_id) == (Anchor.WITNESS, "xyz")


def test_by_hand_a_reply_to_an_old_prompt_is_stale(tmp_path):
    desk = Desk(tmp_path / "desk.sqlite3")
    desk.say("alice", "!challenge u/bob fudge Alan, to the death")
    desk.say("bob", "!accept Brienne")
    first = next(h for h in desk.handouts if h.to == "alice" and is_prompt(h.text))
    for player in ("alice", "bob"):
        desk.say(player, "4 rest", private=True)

    desk.say("alice", "2 attack", private=True, reply_to=first.id)

    assert "is for turn 1" in desk.handouts[-1].text

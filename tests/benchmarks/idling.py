"""What a poll costs when nothing has happened, with a long history and with none."""

from functools import partial

from redditbot.referee.inputs import Comment, Context
from redditbot.store.events import Event, State
from redditbot.store.traffic import Heard
from tests.benchmarks.figures import Figure, cpu_time, least, ratio, seconds
from tests.benchmarks.stages import started, unstarted
from tests.support.crowd import chatter, open_jousts, settle, signup
from tests.support.stage import HOME

_COMMENTS = 100_000
_EVENTS, _RIDERS = 200, 8
_LISTED = 1000
# Four polls make one round of the default settings, with its one check for edits.
_POLLS = 4


def measure():
    yield Figure("Requests of an idle poll, with 20 subreddits and 50 events open", _requests(), 3)
    with started() as empty, started() as talked, started() as played:
        _talk(talked)
        _play(played)
        for stage in (talked, played):
            _fill_listing(stage)
        stages = (empty, talked, played)
        none, comments, events = least(20, *(partial(_idle, stage) for stage in stages))
    yield ratio("Idle poll after 100,000 comments, against none", comments, none, 1.5, seconds)
    yield ratio("Idle poll after 200 finished events, against none", events, none, 1.5, seconds)


def _requests():
    with unstarted() as stage:
        names = [stage.reddit.add_subreddit(f"Realm{number}").name for number in range(19)]
        stage.start()
        stage.poll()
        open_jousts(stage, [HOME, *names], 50)
        stage.poll(full=True)
        stage.poll()
        return len(stage.reddit.requests)


def _idle(stage):
    def poll():
        for _ in range(_POLLS):
            done = stage.poll()
            assert (done.good, done.heard, done.delivered) == (True, 0, 0)

    return cpu_time(poll) / _POLLS


def _fill_listing(stage):
    """A subreddit with a history also sends a full page of comments to every poll."""
    thread = stage.thread()
    for number in range(_LISTED):
        stage.reddit.clock.advance(1)
        stage.reddit.reply(thread, f"player{number}", chatter(number))
    settle(stage)
    stage.poll(after=3600)


def _talk(stage):
    """One in a hundred is a roll. Hearing chatter leaves the same row as passing over it."""
    new_id, referee = stage.reddit.new_id, stage.worker.referee
    with stage.worker.store.transaction():
        for number in range(_COMMENTS // 100):
            thread = new_id("t3")
            _say(stage, thread, thread, f"player{number}", "!roll 1d20")
            talk = [Comment(new_id("t1"), "ann", chatter(row), 0) for row in range(99)]
            referee.pass_over(talk, stage.reddit.clock())
        assert Heard.select().count() == _COMMENTS


def _play(stage):
    with stage.worker.store.transaction():
        for event in range(_EVENTS):
            thread = stage.reddit.new_id("t3")
            opening = _say(stage, thread, thread, "host", "!open joust")
            for number in range(event * 5, event * 5 + _RIDERS):
                _say(stage, thread, opening, f"player{number}", signup(number))
            _say(stage, thread, thread, "host", "!start")
            _say(stage, thread, thread, "host", "!official")
        assert Event.select().where(Event.state == State.OFFICIAL).count() == _EVENTS


def _say(stage, thread, parent, author, text):
    """The referee hears and answers as ever, but with no HTTP, which would take too long."""
    reddit, referee = stage.reddit, stage.worker.referee
    reddit.clock.advance(1)
    now = reddit.clock()
    comment = Comment(reddit.new_id("t1"), author, text, now, HOME, thread, parent)
    referee.hear(comment, now, Context(moderator=author == "host"))
    while text.startswith("!") and (due := referee.due(now)):
        for post in due:
            referee.sending(post.number, now)
            referee.delivered(post.number, reddit.new_id("t1"), now)
    return comment.id

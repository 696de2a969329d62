"""Requests and comments, which Reddit rations."""

from tests.benchmarks.figures import Figure
from tests.benchmarks.stages import started, unstarted
from tests.support.crowd import rush


def measure():
    with unstarted() as stage:
        burst = rush(stage)
    what = "50 events and a burst of 1,000 comments"
    yield Figure(f"{what}: lost", burst.lost, 0)
    yield Figure(f"{what}: requests in the busiest minute", burst.busiest_minute, 100)
    yield Figure(f"{what}: edits of a roster for its 18 signups", burst.most_edits, 1)

    with started() as stage:
        post, _ = stage.open_joust(riders=32)
        stage.reddit.reply(post, "host", "!start")
        stage.poll(after=60, full=True)
        paths = stage.paths()
        assert not stage.worker.referee.live_threads()
    yield Figure("`!start` for 32 riders: comments", paths.count("/api/comment"), 6)
    yield Figure("`!start` for 32 riders: requests of that whole poll", len(paths), 20)

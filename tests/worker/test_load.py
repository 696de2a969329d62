import subprocess
import sys

import pytest

from redditbot.store.table import current
from tests.support.crowd import rush
from tests.support.stage import rider


@pytest.mark.long
def test_fifty_events_and_a_burst_lose_nothing_within_the_rate_limit(unstarted):
    burst = rush(unstarted)
    assert (burst.lost, burst.most_edits) == (0, 1)
    assert burst.busiest_minute <= 100


def test_an_idle_poll_reads_no_row_of_a_finished_event(reddit, stage):
    def idle_steps():
        """How many instructions SQLite runs. A query that scanned a table would add to them."""
        stage.poll(after=3600)
        steps = []
        with stage.worker.store.transaction():
            connection = current.connection()
        connection.set_progress_handler(lambda: steps.append(1), 1)
        stage.poll(full=True)
        connection.set_progress_handler(None, 1)
        return len(steps)

    def play(events):
        for _ in range(events):
            opening = reddit.reply(post, "host", "!open joust, injuries off")
            for number in range(4):
                reddit.reply(opening, f"player{number}", rider(number))
            reddit.reply(post, "host", "!start")
            assert stage.poll().delivered >= 3
            assert not stage.worker.referee.live_threads()
        for _ in range(100):
            reddit.clock.advance(1)
            reddit.reply(post, "ann", "Well ridden!")
        stage.poll()

    post = stage.thread()
    play(1)
    first = idle_steps()
    play(5)
    assert idle_steps() == first


def test_a_worker_starts_without_jinja_or_a_duel_system():
    program = "import sys, redditbot.cli.operating, redditbot.worker.service; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert "praw" in loaded
    assert loaded.isdisjoint({"jinja2", "rich", "rules.fudge", "rules.skirmish", "rules.tarot"})

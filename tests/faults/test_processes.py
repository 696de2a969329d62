"""The worker in a process of its own, killed outright or short of disk."""

import os
import signal
import subprocess
import sys
import threading

import pytest

from redditbot.proof.verify import verify
from tests.support.shell import ROOT, attempt, spawn
from tests.support.stage import write_config

resource = pytest.importorskip("resource", reason="needs SIGKILL and a limit on file size")


@pytest.fixture
def started(reddit, stage):
    """A thread whose `!start` no worker has seen."""
    post, _ = stage.open_joust()
    reddit.reply(post, "host", "!start")
    stage.stop()
    return post


def assert_rolled_once(stage, post):
    stage.start()
    stage.poll(after=600)
    text = stage.bot_text(post)
    assert [text.count(sign) for sign in ("## Sealed", "record1:")] == [1, 1]
    assert verify(text).holds


@pytest.mark.parametrize("earlier_comments", [0, 1], ids=["seal", "result"])
def test_sigkill_just_as_reddit_takes_a_post(reddit, stage, started, earlier_comments):
    config = write_config(reddit, stage.folder)
    sending, killed = threading.Event(), threading.Event()

    def pause(request):
        if sum(r.path == "/api/comment" for r in reddit.requests) > earlier_comments:
            sending.set()
            killed.wait(60)

    reddit.requests.clear()
    reddit.before_request = pause
    command = [sys.executable, "-m", "redditbot", "run", "--config", config]
    with subprocess.Popen(command, cwd=ROOT, env=os.environ | reddit.environment) as process:
        try:
            assert sending.wait(60)
            assert attempt("tick", "--config", config).code == 2
        finally:
            process.kill()
    killed.set()
    assert process.returncode == -signal.SIGKILL
    assert_rolled_once(stage, started)


def test_a_disk_that_takes_no_write(reddit, stage, started):
    before = stage.config.database.read_bytes()
    done = spawn(
        *("run", "--once", "--config", write_config(reddit, stage.folder)),
        environment=reddit.environment,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1, 1)),
        python=["-B"],
    )
    assert (done.returncode, b"Traceback" in done.stderr) == (1, False)
    assert b"The database failed: disk I/O error" in done.stderr
    assert stage.config.database.read_bytes() == before
    assert_rolled_once(stage, started)

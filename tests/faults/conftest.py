import pytest

from tests.support.stage import HOME, Stage, new_sandbox


@pytest.fixture
def reddit(monkeypatch):
    """The bot is no moderator here, so locks and blocks stop it."""
    with new_sandbox() as sandbox:
        del sandbox.subreddits[HOME.lower()].moderators[sandbox.bot]
        monkeypatch.setattr("redditbot.cli.times.now", sandbox.clock)
        yield sandbox


@pytest.fixture
def stage(reddit, tmp_path):
    stage = Stage(reddit, tmp_path)
    stage.start()
    stage.poll()
    yield stage
    stage.stop()

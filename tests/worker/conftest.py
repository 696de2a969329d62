import pytest

from tests.support.stage import Stage, new_sandbox


@pytest.fixture
def reddit():
    with new_sandbox() as sandbox:
        yield sandbox


@pytest.fixture
def unstarted(reddit, tmp_path):
    stage = Stage(reddit, tmp_path)
    yield stage
    stage.stop()


@pytest.fixture
def stage(unstarted):
    """A worker that has made its first poll."""
    unstarted.start()
    unstarted.poll()
    return unstarted

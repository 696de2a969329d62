"""A worker with a sandbox and a database of its own."""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.stage import Stage, new_sandbox


@contextmanager
def unstarted():
    with TemporaryDirectory() as folder, new_sandbox() as reddit:
        stage = Stage(reddit, Path(folder))
        try:
            yield stage
        finally:
            stage.stop()


@contextmanager
def started(settings=""):
    with unstarted() as stage:
        stage.start(settings)
        stage.poll()
        yield stage

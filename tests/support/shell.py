"""The real command line, run in this process or in one of its own."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

from redditbot.cli import main

ROOT = Path(__file__).parents[2]


@dataclass
class Run:
    code: int
    out: str
    err: str


def attempt(*words, stdin=b""):
    out, err = io.StringIO(), io.StringIO()
    given = io.TextIOWrapper(io.BytesIO(stdin.encode() if isinstance(stdin, str) else stdin))
    with redirect_stdout(out), redirect_stderr(err), mock.patch("sys.stdin", given):
        code = main([str(word) for word in words])
    return Run(code, out.getvalue(), err.getvalue())


def run(*words, stdin=b""):
    done = attempt(*words, stdin=stdin)
    assert done.code == 0, done.err
    return done


def data(*words, stdin=b""):
    return json.loads(run(*words, "--json", stdin=stdin).out)


def refusal(*words, stdin=b""):
    """The one message of a command that must be refused."""
    done = attempt(*words, stdin=stdin)
    assert (done.code, done.out) == (2, ""), done
    assert "Traceback" not in done.err
    return done.err


def spawn(*words, environment=None, python=(), **options):
    """Standard output and error are captured as bytes."""
    return subprocess.run(
        [sys.executable, *python, "-m", "redditbot", *map(str, words)],
        env={**os.environ, "PYTHONPATH": str(ROOT), **(environment or {})},
        check=False,
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
    )

"""A tournament of 1,024 riders, against the bookkeeping of npm's brackets-manager."""

import subprocess
from functools import partial
from pathlib import Path

from rules.dice import Key
from rules.events import Entrant, Kind, Options, run
from rules.rulebook import DEFAULT, shipped
from tests.benchmarks.figures import cpu_time, least, ratio, seconds
from tests.support.crowd import knight

_RIDERS = 1024
_BOOKKEEPING = Path(__file__).with_name("brackets") / "bookkeeping.js"


def measure():
    times = least(7, partial(cpu_time, _ride), _bookkeeping)
    yield ratio("A tournament of 1,024 riders, against `brackets-manager`", *times, 1, seconds)


def _ride():
    entrants = [Entrant(knight(number), None, number % 3) for number in range(_RIDERS)]
    outcome = run(Kind.JOUST, entrants, shipped(DEFAULT), Options(), Key.of("bench"))
    assert (len(outcome.groups), len(outcome.seeds)) == (256, 16)


def _bookkeeping():
    return float(subprocess.check_output(["node", _BOOKKEEPING]))

"""What `@prepared` saves: the same work with each query's SQL kept, and written every time."""

import sys
from contextlib import ExitStack, contextmanager, nullcontext
from functools import partial
from unittest.mock import patch

from redditbot.store import table
from redditbot.store.prepared import Statement, prepared
from tests.benchmarks.figures import cpu_time, least, ratio, seconds
from tests.benchmarks.stages import started
from tests.support.crowd import open_jousts, settle, signup
from tests.support.stage import HOME

_EVENTS, _SIGNUPS, _ROLLS = 10, 180, 20


def measure():
    kept, rewritten = least(3, partial(_burst, nullcontext), partial(_burst, _unprepared))
    what = "A burst of 200 comments with `@prepared` queries, against without"
    yield ratio(what, kept, rewritten, 0.9, seconds)


def _burst(queries):
    with started() as stage, queries():
        rosters = open_jousts(stage, [HOME], _EVENTS)
        for number in range(_SIGNUPS):
            stage.reddit.reply(rosters[number % _EVENTS], f"player{number}", signup(number))
        for number in range(_ROLLS):
            stage.reddit.reply(rosters[number % _EVENTS].post, f"player{number}", "!roll 1d20")
        return cpu_time(partial(settle, stage))


@contextmanager
def _unprepared():
    """Has the SQL written afresh at each call of a prepared function, or of a table's method."""
    code = prepared(print).__code__
    found = [
        (module, name, value.__wrapped__)
        for path, module in list(sys.modules.items())
        if path.startswith("redditbot.")
        for name, value in vars(module).items()
        if callable(value) and getattr(value, "__code__", None) is code
    ]
    assert found
    with ExitStack() as patches:
        patches.enter_context(patch.object(table, "_written", table._written.__wrapped__))
        for module, name, select in found:
            patches.enter_context(patch.object(module, name, partial(_rows, select)))
        yield


def _rows(select, *arguments):
    return Statement(select, len(arguments)).rows(arguments)

"""What a benchmark reports, and how two things are timed fairly."""

import gc
import time
import tracemalloc
from dataclasses import dataclass

HEADER = "| What | Measured | Figure | Limit | Holds |\n|---|---|--:|--:|---|"


@dataclass(frozen=True)
class Figure:
    what: str
    value: float
    limit: float | None
    """None for a figure that is only reported."""
    measured: str = ""

    @property
    def holds(self):
        return self.limit is None or self.value <= self.limit

    def __str__(self):
        value = self.value if isinstance(self.value, int) else f"{self.value:.2f}"
        verdict = (
            ("", "") if self.limit is None else (self.limit, "yes" if self.holds else "**no**")
        )
        cells = (self.what, self.measured, value, *verdict)
        return f"| {' | '.join(map(str, cells))} |"


def ratio(what, ours, other, limit, unit):
    return Figure(what, ours / other, limit, f"{unit(ours)} against {unit(other)}")


def seconds(amount):
    return f"{amount:.2f} s" if amount >= 1 else f"{amount * 1000:.3g} ms"


def megabytes(amount):
    return f"{amount / 1e6:.1f} MB"


def least(rounds, *sides):
    """Each side's lowest reading. They take turns, so that a busy machine slows all alike."""
    readings = [[side() for side in sides] for _ in range(rounds)]
    return [min(column) for column in zip(*readings, strict=True)]


def cpu_time(work):
    """Of this thread alone, since the sandbox answers in others."""
    gc.collect()
    began = time.thread_time()
    work()
    return time.thread_time() - began


def peak_memory(work):
    """The most that the work held at once. The interpreter's own share would flatter a ratio."""
    gc.collect()
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()

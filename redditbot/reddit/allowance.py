"""The bot's share of requests. Work that does not fit waits for a later poll; nothing sleeps."""

from bisect import bisect
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from redditbot.unattended.failures import Throttled

PER_MINUTE = 100
_MINUTE = 60
# Reddit averages the rate over ten minutes.
_WINDOW = 10 * _MINUTE
_PER_WINDOW = 10 * PER_MINUTE


class Allowance:
    def __init__(self, clock: Callable[[], int]) -> None:
        self.clock = clock
        self.spent = 0
        self._times: deque[int] = deque(maxlen=_PER_WINDOW)
        self._paused_until = 0
        self._overdrawing = False
        self._closed = False

    @property
    def left(self) -> int:
        """How many requests may be made now."""
        now = self.clock()
        if self._closed or now < self._paused_until:
            return 0
        # A time in the future means that the clock was set back.
        times = sorted(self._times)
        past = bisect(times, now)
        left = _PER_WINDOW - (past - bisect(times, now - _WINDOW))
        if not self._overdrawing:
            left = min(left, PER_MINUTE - (past - bisect(times, now - _MINUTE)))
        return max(0, left)

    def spend(self) -> None:
        self._require(1)
        self._times.append(self.clock())
        self.spent += 1

    def pause(self, seconds: int) -> int:
        """Allows nothing for that long, as Reddit asks. Returns when the pause ends."""
        self._paused_until = self.clock() + min(seconds, _WINDOW)
        return self._paused_until

    def close(self) -> None:
        """Allows nothing more, so that a poll under way ends soon. Safe in a signal handler."""
        self._closed = True

    @contextmanager
    def unbroken(self, expected: int) -> Iterator[None]:
        """For a read of many requests that is useless unless finished, such as a whole thread.

        Raises `Throttled` unless there is room to begin. Then only the ten-minute limit applies.
        """
        self._require(min(expected, PER_MINUTE // 2))
        self._overdrawing = True
        try:
            yield
        finally:
            self._overdrawing = False

    def _require(self, requests: int) -> None:
        if self._closed:
            raise Throttled("the worker is stopping", self.clock())
        if self.left < requests:
            until = max(self.clock(), self._paused_until)
            raise Throttled("no more requests are allowed just now", until)

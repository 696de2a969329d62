"""Comments, messages and ticks in; changes of state and queued posts out."""

from redditbot.referee.core import Referee

__all__ = ["Referee"]

"""The words of tarot fencing."""

from redditbot.reading.moves.tarot.grammar import GRAMMAR

__all__ = ["GRAMMAR"]

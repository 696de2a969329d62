"""Signups as players write them."""

from redditbot.reading.entries.signups import Entry, Signups, Unread

__all__ = ["Entry", "Signups", "Unread"]

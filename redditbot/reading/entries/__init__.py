"""Signups as players write them.

Text becomes `tokens`, then `phrases`, then `sentences` that fill `drafts`. `lines` leads them
through a comment's headings, forms and tables, and `prose` judges whatever is left.
"""

from redditbot.reading.entries.comments import named_events, read_entries, read_signups
from redditbot.reading.entries.signups import Entry, Signups, Unread

__all__ = ["Entry", "Signups", "Unread", "named_events", "read_entries", "read_signups"]

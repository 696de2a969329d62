"""State in one SQLite file, through peewee."""

from redditbot.store.database import Store

__all__ = ["Store"]

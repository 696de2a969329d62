"""The characters of a subreddit's ledger. Their figures are derived from official results."""

from peewee import AutoField, TextField

from redditbot.store.table import Table, user_field


class Character(Table):
    id = AutoField()
    subreddit = TextField()
    name = TextField()
    key = TextField(index=True)
    """The name without case or titles."""
    owner = user_field()

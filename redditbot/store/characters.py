"""The characters of a subreddit's ledger. What they did under the referee is in their seats."""

from peewee import AutoField, BooleanField, ForeignKeyField, IntegerField, TextField

from redditbot.store.table import JsonField, Table, user_field


class Character(Table):
    """Who a character is, and what moderators and imported history say of them."""

    id = AutoField()
    subreddit = TextField(index=True)
    name = TextField()
    owner = user_field()
    claimed = BooleanField(default=False)
    """The owner is known only from results, and goes if they are struck."""
    curated = BooleanField(default=False)
    """A moderator or an import has spoken of them, so they stay even with no result."""
    past_ridden = IntegerField(default=0)
    past_won = IntegerField(default=0)
    past_duels = IntegerField(default=0)
    past_duels_won = IntegerField(default=0)
    primary = BooleanField(default=True)
    healer = BooleanField(default=False)
    dead = BooleanField(default=False)
    """Of something other than an official result."""
    survived = JsonField(default=list)
    """The events whose death of this character a moderator has set aside."""


class Spelling(Table):
    """A name that finds a character: their own, or one that was merged with it."""

    id = AutoField()
    character = ForeignKeyField(Character)
    name = TextField()
    key = TextField(index=True)
    """Equal for names that are surely the same."""
    untitled = TextField(index=True)
    """Equal also for names that may be, such as Lord Alan and Ser Alan."""

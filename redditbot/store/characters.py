"""The characters of a subreddit's ledger. Their results are rows of `events.Seat`."""

from peewee import AutoField, BooleanField, ForeignKeyField, IntegerField, TextField

from redditbot.store.table import JsonField, Table, user_field


class Character(Table):
    """Who a character is, and what moderators and imported history say of them."""

    id = AutoField()
    subreddit = TextField(index=True)
    name = TextField()
    owner = user_field()
    claimed = BooleanField(default=False)
    """The owner is known only from results, and is cleared if those are voided."""
    curated = BooleanField(default=False)
    """A moderator or an import has edited them, so they are kept even with no result."""
    past_ridden = IntegerField(default=0)
    past_won = IntegerField(default=0)
    past_duels = IntegerField(default=0)
    past_duels_won = IntegerField(default=0)
    primary = BooleanField(default=True)
    healer = BooleanField(default=False)
    dead = BooleanField(default=False)
    """Marked dead by a moderator or an import. Deaths in events are in `Seat`."""
    survived = JsonField(default=list)
    """The events whose death of this character a moderator has set aside."""
    hearsay = JsonField(null=True)
    """The results that only another ledger's CSV has told of: see `careers/hearsay.py`."""


class Spelling(Table):
    """A name that finds a character: their own, or one that was merged with it."""

    id = AutoField()
    character = ForeignKeyField(Character)
    character_id: int
    name = TextField()
    key = TextField(index=True)
    """The name's `name_key`: equal for names that are surely the same."""
    untitled = TextField(index=True)
    """The key without titles: equal for names that may be the same, as Lord Alan and Ser Alan."""


class Merge(Table):
    """A character who was merged into another, with all that it takes to part them again."""

    id = AutoField()
    into = ForeignKeyField(Character)
    name = TextField()
    owner = user_field()
    before = JsonField()


class Season(Table):
    """It holds the official events that ended from its beginning until the next one's."""

    id = AutoField()
    subreddit = TextField()
    name = TextField()
    began_at = IntegerField()


class Forgotten(Table):
    """A user whose name was erased, and must not come back in another moderator's file."""

    fingerprint = TextField(primary_key=True)
    at = IntegerField()

"""Events, from signups to results. Times are seconds since 1970; ids are Reddit's fullnames."""

from enum import StrEnum

from peewee import AutoField, BooleanField, FloatField, ForeignKeyField, IntegerField, TextField

from redditbot.store.characters import Character
from redditbot.store.table import JsonField, Table, user_field

FORMAT = 1
"""The version of the JSON that an event and its rows hold."""


class State(StrEnum):
    OPEN = "open"
    CLOSED = "closed"
    SEALING = "sealing"  # the seal is queued, or awaits its witness; nothing has been rolled
    RUNNING = "running"
    FINISHED = "finished"
    OFFICIAL = "official"
    VOID = "void"
    CANCELLED = "cancelled"


UNSEALED = (State.OPEN, State.CLOSED)
LIVE = (*UNSEALED, State.SEALING, State.RUNNING)
DECIDED = (State.FINISHED, State.OFFICIAL)


class Event(Table):
    """A tournament, a melee or a duel."""

    id = AutoField()
    format = IntegerField(default=FORMAT)
    subreddit = TextField()
    thread = TextField(index=True)
    venue = TextField(index=True)
    """The thread in which results are posted."""
    game = TextField()
    state = TextField(index=True)
    host = user_field()
    lady = user_field()
    witness = user_field()
    opening = TextField()
    """The comment that opened it."""
    heading = TextField(null=True)
    """The host's earlier comment, if replies to that are signups too."""
    settings = JsonField()
    rulebook = JsonField()
    secret = TextField()
    sealed = JsonField(null=True)
    record = JsonField(null=True)
    """All that a replay needs. Set when the dice are fixed, and added to by each decision."""
    result = JsonField(null=True)
    stage = IntegerField(default=0)
    """How many stages have been played in public."""
    stale = BooleanField(default=False, index=True)
    """The roster comment is out of date."""
    replaces = ForeignKeyField("self", null=True)
    opened_at = IntegerField()
    closed_at = IntegerField(null=True)
    ended_at = IntegerField(null=True)
    link = TextField(null=True)
    """Where it is on Reddit, if it came from another ledger or was pasted in."""


class Signup(Table):
    """What one comment, or one file, was read to say for one event."""

    id = AutoField()
    event = ForeignKeyField(Event)
    comment = TextField(null=True, index=True)
    author = user_field()
    fingerprint = TextField(default="")
    """A hash of the comment's text, to notice an edit that Reddit does not mark."""
    by_host = BooleanField(default=False)
    entries = JsonField()
    unread = JsonField()
    elsewhere = JsonField(default=list)
    """The other events for which it lists someone."""
    edited_late = BooleanField(default=False)
    entered_by = user_field()
    """Whoever gave `!add`, or the player for whom a moderator gave it."""
    lines = IntegerField(null=True)
    """How many entries and unread lines the comment holds."""
    turned_away = BooleanField(null=True)
    """The roster had no room for them, so they are not stored."""


class Correction(Table):
    """A change to an entry, kept apart from its comment so that no edit undoes it."""

    id = AutoField()
    signup = ForeignKeyField(Signup)
    signup_id: int
    entry = TextField()
    """Which entry: its public name, as first read from the comment."""
    change = TextField()
    value = JsonField(null=True)
    player = user_field()


class Barred(Table):
    """A user who may not enter an event."""

    id = AutoField()
    event = ForeignKeyField(Event)
    user = user_field()


class Seat(Table):
    """A character in a sealed event, and how it went for them."""

    id = AutoField()
    event = ForeignKeyField(Event)
    name = TextField()
    """As posted: a mystery knight's alias."""
    masked = BooleanField(default=False)
    true_name = TextField(null=True)
    owner = user_field()
    character = ForeignKeyField(Character, null=True)
    """Whose career it counts for, once the result is official and any mask is off."""
    character_id: int | None
    age = IntegerField(null=True)
    bonus = IntegerField(default=0)
    won = BooleanField(default=False)
    earns = BooleanField(default=True)
    """False for a duel that gives no experience."""
    injury = TextField(null=True)
    """The severity, or a turn-based system's word for the fighter's condition."""
    wound = TextField(null=True)
    out = BooleanField(default=False)
    dead = BooleanField(default=False)
    fate = JsonField(null=True)
    """After a turn-based duel, the whole `rules.turns.Fate`."""
    entered_by = user_field()
    """A fall follows a character only to the events in which the same person entered them."""
    place = IntegerField(null=True)
    prize = FloatField(null=True)
    crowned = TextField(null=True)
    """Whom a champion named Queen of Love and Beauty."""
    bouts = IntegerField(null=True)
    bouts_won = IntegerField(null=True)
    """In a tournament of duels, each of which counts in a career."""
    strength = IntegerField(null=True)
    lost = IntegerField(null=True)
    """Of an army."""


class AwaitedBout(Table):
    """A bout that waits for people: its two players, or the lady of the occasion."""

    id = AutoField()
    event = ForeignKeyField(Event)
    bout = TextField()
    a = TextField()
    b = TextField()
    a_ready = BooleanField(default=False)
    b_ready = BooleanField(default=False)
    awaits = TextField(null=True)
    """Whom or what it waits for, such as "players"; null once the bout is decided."""
    a_says = TextField(null=True)
    b_says = TextField(null=True)
    """The winner that each side reports of a bout played elsewhere, or "" for a draw."""

    class Meta:
        table_name = "summons"
        legacy_table_names = False  # Its index is named after the table.


class HouseRulebook(Table):
    """A subreddit's last good rulebook, and why a later one was refused."""

    subreddit = TextField(primary_key=True)
    rulebook = JsonField(null=True)
    offered = TextField()
    """A fingerprint of the text last offered."""
    problem = TextField(null=True)

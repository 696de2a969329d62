"""What came in, what must go out, and what is waiting for its time."""

from enum import StrEnum

from peewee import AutoField, BooleanField, ForeignKeyField, IntegerField, TextField

from redditbot.store.events import Event
from redditbot.store.table import Table, user_field


class Heard(Table):
    """A comment that has been handled, and is never handled again. Only its id is kept for good."""

    id = TextField(primary_key=True)
    created = IntegerField(null=True, index=True)
    """Null, like the rest, once nothing more needs to be known of it."""
    thread = TextField(null=True, index=True)
    parent = TextField(null=True)
    author = user_field()
    text = TextField(null=True)
    """Kept only by doors that cannot read the thread again."""
    demand = BooleanField(default=False)
    """It counts towards its author's rate of commands."""
    warned = BooleanField(default=False)
    """It was answered with the warning that its author is over that rate."""
    refused = TextField(null=True)
    """A fingerprint of a refused request for dice, for as long as an edit would be answered."""
    aside = BooleanField(null=True)
    """A process died on it, so it is never read again."""

    class Meta:
        without_rowid = True


class Delivery(StrEnum):
    QUEUED = "queued"
    SENT = "sent"
    FAILED = "failed"
    DROPPED = "dropped"  # no longer wanted


class Post(Table):
    """One write to Reddit, saved before it is sent."""

    id = AutoField()
    action = TextField()
    state = TextField(default=Delivery.QUEUED, index=True)
    subreddit = TextField()
    thread = TextField(default="")
    target = TextField(null=True, index=True)
    """Null until the post that it follows has an id, and for a message to a user."""
    recipient = user_field()
    asker = user_field()
    """Whom its first paragraph names, as having asked for dice."""
    misnamed = BooleanField(null=True)
    """That user has been forgotten since, and the name is still to be edited out."""
    follows = ForeignKeyField("self", null=True)
    text = TextField(default="")
    """Erased on delivery."""
    subject = TextField(default="")
    fingerprint = TextField()
    event = ForeignKeyField(Event, null=True)
    event_id: int | None
    """Unlike `event`, this does not load the row, whose result can be megabytes."""
    purpose = TextField(default="")
    about = TextField(default="")
    """Which bout or seat it concerns, for replies to it."""
    source = TextField(null=True, index=True)
    """The comment that it answers, and may repeat."""
    slot = TextField(null=True, index=True)
    """For a comment that is kept up to date by editing, such as a roster: its key."""
    shows = TextField(null=True)
    """A fingerprint of that comment's latest text."""
    reddit_id = TextField(null=True, index=True)
    queued_at = IntegerField()
    not_before = IntegerField(default=0)
    attempts = IntegerField(default=0)
    rebuffs = IntegerField(null=True)
    """How many of the attempts Reddit turned away, so that they surely stored nothing."""
    sent_at = IntegerField(null=True)
    """When the last send began. While the post is queued, that send's outcome is not known."""
    obstacle = TextField(null=True)
    detail = TextField(default="")


Heard.add_index(Heard.refused, where=Heard.refused.is_null(False))
Post.add_index(Post.misnamed, where=Post.misnamed.is_null(False))


class Deadline(Table):
    """Something to do later: at a time, or some seconds after a post has been delivered."""

    id = AutoField()
    event = ForeignKeyField(Event)
    event_id: int
    kind = TextField()
    about = TextField(default="")
    due = IntegerField(null=True, index=True)
    after = ForeignKeyField(Post, null=True)
    wait = IntegerField(default=0)


class Fault(Table):
    """An error that was contained, kept for `redditbot status`."""

    id = AutoField()
    at = IntegerField()
    place = TextField()
    cause = TextField()


class Note(Table):
    key = TextField(primary_key=True)
    value = TextField()

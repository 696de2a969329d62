"""The referee with no Reddit: a person carries comments to it, and its posts back."""

from dataclasses import dataclass

from redditbot.reading.commands import comment_id, thread_id
from redditbot.referee import events
from redditbot.referee.core import Referee
from redditbot.referee.inputs import Comment, Context
from redditbot.referee.outputs import Action, Outgoing
from redditbot.referee.sitting import same_user
from redditbot.store.events import LIVE, Event, State
from redditbot.store.table import values
from redditbot.store.traffic import Delivery, Heard, Post
from rules.errors import BadInput

THREAD = "thread"
SUBREDDIT = "local"
"""Where everything is when nobody says."""

_LONGEST_TEXT = 40_000


@dataclass(frozen=True)
class Handout:
    """Something for the person to do on Reddit."""

    id: str
    """What to reply to. An edit has the id of the comment that it replaces."""
    action: Action
    to: str
    """The post or comment that it goes under or applies to, or the user who is to get it."""
    private: bool
    subject: str
    text: str
    purpose: str
    maybe_sent: bool
    """A worker began to send it and never learned the outcome, so look before posting."""


def say(
    referee: Referee,
    user: str,
    text: str,
    now: int,
    *,
    thread: str | None = None,
    reply_to: str | None = None,
    id: str | None = None,
    private: bool = False,
    moderator: bool = False,
    subreddit: str | None = None,
) -> tuple[str, list[Handout]]:
    """Hand over one comment. Returns its id, and all that there is to post.

    An id that was given before means an edit, or with the text "[deleted]", a deletion. Whoever
    opens a thread's first event is taken for the author of the post.
    """
    user = user.strip().removeprefix("/").removeprefix("u/")
    if not user or same_user(user, referee.sitting(now).bot):
        raise BadInput("Say which user wrote the comment. It cannot be the referee itself.")
    if len(text) > _LONGEST_TEXT:
        raise BadInput(f"Nothing on Reddit is longer than {_LONGEST_TEXT:,} characters.")
    with referee.store.transaction():
        id, parent = _known_as(id) if id else _fresh_id(), reply_to and _known_as(reply_to)
        earlier = Heard.get_or_none(Heard.id == id)
        if earlier and earlier.thread:
            thread, parent = earlier.thread, earlier.parent
        thread = "" if private else _thread(thread, parent)
        first = next(iter(events.in_thread(thread)), None)
        subreddit = first.subreddit if first else home(subreddit)
    comment = Comment(
        id,
        user,
        text,
        created=earlier.created or now if earlier else now,
        subreddit="" if private else subreddit,
        thread=thread,
        parent=None if private else parent or thread,
        edited=now if earlier else None,
        gone=text.strip() in ("[deleted]", "[removed]"),
        private=private,
    )
    referee.hear(comment, now, Context(moderator, first.host if first else user))
    return id, hand_out(referee, now)


def tick(referee: Referee, now: int) -> list[Handout]:
    referee.tick(now)
    return hand_out(referee, now)


def hand_out(referee: Referee, now: int, event: Event | None = None) -> list[Handout]:
    """Everything that is queued, or one event's share of it, which then counts as delivered."""
    handouts = []
    with referee.store.transaction():
        # A worker may have left posts waiting for a Reddit that no longer answers.
        Post.update(not_before=0).where(Post.state == Delivery.QUEUED).execute()
        while due := [o for o in referee.due(now) if event is None or _belongs(o, event)]:
            for outgoing in due:
                handouts.append(_handout(outgoing))
                referee.delivered(outgoing.number, f"p{outgoing.number}", now)
    return handouts


def home(subreddit: str | None) -> str:
    """The subreddit that is named, or else the only one that the database knows."""
    if subreddit:
        return subreddit.strip("/").removeprefix("r/").lower()
    known = sorted(values(Event.select(Event.subreddit).distinct()))
    if len(known) > 1:
        raise BadInput(f"This database serves several subreddits. Name one: {', '.join(known)}.")
    return known[0] if known else SUBREDDIT


def _belongs(outgoing: Outgoing, event: Event) -> bool:
    return bool(Post.select().where(Post.id == outgoing.number, Post.event == event).exists())


def _handout(outgoing: Outgoing) -> Handout:
    post = Post.get_by_id(outgoing.number)
    edited = post.follows if outgoing.action is Action.EDIT else None
    to = edited.target if edited else outgoing.target
    return Handout(
        id=outgoing.target if edited else f"p{outgoing.number}",
        action=outgoing.action,
        to=to,
        private=outgoing.action is Action.MESSAGE,
        subject=outgoing.subject,
        text=outgoing.text,
        purpose=post.purpose,
        maybe_sent=outgoing.sent_at is not None,
    )


def _fresh_id() -> str:
    number = Heard.select().count() + 1
    while Heard.get_or_none(Heard.id == f"c{number}"):
        number += 1
    return f"c{number}"


def _known_as(given: str) -> str:
    """A link means Reddit's id. So does a bare id that the worker has met."""
    if "/" in given:
        return comment_id(given)
    fullname = f"t1_{given}"
    met = Heard.get_or_none(Heard.id == fullname) or Post.get_or_none(Post.reddit_id == fullname)
    return fullname if met else given


def _thread(given: str | None, parent: str | None) -> str:
    if given:
        if "/" in given:
            return thread_id(given)
        return f"t3_{given}" if events.in_thread(f"t3_{given}") else given
    ours = Post.get_or_none(Post.reddit_id == (parent or ""))
    theirs = Heard.get_or_none(Heard.id == (parent or ""))
    if found := (ours and ours.thread) or (theirs and theirs.thread):
        return str(found)
    # An event that was run from a file has no opening comment, and no thread to speak in.
    current = Event.state.in_((*LIVE, State.FINISHED)) & (Event.opening != "")
    threads = values(Event.select(Event.thread).where(current).distinct())
    if THREAD in threads or not threads:
        return THREAD
    if len(threads) > 1:
        raise BadInput(f"Several threads have events. Name one: {', '.join(sorted(threads))}.")
    return str(threads[0])

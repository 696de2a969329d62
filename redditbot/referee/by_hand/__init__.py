"""The referee with no Reddit: a person carries comments to it, and its posts back."""

import re
from collections.abc import Iterable, Mapping

from redditbot.posts.links import message_link
from redditbot.reading.commands import comment_id, thread_id
from redditbot.reading.markup import is_placeholder
from redditbot.reading.names import same_user
from redditbot.referee.by_hand import takeover
from redditbot.referee.by_hand.handouts import Handout, hand_out, link_seal
from redditbot.referee.core import Referee
from redditbot.referee.door import BY_HAND, Door
from redditbot.referee.event_rows import in_states, in_thread, is_contest, plain
from redditbot.referee.inputs import Comment, Context
from redditbot.referee.policy import Policy
from redditbot.store import Store
from redditbot.store.characters import Character
from redditbot.store.events import LIVE, Event, HouseRulebook, State
from redditbot.store.prepared import Query, prepared
from redditbot.store.table import values
from redditbot.store.traffic import Heard, Post
from rules.errors import BadInput
from rules.games import games
from rules.rulebook import Rulebook

THREAD = "thread"
SUBREDDIT = "local"
"""Where everything is when nobody says."""

NAME = "HeraldBot"
"""The referee's account, until it is given one."""

POLICY = Policy(most_entrants=max(game.most_entrants for game in games().values()))

_LONGEST_TEXT = 40_000
_CLOCK_NOTE = "by_hand.clock"
_REDDITS_ID = re.compile(r"(?![cp]\d+$)[a-z0-9]{5,13}")


class RollBack(Exception):
    """Raised inside a transaction, and suppressed outside it, to keep nothing of it."""


def referee_for(
    store: Store,
    seed: str,
    name: str | None = None,
    policies: Mapping[str, Policy] | None = None,
    door: Door = BY_HAND,
) -> Referee:
    """`name` is the account to which players send their secrets. The store remembers it."""
    if name:
        store.set_note(takeover.NAME_NOTE, name)
    name = name or store.note(takeover.NAME_NOTE) or NAME
    policies = policies or takeover.policies(store) or {SUBREDDIT: POLICY}
    return Referee(store, name, seed, policies, door=door)


def read_user(text: str) -> str:
    """A user's name as a person types it, with or without its u/."""
    if found := re.fullmatch(r"(?:/?u/|@)?([\w-]{1,40})/?", text.strip(), re.IGNORECASE):
        return found[1]
    raise BadInput(f'"{text[:60]}" is not the name of a Reddit user.', "u/NAME")


def clock(referee: Referee, now: int) -> int:
    """The time of a step for which none is given.

    It is always later than the last step's, so that comments keep their order however quickly
    they are handed over.
    """
    return max(now, last_step(referee) + 1)


def last_step(referee: Referee) -> int:
    return int(referee.store.note(_CLOCK_NOTE) or 0)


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
    rulebook: Rulebook | None = None,
    written: int | None = None,
) -> tuple[str, list[Handout]]:
    """Hand over one comment. Returns its id, and all that there is to post.

    An id that was given before means an edit, or with the text "[deleted]", a deletion. Whoever
    opens a thread's first event is taken for the author of the post. A `rulebook` becomes the
    subreddit's own. `written` dates the comment alone, and no clock starts from it.
    """
    if reply_to and (seal := link_seal(referee, reply_to, text, now)):
        return seal, hand_out(referee, now)
    user = user.strip() and read_user(user)
    if not user or same_user(user, referee.scope(now).bot):
        raise BadInput("Say which user wrote the comment. It cannot be the referee itself.")
    if len(text) > _LONGEST_TEXT:
        raise BadInput(f"Nothing on Reddit is longer than {_LONGEST_TEXT:,} characters.")
    with referee.store.transaction():
        kind = ("t4" if private else "t1") if takeover.policies(referee.store) else None
        id = _known_as(id, kind) if id else _fresh_id()
        parent = reply_to and _known_as(reply_to, kind)
        earlier = Heard.find(id=id)
        if earlier and earlier.thread:
            thread, parent = earlier.thread, earlier.parent
        thread = "" if private else _thread(thread, parent)
        # As on Reddit, a reply to a private note has its subject, which names a duel's turn.
        note = Post.find(reddit_id=parent) if private and parent else None
        here = in_thread(thread)
        if here:
            subreddit = here[0].subreddit
        elif rulebook or not private:
            subreddit = home(subreddit)
        if rulebook:
            adopt(referee, home(subreddit), rulebook)
        referee.store.set_note(_CLOCK_NOTE, str(now))
    comment = Comment(
        id,
        user,
        text,
        created=earlier.created or now if earlier else written or now,
        subreddit="" if private else subreddit or "",
        thread=thread,
        parent=None if private else parent or thread,
        edited=written or now if earlier else None,
        gone=is_placeholder(text),
        private=private,
        subject=note.subject if note else "",
    )
    post_author = next((event.host for event in here if event.host), user)
    referee.hear(comment, now, Context(moderator, post_author))
    return id, hand_out(referee, now)


def tick(referee: Referee, now: int, deadlines: bool = True) -> list[Handout]:
    referee.store.set_note(_CLOCK_NOTE, str(now))
    if deadlines:
        referee.tick(now)
    return hand_out(referee, now)


def misdirects(texts: Iterable[str]) -> bool:
    """Whether any of them tells a player to write to the stand-in for the referee's account."""
    to_nobody = message_link(NAME, "").partition("&")[0] + "&"
    return any(to_nobody in text for text in texts)


def takes_signups(referee: Referee) -> bool:
    with referee.store.transaction():
        return any(map(is_contest, in_states(State.OPEN)))


def adopt(referee: Referee, subreddit: str, rulebook: Rulebook) -> None:
    """Put a rulebook in force for the events that a subreddit opens from now on."""
    with referee.store.transaction():
        ref = plain.unstructure(rulebook.ref)
        HouseRulebook.replace(subreddit=subreddit, rulebook=ref, offered="").execute()


def subreddits() -> list[str]:
    tables = (Event, Character, HouseRulebook)
    return sorted(set(values(*(table.select(table.subreddit).distinct() for table in tables))))


def home(subreddit: str | None) -> str:
    """The subreddit that is named, or else the only one that the database knows."""
    if subreddit:
        return subreddit.strip("/").removeprefix("r/").lower()
    known = subreddits()
    if len(known) > 1:
        raise BadInput(f"This database serves several subreddits. Name one: {', '.join(known)}.")
    return known[0] if known else SUBREDDIT


@prepared
def current_events() -> Query:
    """Those that a comment may be about. One run from a file has no thread to speak in."""
    current = Event.state.in_((*LIVE, State.FINISHED)) & (Event.opening != "")
    return Event.select().where(current).order_by(Event.id)


def _fresh_id() -> str:
    number = Heard.select().count() + 1
    while Heard.find(id=f"c{number}"):
        number += 1
    return f"c{number}"


def _known_as(given: str, kind: str | None) -> str:
    """A link means Reddit's id. So does a bare id that was met as one.

    In a worker's database any that looks like Reddit's is taken to be of that `kind`, so that the
    worker will know it if it runs again.
    """
    if "/" in given:
        return comment_id(given)
    for id in (f"t1_{given}", given):
        if Heard.find(id=id) or Post.find(reddit_id=id):
            return id
    return f"{kind}_{given}" if kind and _REDDITS_ID.fullmatch(given) else given


def _thread(given: str | None, parent: str | None) -> str:
    if given:
        if "/" in given:
            return thread_id(given)
        return f"t3_{given}" if in_thread(f"t3_{given}") else given
    ours = Post.find(reddit_id=parent or "")
    theirs = Heard.find(id=parent or "")
    if found := (ours and ours.thread) or (theirs and theirs.thread):
        return str(found)
    threads = {event.thread for event in current_events()}
    if THREAD in threads or not threads:
        return THREAD
    if len(threads) > 1:
        raise BadInput(f"Several threads have events. Name one: {', '.join(sorted(threads))}.")
    return str(threads.pop())

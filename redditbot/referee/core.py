"""The referee, as its doors see it. Each step is one transaction."""

import logging
import traceback
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from peewee import IntegrityError, chunked, fn

from redditbot.posts.press import BrokenTemplate
from redditbot.reading.names import same_user
from redditbot.referee import deadlines, erasure, health, hearing, rulebooks, signatures, timers
from redditbot.referee.commands import COMMANDS, second_tries
from redditbot.referee.deadlines import HOUR, Due
from redditbot.referee.door import BY_HAND, REDDIT, Door
from redditbot.referee.event_rows import in_states, in_thread, is_contest, is_from_file, is_live
from redditbot.referee.games import runner
from redditbot.referee.games.lineup import duels_of
from redditbot.referee.inputs import Comment, Context, Needs
from redditbot.referee.intake import signups
from redditbot.referee.intake.request import Request
from redditbot.referee.outbox import delivery, posting, recognising
from redditbot.referee.outbox.posting import Purpose
from redditbot.referee.outputs import Obstacle, Outgoing
from redditbot.referee.policy import Policy
from redditbot.referee.scope import Scope
from redditbot.store import Store
from redditbot.store.database import ERRORS
from redditbot.store.events import LIVE, Event, State
from redditbot.store.prepared import Query, batches, prepared
from redditbot.store.traffic import Deadline, Fault, Heard, Post

log = logging.getLogger("redditbot.referee")

_NO_CONTEXT = Context()
_END_OF_TIME = 2**62


class Referee:
    """Takes comments and ticks, with the time as an argument, and queues what to post.

    `seed` must be unguessable, for every secret derives from it. `door` says what its caller can
    do; without one, `live` chooses between Reddit itself and a person who carries comments.
    Database errors reach the door, with nothing recorded. All others are contained.
    """

    def __init__(
        self,
        store: Store,
        name: str,
        seed: str,
        policies: Mapping[str, Policy] | None = None,
        live: bool = True,
        door: Door | None = None,
    ) -> None:
        self.store = store
        by_subreddit = {key.lower(): policy for key, policy in (policies or {}).items()}
        self.door = door or (REDDIT if live else BY_HAND)
        self._scope = Scope(0, "", name, seed, self.door, by_subreddit, tuple(COMMANDS))

    def scope(self, now: int, subreddit: str = "") -> Scope:
        return replace(self._scope, now=now, subreddit=subreddit.lower())

    sitting = scope  # Its name in the first release.

    # Hearing

    def unheard(self, ids: Iterable[str]) -> set[str]:
        fresh = set(ids)
        with self.store.transaction():
            for batch in batches(fresh):
                fresh -= {row.id for row in _heard_among(*batch)}
        return fresh

    def needs(self, comment: Comment) -> Needs:
        found = [Needs()]
        scope = self.scope(comment.created, comment.subreddit)
        self._contain(scope, comment.id, lambda s: found.append(hearing.needs(s, comment)))
        return found[-1]

    def hear(self, comment: Comment, now: int, context: Context = _NO_CONTEXT) -> bool:
        """Act once on a new comment. Of a known one, notice an edit or a deletion.

        False asks a door whose context was provisional to read the thread, and then try again.
        """
        scope = self.scope(now, comment.subreddit)
        try:
            if not self._contain(scope, comment.id, lambda s: hearing.hear(s, comment, context)):
                self._contain(scope, comment.id, partial(_apologise, comment))
        except hearing.Premature:
            return False
        if same_user(comment.author, scope.bot):
            self.advance(now)  # It may be a seal whose delivery was in doubt.
        return True

    def set_aside(self, comment: Comment, now: int) -> None:
        """Never read a comment again, since the process dies on it, and tell those concerned."""
        scope = self.scope(now, comment.subreddit)
        self._contain(scope, comment.id, lambda s: hearing.set_aside(s, comment))

    def pass_over(self, comments: Iterable[Comment], now: int) -> None:
        """Leave comments alone for good, as on a first start."""
        with self.store.transaction():
            for batch in chunked([{"id": comment.id} for comment in comments], 200):
                Heard.insert_many(batch).on_conflict_ignore().execute()

    def reread(self, thread: str, comments: Sequence[Comment], now: int) -> None:
        """Bring a thread's open rosters in line with a full reading of it."""

        def reconcile(scope: Scope) -> None:
            for event in in_thread(thread):
                if event.state == State.OPEN and event.thread == thread and is_contest(event):
                    home = scope.within(event.subreddit)
                    with rulebooks.in_force(home):
                        signups.reconcile(home, event.id, comments, now)

        self._contain(self.scope(now), thread, reconcile)

    def offer_rulebook(self, subreddit: str, text: str | None, origin: str, now: int) -> str | None:
        """Put a subreddit's own rulebook in force. Returns the cause if it is refused."""
        with self.store.transaction():
            return rulebooks.offer(self.scope(now, subreddit), text, origin)

    # Time

    def threads_due(self, now: int) -> list[str]:
        """The threads to read in full before the next tick."""
        with self.store.transaction():
            return sorted(set(filter(None, map(timers.thread_to_read, timers.passed(now)))))

    def tick(self, now: int, unread: Collection[str] = ()) -> None:
        """Let deadlines pass, except in threads that could not be read."""
        with self.store.transaction():
            deadlines.start_held(now)
            passed = [d for d in timers.passed(now) if timers.thread_to_read(d) not in unread]
            erasure.sweep(now)
        self._fire(passed, now)
        self.store.expire_backups(now)

    def advance(self, now: int, event: int | None = None) -> None:
        """Do what waited for a delivery, above all rolling a sealed event: for all, or for one."""
        with self.store.transaction():
            passed = timers.passed(now, [Due.SEALED, Due.AMENDED, Due.FORTUNES, Due.CASUALTIES])
        self._fire([each for each in passed if event in (None, each.event.id)], now)

    # Delivery

    def due(self, now: int) -> list[Outgoing]:
        """What can be delivered now, in order. It rolls no dice, but delivering a seal does."""
        self._redraw_rosters(now)
        with self.store.transaction():
            return list(delivery.due(now))

    def first_due(self, now: int, wanted: Callable[[Outgoing], bool]) -> Outgoing | None:
        """As `due`, but it reads no more of the queue than it must."""
        self._redraw_rosters(now)
        with self.store.transaction():
            return next(filter(wanted, delivery.due(now)), None)

    def waiting(self) -> list[Outgoing]:
        """What is first in line, whether or not it has been put off."""
        with self.store.transaction():
            return list(delivery.due(_END_OF_TIME))

    def unsure(self, now: int) -> list[Outgoing]:
        """Of what is due, the comments and messages to look for before they are sent again."""
        self._redraw_rosters(now)
        with self.store.transaction():
            return delivery.unsure(now)

    def _redraw_rosters(self, now: int) -> None:
        with self.store.transaction():
            for event in Event.find_all(stale=True):
                if not is_from_file(event):
                    redraw = partial(_redraw, event=event)
                    self._contain(self.scope(now, event.subreddit), event.thread, redraw)
                Event.update_all({"stale": False}, id=event.id)

    def sending(self, number: int, now: int) -> None:
        """Call before every send, so that a crash leaves the outcome marked as unknown."""
        with self.store.transaction():
            _count_attempt(number, now)

    def delivered(self, number: int, id: str | None, now: int) -> None:
        with self.store.transaction():
            post = posting.numbered(number)
            event = post.event_id if post.purpose in (Purpose.SEAL, Purpose.RESULT) else None
            delivery.delivered(post, id, now, starts_clocks=self.door.keeps_time or bool(event))
        if event:
            self.advance(now, event)

    def postpone(
        self, number: int, until: int, why: str, unsure: bool, rebuffed: bool = False
    ) -> None:
        """Try again later. `unsure` says that a send may have been taken, and `rebuffed` that the
        latest was not."""
        known: dict[str, object] = {} if unsure else {"sent_at": None}
        if rebuffed or not unsure:
            known["rebuffs"] = fn.COALESCE(Post.rebuffs, 0) + 1
        with self.store.transaction():
            Post.update(not_before=until, detail=why, **known).where(Post.id == number).execute()

    def refused(self, number: int, obstacle: Obstacle, detail: str, now: int) -> None:
        def give_up(scope: Scope) -> None:
            post = posting.numbered(number)
            delivery.refused(scope.within(post.subreddit), post, obstacle, detail)

        self._contain(self.scope(now), f"post {number}", give_up)

    def is_ours(self, id: str) -> bool:
        with self.store.transaction():
            return Post.find(reddit_id=id) is not None

    def remembers(self, own: Comment) -> bool:
        """False for a comment of the bot's that this database never sent, as after a restore."""
        with self.store.transaction():
            return recognising.remembers(own)

    def messages_like(self, text: str, since: int) -> int:
        """How many delivered messages, sent since then, had this text."""
        with self.store.transaction():
            return delivery.messages_like(text, since)

    # Upkeep

    def live_threads(self) -> list[str]:
        with self.store.transaction():
            live = in_states(*LIVE)
            return sorted(
                filter(self.door.from_reddit, {t for e in live for t in (e.thread, e.venue)})
            )

    def watched(self, now: int, thread: str | None = None) -> list[str]:
        """The comments to fetch and `hear` again now and then, for edits and deletions."""
        with self.store.transaction():
            return list(filter(self.door.from_reddit, erasure.watched(thread)))

    def changed(self, comments: Sequence[Comment]) -> list[Comment]:
        """Those of the watched comments that there is any need to `hear` again."""
        with self.store.transaction():
            fresh = self.unheard(comment.id for comment in comments)
            fresh |= {post.reddit_id for post in signatures.misnamed()}
            fresh |= second_tries.mended(comments)
            return [c for c in comments if c.id in fresh or signups.has_changed(c)]

    def misnamed(self) -> list[str]:
        """Our comments whose first paragraph still names somebody who has been forgotten."""
        with self.store.transaction():
            return [post.reddit_id for post in signatures.misnamed()]

    def users(self) -> list[str]:
        with self.store.transaction():
            return erasure.users()

    def is_duelling(self, user: str) -> bool:
        with self.store.transaction():
            return any(map(is_live, duels_of(user, None)))

    def forget(self, user: str, now: int) -> int:
        """Erase a user's name and words. Returns how many changes that took."""
        with self.store.transaction():
            erased = erasure.forget(user, now)
        # An automatic backup would still hold the name.
        self.store.expire_backups(now + erasure.TEXT_LIFE)
        return erased

    def health(self, now: int) -> health.Health:
        with self.store.transaction():
            return health.examine(now)

    def _fire(self, passed: Iterable[Deadline], now: int) -> None:
        for deadline in passed:
            place = f"{deadline.kind} in {deadline.event.thread}"
            scope = self.scope(now, deadline.event.subreddit)
            if not self._contain(scope, place, partial(timers.fire, number=deadline.id)):
                with self.store.transaction():
                    Deadline.update_all({"due": now + HOUR}, id=deadline.id)

    def _contain(self, scope: Scope, place: str, step: Callable[[Scope], None]) -> bool:
        """Take a step, or undo it and note the fault. Returns whether it was taken."""
        try:
            with self.store.transaction(), rulebooks.in_force(scope):
                step(scope)
        except hearing.Premature:
            raise
        except Exception as error:
            # A broken constraint is a bug, which would be met again at every poll.
            if isinstance(error, ERRORS) and not isinstance(error, IntegrityError):
                raise
            cause = described(error)
            log.error("Could not handle %s: %s", place, cause)
            with self.store.transaction():
                if not Fault.find(place=place, cause=cause):
                    Fault.create(at=scope.now, place=place, cause=cause)
            if isinstance(error, BrokenTemplate) and not scope.shipped_words:
                return self._contain(replace(scope, shipped_words=True), place, step)
            return False
        return True


def _redraw(scope: Scope, event: Event) -> None:
    runner(scope, event).redraw()


@prepared
def _count_attempt(post: int, now: int) -> Query:
    return Post.update(attempts=Post.attempts + 1, sent_at=now).where(Post.id == post)


@prepared
def _heard_among(*ids: str) -> Query:
    return Heard.select(Heard.id).where(Heard.id.in_(ids))


def _apologise(comment: Comment, scope: Scope) -> None:
    """A comment that broke the referee is not tried again, but nor is it passed over in silence."""
    _, is_new = Heard.get_or_create(id=comment.id)
    if is_new and comment.author:
        request = Request(scope, comment, comment.author)
        request.say("notices.fault")
        hearing.reply(request)


def described(error: Exception) -> str:
    """Where it went wrong. An exception's own message may quote a user, so it is left out."""
    if isinstance(error, BrokenTemplate):
        return error.cause
    stack = traceback.extract_tb(error.__traceback__)
    frames = [frame for frame in stack if Path(frame.filename).name != "peewee.py"][-4:]
    trail = " > ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
    return f"{type(error).__name__} at {trail}"

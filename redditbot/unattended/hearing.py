"""Handing one poll's comments to the referee, with whatever it needs looked up."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Protocol

from redditbot.referee import Referee
from redditbot.referee.inputs import Comment, Context
from redditbot.unattended.failures import Failure, Refused, Throttled
from redditbot.unattended.problems import Problems
from redditbot.unattended.reddit import Reddit
from redditbot.unattended.retracing import Retracing

ACTIVE_THREAD_SECONDS = 14 * 24 * 3600
"""After a gap in reading, a thread of this age may have had a command, though it has no event."""


@dataclass(kw_only=True)
class News(ABC):
    """What a door has found since it last looked, each oldest first."""

    submissions: list[Comment] = field(default_factory=list)
    comments: list[Comment] = field(default_factory=list)
    mail: list[Comment] = field(default_factory=list)
    complete: bool = False
    """Nothing else has been said, so deadlines may pass."""

    @abstractmethod
    def is_recent(self, item: Comment) -> bool:
        """Whether it may have been written since the first start."""


class Lookups(Protocol):
    def is_moderator(self, subreddit: str, user: str) -> bool: ...

    def offer_rulebook(self, name: str) -> None: ...


class Hearing:
    """Gives the referee each new comment, oldest first.

    If a look-up fails, that thread is `held`: the rest of its comments wait for a later poll, so
    that they stay in order. Other threads go on.
    """

    def __init__(
        self,
        gateway: Reddit,
        referee: Referee,
        lookups: Lookups,
        problems: Problems,
        reading: News,
        clock: Callable[[], int],
    ) -> None:
        self.heard = 0
        self.held: dict[str, Failure | None] = {}
        self._gateway = gateway
        self._referee = referee
        self._lookups = lookups
        self._problems = problems
        self._reading = reading
        self._clock = clock
        self._retracing = Retracing(gateway, referee, clock)
        self._taken: set[str] = set()
        self._offered: set[str] = set()
        self._submissions = {item.id: item for item in reading.submissions}
        self._threads: dict[str, list[Comment]] = {}
        self._listed: dict[str, list[Comment]] = defaultdict(list)
        for comment in reading.comments:
            self._listed[comment.thread].append(comment)

    def hear_news(self, behind: Iterable[str], just_started: bool) -> None:
        """Hears what is new in the listings, the inbox and the threads in `behind`."""
        caught_up = [item for thread in behind for item in self._read_or_hold(thread)]
        reading = self._reading
        listed = {item.id for item in reading.comments}
        missed = [item for item in caught_up if item.id not in listed]
        messages = [item for item in reading.mail if item.private and item.author]
        news = self._news([*reading.submissions, *missed, *reading.comments, *messages])
        news = [*self._unlisted_parents(news), *news]
        with self._problems.unless_failing("look for messages that were read already"):
            news = self._retracing.with_messages(news, just_started)
        self.hear_all(oldest_first(news))

    def reread(self, thread: str) -> None:
        """Before a deadline: hears what the listings missed, and hands over the whole thread."""
        self.hear_all(self._read_or_hold(thread))
        if thread not in self.held:
            self._referee.reread(thread, self._threads[thread], self._clock())

    def _unlisted_parents(self, news: Sequence[Comment]) -> list[Comment]:
        """Comments that no listing has shown yet, though replies to them are in the news.

        It takes a request for each generation of them. Usually there are none.
        """
        seen, children = {comment.id for comment in news}, news
        found: list[Comment] = []
        try:
            while wanted := self._referee.unheard({c.parent for c in children if c.parent} - seen):
                seen |= wanted
                parents = self._gateway.look_up(sorted(wanted))
                self._pass_over_old(parents)
                children = [parent for parent in parents if self._reading.is_recent(parent)]
                found += children
        except Failure as failure:
            for thread in {item.thread for item in news if item.thread}:
                self._hold(thread, failure)
            return []
        return found

    def _pass_over_old(self, comments: Iterable[Comment]) -> None:
        """Those from before the first start are recorded as heard, and never act."""
        old = [comment for comment in comments if not self._reading.is_recent(comment)]
        self._referee.pass_over(old, self._clock())

    def _news(self, comments: Sequence[Comment]) -> list[Comment]:
        # A removed comment is not recorded, so that it can act if a moderator approves it.
        recent = [item for item in comments if not item.gone and self._reading.is_recent(item)]
        unheard = self._referee.unheard([item.id for item in recent])
        return [item for item in recent if item.id in unheard]

    def hear_all(self, comments: Sequence[Comment]) -> None:
        for comment in self._news(comments):
            if comment.id in self._taken or comment.thread in self.held:
                continue
            self._taken.add(comment.id)
            try:
                self._hear(comment)
            except Failure as failure:
                self._hold(comment.thread, failure)

    def _hear(self, comment: Comment) -> None:
        if self._retracing.is_forgotten(comment):
            self._retracing.catch_up(comment, self._hear_earlier, self._reading.complete)
        # A command may depend on a comment that is listed late. So one that would be refused is
        # tried again with the whole thread.
        for whole in (False, True):
            context = Context() if comment.private else self._context(comment, whole)
            if comment.thread in self.held:
                return
            if self._referee.hear(comment, self._retracing.moment(comment), context):
                self.heard += not self._gateway.is_own(comment)
                return

    def _hear_earlier(self, comment: Comment) -> list[Comment]:
        """Hears all that precedes the comment in its thread, and returns the whole thread."""
        thread = self._read(comment.thread)
        if comment.id != comment.thread:
            earlier = takewhile(lambda other: other.id != comment.id, thread)
            self.hear_all([self._submissions[comment.thread], *earlier])
        return thread

    def _context(self, comment: Comment, whole: bool) -> Context:
        needs = self._referee.needs(comment)
        thread = None
        if needs.thread or whole:
            thread = self._hear_earlier(comment)
            needs = self._referee.needs(comment)
        if needs.rulebook and comment.subreddit not in self._offered:
            self._lookups.offer_rulebook(comment.subreddit)
            self._offered.add(comment.subreddit)
        moderator, submission, linked = False, None, None
        if needs.standing and comment.author:
            moderator = self._lookups.is_moderator(comment.subreddit, comment.author)
            submission = self._submission(comment.thread)
        if needs.linked:
            linked = self._submission(needs.linked)
        return Context(
            moderator=moderator,
            post_author=submission.author if submission else None,
            thread=thread,
            linked_subreddit=linked.subreddit if linked and not linked.gone else None,
            provisional=thread is None,
        )

    def _submission(self, fullname: str) -> Comment | None:
        if fullname not in self._submissions:
            self._submissions |= {item.id: item for item in self._gateway.look_up([fullname])}
        return self._submissions.get(fullname)

    def _read_or_hold(self, thread: str) -> list[Comment]:
        """The submission and all its comments. On failure, holds the thread and returns none."""
        if thread in self.held:
            return []
        try:
            comments = self._read(thread)
        except Failure as failure:
            self._hold(thread, failure)
            return []
        return [self._submissions[thread], *comments]

    def _read(self, thread: str) -> list[Comment]:
        if thread not in self._threads:
            whole = self._gateway.thread(thread)
            self._submissions[thread] = whole.post
            self._pass_over_old(whole.comments)
            found = {comment.id: comment for comment in whole.comments}
            # A comment that the tree lacks may be deleted, or only late. Ask which.
            watched = self._referee.watched(self._clock(), thread)
            lacking = [name for name in watched if name not in found and name != thread]
            found |= {comment.id: comment for comment in self._gateway.look_up(lacking)}
            # The listing alone knows the order within a second.
            listed = [found.pop(comment.id, comment) for comment in self._listed[thread]]
            self._threads[thread] = oldest_first([*found.values(), *listed])
        return self._threads[thread]

    def _hold(self, thread: str, failure: Failure) -> None:
        self.held[thread] = failure
        if not isinstance(failure, Throttled):
            kind = "was refused" if isinstance(failure, Refused) else "failed"
            self._problems.add(f"A look-up for thread {thread} {kind} ({failure}). It must wait.")


def oldest_first(comments: Iterable[Comment]) -> list[Comment]:
    """Each comment once, by time, and never before its parent.

    Times are whole seconds and ids are random, so a tie keeps the order given. Of two copies
    of a comment, the earlier gives its place and the later its text.
    """
    waiting = {comment.id: comment for comment in comments}
    ordered: list[Comment] = []
    for comment in sorted(waiting.values(), key=lambda comment: comment.created):
        lineage = []
        fullname: str | None = comment.id
        while fullname in waiting:
            lineage.append(waiting.pop(fullname))
            fullname = lineage[-1].parent
        ordered += reversed(lineage)
    return ordered

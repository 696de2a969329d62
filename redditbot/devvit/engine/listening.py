"""Hearing what the shell has queued. An entry names a comment, or holds a player's letter."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from redditbot.devvit.engine import tray
from redditbot.devvit.engine.asking import Asking, Json, ask
from redditbot.devvit.engine.lookups import Lookups
from redditbot.devvit.engine.visit import Visit
from redditbot.referee.erasure import TEXT_LIFE
from redditbot.referee.inputs import Comment
from redditbot.unattended.failures import Failure, Refused
from redditbot.unattended.hearing import Hearing, News, oldest_first

_AT_ONCE = 50
# In seconds. Hearing stops after this much of Python's own time,
_THINKING = 3
# and asks Reddit nothing more this far into a request: the first if it has got anywhere.
_ASKING, _ASKING_IN_VAIN = 6, 16
_APPEARING = 600
"""How long a comment may take to appear, after a trigger has told of it."""
_MILLISECONDS = 10**11


class OutOfTime(BaseException):
    """Raised only between two comments, so all that was heard can be saved."""


@dataclass
class _News(News):
    """Never `complete`: deadlines pass only at the end, once the whole queue has been heard."""

    since: int

    def is_recent(self, item: Comment) -> bool:
        return item.private or item.created >= self.since


class Listener:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._held: dict[str, Failure | None] = {}
        self._heard = 0
        self._thought = 0.0

    def hear_and_tick(self, started: int) -> Asking[None]:
        """Deadlines are judged as of `started`: all that was queued before it has been read."""
        visit = self._visit
        entries = sorted((yield from ask("queue")).items(), key=lambda pair: _place(pair[1]))
        for first in range(0, len(entries), _AT_ONCE):
            yield from self._hear_entries(dict(entries[first : first + _AT_ONCE]))
        unread = visit.referee.threads_due(started)
        try:
            while unread:
                yield from self._with_hearing([], lambda hearing: hearing.reread(unread[0]))
                self._heard += unread.pop(0) not in self._held
        except OutOfTime:
            visit.referee.tick(started, unread=[*unread, *self._held])
            raise
        visit.referee.tick(started, unread=list(self._held))

    def hear(self, news: Sequence[Comment]) -> Asking[None]:
        ordered = oldest_first(news)
        yield from self._with_hearing(ordered, lambda hearing: hearing.hear_all(ordered))

    def _hear_entries(self, entries: dict[str, Json]) -> Asking[None]:
        visit, referee = self._visit, self._visit.referee
        found = yield from visit.gateway.answering(lambda: self._found(entries), self._may_ask)
        yield from visit.gateway.answering(lambda: self._hear_changes(list(found.values())))
        since = visit.since
        news = [c for c in found.values() if not c.gone and (c.private or c.created >= since)]
        try:
            yield from self.hear(news)
        finally:
            owed = referee.unheard(comment.id for comment in news)
            for key, entry in entries.items():
                given_up = entry["at"] + TEXT_LIFE < visit.clock() and self._is_refused(entry)
                if given_up or (key in found and found[key].id not in owed):
                    visit.done.append(key)
                    self._heard += 1

    def _hear_changes(self, comments: list[Comment]) -> None:
        referee = self._visit.referee
        fresh = referee.unheard(comment.id for comment in comments)
        for comment in referee.changed(comments):
            # A removed comment is not recorded, so that it can act if a moderator approves it.
            if comment.id not in fresh or (comment.gone and referee.is_ours(comment.id)):
                referee.hear(comment, self._visit.clock())
        if gone := [comment.id for comment in comments if comment.gone]:
            with referee.store.transaction():
                tray.erase_answers(gone)

    def _is_refused(self, entry: Json) -> bool:
        return isinstance(self._held.get(entry.get("thread", "")), Refused)

    def _found(self, entries: dict[str, Json]) -> dict[str, Comment]:
        """What each entry stands for, as it is now. Some may not be known yet."""
        gateway, found = self._visit.gateway, {}
        with self._visit.problems.unless_failing("look up a comment", throttled_too=True):
            gateway.look_up([entry["id"] for entry in entries.values() if "id" in entry])
        for key, entry in entries.items():
            try:
                comment = self._comment(entry) if "id" in entry else tray.letter(key, entry)
            except Failure as failure:
                self._held[entry["thread"]] = failure
                continue
            if comment:
                found[key] = comment
        return found

    def _comment(self, entry: Json) -> Comment | None:
        visit = self._visit
        for comment in visit.gateway.look_up([entry["id"]]):
            edited = entry.get("edited") or None
            # Devvit does not say in which unit it gives this time.
            in_seconds = edited // 1000 if edited and edited > _MILLISECONDS else edited
            return replace(comment, edited=in_seconds)
        if not entry.get("removed") and visit.clock() < entry["at"] + _APPEARING:
            return None
        home = visit.request.subreddit
        return Comment(entry["id"], None, "", entry["at"], home, entry["thread"], gone=True)

    def _with_hearing(self, news: list[Comment], work: Callable[[Hearing], None]) -> Asking[None]:
        visit = self._visit
        public = [comment for comment in news if not comment.private and comment.id[:3] == "t1_"]

        def attempt() -> None:
            began = visit.timer()

            def clock() -> int:
                busy = self._thought + visit.timer() - began > _THINKING
                if busy and self._heard + hearing.heard:
                    raise OutOfTime
                return visit.clock()

            reading, lookups = _News(visit.since, comments=public), Lookups(visit)
            hearing = Hearing(visit.gateway, visit.referee, lookups, visit.problems, reading, clock)
            hearing.held = self._held
            try:
                work(hearing)
            finally:
                self._heard += hearing.heard
                self._thought += visit.timer() - began

        yield from visit.gateway.answering(attempt, self._may_ask)

    def _may_ask(self) -> None:
        spent = self._visit.timer() - self._visit.began
        if spent > (_ASKING if self._heard else _ASKING_IN_VAIN):
            raise OutOfTime


def _place(entry: Json) -> tuple[int, int]:
    return entry.get("created") or entry["at"], entry["order"]

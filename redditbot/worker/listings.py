"""Reading the inbox and the subreddits' listings, as far back as there may be news."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from redditbot.reddit.client import MISSING_SCOPE
from redditbot.reddit.gateway import Feed, Gateway
from redditbot.referee import Referee
from redditbot.referee.inputs import Comment
from redditbot.unattended.failures import Refused
from redditbot.unattended.hearing import News
from redditbot.unattended.notes import Bookmarks, Mark
from redditbot.unattended.problems import Problems, log

RETRY_REFUSED = 300
"""Seconds to wait before asking again for what Reddit has refused to show."""
_LONG_LISTING = 500
_INBOX = "inbox"


@dataclass
class Reading(News):
    """What one poll's listings held."""

    marks: dict[str, Mark]
    feeds_read: int = 0
    gap: bool = False
    """The comments' listing no longer reaches back to the last poll."""
    advanced: dict[str, Mark] = field(default_factory=dict)
    """The marks to save once all this has been heard."""

    def is_recent(self, item: Comment) -> bool:
        feed = Feed.POSTS if item.id == item.thread else Feed.COMMENTS
        mark = self.marks.get(_INBOX if item.private else _key(feed, item.subreddit))
        return mark is not None and item.created >= mark.floor


class Listings:
    """All subreddits share one request for each listing."""

    def __init__(
        self, gateway: Gateway, referee: Referee, subreddits: Sequence[str], problems: Problems
    ) -> None:
        self._gateway = gateway
        self._referee = referee
        self._subreddits = subreddits
        self._problems = problems
        self.shut: dict[str, tuple[int, str]] = {}
        """Subreddits that refuse the bot: when to ask again, and what they answered."""

    def read(self, bookmarks: Bookmarks, now: int, sweep: bool) -> Reading:
        """With `sweep`, reads past the last poll's newest item, for any that were listed late."""
        reading = Reading(bookmarks.marks)
        self.shut = {
            name: shut for name, shut in self.shut.items() if 0 < shut[0] - now <= RETRY_REFUSED
        }
        with self._problems.unless_failing("read the inbox"):
            self._read_inbox(reading, now)
            reading.feeds_read += 1
        # Comments are read first, so that each one's submission is in the listing read after.
        for feed in Feed:
            with self._problems.unless_failing(f"read new {feed.name.lower()}"):
                for name in self._open():
                    self._start(feed, name, reading, now)
                self._read_or_divide(feed, self._open(), reading, now, sweep)
                reading.feeds_read += 1
        reading.complete = reading.feeds_read == len(Feed) + 1
        for name, (_, answer) in self.shut.items():
            self._problems.add(unreadable(name, answer))
        return reading

    def _open(self) -> list[str]:
        return [name for name in self._subreddits if name not in self.shut]

    def _read_inbox(self, reading: Reading, now: int) -> None:
        reading.mail = self._gateway.unread_mail()[::-1]
        if _INBOX not in reading.marks:
            messages = [item for item in reading.mail if item.private]
            reading.marks[_INBOX] = self._first_mark(messages, now)

    def _start(self, feed: Feed, name: str, reading: Reading, now: int) -> None:
        """Marks where a new subreddit's listing stands, so that earlier items never act.

        It is asked for alone, since in a shared listing a private subreddit may just look empty.
        """
        if _key(feed, name) in reading.marks:
            return
        earlier: list[Comment] = []
        try:
            for page in self._gateway.newest(feed, [name]):
                earlier += page
                if not page or page[-1].created < earlier[0].created:
                    break
        except Refused as refusal:
            self.shut[name] = (now + RETRY_REFUSED, str(refusal))
            return
        reading.marks[_key(feed, name)] = self._first_mark(earlier, now)
        log.info("First start in r/%s: earlier %s are left alone.", name, feed.name.lower())

    def _first_mark(self, earlier: list[Comment], now: int) -> Mark:
        """A mark after `earlier`. Its last second may gain more items, so those go by id."""
        floor = max((item.created for item in earlier), default=0)
        self._referee.pass_over([item for item in earlier if item.created == floor], now)
        return Mark(floor, newest=floor, settled=floor, grew_at=now)

    def _read_or_divide(
        self, feed: Feed, names: list[str], reading: Reading, now: int, sweep: bool
    ) -> None:
        """One subreddit's refusal fails the shared request, so halve the list to find it."""
        if not names:
            return
        try:
            self._read(feed, names, reading, now, sweep)
        except Refused as refusal:
            if len(names) == 1:
                self.shut[names[0]] = (now + RETRY_REFUSED, str(refusal))
                return
            for half in (names[: len(names) // 2], names[len(names) // 2 :]):
                self._read_or_divide(feed, half, reading, now, sweep)

    def _read(self, feed: Feed, names: list[str], reading: Reading, now: int, sweep: bool) -> None:
        marks = {_key(feed, name): reading.marks[_key(feed, name)] for name in names}
        last_read = min(mark.newest for mark in marks.values())
        late = min(mark.settled for mark in marks.values())
        items: list[Comment] = []
        for page in self._gateway.newest(feed, names):
            items += page
            if self._goes_back_to(late if sweep else last_read, page, reading):
                break
        else:
            # The listing ran out. If the subreddit was empty at the last poll, no old item can
            # show that nothing was skipped, so a long listing is taken to have been cut.
            if feed is Feed.COMMENTS and items and (last_read or len(items) >= _LONG_LISTING):
                reading.gap |= not self._overlaps_last_poll(items, last_read, reading)
        (reading.submissions if feed is Feed.POSTS else reading.comments).extend(reversed(items))
        latest = max((item.created for item in items), default=0)
        for key, mark in marks.items():
            reading.advanced[key] = mark.after_reading(latest, now, sweep)

    def _goes_back_to(self, moment: int, page: list[Comment], reading: Reading) -> bool:
        if not page or page[-1].created > moment:
            return False
        # A second may fill many pages, so within that one go on while there is news.
        return page[-1].created < moment or not self._news(page, reading)

    def _overlaps_last_poll(self, items: list[Comment], last_read: int, reading: Reading) -> bool:
        old = [item for item in items if item.created <= last_read]
        if any(item.created < last_read for item in old):
            return True
        return len(self._referee.unheard([item.id for item in old])) < len({i.id for i in old})

    def _news(self, page: list[Comment], reading: Reading) -> set[str]:
        theirs = (item for item in page if not item.gone and not self._gateway.is_own(item))
        return self._referee.unheard([item.id for item in theirs if reading.is_recent(item)])


def _key(feed: Feed, subreddit: str) -> str:
    return f"{feed.name} {subreddit}".lower()


def unreadable(subreddit: str, answer: str) -> str:
    cause = "It is private, banned or misspelled"
    if MISSING_SCOPE in answer:
        cause = "The refresh token lacks a scope"
    return f"Cannot read r/{subreddit} ({answer}). {cause}."

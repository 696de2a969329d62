"""Reddit through Devvit, for the code that the app shares with the worker.

That code expects answers at once. So a call that has not been answered yet interrupts it, and
`answering` asks the shell and runs it again. It is safe to repeat, as it is after a failed poll.
"""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from redditbot.devvit.engine.asking import Asking, Call, Json, T
from redditbot.posts.links import is_on_reddit
from redditbot.referee.inputs import Comment
from redditbot.referee.outputs import Action, Obstacle, Outgoing
from redditbot.unattended import refusals
from redditbot.unattended.failures import Failure, Refused, Throttled, Unavailable
from redditbot.unattended.reddit import (
    Folder,
    Reddit,
    Thread,
    require_id,
    shown_author,
    shown_gone,
    valid_text,
)

_NOT_FOUND = re.compile(r"^Error: (?:not found|no post t3_\w+)$")
# Reddit refused, and Devvit's client threw away the reason.
_UNEXPLAINED = re.compile(r"failed to (?:reply to|edit) comment", re.IGNORECASE)
_STATUS = re.compile(r"\b(4\d\d) [A-Z][a-z]")
_TOO_MANY = 429
_PASSING = (401, 408)
_PAUSE = 60
_UNEXPLAINED_TRIES = 4
_MOST_PAGES = 10


class _Unanswered(BaseException):
    """Not an `Exception`, so that nothing on the way takes it for a fault."""

    def __init__(self, calls: list[Call]) -> None:
        self.calls = calls


class Gateway(Reddit):
    """Remembers every answer until `forget`."""

    def __init__(self, name: str, wiki: str, clock: Callable[[], int]) -> None:
        self.name = name
        self._wiki = wiki
        self._clock = clock
        self._answers: dict[str, Json] = {}

    def answering(
        self, work: Callable[[], T], before_asking: Callable[[], None] = lambda: None
    ) -> Asking[T]:
        while True:
            try:
                return work()
            except _Unanswered as unanswered:
                calls = unanswered.calls
            before_asking()
            self._answers.update(zip(map(json.dumps, calls), (yield calls), strict=True))

    def forget(self) -> None:
        self._answers.clear()

    def once(self, *call: object) -> None:
        """Makes a call whose answer does not matter."""
        self._ask([call])

    def can_spare(self, requests: int) -> bool:
        return True  # Devvit publishes no limit on requests.

    def look_up(self, ids: Sequence[str]) -> list[Comment]:
        answers = self._ask([("thing", id) for id in ids if is_on_reddit(id)])
        found = (answer for answer in answers if not _NOT_FOUND.match(answer.get("error", "")))
        return [_comment(self._value(answer)) for answer in found]

    def thread(self, post: str) -> Thread:
        if not post.startswith("t3_"):
            raise refusals.by_status(404, "")
        top, below = map(self._value, self._ask([("thing", post), ("comments", post)]))
        return Thread(_comment(top), tuple(map(_comment, below)))

    def own_comments(self) -> Iterator[list[Comment]]:
        after = None
        for _ in range(_MOST_PAGES):
            if not (page := list(map(_comment, self._get("own_comments", after)))):
                return
            yield page
            after = page[-1].id

    def messages(self, folder: Folder, since: int) -> list[Comment]:
        """Devvit does not say to whom they went. Players use forms, so none is received."""
        sent = self._get("sent_messages", since) if folder is Folder.SENT else []
        return [Comment(m["id"], self.name, m["text"], m["created"], private=True) for m in sent]

    def has_account(self, user: str) -> bool:
        """False for a suspended account too."""
        return bool(self._get("has_account", user))

    def moderators(self) -> set[str]:
        return {name.lower() for name in self._get("moderators")}

    def wiki_page(self, subreddit: str, page: str) -> str | None:
        try:
            return str(self._get("wiki_page", page.lower(), self._wiki))
        except Refused as refusal:
            if refusal.status == 404:
                return None
            raise

    def send(self, post: Outgoing) -> str | None:
        require_id(post)
        target = post.target.lower() if post.action is Action.WIKI else post.target
        what = {"action": post.action, "target": target, "text": post.text}
        (answer,) = self._ask([("write", what | {"subject": post.subject, "wiki": self._wiki})])
        if _UNEXPLAINED.search(answer.get("error", "")):
            raise self._cause_of_refusal(post)
        try:
            created: str | None = self._value(answer)
        except Refused as refusal:
            if post.action is Action.EDIT and refusal.status == 403:
                raise self._visible_obstacle(post) or refusal from None
            raise
        return created

    def _cause_of_refusal(self, post: Outgoing) -> Failure:
        if seen := self._visible_obstacle(post):
            return seen
        if post.attempts < _UNEXPLAINED_TRIES:  # It may be the limit on posting.
            return Throttled("refused with no reason", self._clock() + (_PAUSE << post.attempts))
        # A block shows nowhere, and what answers a comment can go to the top level instead.
        replying = post.action is Action.COMMENT and post.target != post.thread
        return Refused(Obstacle.GONE if replying else Obstacle.REJECTED, "no reason was given")

    def _visible_obstacle(self, post: Outgoing) -> Refused | None:
        answers = self._ask([("thing", id) for id in (post.target, post.thread or post.target)])
        target, thread = (answer.get("value") for answer in answers)
        if target and _comment(target).gone:
            return Refused(Obstacle.GONE, "it is deleted or removed")
        if post.action is Action.COMMENT and any(t and t["closed"] for t in (target, thread)):
            return Refused(Obstacle.CLOSED, "it is locked or archived")
        return None

    def _get(self, *call: object) -> Any:
        return self._value(*self._ask([call]))

    def _ask(self, calls: list[Call]) -> list[Json]:
        if missing := [call for call in calls if json.dumps(call) not in self._answers]:
            raise _Unanswered(list({json.dumps(call): call for call in missing}.values()))
        return [self._answers[json.dumps(call)] for call in calls]

    def _value(self, answer: Json) -> Any:
        if "error" in answer:
            raise _failure(answer["error"], self._clock())
        return answer["value"]


def _failure(error: str, now: int) -> Failure:
    """Devvit gives only a sentence. It may quote a user, so none of it is kept."""
    if _NOT_FOUND.match(error):
        return refusals.by_status(404, "")
    if code := refusals.code_in(error):
        return refusals.by_code(code, error.partition(code)[2], None, now)
    status = int(found[1]) if (found := _STATUS.search(error)) else None
    if status == _TOO_MANY:
        return Throttled(f"HTTP {status}", now + _PAUSE)
    if status is None or status in _PASSING:
        return Unavailable("no usable answer")
    return refusals.by_status(status, "")


def _comment(thing: Json) -> Comment:
    author, text = shown_author(thing.get("author")), valid_text(thing["text"])
    return Comment(
        id=thing["id"],
        author=author,
        text=text,
        created=thing["created"],
        subreddit=thing["subreddit"],
        thread=thing["thread"],
        parent=thing.get("parent"),
        gone=thing["removed"] or shown_gone(author, text),
    )

"""What the worker keeps in the store's notes, from one poll and one process to the next."""

import json
from dataclasses import asdict, dataclass, field
from typing import Self

from redditbot.store import Store

_LAST_GOOD_POLL = "worker.last_good_poll"
_PROBLEMS = "worker.problems"
_BOOKMARKS = "worker.bookmarks"


def last_good_poll(store: Store) -> int | None:
    """When a poll last read everything and let deadlines pass."""
    note = store.note(_LAST_GOOD_POLL)
    return int(note) if note else None


def last_problems(store: Store) -> list[str]:
    """What went wrong in the latest poll."""
    return (store.note(_PROBLEMS) or "").splitlines()


def record_poll(store: Store, good_at: int | None, problems: list[str]) -> None:
    with store.transaction():
        if good_at is not None:
            store.set_note(_LAST_GOOD_POLL, str(good_at))
        store.set_note(_PROBLEMS, "\n".join(problems))


@dataclass
class Mark:
    """How far a listing has been read.

    These are times of its items, so the worker's own clock may be wrong. An id would not do:
    once that comment is deleted, Reddit answers it with an empty page.
    """

    floor: int
    """The newest at the first start. Anything older is left alone."""
    newest: int
    swept: int
    """The newest when the listing was last searched for late arrivals."""


@dataclass
class Bookmarks:
    marks: dict[str, Mark] = field(default_factory=dict)
    behind: list[str] = field(default_factory=list)
    """Threads that may hold unheard comments, which the listings will not show again."""
    edits_checked: int = 0
    """How many of the watched comments the present round of checks has covered."""
    accounts_checked: int = 0
    accounts_due: int | None = None

    @classmethod
    def load(cls, store: Store) -> Self:
        data = json.loads(store.note(_BOOKMARKS) or "{}")
        marks = {key: Mark(**mark) for key, mark in data.pop("marks", {}).items()}
        return cls(marks, **data)

    def save(self, store: Store) -> None:
        text = json.dumps(asdict(self))
        if text != store.note(_BOOKMARKS):
            store.set_note(_BOOKMARKS, text)

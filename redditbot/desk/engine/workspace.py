"""What every request from the page is given: the saved work, the time and the game's settings."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from redditbot.referee import by_hand
from redditbot.referee.by_hand import takeover
from redditbot.referee.core import Referee
from redditbot.referee.door import DESK
from redditbot.referee.policy import Bonuses, Policy
from redditbot.referee.scope import Scope
from redditbot.store import Store

SUBREDDIT, ADDRESS, BONUSES = "desk.subreddit", "desk.address", "desk.bonuses"
"""The keys of the desk's own notes."""


@dataclass(frozen=True)
class Workspace:
    store: Store
    now: int
    entropy: str
    """Fresh from the browser's cryptographic source."""
    data: bytes = b""
    """The file that came with the request, if any."""
    undo_labels: list[str] = field(default_factory=list)

    def undoable(self, label: str) -> None:
        """Offer to undo this order. The label says what it did: "Removed Ser Alyn"."""
        self.undo_labels.append(label)

    @property
    def folder(self) -> Path:
        """Where another saved file can be opened for a moment."""
        assert self.store.path
        return self.store.path.parent

    @cached_property
    def subreddits(self) -> list[str]:
        return by_hand.subreddits() or [by_hand.SUBREDDIT]

    @cached_property
    def subreddit(self) -> str:
        chosen = self.store.note(SUBREDDIT)
        return chosen if chosen and chosen in self.subreddits else self.subreddits[0]

    @cached_property
    def policy(self) -> Policy:
        workers = takeover.policies(self.store).get(self.subreddit, by_hand.POLICY)
        address = self.store.note(ADDRESS)
        return replace(
            workers,
            most_entrants=by_hand.POLICY.most_entrants,
            bonuses=Bonuses(self.store.note(BONUSES) or workers.bonuses),
            desk_url=workers.desk_url if address is None else address or None,
        )

    @property
    def has_account(self) -> bool:
        return bool(self.store.note(takeover.NAME_NOTE))

    @property
    def scope(self) -> Scope:
        return self.referee().scope(self.now, self.subreddit)

    @contextmanager
    def undone(self) -> Iterator[None]:
        """A transaction of which nothing is kept. If it is the outermost, no byte changes."""
        with suppress(by_hand.RollBack), self.store.transaction():
            yield
            raise by_hand.RollBack

    def referee(self, seed: str | None = None) -> Referee:
        policies = takeover.policies(self.store) | {self.subreddit: self.policy}
        return by_hand.referee_for(self.store, seed or self.entropy, policies=policies, door=DESK)

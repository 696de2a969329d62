"""One request's use of the database: loading it, and saving what changed."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from redditbot.devvit.engine import agenda, settings
from redditbot.devvit.engine.asking import Asking, Json, ask
from redditbot.devvit.engine.deaths import Deaths
from redditbot.devvit.engine.gateway import Gateway
from redditbot.referee import rulebooks
from redditbot.referee.door import APP
from redditbot.referee.scope import Scope
from redditbot.store import Store
from redditbot.unattended.guard import GuardedReferee
from redditbot.unattended.problems import Problems

SINCE_NOTE = "app.since"
"""When a game was moved in. Without it, the installation's time counts."""

# A person waits about four seconds for the lock. The schedule does not wait.
_PATIENT_TRIES = 14
_FOR_EVER = 2**40


@dataclass(frozen=True)
class Request:
    kind: str
    """"work", "menu", "form" or "setting"."""
    subreddit: str
    app: str
    """The app's account."""
    build: str
    seed: str
    since: int
    """When the app was installed."""
    user: str | None = None
    name: str = ""
    values: Json = field(default_factory=dict)


class Visit:
    def __init__(
        self, request: Request, clock: Callable[[], int], timer: Callable[[], float]
    ) -> None:
        self.request = request
        self.clock = clock
        self.timer = timer
        self.began = timer()
        self.problems = Problems()
        self.done: list[str] = []
        """The entries of the queue to remove with the next save."""
        self.wake: int | None = None
        """When there is more to do, as of the last save."""
        self._resources = ExitStack()
        self._deaths: dict[str, int] | None = None

    @property
    def scope(self) -> Scope:
        return self.referee.scope(self.clock(), self.request.subreddit)

    @property
    def since(self) -> int:
        """Anything written earlier is left alone."""
        return int(self.store.note(SINCE_NOTE) or self.request.since)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """In which templates know the subreddit's own events."""
        with self.store.transaction(), rulebooks.in_force(self.scope):
            yield

    def open_to_change(self, patient: bool = True) -> Asking[bool]:
        """False if another request is changing the database."""
        if not (yield from ask("lock", _PATIENT_TRIES if patient else 1)):
            return False
        self._deaths = yield from ask("deaths")
        yield from self.open()
        return True

    def open(self) -> Asking[None]:
        self.settings = settings.read((yield from ask("settings")), self.problems)
        self.gateway = Gateway(self.request.app, self.settings.wiki, self.clock)
        self.path = Path((yield from ask("load")))
        self._attend()

    def replace_database(self, other: Path) -> None:
        self.close()
        shutil.copyfile(other, self.path)
        self._attend()

    def save(self, wake: int | None = None) -> Asking[None]:
        """With no `wake`, whoever comes next must go on, since this request may not live to."""
        wake = self.clock() if wake is None else wake
        with self.store.transaction():
            wanted = agenda.draw_up(self.request.app, self.clock())
        plan = wanted | {"build": self.request.build, "since": self.since, "wake": wake}
        yield from ask("save", {"agenda": plan, "done": self.done})
        self.done, self.wake = [], wake

    def close(self) -> None:
        self._resources.close()

    def _attend(self) -> None:
        request = self.request
        self.store = self._resources.enter_context(closing(Store.open(self.path, self.clock())))
        # Until a migration has been saved, Redis still holds the old file.
        self.store.expire_backups(_FOR_EVER)
        policies = {request.subreddit: self.settings.policy}
        self.referee = GuardedReferee(self.store, request.app, request.seed, policies, door=APP)
        self.referee.deaths = Deaths(self.gateway, self._deaths)

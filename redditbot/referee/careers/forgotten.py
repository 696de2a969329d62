"""Keeping an erased name from coming back with another moderator's file."""

from collections.abc import Iterable, Mapping

from redditbot.referee.scope import fingerprint
from redditbot.store.characters import Character, Forgotten, Merge
from redditbot.store.events import LIVE, Event, Seat
from redditbot.store.table import values


def note(user: str, now: int) -> None:
    Forgotten.replace(fingerprint=_print(user), at=now).execute()


def every() -> dict[str, int]:
    """When each was forgotten, by the fingerprint of their name."""
    return {row.fingerprint: row.at for row in Forgotten.find_all()}


def news_of(users: Iterable[str], theirs: Mapping[str, int]) -> list[str]:
    """Those of the users whom another ledger has forgotten since this one last did."""
    ours = every()
    return [user for user in users if theirs.get(_print(user), -1) > ours.get(_print(user), -1)]


class Erased:
    """Takes forgotten users' names out of what comes in. Whoever plays again gives theirs anew."""

    def __init__(self, subreddit: str) -> None:
        self._when = every()
        seated = Seat.select(Seat.owner).join(Event).where(Event.subreddit == subreddit).distinct()
        self._playing = {user.lower() for user in values(seated) if user}

    def in_result(self, user: str | None, ended_at: int) -> str | None:
        if user is None or self._when.get(_print(user), -1) >= ended_at:
            return None
        self._playing.add(user.lower())
        return user

    def as_player(self, user: str | None) -> str | None:
        """Ask about results first."""
        is_erased = user and _print(user) in self._when and user.lower() not in self._playing
        return None if is_erased else user


def learn(subreddit: str, theirs: Mapping[str, int]) -> None:
    """Take the users whom another ledger has forgotten out of this one."""
    ours = every()
    news = {key: at for key, at in theirs.items() if at > ours.get(key, -1)}
    if not news:
        return
    for key, at in news.items():
        Forgotten.replace(fingerprint=key, at=at).execute()
    named = values(*(c.model.select(c).distinct() for c in (Seat.owner, Character.owner)))
    for user in sorted(user for user in set(named) if user and _print(user) in news):
        here = Event.select(Event.id).where(Event.subreddit == subreddit, Event.state.not_in(LIVE))
        earlier = here.where(Event.ended_at <= news[_print(user)])
        for column in (Seat.owner, Seat.entered_by):
            Seat.update({column: None}).where(column == user, Seat.event.in_(earlier)).execute()
        if not Seat.select().where(Seat.owner == user, Seat.event.in_(here)).exists():
            characters = Character.select(Character.id).where(Character.subreddit == subreddit)
            Character.update_all({"owner": None, "claimed": False}, owner=user, subreddit=subreddit)
            Merge.update(owner=None).where(
                Merge.owner == user, Merge.into.in_(characters)
            ).execute()


def _print(user: str) -> str:
    return fingerprint(f"forgotten {user.lower()}")

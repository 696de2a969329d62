"""A subreddit's seasons, and the table of each. Like a career, it is derived from results."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from peewee import fn

from redditbot.reading.markup import tidy
from redditbot.referee.careers.conflicts import Umpire
from redditbot.referee.careers.official_results import OfficialResults, Participation
from redditbot.referee.scope import Refusal, Scope
from redditbot.store.characters import Character, Season
from redditbot.store.events import DECIDED, Event
from redditbot.store.prepared import batches
from rules.errors import BadInput

LONGEST_NAME = 60


@dataclass(frozen=True)
class Row:
    rank: int
    """Shared by equal points."""
    character: int | None
    """None for a mystery knight who is still masked."""
    name: str
    points: int
    events: int
    wins: int


@dataclass(frozen=True)
class Period:
    """A season, or the time before the first that a moderator named."""

    name: str | None
    began_at: int
    ended_at: int | None

    def table(self, results: OfficialResults) -> list[Row]:
        """Whoever has a point, best first. Among equals, more wins and then fewer events lead."""
        theirs: dict[object, list[Participation]] = defaultdict(list)
        for part in results.placed(self.began_at, self.ended_at):
            theirs[part.character or (part.event.id, part.name)].append(part)
        scoring = [parts for parts in theirs.values() if any(part.points for part in parts)]
        names: dict[int | None, str] = {}
        for batch in batches(parts[0].character for parts in scoring):
            known = Character.select(Character.id, Character.name).where(Character.id.in_(batch))
            names |= {character.id: character.name for character in known}
        rows = sorted(
            (_row(parts, names.get(parts[0].character, parts[0].name)) for parts in scoring),
            key=lambda row: (-row.points, -row.wins, row.events, row.name),
        )
        first_with = {row.points: rank for rank, row in reversed(list(enumerate(rows, 1)))}
        return [replace(row, rank=first_with[row.points]) for row in rows]


def every(subreddit: str) -> list[Period]:
    """Oldest first, so the last is the present one."""
    named = [(season.name, season.began_at) for season in _stored(subreddit)]
    starts: list[tuple[str | None, int]] = [(None, 0), *named]
    ends = [*(moment for _, moment in named), None]
    return [Period(name, start, end) for (name, start), end in zip(starts, ends, strict=True)]


def begin(scope: Scope, name: str, moment: int) -> Period | None:
    """Returns the season that this ends. One with no results yet is only renamed."""
    name, stored = tidy(name), _stored(scope.subreddit)
    if not 0 < len(name) <= LONGEST_NAME:
        cause = f"A season needs a name, of at most {LONGEST_NAME} characters."
        raise BadInput(cause, "!season The Year of the False Spring")
    present = every(scope.subreddit)[-1]
    played = Event.select().where(
        Event.subreddit == scope.subreddit,
        Event.state.in_(DECIDED),
        Event.ended_at >= present.began_at,
    )
    renames = bool(stored) and not played.exists()
    if any(name.casefold() == each.name.casefold() for each in stored[: -1 if renames else None]):
        raise Refusal("seasons.name_taken", name=name)
    if renames:
        stored[-1].name = name
        stored[-1].save()
        return None
    # Whatever has ended by now belongs to the old season, even within the same second.
    began_at = max(moment, (played.select(fn.MAX(Event.ended_at)).scalar() or 0) + 1)
    Season.create(subreddit=scope.subreddit, name=name, began_at=began_at)
    return replace(present, ended_at=began_at)


def take_back(scope: Scope) -> str:
    """The present season becomes part of the one before. Returns its name."""
    if not (stored := _stored(scope.subreddit)):
        raise Refusal("seasons.none_begun")
    stored[-1].delete_instance()
    return stored[-1].name


def unite(subreddit: str, theirs: Iterable[tuple[str, int]], umpire: Umpire) -> None:
    """Take in another ledger's names and beginnings. Of two beginnings, the earlier stands."""
    for name, began_at in theirs:
        stored = _stored(subreddit)
        if same := next((s for s in stored if s.name.casefold() == name.casefold()), None):
            if (began_at, name) < (same.began_at, same.name):
                same.name, same.began_at = name, began_at
                same.save()
        elif renamed := next((s for s in stored if s.began_at == began_at), None):
            if umpire.takes_theirs("What is this season called?", renamed.name, name):
                renamed.name = name
                renamed.save()
        else:
            Season.create(subreddit=subreddit, name=name, began_at=began_at)


def _stored(subreddit: str) -> list[Season]:
    return list(Season.select().where(Season.subreddit == subreddit).order_by(Season.began_at))


def _row(parts: list[Participation], name: str) -> Row:
    points, wins = sum(part.points for part in parts), sum(part.won for part in parts)
    return Row(0, parts[0].character, name, points, len({part.event.id for part in parts}), wins)

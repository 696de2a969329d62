"""Bringing something into the ledger: another ledger, a game's history, or a result from Reddit."""

import csv
import io
import json
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from redditbot.proof import codec
from redditbot.proof.verify import records_in, verify
from redditbot.reading.encoding import decode
from redditbot.referee import by_hand, games, rulebooks
from redditbot.referee.careers import changes, exporting, importing, snapshot
from redditbot.referee.careers.conflicts import Conflict, Umpire
from redditbot.referee.careers.ledger import publish
from redditbot.referee.careers.snapshot import SharedResult, Snapshot
from redditbot.referee.careers.uniting import unite
from redditbot.referee.core import Referee
from redditbot.referee.event_rows import plain
from redditbot.referee.scope import Scope
from redditbot.store import Store, savefile
from redditbot.store.events import Event, Seat, State
from rules.errors import BadInput
from rules.rulebook import RulebookRef
from rules.rulebook.library import earliest_alike


@dataclass(frozen=True)
class Report:
    notes: tuple[str, ...]
    """What was read, and what was not."""
    changes: Mapping[str, list[str]]
    conflicts: tuple[Conflict, ...]
    """While there are any, nothing is changed."""
    is_table: bool
    """Its notes then sum up the changes."""


def bring_in(
    referee: Referee,
    subreddit: str,
    data: bytes,
    origin: str,
    now: int,
    folder: Path,
    answers: Mapping[str, str] | None = None,
    ended_at: int | None = None,
    dry_run: bool = False,
) -> Report:
    """All of it, or none. The kind of file is told from its content.

    `folder` is where a saved file can be opened, `answers` are the `Umpire`'s, and `ended_at` says
    that it is a pasted result, whose record has no date.
    """
    scope, umpire = referee.scope(now, subreddit), Umpire(answers or {})
    if ended_at is not None and ended_at > now:
        raise BadInput("A result cannot have ended in the future.")
    with suppress(by_hand.RollBack), referee.store.transaction():
        before = changes.Picture(scope.subreddit)
        found, notes = _read(scope, data, origin, folder, ended_at)
        if isinstance(found, Snapshot):
            notes += unite(scope, found, umpire)
        else:
            imported = importing.import_history(referee, subreddit, found, origin, now, umpire)
            notes += [*imported.report.split("\n"), *imported.how_read]
        changed = changes.between(before, changes.Picture(scope.subreddit))
        conflicts = tuple(umpire.unsettled.values())
        report = Report(tuple(notes), changed, conflicts, isinstance(found, bytes))
        if dry_run or report.conflicts:
            raise by_hand.RollBack
        if changed:
            publish(scope)
    return report


def _read(
    scope: Scope, data: bytes, origin: str, folder: Path, ended_at: int | None
) -> tuple[Snapshot | bytes, list[str]]:
    """A snapshot or a table, and notes on it."""
    if ended_at is not None:
        return _pasted(scope, decode(data, origin), ended_at)
    if savefile.is_saved_work(data):
        return _saved_work(scope, data, origin, folder)
    try:
        text = decode(data, origin)
    except BadInput:
        return data, []  # It may be a workbook. If not, the table's reader names the cause.
    if text.lstrip().startswith("{"):
        return _export(scope, data, origin)
    if codec.find(text):
        return _pasted(scope, text, scope.now)
    return data, []


@contextmanager
def inside(data: bytes, origin: str, folder: Path, now: int) -> Iterator[None]:
    """Within the block, tables are those of that saved file."""
    with (
        savefile.on_trial([data], origin, folder, now) as path,
        closing(Store.open(path, now)) as store,
        store.transaction(),
    ):
        yield


def _saved_work(scope: Scope, data: bytes, origin: str, folder: Path) -> tuple[Snapshot, list[str]]:
    with inside(data, origin, folder, scope.now):
        known = by_hand.subreddits() or [scope.subreddit]
        if scope.subreddit not in known and len(known) > 1:
            raise BadInput(
                f"{origin} holds the ledgers of {', '.join(known)}, and none is this one's. "
                "Export one of them as JSON, and import that."
            )
        home = scope.subreddit if scope.subreddit in known else known[0]
        found = snapshot.as_data(snapshot.take(home))
        waiting = Event.select().where(Event.subreddit == home, Event.state == State.FINISHED)
        notes = [f"Results left out as not yet official: {n}." for n in [waiting.count()] if n]
    return snapshot.from_data(found, origin), notes + _whose(scope, home, origin)


def _export(scope: Scope, data: bytes, origin: str) -> tuple[Snapshot | bytes, list[str]]:
    try:
        export = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{origin} is damaged or cut short: it is not whole JSON.") from error
    if "snapshot" in export:
        notes = _whose(scope, str(export.get("subreddit")), origin)
        return snapshot.from_data(export["snapshot"], origin), notes
    try:
        return _as_table(export["characters"]), [f"{origin} holds totals only, as a CSV does."]
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise BadInput(f"{origin} is JSON, but not a ledger that redditbot exported.") from error


def _as_table(characters: list[dict[str, Any]]) -> bytes:
    """The first release's JSON has no records."""
    file = io.StringIO()
    columns = [column for column in exporting.READ_BACK if column in characters[0]]
    cells = ([exporting.cell(character[c]) for c in columns] for character in characters)
    csv.writer(file).writerows([columns, *cells])
    return file.getvalue().encode()


def _whose(scope: Scope, home: str, origin: str) -> list[str]:
    if home == scope.subreddit or by_hand.SUBREDDIT in (home, scope.subreddit):
        return []
    return [f"{origin} is the ledger of r/{home}, and this is that of r/{scope.subreddit}."]


def _pasted(scope: Scope, text: str, ended_at: int) -> tuple[Snapshot, list[str]]:
    """Only if every result in the text holds. One that lacks a part still has its whole record."""
    notes: list[str] = []
    for finding in verify(text).findings:
        if not finding.holds:
            raise BadInput(f"Nothing was added. {finding.summary[0]} {finding.difference}")
        notes += finding.summary
    records = sorted(records_in(text), key=lambda record: len(record.get("rulings", ())))
    results = (_replayed(scope, record, ended_at) for record in records)
    # A thread holds an amended result beside the one that it supersedes.
    latest = {result.identity: result for result in results}
    return Snapshot(tuple(latest.values())), list(dict.fromkeys(notes))


def _replayed(scope: Scope, record: dict[str, Any], ended_at: int) -> SharedResult:
    """The game's own runner says how it went for each entrant, in rows that are then deleted."""
    sealed, house = record["sealed"], rulebooks.choose(scope).ref
    ref = RulebookRef(**sealed["rulebook"])
    # A record leaves out the seasons' points, which the house rules have if it was run under them.
    ref = house if ref in (house.for_record(), earliest_alike(house.for_record())) else ref
    settings = {"title": sealed.get("title"), "prizes": sealed.get("options", {}).get("prizes")}
    event = Event.create(
        subreddit=scope.subreddit,
        thread="",
        venue="",
        game=sealed.get("kind") or sealed["system"],
        state=State.FINISHED,
        opening="",
        settings={name: value for name, value in settings.items() if value},
        rulebook=plain.unstructure(ref),
        secret=record["secret"],
        record=record,
        opened_at=ended_at,
    )
    games.runner(scope, event).seat_from_record()
    result = snapshot.shared_result(event, {})
    Seat.delete_all(event=event)
    event.delete_instance()
    return replace(result, link=record.get("seal_link"))

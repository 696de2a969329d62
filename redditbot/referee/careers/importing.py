"""Bringing a game's history into the ledger: every row, or none."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from redditbot.reading.files.history import History, Past, at_line, read_history
from redditbot.reading.names import name_key
from redditbot.reading.words import some_of
from redditbot.referee.careers import forgotten, hearsay
from redditbot.referee.careers.career_record import CareerRecord, past_of, set_past
from redditbot.referee.careers.conflicts import Umpire
from redditbot.referee.careers.exported_rows import ExportedRows, is_exported
from redditbot.referee.careers.ledger import Ledger, may_own, publish
from redditbot.store.characters import Character
from rules.errors import BadInput

if TYPE_CHECKING:
    from redditbot.referee.core import Referee

_MOST_LISTED = 30


@dataclass(frozen=True)
class Imported:
    created: int
    changed: int
    unchanged: int
    notes: tuple[str, ...] = ()
    how_read: tuple[str, ...] = ()
    """Which sheet and columns were used."""

    @property
    def report(self) -> str:
        total = self.created + self.changed + self.unchanged
        counts = f"{self.created} new, {self.changed} changed, {self.unchanged} unchanged"
        return "\n".join((f"Read {total} character{'s' * (total != 1)}: {counts}.", *self.notes))


def import_history(
    referee: "Referee",
    subreddit: str,
    data: bytes,
    origin: str,
    now: int,
    umpire: Umpire | None = None,
) -> Imported:
    """A figure sets a character's past, to which official results are added.

    With no `umpire`, the ledger keeps its own word wherever an export contradicts it.
    """
    history = read_history(data, origin)
    scope = referee.scope(now, subreddit)
    with referee.store.transaction():
        erased = forgotten.Erased(scope.subreddit)
        rows = [replace(row, owner=erased.as_player(row.owner)) for row in history.rows]
        ledger = Ledger(scope.subreddit)
        records, exported = ledger.records, ExportedRows(ledger, umpire or Umpire())
        known = _match(ledger, rows, origin)
        known |= exported.respelt([row for row in rows if row.line not in known], known.values())
        alike = [row.name for row in rows if row.line not in known and _alike(ledger, row)]
        changed = 0
        characters = [known.get(row.line) or ledger.create(row.name) for row in rows]
        for row, character in zip(rows, characters, strict=True):
            record = records.get(character.id) or CareerRecord(character, ())
            before = _facts(record)
            try:
                (exported.apply if is_exported(row) else _apply)(row, record)
            except BadInput as error:
                raise at_line(origin, row.line, error.cause) from error
            differs = _name_and_own(ledger, row, character) or _facts(record) != before
            changed += row.line in known and differs
            # An export that only repeats what results have shown is no moderator's word.
            if differs or row.line not in known or not is_exported(row):
                character.curated, character.claimed = True, character.claimed and not row.owner
                character.save()
        for row, character in zip(rows, characters, strict=True):
            _check_other_names(ledger, row, character, origin)
        created = len(rows) - len(known)
        if created or changed:
            publish(scope)
    notes = _notes(history, alike, exported.left_dead)
    return Imported(created, changed, len(known) - changed, notes, history.notes)


def _match(ledger: Ledger, rows: Sequence[Past], origin: str) -> dict[int, Character]:
    """The known character of each line. Those with the very same owner are paired off first."""
    _check_repeats(rows, origin)
    lines: dict[Character, int] = {}
    unmatched = []
    for row in rows:
        own = [c for c in ledger.namesakes(row.name) if _player(c.owner) == _player(row.owner)]
        free = [character for character in own if character not in lines]
        if own and not free and row.number is None:
            raise at_line(origin, row.line, _twice(row, lines[own[0]]))
        if len(free) > 1 and row.number is None:
            raise at_line(origin, row.line, _ambiguous(row))
        if free:
            lines[next((c for c in free if str(c.id) == row.number), free[0])] = row.line
        else:
            unmatched.append(row)
    for row in unmatched:
        free = [c for c in ledger.namesakes(row.name) if c not in lines and may_own(row.owner, c)]
        if len(free) > 1:
            raise at_line(origin, row.line, _ambiguous(row))
        if free:
            lines[free[0]] = row.line
    return {line: character for character, line in lines.items()}


def _alike(ledger: Ledger, row: Past) -> bool:
    return bool(ledger.namesakes(row.name) or ledger.retitled(row.name, row.owner))


def _check_repeats(rows: Sequence[Past], origin: str) -> None:
    first: dict[tuple[str, str | None, str | None], int] = {}
    for row in rows:
        # An export tells namesakes apart by number once their players are erased.
        identity = name_key(row.name), _player(row.owner), None if row.owner else row.number
        line = first.setdefault(identity, row.line)
        if line != row.line:
            raise at_line(origin, row.line, _twice(row, line))


def _apply(row: Past, record: CareerRecord) -> None:
    character = record.character
    set_past(character, row.figures)
    character.primary = row.flags.get("primary", character.primary)
    character.healer = row.flags.get("healer", character.healer)
    # A death in a result stays that result's, so that `!void` can take it back.
    if record.death is None:
        character.dead = row.flags.get("dead", character.dead)


def _name_and_own(ledger: Ledger, row: Past, character: Character) -> bool:
    """Returns whether they gained a name."""
    # The row corrects a title, capitals or a spelling, unless it goes by one of their other names.
    if name_key(row.name) not in map(name_key, ledger.other_names(character)):
        character.name = row.name
    character.owner = character.owner or row.owner
    added = [ledger.add_name(character, name) for name in (row.name, *row.other_names)]
    return any(added)


def _facts(record: CareerRecord) -> tuple[object, ...]:
    character = record.character
    flags = character.primary, character.healer, record.dead
    return character.name, character.owner, past_of(character), hearsay.of(character), flags


def _check_other_names(ledger: Ledger, row: Past, character: Character, origin: str) -> None:
    for name in row.other_names if row.number is None else ():
        for other in ledger.namesakes(name):
            if other != character and _player(other.owner) == _player(character.owner):
                cause = f"The other name {name} is already that of another character."
                raise at_line(origin, row.line, f"{cause} A moderator can merge the two.")


def _player(owner: str | None) -> str | None:
    return owner and owner.lower()


def _twice(row: Past, line: int) -> str:
    return (
        f"{row.name} is the same character as on line {line}. "
        "Keep one row, or give each its own player."
    )


def _ambiguous(row: Past) -> str:
    mend = "A moderator must first say whose each is." if row.owner else "Give the player too."
    return f"The ledger has several characters called {row.name}. {mend}"


def _notes(history: History, alike: Sequence[str], left_dead: Sequence[str]) -> tuple[str, ...]:
    lists: dict[str, Sequence[object]] = {
        "Columns not used": history.ignored,
        "Lines skipped, as totals, struck out or with nothing beside a name": history.skipped,
        "New, though the ledger has the name under another title or player": alike,
        "Still dead, though the file has them alive": left_dead,
    }
    return tuple(
        f"{label}: {some_of(items, _MOST_LISTED)}." for label, items in lists.items() if items
    )

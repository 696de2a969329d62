"""Undo. A change is kept as the former values of the rows that it touched, in the saved file.

An order can be undone only if it says so, by `workspace.undoable("Removed Ser Alyn")`. Any other
order that changes something is final, and so is all that came before it.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from redditbot.desk.engine.workspace import Workspace
from redditbot.referee.by_hand import RollBack
from redditbot.referee.erasure import TEXT_LIFE
from redditbot.referee.event_rows import is_contest, numbered
from redditbot.store.desk import UndoStep
from redditbot.store.events import LIVE, Event, State
from redditbot.store.table import Table, current
from rules.errors import BadInput

MOST_STEPS = 50

_Values = tuple[Any, ...]
_Rows = dict[tuple[str, _Values], _Values | None]
"""By table and key, a row's values, or None if there was no such row."""


@dataclass(frozen=True)
class _Shape:
    table: str
    key: list[str]
    columns: list[str]

    @property
    def by_key(self) -> str:
        return f'FROM "{self.table}" WHERE ' + " AND ".join(f'"{name}" = ?' for name in self.key)

    def read(self, key: _Values) -> _Values | None:
        row: _Values | None = current.execute_sql(
            f"SELECT {_listed(self.columns)} {self.by_key}", key
        ).fetchone()
        return row


@contextmanager
def recording(workspace: Workspace, showing: int | None) -> Iterator[None]:
    """The transaction of one order. If that changes no row, no byte of the file changes."""
    with suppress(RollBack), workspace.store.transaction():
        # Made first, so that an erasure in the course of the order deletes this step too.
        step = UndoStep.create(label="", made_at=workspace.now, showing=showing, rows=[])
        shapes = _shapes()
        touched = _watch(shapes)
        yield
        changed = _changed(touched, shapes)
        if not changed:
            raise RollBack
        if not workspace.undo_labels or _dice_moved(changed, shapes):
            UndoStep.delete_all()
            return
        rows = [[table, key, old] for (table, key), old in changed.items()]
        UndoStep.update_all({"label": workspace.undo_labels[-1], "rows": rows}, id=step.id)
        too_old = UndoStep.made_at <= workspace.now - TEXT_LIFE
        UndoStep.delete().where(too_old | (UndoStep.id <= step.id - MOST_STEPS)).execute()


def fixed_by(step: Callable[[], object]) -> list[int]:
    """Take a step, in a question's transaction, and give the events for which it is final."""
    shapes = _shapes()
    touched = _watch(shapes)
    step()
    return _dice_moved(_changed(touched, shapes), shapes)


def take_back(workspace: Workspace, step: int) -> int | None:
    """Undo the latest change, which must be that `step`. Returns the draft then shown."""
    latest = _latest(workspace)
    if latest is None or latest.id != step:
        raise BadInput("That can no longer be undone.")
    shapes = _shapes()
    current.execute_sql("PRAGMA defer_foreign_keys = ON")
    for table, key, _ in latest.rows:
        current.execute_sql(f"DELETE {shapes[table].by_key}", key)
    for table, _, old in latest.rows:
        if old is not None:
            columns, marks = _listed(shapes[table].columns), ", ".join("?" * len(old))
            current.execute_sql(f'INSERT INTO "{table}" ({columns}) VALUES ({marks})', old)
    latest.delete_instance()
    return latest.showing


def view(workspace: Workspace) -> dict[str, object] | None:
    latest = _latest(workspace)
    return {"step": latest.id, "label": latest.label} if latest else None


def _latest(workspace: Workspace) -> UndoStep | None:
    steps = UndoStep.select().where(UndoStep.made_at > workspace.now - TEXT_LIFE)
    latest: UndoStep | None = steps.order_by(UndoStep.id.desc()).first()
    return latest


def _shapes() -> dict[str, _Shape]:
    tables = (table._meta for table in Table.__subclasses__() if table is not UndoStep)
    return {
        meta.table_name: _Shape(
            meta.table_name,
            [field.column_name for field in meta.get_primary_keys()],
            [field.column_name for field in meta.sorted_fields],
        )
        for meta in tables
    }


def _watch(shapes: dict[str, _Shape]) -> _Rows:
    """Gives each row that is written from now on, as it was before its first write."""
    touched: _Rows = {}

    def note(table: str, *values: Any) -> None:
        width = len(shapes[table].key)
        touched.setdefault((table, values[:width]), values[width:] or None)

    current.connection().create_function("note", -1, note)
    # Without this, a row that REPLACE deletes fires no trigger.
    current.execute_sql("PRAGMA recursive_triggers = ON")
    for table, shape in shapes.items():
        old = f"SELECT note('{table}', {_listed(shape.key + shape.columns, 'old.')});"
        new = f"SELECT note('{table}', {_listed(shape.key, 'new.')});"
        for write, body in (("INSERT", new), ("UPDATE", old + new), ("DELETE", old)):
            current.execute_sql(
                f'CREATE TEMP TRIGGER "{write} {table}" AFTER {write} ON "{table}" BEGIN {body} END'
            )
    return touched


def _changed(touched: _Rows, shapes: dict[str, _Shape]) -> _Rows:
    return {at: old for at, old in touched.items() if shapes[at[0]].read(at[1]) != old}


def _dice_moved(changed: _Rows, shapes: dict[str, _Shape]) -> list[int]:
    """The events in play that were sealed, rolled, decided or ended, whatever the order says.

    Cancelling a contest counts too, since its roster then shows the secret.
    """
    shape = shapes[Event._meta.table_name]
    places = [shape.columns.index(name) for name in ("state", "sealed", "record")]

    def dice(row: _Values | None) -> _Values:
        return tuple(row[place] if row else None for place in places)

    pairs = (
        (key[0], dice(old), dice(shape.read(key)))
        for (table, key), old in changed.items()
        if table == shape.table
    )
    return [
        number
        for number, old, new in pairs
        if old != new and (old[0] in LIVE or new[0] in LIVE)
        if any((*old[1:], *new[1:])) or (new[0] == State.CANCELLED and is_contest(numbered(number)))
    ]


def _listed(columns: list[str], prefix: str = "") -> str:
    return ", ".join(f'{prefix}"{name}"' for name in columns)

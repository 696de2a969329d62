"""Queries whose SQL is written once. Peewee takes far longer to write it than SQLite to run it."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, wraps
from typing import Any, TypeVar, TypeVarTuple

from peewee import DatabaseProxy, Field, Value

current = DatabaseProxy()
"""The database of the transaction in progress. `Store.transaction` sets it."""

Query = Any
"""A query of peewee's, whose stubs have no one type for it."""

_Arguments = TypeVarTuple("_Arguments")
_Item = TypeVar("_Item")
_BATCH = 2_048  # Well within the number of values that SQLite allows in one query.


@dataclass(frozen=True)
class _Blank:
    position: int


class Statement:
    """The SQL of the query that `build` makes of some blanks, to be run with values in them."""

    def __init__(self, build: Callable[..., Query], blanks: int) -> None:
        query = build(*(Value(_Blank(n), converter=False) for n in range(blanks)))
        self._sql, self._parameters = query.sql()
        columns = getattr(query, "selected_columns", None) or ()
        self._table: Any = query.model if all(isinstance(each, Field) for each in columns) else None
        self._columns = [(each.name, each.python_value) for each in columns if self._table]

    def run(self, values: Sequence[object]) -> sqlite3.Cursor:
        filled = [values[p.position] if isinstance(p, _Blank) else p for p in self._parameters]
        cursor: sqlite3.Cursor = current.execute_sql(self._sql, filled)
        return cursor

    def rows(self, values: Sequence[object]) -> list[Any]:
        found = self.run(values).fetchall()
        return list(map(self._row, found)) if self._table else found

    def _row(self, cells: Sequence[object]) -> Any:
        # As peewee fills in a row that it has read: no column has a default, or counts as changed.
        row = self._table(__no_default__=True)
        row.__data__ = {
            name: None if cell is None else convert(cell)
            for (name, convert), cell in zip(self._columns, cells, strict=True)
        }
        return row


def prepared(select: Callable[[*_Arguments], Query]) -> Callable[[*_Arguments], list[Any]]:
    """Turns a function that builds a query into one that runs it, and returns any rows.

    It is called once, with blanks, so it may do nothing with its arguments but put them in the
    query. They must be plain text or numbers. A select gives rows of its one table, or tuples if
    it works anything out.
    """
    written = cache(lambda count: Statement(select, count))

    @wraps(select)
    def run(*arguments: *_Arguments) -> list[Any]:
        return written(len(arguments)).rows(arguments)

    return run


def batches(items: Iterable[_Item]) -> Iterator[list[_Item]]:
    """Arguments for a prepared `IN`. Repeating the last item leaves few lengths to prepare."""
    listed = list(items)
    for start in range(0, len(listed), _BATCH):
        batch = listed[start : start + _BATCH]
        length = 1 << (len(batch) - 1).bit_length()
        yield batch + batch[-1:] * (length - len(batch))

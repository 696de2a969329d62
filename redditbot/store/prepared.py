"""Queries that run for every comment or post. Writing their SQL costs far more than running it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, wraps
from typing import Any, TypeVarTuple

from peewee import Value

Query = Any
"""A select of peewee's, whose stubs have no one type for it."""

_Arguments = TypeVarTuple("_Arguments")


@dataclass(frozen=True)
class _Blank:
    position: int


def prepared(select: Callable[[*_Arguments], Query]) -> Callable[[*_Arguments], list[Any]]:
    """Turns a function that builds a query into one that returns its rows.

    It is called once, with blanks, so it may do nothing with its arguments but put them in the
    query. They must be plain text or numbers, and it must select the columns of one table.
    """

    @cache
    def written(count: int) -> tuple[Any, str, list[object]]:
        blanks: Any = [Value(_Blank(position), converter=False) for position in range(count)]
        query = select(*blanks)
        return query.model, *query.sql()

    @wraps(select)
    def rows(*arguments: *_Arguments) -> list[Any]:
        table, sql, parameters = written(len(arguments))
        filled = (arguments[p.position] if isinstance(p, _Blank) else p for p in parameters)
        return list(table.raw(sql, *filled))

    return rows

"""What all tables share."""

import json
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self

from peewee import Field, Model, TextField

from redditbot.store.prepared import Query, Statement
from redditbot.store.prepared import current as current


class Table(Model):
    """Saving a row, and the methods that choose rows by equal columns, use prepared SQL."""

    class Meta:
        database = current
        only_save_dirty = True

    @classmethod
    def find_all(cls, **equal: object) -> list[Self]:
        """In the order of the primary key, which for numbered rows is oldest first."""
        return cls._statement("select", {}, equal).rows(cls._stored(equal))

    @classmethod
    def find(cls, **equal: object) -> Self | None:
        rows = cls._statement("first", {}, equal).rows(cls._stored(equal))
        return rows[0] if rows else None

    @classmethod
    def find_one(cls, **equal: object) -> Self:
        """A row that must be there."""
        if (row := cls.find(**equal)) is None:
            raise LookupError(f"No {cls.__name__} has that {' and '.join(equal)}.")
        return row

    @classmethod
    def update_all(cls, changes: Mapping[str, object], /, **equal: object) -> int:
        statement = cls._statement("update", changes, equal)
        return statement.run(cls._stored(changes) + cls._stored(equal)).rowcount

    @classmethod
    def delete_all(cls, **equal: object) -> int:
        return cls._statement("delete", {}, equal).run(cls._stored(equal)).rowcount

    def save(self, force_insert: bool = False, only: Any = None) -> int:
        if only is not None:
            return int(super().save(force_insert, only))
        (key,), number = self._meta.get_primary_keys(), self.get_id()
        if force_insert or number is None:
            statement = self._statement("insert", self.__data__, {})
            inserted = statement.run(self._stored(self.__data__))
            self.__data__[key.name] = inserted.lastrowid if number is None else number
            saved = inserted.rowcount
        else:
            changes = {name: self.__data__[name] for name in sorted(self._dirty)}
            saved = self.update_all(changes, **{key.name: number}) if changes else 0
        self._dirty.clear()
        return saved

    @classmethod
    def _statement(
        cls, verb: str, changes: Iterable[str], equal: Mapping[str, object]
    ) -> Statement:
        chosen = tuple((name, value is None) for name, value in equal.items())
        return _written(cls, verb, tuple(changes), chosen)

    @classmethod
    def _stored(cls, columns: Mapping[str, object]) -> list[object]:
        return [
            value.get_id() if isinstance(value, Model) else cls._meta.fields[name].db_value(value)
            for name, value in columns.items()
        ]


@lru_cache(1024)
def _written(
    table: Any, verb: str, changed: tuple[str, ...], chosen: tuple[tuple[str, bool], ...]
) -> Statement:
    """Its blanks are for the columns that it writes, and then for those that choose its rows."""

    def build(*blanks: object) -> Query:
        changes = dict(zip(changed, blanks, strict=False))
        if verb == "insert":
            return table.insert(**changes)
        query = table.select().order_by(table._meta.primary_key)
        query = {
            "select": query,
            "first": query.limit(1),
            "update": table.update(**changes),
            "delete": table.delete(),
        }[verb]
        for (name, is_null), blank in zip(chosen, blanks[len(changed) :], strict=True):
            # Unless the SQL says NULL, SQLite may take that column's index for the narrowest.
            column = getattr(table, name)
            query = query.where(column.is_null() if is_null else column == blank)
        return query

    return Statement(build, len(changed) + len(chosen))


if TYPE_CHECKING:
    _Field = Field[Any]
else:
    _Field = Field  # Generic only in peewee's stubs.


class JsonField(_Field):
    """Plain values as JSON text, which needs no extension of SQLite. Assign to change it."""

    field_type = "TEXT"

    def db_value(self, value: Any) -> str | None:
        return None if value is None else json.dumps(value, separators=(",", ":"))

    def python_value(self, value: str | None) -> Any:
        return None if value is None else json.loads(value)


def values(*queries: Any) -> list[Any]:
    """The one column that each query selects."""
    return [row[0] for query in queries for row in query.tuples()]


def user_field() -> "TextField[str | None]":
    """A Reddit user's name, in which case does not matter. Null once it has been erased.

    `redditbot.referee.erasure` finds every such column by its collation.
    """
    return TextField(null=True, collation="NOCASE")

"""What all tables share."""

import json
from typing import TYPE_CHECKING, Any

from peewee import DatabaseProxy, Field, Model, TextField

current = DatabaseProxy()
"""The database of the transaction in progress. `Store.transaction` sets it."""


class Table(Model):
    class Meta:
        database = current
        only_save_dirty = True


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

"""Opening, copying and changing the SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Self

from peewee import DatabaseError, SqliteDatabase

from redditbot.store import schema
from redditbot.store.prepared import Query, prepared
from redditbot.store.table import current
from redditbot.store.traffic import Note
from rules.errors import BadInput

ERRORS = (DatabaseError, sqlite3.Error)
"""What a full disk or a damaged file raises. The transaction is then undone."""

_ANY_NOTE = "SELECT 1 FROM note LIMIT 1"
_BACKUP_LIFE = 48 * 3600
_BACKUP_MARK = ".before-upgrade-"

# A rollback journal, not WAL: erased text then lingers in no side file, and the one file can be
# handed to the browser desk as it is. `secure_delete` overwrites erased text in the file itself.
_PRAGMAS = {"foreign_keys": 1, "secure_delete": 1}


class Store:
    """One database. Tables can be used only inside `transaction`, and by one thread at a time."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._database = SqliteDatabase(
            str(path or ":memory:"),
            pragmas=_PRAGMAS,
            timeout=15,
            thread_safe=False,
            check_same_thread=False,
        )

    @classmethod
    def open(
        cls, path: Path | None, now: int, read_only_copy: bool = False, may_be_blank: bool = True
    ) -> Self:
        """Open or create a database and bring it up to date. With no path it is in memory.

        Unless it `may_be_blank`, a file that exists but holds nothing is taken to be damaged.
        """
        store = cls(None if read_only_copy else path)
        existed = path is not None and path.exists()
        try:
            if read_only_copy and path and path.exists():
                with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True)) as db:
                    db.backup(store._database.connection())
            if existed and store._is_emptied(may_be_blank):
                raise BadInput(
                    f"The database {path} has been emptied. Restore a backup, or to start afresh, "
                    "delete the file."
                )
            store._upgrade(str(path), now)
        except ERRORS as error:
            store.close()
            if store.path and not existed and store.path.is_file():
                store.path.unlink()  # It would look emptied to the next start.
            raise BadInput(f"Cannot use {path} as a database: {error}.") from error
        except BadInput:
            store.close()
            raise
        return store

    def claim(self) -> None:
        """Mark the file's header, once it has a note. Deleting rows or tables leaves the mark."""
        if not self._database.user_version:
            self._database.user_version = 1

    def close(self) -> None:
        self._database.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of it or none of it. One inside another is undone alone."""
        outer = current.obj
        current.initialize(self._database)
        try:
            with self._database.atomic(lock_type="IMMEDIATE"):
                yield
        except ERRORS as error:
            raise _first_failure(error) from None
        finally:
            current.initialize(outer)

    def note(self, key: str) -> str | None:
        with self.transaction():
            return note.value if (note := Note.find(key=key)) else None

    def set_note(self, key: str, value: str) -> None:
        with self.transaction():
            _set_note(key, value)

    def backup(self, path: Path) -> None:
        """Write a consistent copy to a new file, even while another process uses this one."""
        if path.exists():
            raise BadInput(f"{path} exists already. Choose another name for the backup.")
        try:
            path.touch(mode=0o600)  # It holds the secrets of unfinished events.
        except OSError as error:
            raise BadInput(f"Cannot write {path}: {error.strerror}.") from error
        try:
            with closing(sqlite3.connect(path)) as copy:
                self._database.connection().backup(copy)
        except ERRORS as error:
            path.unlink(missing_ok=True)
            raise BadInput(f"Cannot write {path}: {error}.") from error

    def expire_backups(self, now: int) -> None:
        """Delete old automatic backups, which hold text that has since been erased."""
        if self.path is None:
            return
        for sibling in self.path.parent.iterdir():
            name, _, made = sibling.name.rpartition(_BACKUP_MARK)
            if name == self.path.name and made.isdecimal() and int(made) + _BACKUP_LIFE <= now:
                sibling.unlink(missing_ok=True)

    def _is_emptied(self, may_be_blank: bool) -> bool:
        tables = self._database.get_tables()
        if not self._database.user_version:
            return not (tables or may_be_blank)
        return "note" not in tables or not self._database.execute_sql(_ANY_NOTE).fetchone()

    def _upgrade(self, origin: str, now: int) -> None:
        if schema.is_current(self._database, origin):
            return
        if self.path and self._database.get_tables():
            copy = self.path.with_name(f"{self.path.name}{_BACKUP_MARK}{now}")
            if not copy.exists():
                self.backup(copy)
        schema.migrate(self._database)


def _first_failure(error: BaseException) -> BaseException:
    """On a full disk SQLite rolls back by itself. Our own rollback then fails, and hides why."""
    first, earlier = error, error.__context__
    while isinstance(earlier, ERRORS):
        if isinstance(earlier, DatabaseError):
            first = earlier
        earlier = earlier.__context__
    return first


@prepared
def _set_note(key: str, value: str) -> Query:
    return Note.replace(key=key, value=value)

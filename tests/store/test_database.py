import importlib
import pkgutil
import shutil
import sqlite3
from contextlib import closing

import peewee
import pytest

import redditbot.store
from redditbot.store import Store, schema
from redditbot.store.table import Table
from rules.errors import BadInput

NOW, DAY = 1_800_000_000, 86400


def layout(connection):
    """Each table's columns and indexes, whatever their order."""
    tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    return {
        name: (
            {row[1:] for row in connection.execute(f"PRAGMA table_info('{name}')")},
            {row[1:3] for row in connection.execute(f"PRAGMA index_list('{name}')")},
        )
        for (name,) in tables
        if name != "schema_migration"
    }


def test_the_migrations_make_the_tables_that_the_code_expects(tmp_path):
    for module in pkgutil.iter_modules(redditbot.store.__path__):
        importlib.import_module(f"redditbot.store.{module.name}")
    expected = peewee.SqliteDatabase(":memory:")
    with expected.bind_ctx(Table.__subclasses__()):
        expected.create_tables(Table.__subclasses__())
    Store.open(tmp_path / "a.db", NOW).close()

    with closing(sqlite3.connect(tmp_path / "a.db")) as made:
        assert layout(made) == layout(expected.connection())


def test_a_failed_transaction_leaves_nothing(tmp_path):
    store = Store.open(tmp_path / "a.db", NOW)

    def fail():
        with store.transaction():
            store.set_note("key", "value")
            raise KeyError

    with pytest.raises(KeyError):
        fail()
    assert store.note("key") is None


def test_a_backup_made_while_open_restores(tmp_path):
    store = Store.open(tmp_path / "a.db", NOW)
    store.set_note("key", "before")
    store.backup(tmp_path / "b.db")
    store.set_note("key", "after")

    assert Store.open(tmp_path / "b.db", NOW).note("key") == "before"
    with pytest.raises(BadInput, match="exists already"):
        store.backup(tmp_path / "b.db")


def test_a_read_only_copy_changes_nothing(tmp_path):
    path = tmp_path / "a.db"
    Store.open(path, NOW).set_note("key", "kept")
    before = path.read_bytes()

    copy = Store.open(path, NOW, read_only_copy=True)
    assert copy.note("key") == "kept"
    copy.set_note("key", "changed")
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("INSERT INTO schema_migration VALUES (99, '9999_later', '2030-01-01')", "newer version"),
        ("DROP TABLE schema_migration", "other program"),
    ],
)
def test_a_database_that_is_not_ours_to_change_is_refused_untouched(tmp_path, change, cause):
    path = tmp_path / "a.db"
    Store.open(path, NOW).close()
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(change)
    before = path.read_bytes()

    with pytest.raises(BadInput, match=cause):
        Store.open(path, NOW)
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


def test_a_file_that_is_no_database_is_refused(tmp_path):
    (tmp_path / "a.csv").write_text("Name,Age\n" * 100)

    with pytest.raises(BadInput, match="not a database"):
        Store.open(tmp_path / "a.csv", NOW)


@pytest.fixture
def later_version(tmp_path, monkeypatch):
    """An old database, and a way to give the program one more migration."""
    path = tmp_path / "data" / "a.db"
    path.parent.mkdir()
    Store.open(path, NOW).set_note("key", "old")

    def add(*statements):
        folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
        body = "".join(f"    db.execute_sql({statement!r})\n" for statement in statements)
        (folder / "9000_next.py").write_text(f"def up(migrator, db):\n{body}")
        monkeypatch.setattr(schema, "MIGRATIONS", folder)
        return path

    return add


def test_a_migration_is_preceded_by_a_backup_that_expires(later_version):
    path = later_version("UPDATE note SET value = 'new'")
    store = Store.open(path, NOW)

    (backup,) = set(path.parent.iterdir()) - {path}
    assert store.note("key") == "new"
    with closing(sqlite3.connect(backup)) as old:
        assert old.execute("SELECT value FROM note").fetchall() == [("old",)]
    store.expire_backups(NOW + DAY)
    assert backup.exists()
    store.expire_backups(NOW + 2 * DAY)
    assert list(path.parent.iterdir()) == [path]


def test_a_failed_migration_changes_nothing(later_version):
    path = later_version("UPDATE note SET value = 'new'", "DROP TABLE missing")

    with pytest.raises(BadInput, match="missing"):
        Store.open(path, NOW)
    with closing(sqlite3.connect(path)) as kept:
        assert kept.execute("SELECT value FROM note").fetchall() == [("old",)]

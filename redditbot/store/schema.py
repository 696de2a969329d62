"""Which migrations a database has had, and running the rest."""

from pathlib import Path

from peewee import SqliteDatabase

from rules.errors import BadInput

MIGRATIONS = Path(__file__).with_name("migrations")
_HISTORY = "schema_migration"


def is_current(database: SqliteDatabase, origin: str) -> bool:
    """Whether there is nothing to migrate. A file that is not ours to change is refused."""
    known = {file.stem for file in MIGRATIONS.glob("[0-9]*.py")}
    if not known:
        raise BadInput(f"This installation is damaged: {MIGRATIONS} holds no migrations.")
    tables = database.get_tables()
    if not tables:
        return False
    if _HISTORY not in tables:
        raise BadInput(f"{origin} is a database of some other program.")
    applied = {name for (name,) in database.execute_sql(f"SELECT name FROM {_HISTORY}")}
    if applied - known:
        raise BadInput(f"{origin} was written by a newer version of redditbot. Upgrade to open it.")
    return applied == known


def migrate(database: SqliteDatabase) -> None:
    from playhouse import migrations  # Slow to import, and seldom needed.

    migrations.run(database, str(MIGRATIONS), table_name=_HISTORY)

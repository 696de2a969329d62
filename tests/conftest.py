import gc
import sqlite3
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings
from peewee import SqliteDatabase

from redditbot.cache import cache_folder
from redditbot.posts.press import Press
from redditbot.store import database, schema

# Property tests are seeded, so a run can be repeated, and never judge speed.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    # A long test that began last would leave the other cores idle.
    items.sort(key=lambda item: item.get_closest_marker("long") is None)


def pytest_collection_finish():
    # Or every full collection of garbage would walk through all the tests and modules.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True, scope="session")
def _compiling_templates_once():
    """As the command line does, so that one process's work serves the others."""
    Press.compiled = cache_folder() / "templates"


@pytest.fixture(autouse=True, scope="session")
def _without_waiting_for_the_disk():
    """Files, journals and locks stay real. Only a power cut could tell the difference."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(database._PRAGMAS, "synchronous", "off")
        yield


@pytest.fixture(autouse=True, scope="session")
def _migrating_once():
    """A new database is a copy of one that the real migrations made. An old one is migrated."""
    migrate, shipped, new = schema.migrate, schema.MIGRATIONS, SqliteDatabase(":memory:")
    migrate(new)
    pages = new.connection().serialize()

    def copy_or_migrate(database):
        if database.get_tables() or shipped != schema.MIGRATIONS:
            return migrate(database)
        with closing(sqlite3.connect(":memory:")) as source:
            source.deserialize(pages)
            return source.backup(database.connection())

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(schema, "migrate", copy_or_migrate)
        yield

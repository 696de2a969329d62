import pytest

from tests.support.table import Table


@pytest.fixture
def make_table(tmp_path):
    """Makes tables, and fails the test if the referee of any had to contain a fault."""
    made = []

    def make(seed="seed", **policy):
        made.append(Table(tmp_path / f"{len(made)}.sqlite3", seed, **policy))
        return made[-1]

    yield make
    assert [fault for table in made for fault in table.faults()] == []


@pytest.fixture
def table(make_table):
    return make_table()

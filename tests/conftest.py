import gc

import pytest
from hypothesis import HealthCheck, settings

from redditbot.store import database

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


@pytest.fixture(autouse=True, scope="session")
def _without_waiting_for_the_disk():
    """Files, journals and locks stay real. Only a power cut could tell the difference."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(database._PRAGMAS, "synchronous", "off")
        yield

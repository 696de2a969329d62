import pytest

from tests.support.careers import Realm


@pytest.fixture
def realm():
    realm = Realm(hall_of_fame_page="fame")
    yield realm
    assert realm.faults() == []
    realm.store.close()

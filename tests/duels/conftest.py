import pytest

from tests.support.duels import Lists


@pytest.fixture
def make_lists():
    made = []

    def make(seed="seed", **policy):
        made.append(Lists(None, seed, **policy))
        return made[-1]

    yield make
    for lists in made:
        assert lists.faults() == []
        assert all(sent.text.count(" u/") <= 3 for sent in lists.shown.values())


@pytest.fixture
def lists(make_lists):
    return make_lists()

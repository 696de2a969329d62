import pytest

from redditbot.store import Store
from redditbot.store.events import Event
from redditbot.store.prepared import prepared


@pytest.fixture
def store(tmp_path):
    store = Store.open(tmp_path / "bot.sqlite3", 0)
    with store.transaction():
        for number, (host, thread) in enumerate([("Ann", "a"), ("Bob", "a"), ("Ann", "b")]):
            blank = dict.fromkeys(("subreddit", "venue", "state", "opening", "secret"), "")
            Event.create(
                host=host,
                thread=thread,
                game="joust",
                settings={"title": f"Tourney {number}"},
                rulebook={},
                opened_at=number,
                **blank,
            )
        yield store
    store.close()


def hosted(host, thread, since):
    """Its arguments are out of order, among a constant, and one is used twice."""
    either = Event.thread.in_([thread, "b"]) | (Event.venue == thread)
    return Event.select().where(Event.opened_at >= since, either, Event.host == host)


def test_it_gives_the_rows_of_the_plain_query(store):
    quick = prepared(hosted)
    cases = {("ann", "a", 0): [1, 3], ("ANN", "a", 1): [3], ("bob", "a", 0): [2], ("?", "'", 0): []}
    for arguments, ids in cases.items():
        assert sorted(event.id for event in quick(*arguments)) == ids
        assert [e.__data__ for e in quick(*arguments)] == [e.__data__ for e in hosted(*arguments)]


def test_its_rows_are_current_and_save_only_their_changes(store):
    quick = prepared(hosted)
    (event,) = quick("bob", "a", 0)
    Event.update(game="melee").execute()
    event.stale = True
    event.save()

    (again,) = quick("bob", "a", 0)
    assert (again.game, again.settings) == ("melee", {"title": "Tourney 1"})
    assert again.stale is True

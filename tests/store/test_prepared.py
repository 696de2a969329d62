import pytest
from peewee import fn

from redditbot.store import Store
from redditbot.store.events import Event
from redditbot.store.prepared import batches, prepared
from redditbot.store.traffic import Deadline, Note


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


def test_it_writes_too_and_gives_what_it_works_out_as_tuples(store):
    postpone = prepared(lambda by: Event.update(opened_at=Event.opened_at + by))
    total = prepared(lambda host: Event.select(fn.SUM(Event.opened_at)).where(Event.host == host))

    assert postpone(10) == []
    assert total("ann") == [(22,)]


@pytest.mark.parametrize(("count", "lengths"), [(0, []), (1, [1]), (5, [8]), (2051, [2048, 4])])
def test_batches_hold_every_item_in_few_lengths(count, lengths):
    made = list(batches(range(count)))

    assert list(map(len, made)) == lengths
    assert {item for batch in made for item in batch} == set(range(count))


def test_rows_are_found_by_equal_columns_as_peewee_finds_them(store):
    found = Event.find_all(host="ANN", lady=None)
    plain = Event.filter(host="ANN", lady=None).order_by(Event.id)

    assert [e.__data__ for e in found] == [e.__data__ for e in plain]
    assert [event.id for event in plain] == [1, 3]
    assert Event.find(thread="a").id == 1
    assert Event.find(id=found[1]).id == 3
    assert Event.find(thread="a", host=None) is None
    with pytest.raises(LookupError, match="No Event has that thread and host"):
        Event.find_one(thread="b", host="Bob")


def test_only_the_chosen_rows_are_changed_or_deleted(store):
    assert Event.update_all({"thread": "c", "settings": {"limit": 2}}, thread="a", host="ann") == 1
    assert Event.delete_all(thread="b") == 1

    left = [(event.thread, event.settings) for event in Event.select()]
    assert left == [("c", {"limit": 2}), ("a", {"title": "Tourney 1"})]


def test_a_new_row_learns_its_number_and_one_with_a_key_keeps_it(store):
    Deadline.create(event=1, kind="stall")
    deadline = Deadline(event=Event.find(id=2), kind="turn")
    deadline.save()
    note = Note.create(key="name", value="bot")

    assert (deadline.id, deadline.is_dirty(), deadline.save()) == (2, False, 0)
    assert (Deadline.get_by_id(2).event.host, Deadline.get_by_id(2).wait) == ("Bob", 0)
    assert (note.key, Note.get_by_id("name").value) == ("name", "bot")

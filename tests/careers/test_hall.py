from redditbot.referee.careers.hall import PAGE_BYTES
from redditbot.referee.outputs import Action, Obstacle
from tests.support.careers import Realm, seat
from tests.support.stage import HOME, Stage, new_sandbox


def test_the_page_follows_every_change_and_names_no_user(realm):
    thread = realm.stage("melee", seat("Alan", "alice", won=True), seat("Bryce", "bob", dead=True))
    realm.career("Cole u/carol wins 2, duels won 3")
    words = realm.halls()[-1].words
    for fact in ("melee Alan 2", "Ridden Cole 2 2", "Fought Cole 3 3", "Fell Bryce"):
        assert fact in words
    assert not any(user in realm.halls()[-1].text for user in ("alice", "bob", "carol"))
    realm.void(thread)
    assert "Alan" not in realm.halls()[-1].text
    assert [sent.target for sent in realm.halls()] == ["fame"] * 3


def test_a_masked_champion_is_shown_by_alias(realm):
    realm.stage("melee", seat("The Grey Knight", masked=True, true_name="Cole", won=True))
    assert "The Grey Knight" in realm.halls()[-1].text
    assert "Cole" not in realm.halls()[-1].text


def test_with_no_page_nothing_is_written():
    realm = Realm()
    realm.career("Alan wins 1")
    assert realm.halls() == []


def test_one_write_waits_at_a_time_and_an_unchanged_page_is_not_written(realm):
    realm.load("name,won\nAlan,1\n")
    (first,) = realm.referee.due(realm.now)
    realm.referee.sending(first.number, realm.now)
    realm.load("name,won\nBryce,1\n")
    (write,) = realm.deliver()
    assert "Alan" in write.text
    assert "Bryce" in write.text
    realm.career("Alan healer")
    assert realm.halls() == [write]


def test_a_refused_page_is_reported_and_written_at_the_next_change(realm):
    realm.refuses = lambda outgoing: outgoing.action is Action.WIKI and Obstacle.FORBIDDEN
    realm.career("Alan wins 1")
    (report,) = realm.messages("r/westeros")
    assert "wiki page" in report.text
    realm.refuses = lambda outgoing: None
    realm.career("Alan wins 1")
    assert "Alan" in realm.halls()[-1].text


def test_a_great_ledger_fits_the_page(realm):
    rows = "".join(f"{'龍' * 70} {n},1,1,yes\n" for n in range(450))
    realm.load(f"name,won,duels won,dead\n{rows}")
    (write,) = realm.deliver()
    assert len(write.text.encode()) <= PAGE_BYTES
    assert "And 200 more." in write.text


def test_the_worker_writes_the_page(tmp_path):
    with new_sandbox() as reddit:
        stage = Stage(reddit, tmp_path)
        stage.start(f'[subreddit.{HOME}]\nhall_of_fame_page = "bot/fame"')
        stage.poll()
        post, _ = stage.open_joust()
        for user, command in (("host", "!start"), ("maester", "!official")):
            reddit.reply(post, user, command)
            stage.poll()
        stage.stop()
        (subreddit,) = reddit.subreddits.values()
    page = subreddit.wiki["bot/fame"]
    assert "Arryn | 4 |" in page
    assert "player" not in page

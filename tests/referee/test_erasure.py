from redditbot.proof.verify import verify
from redditbot.referee import Referee, by_hand
from redditbot.referee.outputs import Obstacle
from redditbot.store import Store
from tests.support.table import DAY, START

UNCLEAR = "Same three as at Quillhaven"


def held(path):
    """Every byte of the database and of anything beside it."""
    return b"".join(file.read_bytes() for file in path.parent.iterdir()).lower()


def test_role_play_is_never_stored(table):
    table.say("Storyteller", "The rain fell on Quillhaven all night.", table.open())
    table.say("Onlooker", "It fell on Quillhaven again.")

    assert b"quillhaven" not in held(table.path)
    assert b"onlooker" not in held(table.path)


def test_deleted_text_leaves_the_file_and_the_roster(table):
    unclear = table.say("ann", UNCLEAR, table.open())
    table.say("host", "!close")
    assert b"quillhaven" in held(table.path)
    assert unclear.id in table.referee.watched(table.now)

    table.delete(unclear)
    assert b"quillhaven" not in held(table.path)
    assert "Quillhaven" not in table.roster().text


def test_unread_lines_go_at_the_start(table):
    table.say("ann", UNCLEAR, table.open(riders=2))
    table.say("host", "!start anyway")

    assert b"quillhaven" not in held(table.path)


def test_an_undelivered_answer_goes_with_its_comment_or_after_two_days(table):
    table.refuses = lambda outgoing: outgoing.target.startswith("t1_") and Obstacle.CLOSED
    first = table.say("ann", "!roll 1d20 Quillhaven")
    table.say("ann", "!roll 1d20 Ravensmoot")
    table.delete(first)
    assert b"quillhaven" not in held(table.path)
    assert b"ravensmoot" in held(table.path)

    table.wait(2 * DAY)
    assert b"ravensmoot" not in held(table.path)


def test_forgetting_a_user_leaves_their_characters_and_results(table):
    opening = table.open("!open joust, pace staged, lady u/Zanthippe", riders=3)
    table.say("Zanthippe", "Ser Alyn Stone\n\nMystery Knight (The Pale Heron)", opening)
    table.say("bob", "Same three as u/Zanthippe", opening)
    table.say("host", "!bar u/Zanthippe\n!unbar u/Zanthippe\n!set Aaric player u/zanthippe")
    table.say("host", "!host u/Zanthippe")
    table.refuses = lambda outgoing: (
        "anthippe" in outgoing.text + outgoing.target and Obstacle.CLOSED
    )
    table.say("mod", "!host u/Zanthippe")
    table.whisper("Zanthippe", "!mystery The Pale Heron is Sefton Blye")
    assert "Zanthippe" in table.referee.users()

    assert table.referee.forget("ZANTHIPPE", table.now) > 0
    assert b"anthippe" not in held(table.path)

    table.refuses = lambda outgoing: None
    table.say("mod", "!start anyway")
    for _ in range(4):
        table.say("mod", "!next")
    assert "Ser Alyn Stone" in table.names()
    assert verify(table.page()).holds


def test_a_referee_by_hand_keeps_comments_only_while_it_may_need_them(tmp_path):
    path = tmp_path / "hand.sqlite3"
    referee = Referee(Store.open(path, START), "HeraldBot", "seed", live=False)
    by_hand.say(referee, "ann", "The rain fell on Quillhaven.", START)
    assert b"quillhaven" in held(path)

    by_hand.tick(referee, START + 2 * DAY)
    assert b"quillhaven" not in held(path)

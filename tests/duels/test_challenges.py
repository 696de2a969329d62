import pytest

from redditbot.proof import codec
from redditbot.proof.verify import verify
from redditbot.reading.challenges import GAMES
from tests.support.duels import SYSTEMS
from tests.support.table import DAY


@pytest.mark.parametrize("game", GAMES)
def test_a_challenge_commits_and_nothing_is_rolled_before_it_is_accepted(lists, game):
    words = lists.answer("alice", f"!challenge u/bob {game}")

    assert "u/bob" in words
    assert "expires at 18 Jan 2027" in words
    assert "usually" in words or "at once" in words
    assert lists.posts("seal") == []
    lists.say("bob", "!accept")
    assert words.split()[-1] in lists.posts("seal")[0].text


@pytest.mark.parametrize("game", GAMES)
def test_no_record_names_a_user_and_no_career_comes_of_a_neutral_name(lists, game):
    lists.duel(game, "", "")
    result = lists.posts("result")[0] if game == "duel" else lists.finish()
    lists.say("mod", "!official")

    record = str(codec.decode(codec.find(result.text)[0]))
    assert "The Challenger" in record
    assert "alice" not in record
    assert "bob" not in record
    assert "**The Challenger**" not in lists.answer("eve", "!record The Challenger")
    assert verify(lists.page()).holds


def test_the_rulebooks_duel_keeps_both_sides_terms_and_orders(lists):
    lists.duel("duel", "Ser Alan (34) +9, blunt, yield at -4", "Brienne, hold back")

    (seal,) = lists.posts("seal")
    assert "blunt steel, to a knockout; Ser Alan yields at -4; Brienne holds back" in seal.words
    assert "34 +3" in seal.words
    assert "over the cap" in lists.page()


def test_the_ledger_supplies_a_duelists_bonus(lists):
    for _ in range(3):
        lists.duel("duel", "Ser Alan, injuries off")
        lists.say("mod", "!official")

    assert "+1 comes from the ledger" in lists.answer("alice", "!challenge u/bob duel Alan")


def test_the_terms_cannot_be_changed_in_accepting(lists):
    lists.say("alice", "!challenge u/bob duel blunt")

    assert "other terms" in lists.answer("bob", "!accept Brienne, sharp")
    assert lists.posts("seal") == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("u/ALICE duel", "needs two players"),
        ("u/heraldbot tarot", "does not fight"),
        ("u/bob", "Say which game"),
        ("bob fudge", "written with u/"),
        ("u/bob tarot Ser Alan vs Brienne", "only your own character"),
        ("u/bob duel blunt, frist blood", "not a term"),
        ("u/bob skirmish mud, Heavy Armr", 'Did you mean "armor"'),
        ("u/bob duel u/alice", "cannot hold a user's"),
        ("u/bob duel blunt, to the death", "both blunt and to the death"),
        ("u/bob fudge weapon terrible, strength poor", "0 AP"),
        ("u/bob tarot fencing 11", "from 0 to 10"),
        ("u/bob fudge deadline soon", "not a length of time"),
        ("u/bob fudge rulebook nonesuch", "no rulebook called"),
        ("u/bob fudge witness u/eve", "needs no witness"),
    ],
)
def test_a_bad_challenge_is_explained_and_leaves_nothing(lists, text, cause):
    assert cause in lists.answer("alice", f"!challenge {text}")
    assert "no duel" in lists.answer("bob", "!accept")


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_bad_challenge_gets_an_example_of_its_own_game(lists, system):
    answer = lists.answer("alice", f"!challenge u/bob {system} Ser Alan, wit 3")
    example = answer.partition("For example: ")[2]

    assert example.startswith(f"!challenge u/NAME {system} ")
    assert "called out" in lists.answer("alice", example)


@pytest.mark.parametrize(
    "text",
    [
        "duel as Ser Alan",
        "duel blunt, first blood, Ser Alan +2, hold back",
        "fudge to the death, Ser Alan",
        "skirmish mud, cover, Ser Alan fighting 2",
        "skirmish mud, as Ser Alan",
        "tarot disabled, Ser Alan",
    ],
)
def test_the_name_may_follow_the_terms(lists, text):
    lists.say("alice", f"!challenge u/bob {text}")

    assert "- **Ser Alan**" in lists.last[0].text


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("with pleasure!", "The Rival"),
        ("gladly", "The Rival"),
        ("the challenge, gladly, as Brienne", "Brienne"),
        ("Yes Man", "Yes Man"),
        ("Iain", "Iain"),
    ],
)
def test_words_that_say_yes_are_no_name(lists, text, name):
    lists.duel("fudge", challenged=text)

    assert f"- **{name}**" in lists.posts("seal")[0].text


@pytest.mark.parametrize("text", ["prepare to die!", "I shall cut you down", "let's dance"])
def test_a_remark_is_not_sealed_as_a_name(lists, text):
    lists.say("alice", "!challenge u/bob duel")

    assert "reads as a remark" in lists.answer("bob", f"!accept {text}")
    assert lists.posts("seal") == []


@pytest.mark.parametrize("user", ["alice", "eve", "mod"])
@pytest.mark.parametrize("command", ["!accept", "!decline"])
def test_only_the_challenged_answers(lists, user, command):
    lists.say("alice", "!challenge u/bob duel")

    assert "Only the player who was challenged" in lists.answer(user, command)
    lists.say("BOB", "!accept")
    assert len(lists.posts("result")) == 1


@pytest.mark.parametrize(
    ("user", "command"),
    [("bob", "!decline"), ("alice", "!withdraw"), ("alice", "!cancel"), ("mod", "!cancel D1")],
)
def test_a_challenge_that_is_called_off_cannot_be_accepted(lists, user, command):
    lists.say("alice", "!challenge u/bob fudge")

    assert "not in FUDGE duel D1" in lists.answer("eve", "!cancel")
    assert "nobody is hurt" in lists.answer(user, command)
    assert "too late" in lists.answer("bob", "!accept")


def test_cancel_asks_which_if_the_challenger_hosts_a_joust_too(lists):
    lists.open()
    lists.say("host", "!challenge u/bob duel")

    assert "!cancel D2" in lists.answer("host", "!cancel")
    assert "withdrawn" in lists.answer("host", "!cancel D2")
    assert "is open" in lists.answer("eve", "!status joust")


def test_a_challenge_expires(lists):
    lists.say("alice", "!challenge u/bob duel, expires in 1 day")

    assert lists.wait(DAY - 5) == []
    assert "has expired" in lists.wait(5)[0].words
    assert "too late" in lists.answer("bob", "!accept")


@pytest.mark.parametrize(("written", "fought"), [(3 * DAY - 60, 1), (3 * DAY + 60, 0)])
def test_an_acceptance_is_judged_by_its_own_time(lists, written, fought):
    lists.say("alice", "!challenge u/bob duel")
    lists.now += written
    acceptance = lists.write("bob", "!accept")
    lists.now += DAY
    lists.hear(acceptance)

    assert len(lists.posts("result")) == fought


def test_one_of_several_challenges_is_named_by_code_challenger_or_reply(lists):
    for user in ("alice", "carl", "dee"):
        lists.say(user, f"!challenge u/bob duel {user.title()} Stone, injuries off")
    offer = lists.last[0]

    assert "!accept D2 Brienne" in lists.answer("bob", "!accept Brienne")
    assert "D3 is accepted" in lists.answer("bob", "!accept Brienne", offer)
    assert "D2 is accepted" in lists.answer("bob", "!accept u/carl Brienne")
    assert "D1 is declined" in lists.answer("bob", "!decline d1")


def test_each_challenge_of_one_comment_has_its_own_reply_and_secret(lists):
    lists.say("alice", "\n\n".join(f"!challenge u/p{number} duel" for number in range(4)))

    assert len({sent.words.split()[-1] for sent in lists.last}) == 4


def test_a_sheet_may_run_over_several_lines(lists):
    lists.duel("tarot", "", "\n\nName: Brienne\n\nFencing: 7\n\nShe salutes.\n\nEndurance 1")

    assert "Brienne. Fencing 7, Endurance 5" in lists.posts("seal")[0].words


def test_two_fighters_cannot_share_a_name(lists):
    lists.say("alice", "!challenge u/bob skirmish Ser Alan")

    assert "already has a fighter called" in lists.answer("bob", "!accept alan")


@pytest.mark.parametrize("game", GAMES)
def test_the_dead_cannot_duel(lists, game):
    lists.duel("duel", "Ser Alan, to the death")
    winner = verify(lists.page()).findings[0].winner
    user, dead = ("bob", "Brienne") if winner == "Ser Alan" else ("alice", "Ser Alan")
    challenge = f"!challenge u/eve {game} {dead}"

    assert "is dead after this thread's duel" in lists.answer(user, challenge)
    lists.say("mod", "!official")
    assert "the dead cannot duel" in lists.answer(user, challenge, thread="t3_later")
    assert "called out" in lists.answer("namesake", challenge, thread="t3_later")


def test_a_challenger_who_has_died_since_cannot_be_fought(lists):
    lists.say("alice", "!challenge u/bob fudge Ser Alan")
    lists.say("mod", "!order u/alice duel Ser Alan -20, to the death vs u/carl Gregor +3")

    assert "Ser Alan is dead" in lists.answer("bob", "!accept")


def test_only_a_moderator_orders_a_duel(lists):
    order = "!order u/alice fudge Ser Alan, reach vs u/bob Brienne, shield good"

    assert "Only a moderator" in lists.answer("alice", order)
    assert "between u/alice and u/bob" in lists.answer("mod", order)
    assert "Brienne. Weapon Fair, Shield Good" in lists.posts("seal")[0].words
    assert "Round 1" in lists.prompt("bob").text


def test_a_moderator_can_order_an_open_challenge_fought(lists):
    lists.say("alice", "!challenge u/bob duel Ser Alan")
    lists.say("mod", "!order D1 Brienne")

    assert "Brienne" in lists.posts("result")[0].text


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_duel_can_be_left_to_itself_from_the_start(lists, system):
    lists.duel(system, "Ser Alan, auto", "auto")

    assert len(lists.posts("result")) == 1
    assert "is over" in lists.told("alice")

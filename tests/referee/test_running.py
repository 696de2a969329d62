import re

import pytest

from redditbot.proof.verify import verify
from redditbot.referee.outputs import Action
from redditbot.store.events import Event, Seat
from tests.support.table import DAY, HOUR, THREAD, rider


def result(table, game="joust"):
    with table.store.transaction():
        return Event.select().where(Event.game == game).order_by(Event.id.desc()).get().result


def choices(table):
    return re.findall(r"`!favour ([^`]+)`", "\n".join(sent.text for sent in table.last))


def search(make_table, command, riders, wanted):
    """The first seeded table at which starting has the wanted effect."""
    for seed in range(40):
        table = make_table(str(seed))
        table.open(command, riders)
        table.say("host", "!start")
        if wanted(table):
            return table
    raise AssertionError("no seed gives that")


@pytest.mark.parametrize("game", ["joust", "squires", "melee", "archery"])
def test_one_command_runs_an_event_that_verifies(table, game):
    table.open(f"!open {game}", riders=9)
    commitment = re.search("`([0-9a-f]{64})`", table.roster().text)[1]
    table.say("host", "!start")

    seal, posted = [s for s in table.last if s.action is Action.COMMENT and s.target == THREAD]
    verdict = verify(table.page())
    assert verdict.holds
    assert verdict.commitment == commitment
    assert verdict.seal_link.endswith(f"/{seal.id[3:]}/")
    assert result(table, game)["champion"] in posted.text
    assert "already been played" in table.answer("host", "!start")


def test_nothing_rolls_until_the_seal_has_its_id(table):
    table.open(riders=4)
    table.referee.hear(table.write("host", "!start"), table.now)
    (seal,) = [o for o in table.referee.due(table.now) if o.action is Action.COMMENT]
    table.referee.sending(seal.number, table.now)
    table.restart()
    table.referee.tick(table.now + DAY)

    assert result(table) is None
    assert table.referee.due(table.now)[0].sent_at == table.now
    table.referee.delivered(seal.number, "t1_zz", table.now)
    table.deliver()
    assert verify(table.page()).seal_link.endswith("/zz/")


def test_unread_lines_hold_up_the_start_until_the_host_insists(table):
    opening = table.open(riders=2)
    table.say("ann", "Same three as last year", opening)

    assert "!start anyway" in table.answer("host", "!start")
    assert "Signups are open" in table.roster().words
    table.say("host", "!start anyway")
    assert result(table)["champion"]


def test_results_can_go_to_another_thread(table):
    table.open(riders=3)
    table.say("host", "!start joust https://www.reddit.com/r/Westeros/comments/lists/the_lists/")

    assert [s.target for s in table.last if s.target.startswith("t3_")] == ["t3_lists"] * 2
    assert "official" in table.answer("mod", "!official", thread="t3_lists")


@pytest.mark.parametrize("command", ["!cancel", "!remove Aaric", "!set deaths off", "!add Zed"])
def test_after_the_start_a_host_can_change_nothing(table, command):
    table.open("!open joust, pace staged", riders=6)
    table.say("host", "!start")

    assert "already started" in table.answer("host", command)
    assert "only for their own" in table.answer("host", "!withdraw Aaric")


def test_cancelling_reveals_the_secret_and_frees_the_thread(table):
    table.open(riders=2)
    table.say("host", "!cancel")
    assert "The secret was" in table.roster().words

    table.open()
    assert table.names() == []


@pytest.mark.parametrize("game", ["joust", "melee", "archery"])
def test_staging_changes_no_die(make_table, game):
    instant, staged = make_table(), make_table()
    instant.open(f"!open {game}", riders=10)
    instant.say("host", "!start")
    staged.open(f"!open {game}, pace staged every 2 hours", riders=10)
    staged.say("host", "!start")
    assert staged.wait(HOUR) == []

    steps = 0
    while result(staged, game) is None and steps < 20:
        assert "Champion" not in staged.page()
        steps += 1
        staged.say("host", "!next") if steps % 2 else staged.wait(2 * HOUR)
        staged.restart()

    assert steps >= 2
    assert result(staged, game) == result(instant, game)
    assert verify(staged.page()).holds


def test_withdrawing_between_stages_gives_walkovers(table):
    table.open("!open joust, pace staged, injuries off", riders=4)
    table.say("host", "!start")
    table.say("p0", "!withdraw")
    table.say("host", "!next")
    table.say("host", "!next")

    theirs = [bout["by"] for bout in result(table)["bouts"] if rider(0) in (bout["a"], bout["b"])]
    assert theirs[0] != "walkover"
    assert theirs[1:] == ["walkover"] * 2
    assert verify(table.page()).holds


def calls(table):
    return [sent for sent in table.sent if sent.text.startswith("**To the lists")]


def test_players_ride_by_answering_or_at_the_deadline_and_change_no_die(make_table):
    instant, table = make_table(), make_table()
    instant.open(riders=8)
    instant.say("host", "!start")
    table.open("!open joust, pace players", riders=8)
    table.say("host", "!start")
    call = calls(table)[0]
    first, second = re.findall(r"u/(\w+)", call.text)

    assert "No bout is waiting" in table.answer("ann", "!roll", call)
    assert "Ready" in table.answer(first, "!roll", call)
    table.say(second, "!roll")
    assert [sent.target for sent in table.last] == [call.id]
    assert table.answer("ann", "!status").count("Waiting for the players") == 3
    for _ in range(4):
        assert result(table) is None
        table.wait(2 * DAY)

    assert result(table) == result(instant)
    assert len(calls(table)) == sum(bout["by"] != "walkover" for bout in result(table)["bouts"])
    assert verify(table.page()).holds


def test_withdrawing_from_a_called_bout_settles_it_at_once(table):
    table.open("!open joust, pace players", riders=2)
    table.say("host", "!start")
    table.say("p0", "!withdraw")

    assert [bout["by"] for bout in result(table)["bouts"]] == ["walkover"]
    assert result(table)["champion"] == rider(1)


LADY = "!open joust, knockout only, lady u/Queen"


def test_the_lady_decides_a_drawn_bout(make_table):
    table = search(make_table, LADY, 8, choices)
    favoured = choices(table)[1]
    assert "u/Queen" in table.page()
    assert "Champion" not in table.page()
    assert "Only the lady" in table.answer("host", f"!favour {favoured}")
    assert "has yet to decide" in table.answer("host", "!next")

    table.say("queen", f"!favor {favoured}")
    while result(table) is None:
        table.say("queen", f"!favour {choices(table)[0]}")

    assert favoured in [bout["winner"] for bout in result(table)["bouts"] if bout["by"] == "favour"]
    assert verify(table.page()).holds


def test_a_silent_lady_leaves_it_to_the_lot(make_table):
    table = search(make_table, LADY, 8, choices)
    favoured = choices(table)[0]
    assert table.wait(23 * HOUR) == []
    table.now += 2 * HOUR

    assert "had passed" in table.answer("queen", f"!favour {favoured}")
    for _ in range(3):
        table.wait(DAY)
    ways = {bout["by"] for bout in result(table)["bouts"]}
    assert "lot" in ways
    assert "favour" not in ways


def test_a_favour_given_in_time_counts_though_it_is_read_late(make_table):
    table = search(make_table, LADY, 8, choices)
    favour = table.write("queen", f"!favour {choices(table)[0]}")
    table.now += 3 * DAY

    assert "The lady favours" in "".join(sent.text for sent in table.hear(favour))


def test_the_lady_does_not_judge_her_own_rider(make_table):
    def by_lot(table):
        assert not choices(table)
        return result(table)["bouts"][0]["by"] == "lot"

    table = search(make_table, "!open joust, knockout only, lady u/p0", 2, by_lot)

    assert verify(table.page()).holds


def test_the_lady_is_asked_under_pace_players_only_once_the_bout_is_ridden(make_table):
    def drawn(table):
        assert not choices(table)
        table.wait(2 * DAY)
        return choices(table)

    table = search(make_table, f"{LADY}, pace players", 2, drawn)
    table.say("queen", f"!favour {rider(1)}")

    assert result(table)["champion"] == rider(1)


def fallen(table):
    with table.store.transaction():
        return [seat.name for seat in Seat.select().where(Seat.out)]


def test_the_fallen_are_withdrawn_from_the_threads_later_events(make_table):
    for seed in range(20):
        table = make_table(str(seed))
        names = "\n\n".join(map(rider, range(16)))
        for command in ("!open joust", "!open archery, pace staged", "!open melee"):
            table.say("host", names, table.open(command))
        table.say("host", "!start archery")
        table.say("host", "!start joust")
        if out := fallen(table):
            break

    assert set(table.names("melee")) == set(map(rider, range(16))) - set(out)
    assert f"“{out[0]}”" in table.roster("melee").words
    with table.store.transaction():
        withdrawals = Event.get(game="archery").record["withdrawals"]
    assert {each["name"] for each in withdrawals} == set(out)
    table.say("mod", "!void joust wrong rules")
    assert len(table.names("melee")) == 16


def test_a_casualty_counts_from_the_stage_that_shows_it_and_no_sooner(make_table):
    names = "\n\n".join(map(rider, range(24)))
    for seed in range(20):
        table = make_table(str(seed))
        for command in ("!open joust, pace staged", "!open melee"):
            table.say("host", names, table.open(command))
        table.say("host", "!start joust")
        if out := fallen(table):
            break

    (stage,) = [sent for sent in table.last if sent.target == THREAD][1:]
    assert len(table.names("melee")) == 24 - len(out)
    assert len(out) == len(re.findall("Major:|Critical|Killed", stage.words))


def test_any_roll_under_a_call_answers_it(table):
    table.open("!open joust, pace players", riders=2)
    table.say("host", "!start")
    table.say("p0", "!roll d20", calls(table)[0])
    table.say("p1", f"!roll {rider(1)}", calls(table)[0])

    assert result(table)["champion"]

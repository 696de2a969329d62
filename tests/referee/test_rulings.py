from redditbot.proof.verify import verify
from redditbot.referee.outputs import Action, Obstacle
from tests.support.table import THREAD, rider


def play(table, game="joust", riders=3):
    table.open(f"!open {game}, injuries off", riders)
    table.say("host", f"!start {game}")
    return [s for s in table.last if s.action is Action.COMMENT and s.target == THREAD][-1]


def steps(table):
    spoken = (Action.COMMENT, Action.EDIT)
    return [(s.action, s.target, s.text) for s in table.last if s.action not in spoken]


def test_official_stickies_the_result_and_sets_the_flair(make_table):
    table = make_table(official_flair="Official")
    result = play(table)

    assert "official" in table.answer("mod", "!official")
    assert steps(table) == [(Action.STICKY, result.id, ""), (Action.FLAIR, THREAD, "Official")]
    assert "over and official" in table.answer("mod", "!official")


def test_a_bot_without_rights_says_what_it_skipped_and_records_the_ruling(make_table):
    table = make_table(official_flair="Official")
    play(table)
    table.refuses = lambda o: o.action in (Action.STICKY, Action.FLAIR) and Obstacle.FORBIDDEN
    table.say("mod", "!official")

    (skipped,) = [sent for sent in table.last if "skipped" in sent.text]
    assert "sticky" in skipped.text
    assert "flair" in skipped.text
    assert "over and official" in table.answer("ann", "!status")


def test_several_official_events_share_one_sticky_summary(table):
    play(table)
    melee = play(table, "melee")
    assert "say which" in table.answer("mod", "!official")
    table.say("mod", "!official joust")
    table.say("mod", "!official", melee)

    (summary,) = [s for s in table.shown.values() if s.text.startswith("## Official results")]
    assert steps(table) == [(Action.DISTINGUISH, melee.id, ""), (Action.STICKY, summary.id, "")]
    assert "The joust, won by" in summary.words
    assert "The melee, won by" in summary.words

    table.say("mod", "!void melee a fighter was left out")
    assert "The melee" not in summary.words


def test_void_needs_a_reason_and_undoes_sticky_and_flair(make_table):
    table = make_table(official_flair="Official")
    result = play(table)
    table.say("mod", "!official")
    assert "give the reason" in table.answer("mod", "!void")

    assert "a rider was left out" in table.answer("mod", "!void a rider was left out")
    assert steps(table) == [(Action.DISTINGUISH, result.id, ""), (Action.FLAIR, THREAD, "")]
    assert any(s.target == result.id and "void" in s.text for s in table.last)


def test_reopening_a_struck_event_restores_its_roster_with_fresh_dice(table):
    struck = play(table)
    first = verify(table.page()).commitment
    table.say("mod", "!void a rider was left out")
    table.say("host", "!reopen")
    table.say("ann", "Ser Alyn Stone", table.roster())
    table.say("host", "!remove Aaric")
    assert table.names() == [rider(1), rider(2), "Ser Alyn Stone"]

    table.say("host", "!start")
    again = "\n\n".join(sent.text for sent in table.last if sent.action is Action.COMMENT)
    assert f"/{struck.id[3:]}/" in again
    assert verify(again).holds
    assert verify(again).commitment != first


def test_a_moderator_can_strike_an_event_that_is_under_way(table):
    table.open("!open joust, pace players", riders=4)
    table.say("host", "!start")

    assert "The secret of its dice was" in table.answer("mod", "!void wrong thread")
    assert table.wait(10**6) == []
    assert "Waiting" not in table.answer("ann", "!status")


def test_two_events_of_one_game_are_told_apart(table):
    answers = []
    for title in ("One", "Two"):
        table.open(f"!open joust, title {title}, injuries off", riders=2)
        table.say("host", "!start")
        table.say("mod", "!official")
        answers += [sent for sent in table.last if sent.text.startswith("It is official")]

    assert "!void #1 wrong for One" in table.answer("mod", "!void wrong")
    assert "(One) is void" in table.answer("mod", "!void wrong", answers[0])
    assert "(Two) is void" in table.answer("mod", "!void #2 wrong too")
    assert "Winner" not in table.answer("ann", "!status")


def test_a_struck_event_is_reopened_where_its_signups_are(table):
    table.open(riders=2)
    table.say("host", "!start https://redd.it/lists")
    table.say("mod", "!void wrong", thread="t3_lists")

    assert "thread that took the signups" in table.answer("host", "!reopen", thread="t3_lists")
    assert "open again" in table.answer("host", "!reopen")

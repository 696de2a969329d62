import pytest

from redditbot.reading.commands import (
    Commands,
    comment_id,
    read_commands,
    take_event,
    take_user,
    thread_id,
)
from rules.errors import BadInput
from rules.terms import Kind

KNOWN = {"open", "enter", "withdraw", "add", "remove", "bar", "host", "start", "next", "favour"} | {
    *("roll", "joust", "help", "status", "record", "reopen")
}
THREAD = "https://www.reddit.com/r/Westeros/comments/1abc23"


def read(markdown):
    return read_commands(markdown, KNOWN, bot="HeraldBot")


@pytest.mark.parametrize(
    "markdown",
    [
        *("!enter Alyn +2", "!ENTER: Alyn +2", "**!enter Alyn +2**", "**!Enter** Alyn +2"),
        *("* !enter Alyn +2", "1. !enter Alyn +2", "# !enter Alyn +2", "\\!enter Alyn +2"),
        *("/u/heraldbot, !enter Alyn +2", "He bows.\r\n!enter Alyn +2", "\u200b!enter\xa0Alyn +2"),
        "> !enter Bryce\n\n!enter Alyn +2",
    ],
)
def test_a_command_however_it_is_typed(markdown):
    (command,) = read(markdown).commands
    assert (command.name, command.text, command.markdown) == ("enter", "Alyn +2", "Alyn +2")


@pytest.mark.parametrize(
    "markdown",
    [
        *("> !start", ">!start!<", "~~!start~~", "`!start`", "    !start", "```\n!start\n```"),
        *("Type !start to begin", "u/Wren !start", "Start!", "!!!", "! Help me, she cried"),
        *("!remindme 2 days", "!RemindMe", "!poll", "!ban", "!post", "!stats", "!delta", "!report"),
    ],
)
def test_what_is_neither_a_command_nor_a_near_miss(markdown):
    assert read(markdown) == Commands()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *(("strat", "start"), ("Jost", "joust"), ("rol", "roll"), ("ad", "add")),
        *(("widthdrew", "withdraw"), ("re-open", "reopen"), ("opening", "open")),
        *(("openjoust", "open"), (" Start", "start")),
    ],
)
def test_near_misses(typed, meant):
    assert read(f"!{typed}") == Commands(near_misses=((typed, meant),))


def test_each_command_takes_the_lines_up_to_the_next():
    add, favour, start = read("!add\n\n* ~~Al~~ Bo\n* Cy\n\n!favor Bo\n!start!").commands
    assert (add.following, add.markdown) == (("Bo", "Cy"), "* ~~Al~~ Bo\n* Cy")
    assert (favour.name, favour.text, favour.following) == ("favour", "Bo", ())
    assert start.text == ""


@pytest.mark.parametrize(
    ("text", "kind", "rest"),
    [
        ("joust, title X", Kind.JOUST, "title X"),
        ("the Jousting tournament: Alyn", Kind.JOUST, "Alyn"),
        ("joust -2 vs +0", Kind.JOUST, "-2 vs +0"),
        ("**Joust**\n- Alyn", Kind.JOUST, "- Alyn"),
        ("Squire’s Mêlée - Pate (12)", Kind.SQUIRES, "Pate (12)"),
        ("squires Pate", Kind.SQUIRES, "Pate"),
        ("grand melee", Kind.MELEE, ""),
        ("archery contest", Kind.ARCHERY, ""),
        ("Squire Pate", None, "Squire Pate"),
        ("Jouster Jon", None, "Jouster Jon"),
    ],
)
def test_take_event(text, kind, rest):
    assert take_event(text) == (kind, rest)


def test_take_user():
    assert take_user("/u/_wren-2_, duel Alyn") == ("_wren-2_", "duel Alyn")
    with pytest.raises(BadInput, match="u/"):
        take_user("Wren")


@pytest.mark.parametrize(
    "link",
    [
        f"{THREAD}/a_tourney/k4def56/?context=3",
        f"{THREAD}/comment/k4def56/?utm_source=share",
        "<https://old.reddit.com/comments/1abc23/_/k4def56>",
        "/r/Westeros/comments/1abc23/a\\_tourney/k4def56",
        f"[here]({THREAD}//k4def56)",
    ],
)
def test_a_comments_link_holds_both_ids(link):
    assert (thread_id(link), comment_id(link)) == ("t3_1abc23", "t1_k4def56")


def test_short_links_and_bare_ids():
    assert {thread_id(x) for x in ("https://redd.it/1abc23", "t3_1abc23", "1abc23")} == {
        "t3_1abc23"
    }
    assert comment_id(" k4def56 ") == comment_id("t1_k4def56") == "t1_k4def56"


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("https://www.reddit.com/r/Westeros/s/AbC123", "address bar"),
        (f"{THREAD}/a_tourney/", "whole thread"),
        ("https://example.com/r/Westeros/comments/1abc23/x/k4def56", "not a link"),
        ("t3_1abc23", "not a link"),
    ],
)
def test_links_that_hold_no_comments_id(link, cause):
    with pytest.raises(BadInput, match=cause):
        comment_id(link)

"""Preparing an event."""

import pytest

from redditbot.desk.engine import preview
from rules.errors import BadInput
from tests.support.desk import HOUSE_RULES, signups


def test_edits_and_removals_survive_further_pasting(engine):
    engine.paste("Ser Alyn Stone (34) +2\nSer Bryce Caron +1")
    engine.edit(0, name="Ser Alan Stone", age="", bonus="−1", player="/u/alice")
    engine.ask("remove", row=engine.rows[1]["id"])
    assert engine.paste("Lady Mara Tollett, age 27") == {"entries": 1, "unread": 0}
    assert [list(row["cells"].values()) for row in engine.rows] == [
        ["Ser Alan Stone", "", "-1", "alice", ""],
        ["Lady Mara Tollett", "27", "", "", ""],
    ]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ({"age": "old"}, "whole number"),
        ({"bonus": "2.5"}, "whole number"),
        ({"name": ""}, "at least one letter"),
        ({"player": "two words"}, "a Reddit user"),
    ],
)
def test_a_bad_cell_is_refused_and_changes_nothing(engine, cell, cause):
    engine.paste("Ser Alyn Stone (34) +2")
    before = engine.path.read_bytes()
    with pytest.raises(BadInput, match=cause):
        engine.edit(0, **cell)
    assert engine.path.read_bytes() == before


def test_each_remark_stands_beside_its_row(engine):
    engine.change(limit="1")
    engine.paste("name,bonus,player\nSer Alyn Stone,7,alice\nSer Bryce Caron,1,alice")
    engine.paste("Ser Tom Hill +1")
    engine.paste("Ser Tom Hill +1")
    assert [row["number"] for row in engine.rows] == [1, None, 2, None]
    for row, words in zip(engine.rows, ["cap", "limit", "duplicate", "duplicate"], strict=True):
        assert words in " ".join(row["notes"])


def test_an_unread_line_can_be_entered_or_dismissed(engine):
    engine.paste("name,age\nSer Alyn Stone,34\n,20\n,21")
    first, second = engine.view["roster"]["unread"]
    engine.order("enter", text="ser tom hill (20)", instead_of=first["text"])
    assert engine.view["roster"]["unread"] == [second]
    engine.order("dismiss", text=second["text"])
    assert (engine.view["roster"]["unread"], engine.view["roster"]["entered"]) == ([], 2)


def test_rows_read_for_another_event_are_pointed_out(engine):
    engine.paste(signups(3))
    engine.change(format="knockout only", asks_lady="on", lady="sansa", game="melee")
    assert engine.view["roster"]["read_for"] == ["joust"]
    assert engine.view["roster"]["obstacle"] is None


def test_too_small_a_field_cannot_be_sealed(engine):
    engine.paste("Ser Alyn Stone +2")
    assert "at least 2" in engine.view["roster"]["obstacle"]
    with pytest.raises(BadInput, match="at least 2"):
        engine.order("seal")


def test_looking_writes_nothing(engine):
    engine.paste(signups(4))
    before = engine.path.read_bytes()
    engine.ask("look")
    assert engine.order("roster")[0].startswith("## Roster")
    assert engine.path.read_bytes() == before


def test_a_rulebook_file_applies_and_is_kept_for_the_next_event(engine):
    engine.change(rulebook="fire-and-blood")
    engine.order("rulebook", HOUSE_RULES, origin="ours.toml")
    with pytest.raises(BadInput, match=r"bad\.toml"):
        engine.order("rulebook", b"extends = ", origin="bad.toml")
    engine.run()
    engine.ask("begin")
    engine.paste("Ser Alyn Stone +3")
    assert "cut to +1" in engine.rows[0]["notes"][0]


def test_a_title_may_look_like_settings(engine):
    engine.run(title='The "Last" Lists, deaths off')
    assert engine.view["title"] == 'The "Last" Lists, deaths off (joust)'


def test_no_comment_gives_a_masked_knight_away(engine):
    engine.paste(signups(2) + "\nSer Secret Person +1")
    engine.edit(2, alias="The Grey Knight")
    roster = engine.order("roster")
    engine.order("seal")
    everything = "".join(roster + engine.comments())
    assert "The Grey Knight" in everything
    assert "Secret Person" not in everything


def test_a_preview_has_no_html_picture_or_other_kind_of_link():
    tree = preview.tree("<b>x</b> [a](data:image/png;x) [b](/r/x) ![c](https://example.org/c.png)")
    picture = {"tag": "a", "children": ["c"], "href": "https://example.org/c.png"}
    assert tree == [{"tag": "p", "children": ["<b>x</b> ", "a", " ", "b", " !", picture]}]

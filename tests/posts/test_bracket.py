import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from redditbot.posts.abbreviations import short_names, width
from redditbot.posts.bracket import MOST_COLUMNS, bracket_blocks
from redditbot.posts.bracket_svg import bracket_svg
from redditbot.posts.press import Press
from redditbot.proof.record import replay
from rules.errors import BadInput
from rules.outcome import Match, Outcome
from rules.terms import Format, Kind, Options
from tests.support.names import awkward_names, ordinary_names
from tests.support.records import record_of
from tests.support.renderers import RENDERERS, tags

KNOCKOUT = Options(format=Format.KNOCKOUT_ONLY, injuries=False)


def panels(outcome, ridden=None):
    return [block.text(Press()) for block in bracket_blocks(outcome, outcome.seeds, ridden)]


def drawing(text):
    return [line[4:] for line in text.splitlines() if line.startswith("    ")]


def test_a_small_bracket_as_drawn():
    rounds = (
        (Match("Alyn", None, "Alyn"), Match("龍騎士", "Ser Bryn", "龍騎士")),
        (Match("Alyn", "龍騎士", "Alyn"),),
    )
    outcome = Outcome(
        Kind.JOUST, (), (), "Alyn", seeds=("Alyn", "龍騎士", "Ser Bryn"), bracket=rounds
    )
    assert drawing(*panels(outcome)) == [
        "1 Alyn ──────┐",
        "             ├ Alyn ───┐",
        "  bye ───────┘         │",
        "               Alyn ◄──┤",
        "2 龍騎士 ────┐         │",
        "             ├ 龍騎士 ─┘",
        "3 Ser Bryn ──┘",
    ]
    assert drawing(*panels(outcome, ridden=1))[3].endswith("? ◄──┤")


@given(count=st.integers(2, 70), stem=st.sampled_from(["", "龍の騎士", "e\u0301🐉", "W" * 70]))
def test_every_panel_fits_a_phone_and_its_lines_meet(count, stem):
    names = [stem + name for name in ordinary_names(count)]
    for panel in panels(replay(record_of(field=names, options=KNOCKOUT))):
        lines = drawing(panel)
        assert max(map(width, lines)) <= MOST_COLUMNS

        def columns(signs, row, lines=lines):
            return {width(lines[row][: m.start()]) for m in re.finditer(f"[{signs}]", lines[row])}

        for row in range(len(lines) - 1):
            assert columns("┐│├┤", row) == columns("┘│├┤", row + 1)


@pytest.mark.parametrize("render", RENDERERS)
def test_a_bracket_is_a_code_block(render):
    (panel,) = panels(replay(record_of(field=16)))
    assert tags(render(panel)) == ["h3", "p", "pre", "code"]


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Ser Alyn Velaryon", "Dunk"], ["Alyn", "Dunk"]),
        (["Ser Alyn Velaryon", "Lord Alyn Tarth"], ["Velaryon", "Tarth"]),
        (["Alyn Tarth", "Alyn Swann", "Bryn Tarth"], ["Alyn T", "Swann", "Bryn"]),
        (["Ser Alyn Velaryon", "Alyn"], ["Velaryon", "Alyn"]),
        (["Ser Aegon Targaryen", "Prince Aegon Targaryen"], ["Aegon#1", "Aegon#2"]),
        (["Maegelleonora", "龍の騎士ですよ"], ["Maegell…", "龍の騎…"]),
    ],
)
def test_a_short_name_could_be_nobody_elses(names, short):
    assert list(short_names(names, 8).values()) == short


@given(names=st.lists(awkward_names | st.text("Aab #12", min_size=1), unique=True, max_size=30))
def test_short_names_always_fit_and_differ(names):
    short = short_names(names, 8)
    assert len(set(short.values())) == len(names)
    assert all(width(form) <= 8 for form in short.values())


def test_the_picture_names_each_rider_once_a_round_and_is_well_formed():
    outcome = replay(record_of(field=["<Alyn> & \x00Co", "B", "C", "D"], options=KNOCKOUT))
    picture = ElementTree.fromstring(bracket_svg(outcome, '"Day" <1>'))
    title, *labels = (text.text for text in picture.findall("{*}text"))
    assert (title, len(labels)) == ('"Day" <1>', 7)
    assert any(label.endswith("<Alyn> & Co") for label in labels)


def test_an_event_without_a_bracket_has_no_picture():
    with pytest.raises(BadInput, match="no bracket"):
        bracket_svg(replay(record_of(Kind.MELEE)), "Melee")

"""Words that may be a name or something else. The cases are model-written and model-labelled."""

import pytest

from redditbot.reading.entries import Entry, Signups, read_signups
from redditbot.reading.files import read_roster
from rules.events import Kind


def read_file(text):
    return read_roster(text.encode(), Kind.JOUST, "roster.csv")


@pytest.mark.parametrize(
    "text",
    [
        "Poor Edmure",
        "RIP Ser Wendel",
        "oofers",
        "Ser Alyn turns up for the joust",
        "Ser Alyn took to the lists.",
        "**Ashford Pavilion**\n\nThe rain had not let up.",
    ],
)
def test_what_may_be_only_a_remark_is_listed_and_not_entered(text):
    signups = read_signups(text, Kind.JOUST)
    assert signups.unread
    assert not signups.entries


@pytest.mark.parametrize(
    "beside", ["**House Stone**", "For House Stone of Dun Carrow:", '"Let them come," he said.']
)
def test_what_stands_beside_an_entry_does_not_hold_up_the_start(beside):
    signups = read_signups(f"{beside}\n\nSer Alyn +2", Kind.JOUST)
    assert signups == Signups((Entry("Ser Alyn", bonus=2),))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Alpha\nBravo\nCharlie\nDelta", ["Alpha", "Bravo", "Charlie", "Delta"]),
        ("Strong +5\nWeak -3", ["Strong", "Weak"]),
        ("Name\nHope\nBors", ["Hope", "Bors"]),
        ("Knight AS\nKnight BY +1", ["Knight AS", "Knight BY"]),
        (
            "Knight 1 of Ashford\nKnight 2 of Ashford",
            ["Knight 1 of Ashford", "Knight 2 of Ashford"],
        ),
    ],
)
def test_a_plain_list_may_hold_any_names(text, names):
    signups = read_file(text)
    assert [(entry.name, entry.warnings) for entry in signups.entries] == [(n, ()) for n in names]
    assert not signups.unread


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("Player,Bonus\nmossyboots,1", "Player"),
        ("Player,House\nmossyboots,Stone", "Player"),
        ("Name,Skill\nAlyn,2", "Skill"),
    ],
)
def test_a_guess_about_a_column_is_a_warning(text, column):
    (entry,) = read_file(text).entries
    assert f'"{column}"' in entry.warnings[0]


def test_a_forms_questions_head_its_columns():
    header = "Timestamp,What is your username?,Your character's name?,How old are they?,Any bonus?"
    signups = read_file(f"{header}\n1/2/2026 10:00,mossyboots,Alyn Stone,30,1")
    assert signups == Signups((Entry("Alyn Stone", age=30, bonus=1, player="mossyboots"),))


def test_a_line_of_a_plain_list_is_never_the_age_of_the_one_before():
    signups = read_file("Alpha\nBravo\nSeven")
    assert signups.entries == (Entry("Alpha"), Entry("Bravo"))
    assert [unread.text for unread in signups.unread] == ["Seven"]

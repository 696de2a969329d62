from pathlib import Path

import pytest

from redditbot.reading.entries import Entry, Signups
from redditbot.reading.files import read_roster, read_table
from rules.errors import BadInput
from rules.events import Kind

RIDERS = (Entry("Ser Élan Stone", age=34, bonus=2), Entry("Bors Hill", bonus=-1))
CAREERS = {"name": ("character",), "won": ("wins",)}


def read(text, kind=Kind.JOUST, encoding="utf-8"):
    return read_roster(text.encode(encoding), kind, "roster.txt")


def names(signups):
    return [entry.public_name for entry in signups.entries]


@pytest.mark.parametrize(
    "text",
    [
        "name,age,bonus\nSer Élan Stone,34,2\nBors Hill,,-1\n",
        "BONUS;Character Name;Age (years)\r\n+2;Ser Élan Stone;34,0\r\n-1;Bors Hill;n/a\r\n",
        "sep=|\nRider|Age|Mod\nSer Élan Stone|34.0|2.0\nBors Hill||-1",
        "Greywater 2026\t\t\n\t\t\n#\tName\tAge\tModifier\n1\tSer Élan Stone\t34\t'+2\n\n"
        "2\tBors Hill\t\t-1",
        '"Title","First name","Surname","Age","Bonus"\nSer,Élan,Stone,34,2\n,Bors,Hill,,-1',
        'Name,Event,Age,Bonus\nSer Élan Stone,"Joust, Melee",34,2\nWat,Squires,9,\n'
        "Bors Hill,joust,,-1",
        "Name,Age,Joust,Melee\nSer Élan Stone,34,+2,+1\nWat,9,,x\nBors Hill,,-1,",
        "Joust,Melee\nSer Élan Stone (34) +2,Wat Pyle\nBors Hill -1,",
        "Name,Age,Bonus\nMelee,,\nWat,9,\nJoust,,\nSer Élan Stone,34,2\nBors Hill,,-1",
        "Ser Élan Stone,34,2\nBors Hill,,-1",
        "1;Ser Élan Stone;34;2\n2;Bors Hill;;-1",
        "Name\nSer Élan Stone, 34, +2\n        Bors Hill\t-1",
        "| Name | Age | Bonus |\n|-|-|-|\n| **Ser Élan Stone** | 34 | 2 |\n| Bors Hill | | -1 |",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_one_roster_however_it_was_saved(text, encoding):
    assert read(text, encoding=encoding) == Signups(RIDERS)


@pytest.mark.parametrize(
    "lines",
    [
        ["Rider 1", "Rider 2", "Rider 34"],
        ["Rider 01", "Rider 02"],
        ["Knight 17"],
        ["Gull 9", "Gull 10", "Gull 11"],
        ["Ser Rider12", "Ser Rider13"],
        ["A", "B", "I"],
        ["P1", "P2"],
        ["Player One", "Player Two"],
        ["alyn", "bors", "cade"],
    ],
)
def test_simple_rosters_are_distinct_entries(lines):
    assert read("\n".join(lines)) == Signups(tuple(Entry(line) for line in lines))
    with_bonus = read("\n".join(f"{line} +2" for line in lines))
    assert with_bonus == Signups(tuple(Entry(line, bonus=2) for line in lines))


def test_a_full_field_is_read():
    assert len(set(names(read("\n".join(f"Rider {n}" for n in range(1024)))))) == 1024


@pytest.mark.parametrize("line", ["Good luck all", "> Ser Bors", "!enter Ser Bors", "House Hill"])
def test_no_line_of_a_list_is_dropped_in_silence(line):
    signups = read(f"Ser Alyn\n\n{line}\n\nSer Cade")
    assert (names(signups), len(signups.unread)) == (["Ser Alyn", "Ser Cade"], 1)


def test_a_player_column_and_an_alias_column():
    signups = read("Player,Name,Alias\nu/mossyboots,Alyn Stone,The Gull")
    assert signups.entries == (Entry("Alyn Stone", "The Gull", player="mossyboots"),)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Name,Bonus\nAlyn,2.5", "bonus in this row"),
        ("Name,Age\nAlyn,old", "age in this row"),
        ("Name,Bonsu\nAlyn,2", "Bonsu"),
        ("Name,Age\nStone, Alyn,34", "more cells"),
        ("Name,Event\nAlyn,", "No event"),
        ("Alyn,Stone,34", "no header"),
        ("Alyn Stone,2", "no header"),
    ],
)
def test_a_doubtful_row_says_why(text, warning):
    assert warning in " ".join(read(text).entries[0].warnings)


@pytest.mark.parametrize("row", [",34,", "Total,,3", "Exported on 3 May,,"])
def test_a_row_with_no_name_is_listed(row):
    signups = read(f"Name,Age,Bonus\nAlyn,20,1\n{row}")
    assert (names(signups), len(signups.unread)) == (["Alyn"], 1)


def test_a_stray_quote_does_not_swallow_the_next_rows():
    signups = read('Name,Age\n"Red" Tom,20\n"Alyn,21\nBors,22')
    assert [entry.age for entry in signups.entries] == [20, 21, 22]


@pytest.mark.parametrize("page", ["old_reddit.txt", "new_reddit.txt"])
def test_a_copied_page(page):
    text = (Path(__file__).parent / "pages" / page).read_text(encoding="utf-8")
    joust = read(text)
    assert joust.entries == (
        Entry("Ser Lyle Rook", bonus=2, player="mossyboots"),
        Entry("Moss Rook", age=19, player="mossyboots"),
        Entry("Nye Tarn", bonus=-1, player="quiet_fox"),
    )
    assert ["missing" in unread.reason for unread in joust.unread] == [True]
    assert read(text, Kind.SQUIRES).entries == (Entry("Wat Pyle", age=13, player="mossyboots"),)
    assert "No heading" in read(text, Kind.ARCHERY).unread[0].reason


def test_a_user_name_that_runs_into_a_flair_is_not_guessed():
    page = "[–]mossybootsLord of Moss 2 points 2 days ago\nSer Alyn\npermalinkembedsavereportreply"
    assert read(page) == Signups((Entry("Ser Alyn"),))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04\x14\x00", "xlsx"),
        (b"<!DOCTYPE html><html>", "web page"),
        (b"Alyn\n" * 20_001, "20,000 lines"),
        (b"Alyn " * 200_001, "a million characters"),
        (b'[{"kind": "Listing", "data"', "not complete JSON"),
        (b'{"message": "Forbidden", "error": 403}', "not a Reddit thread"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_cannot_be_read_is_refused(data, cause):
    with pytest.raises(BadInput, match=cause):
        read_roster(data, Kind.JOUST, "roster.txt")


def test_a_table_for_another_purpose():
    data = "Careers;;\n\nWins;Notes;CHARACTER\n2;old;Ser  Alyn\n;;\n1".encode("utf-16")
    table = read_table(data, "careers.csv", CAREERS)
    assert (table.header, table.ignored) == (("won", "name"), ("Notes",))
    assert [(row.line, row.cells) for row in table.rows] == [
        (4, {"won": "2", "name": "Ser Alyn"}),
        (6, {"won": "1", "name": ""}),
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Alyn,2", "no header row"),
        (b"name,won,wins\n", 'two "won" columns'),
        (b"name,won\nStone, Alyn,2", "line 2, has more cells"),
    ],
)
def test_a_table_that_cannot_be_trusted_is_refused(data, cause):
    with pytest.raises(BadInput, match=cause):
        read_table(data, "careers.csv", CAREERS)

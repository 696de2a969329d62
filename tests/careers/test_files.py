import csv
import io

import pytest

from rules.errors import BadInput
from tests.support.careers import Realm, seat

HISTORY = """\
name,owner,ridden,won,duels,duels won,primary,dead
Ser Alan Stone,u/alice,6,2,5,5,yes,no
Ser Alan Stone,bob,1,0,3,0,no,
Tom Waters,,0,0,0,0,,yes
"""
FACTS = ("name", "owner", "other_names", "ridden", "won", "joust_bonus", "duel_bonus", "dead")


def test_history_gives_bonuses_and_a_second_import_changes_nothing(realm):
    assert realm.load(HISTORY).report == "Read 3 characters: 3 new, 0 changed, 0 unchanged."
    assert realm.characters("owner", "joust_bonus", "duel_bonus", "dead") == [
        ("alice", 3, 2, False),
        ("bob", 0, 0, False),
        (None, 0, 0, True),
    ]
    realm.stage("joust", seat("Ser Alan Stone", "alice", dead=True), seat("Tom Waters", "carol"))
    before = realm.data()
    assert realm.load(HISTORY).unchanged == 3
    assert realm.data() == before
    assert realm.deliver() == []


def test_a_spreadsheets_own_headings_are_understood(realm):
    report = realm.load(
        "\ufeffOur knights\r\n\r\n"
        "Character;Reddit username;Tourneys entered;Joust Wins;Status;House\r\n"
        "Ser Alan;/u/alice;6,0;2;Deceased;Stone\r\nRetired:;;;;;\r\nTotal;;6;2;;\r\n"
    ).report
    assert realm.characters("name", "owner", "ridden", "won", "dead") == [
        ("Ser Alan", "alice", 6, 2, True)
    ]
    assert "Columns not used: House." in report
    assert "nothing beside a name: 5, 6." in report


@pytest.mark.parametrize(
    "cell", ["**Ser Alan**", "[Ser Alan](/r/Westeros/wiki/alan)", "<b>Ser Alan</b>&nbsp;"]
)
def test_a_name_copied_from_a_wiki_loses_its_markup(realm, cell):
    realm.load(f"name,won\n{cell},1\n")
    assert realm.characters("name") == [("Ser Alan",)]


def test_a_new_character_who_resembles_a_known_one_is_pointed_out(realm):
    realm.load("name,owner,won\nSer Alan,alice,1\nTom,bob,1\n")
    report = realm.load("name,owner,won\nLord Alan,alice,1\nTom,bbo,1\nZed,bob,1\n").report
    assert "under another title or player: Lord Alan, Tom." in report


def test_a_blank_cell_leaves_a_figure_as_it_is(realm):
    realm.load("name,ridden,won\nAlan,6,2\n")
    assert realm.load("name,ridden,won\nAlan,7,\n").changed == 1
    assert realm.characters("ridden", "won") == [(7, 2)]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Zed,,many", '"many" under "ridden" must be a whole number'),
        ("Zed,,1.5", "must be a whole number"),
        ("Zed,,-1", "0 or more"),
        ("Zed,,1,2", r"more tournaments won \(2\) than ridden \(1\)"),
        ("Zed,,1,1,0,0,maybe", "must be yes or no"),
        ("Zed,two people,1", "must be one Reddit user"),
        (",carol,1", "The name is missing"),
        ("lord alan stone,ALICE,1", "same character as on line 2"),
        ("Twin,,1", "several characters called Twin"),
    ],
)
def test_one_bad_row_is_named_and_nothing_is_imported(realm, row, cause):
    realm.load("name,owner,won\nTwin,a,1\nTwin,b,2\n")
    before = realm.data()
    with pytest.raises(BadInput, match=f"history.csv, line 5: .*{cause}"):
        realm.load(f"{HISTORY}{row}\n")
    assert realm.data() == before


def test_a_fault_found_late_undoes_the_earlier_rows(realm):
    with pytest.raises(BadInput, match="line 3: The other name Alan is already"):
        realm.load("name,aka,won\nAlan,,1\nBryce,Alan,1\n")
    assert realm.characters() == []


def test_a_file_with_nothing_to_import_is_refused(realm):
    with pytest.raises(BadInput, match="no column to import"):
        realm.load("name,bonus\nAlan,2\n")


def busy(realm):
    realm.load(HISTORY + "Twin,x,1,1\nTwin,y,2,2\nTwin,z,3,3\n'=1+1,-dash,1\n")
    for user in "xy":
        realm.referee.forget(user, realm.now)
    realm.career("Ser Alan Stone u/alice merge Red Alan")
    realm.play(("alice", "Red Alan"), riders=7)
    return realm.stage("duel", seat("Zed", won=True), seat("Red Alan", "alice", dead=True))


def test_an_export_gives_an_empty_ledger_the_same_careers(realm):
    busy(realm)
    other = Realm()
    other.load(realm.csv())
    assert other.characters(*FACTS) == realm.characters(*FACTS)
    again = other.load(realm.csv())
    assert (again.created, again.changed) == (0, 0)


def test_an_export_counts_no_result_twice_in_its_own_ledger(realm):
    duel = busy(realm)
    exported = realm.csv()
    realm.stage("joust", seat("Zed"))
    before = realm.data()
    assert realm.load(exported).changed == 0
    assert realm.data() == before
    realm.void(duel)
    assert ("alice", False) in realm.characters("owner", "dead")


@pytest.mark.parametrize("name", ["=SUM(A1)", "+Alan", "-Alan", "@Alan", "'=Alan", "＝Alan"])
def test_a_formula_stays_text_and_numbers_stay_numbers(realm, name):
    realm.stage("joust", seat(name, "-bob"))
    (row,) = csv.DictReader(io.StringIO(realm.csv()))
    assert (row["name"], row["owner"], row["ridden"]) == (f"'{name}", "'-bob", "1")
    other = Realm()
    other.load(realm.csv())
    assert other.characters("name", "owner") == [(name, "-bob")]


def test_json_holds_official_events_alone(realm):
    realm.stage("melee", seat("Alan", won=True), seat("Bryce", injury="minor"))
    realm.stage("melee", seat("Cole"), official=False)
    (event,) = realm.data()["events"]
    assert (event["game"], event["ended"]) == ("melee", "2027-01-15T08:00:00+00:00")
    assert [(e["name"], e["won"], e["injury"]) for e in event["entrants"]] == [
        ("Alan", True, None),
        ("Bryce", False, "minor"),
    ]

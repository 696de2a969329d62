import pytest

from redditbot.reading.entries import Entry, named_events, read_entries, read_signups
from rules.events import Kind


def joust(text):
    return read_signups(text, Kind.JOUST)


def names(signups):
    return [entry.public_name for entry in signups.entries]


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ("Ser Alyn Stone (34) +2. Good luck all!", Entry("Ser Alyn Stone", age=34, bonus=2)),
        ("Ser Alyn Stone, thank you", Entry("Ser Alyn Stone")),
        ("Alyn Stone (34M)", Entry("Alyn Stone", age=34)),
        ("Alyn Stone (also melee)", Entry("Alyn Stone")),
        ("Alyn Stone (Melee +1, Joust +2)", Entry("Alyn Stone", bonus=2)),
        ("Alyn Stone +1 melee, +2 joust", Entry("Alyn Stone", bonus=2)),
        ("Name: Alyn\nAge: unknown\nMystery knight: no", Entry("Alyn")),
        ("The Gull Knight\n\n>!Alyn Stone!<", Entry("Alyn Stone", "The Gull Knight")),
        ("Alyn Stone\n\nRiding as the Gull", Entry("Alyn Stone", "the Gull")),
        ("`Alyn Stone +2`", Entry("Alyn Stone", bonus=2)),
        ("!roll 1d20\n\nAlyn Stone", Entry("Alyn Stone")),
    ],
)
def test_a_clear_entry_has_no_flag(text, entry):
    assert (joust(text).entries, joust(text).unread) == ((entry,), ())


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Alyn Stone +2 +1", "More than one bonus"),
        ("Alyn Stone +1, joust +2", "More than one bonus"),
        ("Alyn Stone (2)", "with its sign"),
        ("Alyn Stone -17", "If it is an age"),
        ("Alyn Stone-2", "needs a space"),
        ("Alyn Stone +1.5", "not an age or a whole bonus"),
        ("Alyn Stone (if healed)", "in doubt"),
        ("Reserves:\n\nAlyn Stone", "in doubt"),
        ("Alyn Stone\n\nAlyn Stone", "more than once"),
        ("Alyn Stone\n\nEdit: take him off", "later line"),
        ("Ser Alyn Stone, Stonehelm, 34", "after a comma"),
        ("Ser Alyn Stone (mystery knight)", "no alias"),
        ("Gorm", "one word"),
    ],
)
def test_a_doubtful_entry_says_why(text, warning):
    (entry,) = joust(text).entries
    assert warning in " ".join(entry.warnings)


@pytest.mark.parametrize(
    "line",
    [
        "Tom Stone wants a go",
        "and probably Tom",
        "Ser Tom Stone entered.",
        'Ser Tom Stone - "We do not yield."',
        "> a quotation\nSer Tom Stone",
        "~~Ser Tom Stone",
        "Ser " + "Tom" * 30,
    ],
)
def test_a_line_that_might_be_an_entry_is_not_lost_among_entries(line):
    signups = joust(f"Ser Alyn Stone +2\n\n{line}")
    assert names(signups) == ["Ser Alyn Stone"]
    assert ["Tom" in unread.text for unread in signups.unread] == [True]


@pytest.mark.parametrize(
    "text",
    [
        ">!Sefton Blye!<, maybe?",
        ">!Sefton Blye\n\nof Blyeton!< and so on +2",
        "Can Sefton Blye ride as the Gull?",
        "Sefton Blye is the Grey Knight",
        "sefton blye would love to try his luck as a mystery knight",
        "Sefton Blye as the Gull +1\n\nSefton Blye as the Gull +2",
        "The Gull (>!Sefton Blye!<)\n\nSefton has +2 from last year, I think",
        "Name | Alias | Event\n-|-|-\nSefton Blye | Gull | feast",
    ],
)
def test_an_unread_line_never_shows_a_true_name(text):
    signups = joust(text)
    assert signups.unread
    warnings = [warning for entry in signups.entries for warning in entry.warnings]
    assert "sefton" not in repr((signups.unread, warnings, names(signups))).lower()


def test_a_reply_under_another_heading_gives_only_what_it_names():
    text = "Ser Alyn\n\nMelee: Ser Bors"
    assert names(read_signups(text, Kind.MELEE, under=Kind.JOUST)) == ["Ser Bors"]
    assert names(read_signups(text, Kind.JOUST)) == ["Ser Alyn"]
    assert named_events(text) == {Kind.MELEE}


def test_an_event_is_named_only_by_listing_somebody():
    assert named_events("Good luck in the joust!\n\nArchery: none") == set()


def test_a_reply_wholly_for_another_event_is_listed():
    signups = read_signups("Wat Pyle (12) for the melee", Kind.SQUIRES)
    assert not signups.entries
    assert "another event" in signups.unread[0].reason


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("hope", ["hope"]),
        ("will hunt +2", ["will hunt"]),
        ("alyn, bors and cade", ["alyn", "bors", "cade"]),
        ("Lord of Bones", ["Lord of Bones"]),
        ("Rider 7", ["Rider 7"]),
    ],
)
def test_a_commands_argument_is_taken_at_its_word(text, expected):
    signups = read_entries(text, Kind.JOUST)
    assert names(signups) == expected
    assert not any(entry.warnings for entry in signups.entries)


def test_nothing_in_a_commands_argument_is_chatter():
    assert [unread.text for unread in read_entries("thanks", Kind.JOUST).unread] == ["thanks"]


def test_a_name_may_have_eighty_characters_and_no_more():
    assert names(joust("Ser " + "Ab" * 38)) == ["Ser " + "Ab" * 38]
    assert "at most 80" in joust("Ser " + "Ab" * 38 + "c").unread[0].reason


def test_text_longer_than_any_on_reddit_is_refused():
    assert "40,000" in joust("Ser Alyn\n" * 5000).unread[0].reason


@pytest.mark.parametrize("name", ["Ser Pipe|Name", "Ser Odo|Brace Hale"])
def test_a_lone_bar_inside_a_name_is_part_of_it(name):
    (entry,) = read_signups(f"{name} +2", Kind.JOUST).entries

    assert (entry.name, entry.bonus) == (name, 2)


@pytest.mark.parametrize("sign", ":=~")
def test_a_name_that_may_have_been_cut_at_a_sign_is_flagged(sign):
    (entry,) = read_signups(f"Ser Odo{sign}Brace +2", Kind.JOUST).entries

    assert any(f'end at "{sign}"' in warning for warning in entry.warnings)

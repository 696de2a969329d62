"""No text crashes a reader, and what comes out keeps the readers' promises."""

import json

from hypothesis import example, given, settings
from hypothesis import strategies as st

from redditbot.reading.entries import read_entries, read_signups
from redditbot.reading.files import read_roster
from redditbot.reading.markup import plain_lines
from redditbot.reading.names import check_name
from rules.errors import BadInput
from rules.events import Kind

PIECES = [
    *["Ser", "Alyn", "Stone", "the", "Knight", "of", "bors", "山田", "A", "Rider", "House", "as"],
    *["Joust", "melee", "Name", "Age", "Bonus", "Mystery Knight", "and", "both", "Edit:", "really"],
    *["+2", "-1", "34", "2.5", "²", "twelve", "u/_bob_", "!enter", "&#10;", "2d ago", "Reply"],
    *"()[]\"',;:|.?!*>#-\t",
    *[">!", "!<", "~~", "`", "\n", "\n", "\n\n", "\n-|-\n", "\n[–]bob 1 point 2 days ago\n"],
]
texts = st.one_of(
    st.text(),
    st.builds(str.join, st.sampled_from(["", " "]), st.lists(st.sampled_from(PIECES), max_size=30)),
)
syllables = st.lists(
    st.sampled_from(["kor", "vez", "ul", "thar", "ño", "жа"]), min_size=2, max_size=4
)
words = syllables.map(lambda parts: "".join(parts).capitalize())
people = st.builds("{}{} {}".format, st.sampled_from(["", "Ser ", "Lady "]), words, words)
documents = st.recursive(
    st.none() | st.integers() | texts | st.sampled_from(["t1", "t3", "more", "Listing"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["kind", "data", "children", "replies", "body"]), inner)
    ),
    max_leaves=10,
)


def assert_sound(signups):
    for entry in signups.entries:
        assert entry.public_name
        assert all(check_name(name) == name for name in (entry.name, entry.alias) if name)
    for unread in signups.unread:
        assert 0 < len(unread.text) <= 420
        assert unread.reason
        assert "\n" not in unread.text


def assert_read_or_refused(data):
    try:
        outcome = read_roster(data, Kind.JOUST, "a.txt")
    except BadInput as error:
        outcome = error
    if isinstance(outcome, BadInput):
        assert outcome.cause.startswith("a.txt")
    else:
        assert_sound(outcome)


@settings(max_examples=300)
@given(texts)
@example("really -1 bors")
def test_any_text_is_read(text):
    assert all(line and line == " ".join(line.split()) for line in plain_lines(text))
    assert_sound(read_signups(text, Kind.JOUST))
    assert_sound(read_entries(text, Kind.JOUST))
    assert_read_or_refused(text.encode())


@given(
    st.binary() | documents.map(lambda data: json.dumps([{"kind": "t1", "data": data}]).encode())
)
def test_any_file_is_read_or_refused(data):
    assert_read_or_refused(data)


@given(
    people,
    st.integers(8, 99),
    st.integers(-9, 9),
    st.sampled_from(["{} ({}) {:+}", "* {}, {}, {:+}", "{} - age {} [{:+}]", "**{}** {} ({:+})"]),
)
def test_any_name_keeps_its_figures(name, age, bonus, form):
    (entry,) = read_signups(form.format(name, age, bonus), Kind.JOUST).entries
    assert (entry.name, entry.age, entry.bonus, entry.warnings) == (name, age, bonus, ())


@settings(max_examples=200)
@given(st.lists(st.sampled_from(PIECES[:24]), max_size=5), st.booleans())
def test_a_name_in_a_spoiler_is_never_shown(around, first):
    rest = " ".join(around)
    text = f">!Sefton Blye!< {rest}" if first else f"{rest} >!Sefton Blye!<"
    signups = read_signups(text, Kind.JOUST)
    shown = [(entry.public_name, entry.warnings) for entry in signups.entries]
    assert "Sefton" not in repr((shown, signups.unread))


@settings(max_examples=200)
@given(st.lists(st.sampled_from(PIECES[:28]), max_size=5))
def test_a_line_that_begins_with_a_knight_is_never_lost(after):
    signups = read_signups("Ser Garth Wold " + " ".join(after), Kind.JOUST)
    assert signups.entries or signups.unread

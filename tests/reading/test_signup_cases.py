"""Comments as players write them. The cases are model-written and model-labelled.

`expected` is the entries (a key left out is "not stated"), "chatter" (nobody may be entered) or
"ambiguous" (the host must be told).
"""

import json
from pathlib import Path

import pytest

from redditbot.reading.entries import read_signups
from redditbot.reading.files import read_roster
from rules.events import Kind

CASES = [
    case
    for name in ("signups.json", "more_signups.json")
    for case in json.loads((Path(__file__).parent / name).read_text(encoding="utf-8"))
]


def cases(label):
    chosen = [
        c for c in CASES if c["expected"] == label or isinstance(c["expected"], list) is label
    ]
    return pytest.mark.parametrize("case", chosen, ids=[case["text"][:40] for case in chosen])


def as_comment(case):
    return read_signups(case["text"], Kind(case["event"]))


def as_file(case):
    return read_roster(case["text"].encode(), Kind(case["event"]), "signups.txt")


def stated(entry):
    values = {key: getattr(entry, key) for key in ("name", "alias", "age", "bonus")}
    return {key: value for key, value in values.items() if value is not None}


@cases(True)
def test_entries_are_read_as_declared(case):
    for read in (as_comment, as_file):
        assert [stated(entry) for entry in read(case).entries] == case["expected"]


@cases("chatter")
def test_chatter_is_neither_entered_nor_listed(case):
    assert as_comment(case).entries == as_comment(case).unread == as_file(case).entries == ()


@cases("ambiguous")
def test_the_host_is_told_of_what_is_unclear(case):
    for signups in (as_comment(case), as_file(case)):
        assert signups.unread or any(entry.warnings for entry in signups.entries)

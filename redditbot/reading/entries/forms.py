"""The labelled lines of a signup form. Ages, bonuses and aliases need no help from here."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from redditbot.reading.entries import vocabulary as words
from redditbot.reading.entries.columns import Field
from redditbot.reading.entries.everyday import is_everyday
from redditbot.reading.entries.headings import heading_events, title_events
from redditbot.reading.names import TITLES

_LABEL = re.compile(r"(?P<label>[^\W\d][\w'()/& ]{0,30}?) ?(?P<mark>[:=]| [-–]) ?(?P<value>.*)")
_NOBODY = re.compile(r"(?:none|nobody|no one|n/a|no|nil|unknown)?\W*$", re.IGNORECASE)
_IN_GRAMMAR = words.word_set("age bonus modifier mod alias identity name event events")
_BESIDE_NAME = words.NAME_LABELS | {"and", "house", "full", "title", "age", "my"}


@dataclass(frozen=True)
class Label:
    """An EVENT is one for which the form lists nobody."""

    field: Field
    value: str


def read_label(text: str, in_form: bool) -> Label | None:
    """None if the line is no field. `in_form` says that a "Name:" line came before it."""
    found = _LABEL.fullmatch(text)
    if not found:
        return None
    label = [word for word in re.findall(r"\w+", found["label"].casefold()) if word != "s"]
    value = found["value"]
    if title_events(found["label"]) is not None:
        nobody = value and _NOBODY.match(value) and heading_events(found["label"]) is not None
        return Label(Field.EVENT, "") if nobody else None
    if _BESIDE_NAME.issuperset(label) and words.NAME_LABELS.intersection(label[:2]):
        return Label(Field.NAME, "" if _NOBODY.match(value) else value)
    if in_form and _NOBODY.match(value) and not _is_person(label):
        return Label(Field.NOTE, "")
    if in_form and label[:1] == ["mystery"]:
        return Label(Field.ALIAS, value)
    if not value or _IN_GRAMMAR.intersection(label[-1:]):
        return None
    if words.NOTE_LABELS.issuperset(label):
        titled = value.casefold().partition(" ")[0] in TITLES
        return Label(Field.NOTE, value) if in_form or not titled else None
    unknown = in_form and found["mark"] == ":" and value[0].isalpha() and not _is_person(label)
    return Label(Field.NOTE, value) if unknown else None


def _is_person(label: Sequence[str]) -> bool:
    if label[:1] == ["mystery"] or words.NOTE_LABELS.issuperset(label):
        return False
    return (len(label) > 1 and not all(map(is_everyday, label))) or words.ROLES.issuperset(label)

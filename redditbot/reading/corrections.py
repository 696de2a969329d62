"""What follows `!set` when it corrects an entry: `Ser Alyn age 17`."""

import re
from dataclasses import dataclass

from redditbot.reading.arguments import take_user
from redditbot.reading.names import check_name
from rules.errors import BadInput

_CORRECTION = re.compile(
    r"(?P<who>.+?)(?:['’]s)?,? (?P<field>age|bonus|name|player)\b"
    r" ?(?:to |is |[:=] ?)?(?P<value>.*)",
    re.IGNORECASE,
)
_SETTING = re.compile(r"(?:^|, ?)(?:title|limit)\b", re.IGNORECASE)
_RANGES = {"age": (1, 150), "bonus": (-99, 99)}


@dataclass(frozen=True)
class Correction:
    who: str
    field: str
    """One of age, bonus, name and player."""
    value: int | str | None


def read_correction(text: str) -> Correction | None:
    """None if the text is about the event's settings instead."""
    found = _CORRECTION.fullmatch(text)
    if not found or _SETTING.search(text):
        return None
    field = found["field"].lower()
    return Correction(found["who"], field, read_value(field, found["value"].strip(" .")))


def read_value(field: str, text: str) -> int | str | None:
    if field == "name":
        return check_name(text)
    if text.lower() == "none":
        return None
    if field == "player":
        return take_user(text)[0]
    if re.search(r"\b(?:age|bonus|name|player)\b", text, re.IGNORECASE):
        raise BadInput("Make one change at a time, each on its own line.", "!set Ser Alyn age 17")
    low, high = _RANGES[field]
    digits = re.sub("[−–]", "-", text).replace(" ", "")
    if not re.fullmatch(r"[+-]?\d{1,3}", digits) or not low <= int(digits) <= high:
        raise BadInput(
            f"The {field} must be a whole number from {low} to {high}.", "!set Ser Alyn age 17"
        )
    return int(digits)

"""Time zones, by offset, abbreviation or name."""

import re
from datetime import timedelta, timezone, tzinfo
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from rules.errors import BadInput

_EXAMPLE = "closes Friday 18:00 Europe/London"
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?([01]?\d)(?::?(00|30|45))?")
# CST and BST name other zones too, but these are what English-speaking players mean by them.
_HOURS = {
    **{"z": 0, "utc": 0, "gmt": 0, "wet": 0, "west": 1, "bst": 1, "cet": 1, "cest": 2},
    **{"eet": 2, "eest": 3, "msk": 3, "sast": 2, "sgt": 8, "hkt": 8, "jst": 9, "kst": 9},
    **{"awst": 8, "acst": 9.5, "acdt": 10.5, "aest": 10, "aedt": 11, "nzst": 12, "nzdt": 13},
    **{"nst": -3.5, "ndt": -2.5, "brt": -3, "adt": -3, "est": -5, "edt": -4, "cst": -6},
    **{"cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7, "akst": -9, "akdt": -8, "hst": -10},
}
_SHARED = {
    "ist": "Asia/Kolkata, Europe/Dublin or Asia/Jerusalem",
    "ast": "America/Halifax or Asia/Riyadh",
    "gst": "Asia/Dubai or Atlantic/South_Georgia",
}
_REGIONS = {
    "America/New_York": ("et", "eastern", "us eastern"),
    "America/Chicago": ("ct", "central", "us central"),
    "America/Denver": ("mt", "mountain", "us mountain"),
    "America/Los_Angeles": ("pt", "pacific", "us pacific"),
    "Europe/London": ("uk", "british"),
    "Europe/Berlin": ("central european",),
}


def find_zone(text: str) -> tzinfo | None:
    """The zone that the whole text names, if any: "UTC+2", "EST", "Europe/Paris", "Paris time"."""
    name = text.lower().replace("_", " ").removesuffix(" time")
    if offset := _OFFSET.fullmatch(name):
        sign, hours, minutes = offset.groups("0")
        east = timedelta(hours=int(hours), minutes=int(minutes))
        return timezone(-east if sign == "-" else east) if int(hours) <= 14 else None
    if spelled := re.fullmatch(r"(eastern|central|mountain|pacific) (standard|daylight)", name):
        name = f"{spelled[1][0]}{spelled[2][0]}t"
    if name in _HOURS:
        return timezone(timedelta(hours=_HOURS[name]))
    if name in _SHARED:
        raise BadInput(
            f"{name.upper()} names several time zones. Write {_SHARED[name]}, or an offset.",
            _EXAMPLE,
        )
    key = _keys().get(name)
    return ZoneInfo(key) if key else None


@cache
def _keys() -> dict[str, str]:
    keys = files("tzdata").joinpath("zones").read_text(encoding="utf-8").split()
    names = {key.lower().replace("_", " "): key for key in keys}
    continents = ("africa/", "america/", "asia/", "australia/", "europe/", "pacific/")
    cities = {
        name.partition("/")[2]: key for name, key in names.items() if name.startswith(continents)
    }
    regions = {name: key for key, spellings in _REGIONS.items() for name in spellings}
    return cities | names | regions

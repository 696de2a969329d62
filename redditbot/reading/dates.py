"""Deadlines as hosts write them.

The text is cut into a day, a time and a zone, and every word must belong to one of them. A
general date parser would fill the gaps from the clock and skip the words that it does not know.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from dateutil.relativedelta import relativedelta

from redditbot.reading.durations import COUNTS, DAY, DURATION, read_duration
from redditbot.reading.zones import find_zone
from rules.errors import BadInput

_LONGEST_TEXT = 120
_EXAMPLE = "closes 5 March 18:00 UTC"
_END_OF_DAY = timedelta(hours=23, minutes=59)

# The `calendar` module's names follow the locale.
_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTH_NUMBERS = {name[:n]: i for i, name in enumerate(_MONTHS, 1) for n in range(3, 10)}
_WEEKDAY_NUMBERS = {name[:n]: i for i, name in enumerate(_WEEKDAYS) for n in range(3, 10)}

_YEAR = r"(?P<year>(?:19|2\d)\d\d)"
_MONTH = rf"(?P<month>{'|'.join(_MONTH_NUMBERS)})\b\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_MINUTES = r"(?:[:.](?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d)(?:\.\d+)?)?)"
_PARTS = [
    (slot, re.compile(rf"(?:{pattern})(?![\d:])"))
    for slot, pattern in (
        ("date", rf"{_YEAR}[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)"),
        ("date", rf"{_DAY}(?: of |[ -]?){_MONTH}(?:(?:,? |-){_YEAR})?"),
        ("date", rf"{_MONTH} (?:the )?{_DAY}(?:,? {_YEAR})?\b"),
        ("date", rf"(?P<one>\d\d?)[-/.](?P<other>\d\d?)[-/.]{_YEAR}"),
        ("date", r"(?P<one>\d\d?)/(?P<other>\d\d?)(?!/)"),
        ("date", r"(?P<near>today|tonight|tomorrow)\b"),
        ("time", rf"(?P<hour>1[0-2]|0?[1-9]){_MINUTES}? ?(?P<half>[ap])\.?m\b\.?"),
        ("time", r"(?:12(?::00)? )?(?P<word>noon|midday|midnight)\b"),
        # Only with a colon, since 03.04 is as likely a date.
        ("time", rf"(?P<hour>[01]?\d|2[0-3]|24(?=:00(?!:)))(?=:){_MINUTES}"),
        ("date", rf"(?:in )?(?P<months>\d\d?|{'|'.join(COUNTS)}) months?\b(?: from now)?"),
        ("date", rf"(?:in |after |\+)?(?P<span>{DURATION})(?: from now|'? time)?"),
        ("weekday", rf"(?:(?P<next>next )|this )?(?P<name>{'|'.join(_WEEKDAY_NUMBERS)})\b\.?"),
    )
]
_FILLER = re.compile(r"(?:[ ,.()@]|- |(?:at|on|by|the|end of(?: day)?)\b)*")

_Part = dict[str, str]


def read_moment(text: str, now: int) -> int:
    """A time after `now`. With no zone it is UTC, and with no time of day it is 23:59."""
    if len(text) > _LONGEST_TEXT:
        raise BadInput(f"A date is at most {_LONGEST_TEXT} characters long.", _EXAMPLE)
    parts, zone = _cut(" ".join(text.lower().replace("−", "-").split()))
    if not parts:
        raise BadInput("A date or a length of time is missing.", "closes in 3 days")
    for moment in _readings(parts, datetime.fromtimestamp(now, zone)):
        if moment.timestamp() > now:
            _check_clock_change(moment)
            return int(moment.timestamp())
    raise BadInput(f'"{text.strip()}" is already past.', "closes in 3 days")


def _cut(text: str) -> tuple[dict[str, _Part], tzinfo]:
    parts: dict[str, _Part] = {}
    zones: list[tzinfo] = []
    text = re.sub(r"(?<=\d{4}-\d\d-\d\d)t(?=\d)", " ", text)
    while text := _FILLER.sub("", text, count=1):
        for slot, pattern in _PARTS:
            if found := pattern.match(text):
                if slot in parts:
                    raise BadInput(f'"{found[0]}" is a second {slot}. Give only one.', _EXAMPLE)
                parts[slot] = {name: value for name, value in found.groupdict().items() if value}
                text = text[found.end() :]
                break
        else:
            zone, text = _take_zone(text, after_time="time" in parts)
            zones.append(zone)
    if len(set(zones)) > 1:
        raise BadInput("That date has two time zones. Give only one.", _EXAMPLE)
    return parts, zones[0] if zones else UTC


def _take_zone(text: str, after_time: bool) -> tuple[tzinfo, str]:
    # Before a time, "-12" is more likely part of a mistyped date than an offset.
    if after_time or text[0].isalpha():
        for end in reversed([found.start() for found in re.finditer(r"[ ,.()]|$", text)]):
            if zone := find_zone(text[:end]):
                return zone, text[end:]
    word = text.split()[0].rstrip(",")
    if word[0].isdigit():
        advice = "Write the month as a word, the year in full and the time as 18:00 or 6pm."
        raise BadInput(f'"{word}" is not a clear date or time. {advice}', _EXAMPLE)
    raise BadInput(f'"{word}" is not understood as part of a date, time or zone.', _EXAMPLE)


def _readings(parts: dict[str, _Part], now: datetime) -> Iterator[datetime]:
    """The moments that the parts may mean, earliest first."""
    day = parts.get("date", {})
    if parts.keys() == {"date"} and "span" in day:
        yield now.astimezone(UTC) + timedelta(seconds=read_duration(day["span"]))
    elif parts.keys() == {"date"} and "months" in day:
        yield now.astimezone(UTC) + _months(day["months"])
    else:
        clock = _time_of_day(parts["time"]) if "time" in parts else _END_OF_DAY
        weekday = parts.get("weekday", {})
        for each in _dates(day, now.date()) if day else _coming_days(weekday, now.date()):
            moment = datetime.combine(each, time(), now.tzinfo) + clock
            if weekday and moment > now:
                _check_weekday(each, weekday["name"])
            yield moment


def _time_of_day(part: _Part) -> timedelta:
    if "word" in part:
        return timedelta(hours=24 if part["word"] == "midnight" else 12)
    hour, minute, second = (int(part.get(unit, 0)) for unit in ("hour", "minute", "second"))
    if "half" in part:
        hour = hour % 12 + (12 if part["half"] == "p" else 0)
    return timedelta(hours=hour, minutes=minute, seconds=second)


def _coming_days(weekday: _Part, today: date) -> list[date]:
    days = [today + timedelta(days=n) for n in range(1 if "next" in weekday else 0, 8)]
    if not weekday:
        return days
    return [day for day in days if day.weekday() == _WEEKDAY_NUMBERS[weekday["name"]]]


def _dates(part: _Part, today: date) -> list[date]:
    if "near" in part:
        return [today + timedelta(days=part["near"] == "tomorrow")]
    if "months" in part:
        return [today + _months(part["months"])]
    if "span" in part:
        days, rest = divmod(read_duration(part["span"]), DAY)
        if rest:
            raise BadInput("Only whole days go with a time of day.", "closes in 3 days at 18:00")
        return [today + timedelta(days=days)]
    month, day = _month_and_day(part)
    # Eight years always hold a 29 February.
    years = [int(part["year"])] if "year" in part else range(today.year, today.year + 9)
    dates = []
    for year in years:
        with suppress(ValueError):
            dates.append(date(year, month, day))
    if not dates:
        raise BadInput("The calendar has no such day.", _EXAMPLE)
    return dates


def _month_and_day(part: _Part) -> tuple[int, int]:
    if "month" in part:
        return _MONTH_NUMBERS.get(part["month"]) or int(part["month"]), int(part["day"])
    low, high = sorted((int(part["one"]), int(part["other"])))
    if 1 <= low < high <= 12:
        one, other = f"{low} {_MONTHS[high - 1].title()}", f"{high} {_MONTHS[low - 1].title()}"
        raise BadInput(
            f"{part['one']}/{part['other']} is ambiguous: it could be {one} or {other}.",
            f"closes {one}",
        )
    return low, high


def _months(count: str) -> relativedelta:
    return relativedelta(months=COUNTS.get(count) or int(count))


def _check_weekday(day: date, name: str) -> None:
    if day.weekday() != _WEEKDAY_NUMBERS[name]:
        written = f"{day.day} {_MONTHS[day.month - 1].title()} {day.year}"
        real, given = _WEEKDAYS[day.weekday()], _WEEKDAYS[_WEEKDAY_NUMBERS[name]]
        raise BadInput(
            f"{written} is a {real.title()}, not a {given.title()}.", f"closes {written}"
        )


def _check_clock_change(moment: datetime) -> None:
    if moment.utcoffset() != moment.replace(fold=1).utcoffset():
        raise BadInput(
            "The clocks change then, so that time comes twice or never. Give it in UTC.", _EXAMPLE
        )

from datetime import datetime

import pytest

from redditbot.reading.dates import read_duration, read_moment
from rules.errors import BadInput


def utc(text):
    return int(datetime.fromisoformat(f"{text}Z").timestamp())


FRIDAY = utc("2026-12-25 09:30")


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("in 3 days", "2026-12-28 09:30"),
        ("1d12h", "2026-12-26 21:30"),
        ("in two days, 3 hours", "2026-12-27 12:30"),
        ("in a month", "2027-01-25 09:30"),
        ("in 3 days at 18:00", "2026-12-28 18:00"),
        ("tomorrow at noon", "2026-12-26 12:00"),
        ("9am", "2026-12-26 09:00"),
        ("Friday", "2026-12-25 23:59"),
        ("Friday 8am", "2027-01-01 08:00"),
        ("next Friday 6pm", "2027-01-01 18:00"),
        ("Sunday midnight ET", "2026-12-28 05:00"),
        ("tomorrow 12am PST", "2026-12-26 08:00"),
        ("2027-01-05", "2027-01-05 23:59"),
        ("2027-01-05T18:00:00.000Z", "2027-01-05 18:00"),
        ("2027-01-05T18:00:00-05:00", "2027-01-05 23:00"),
        ("2027-01-05 18:00 +0530", "2027-01-05 12:30"),
        ("on the 5th of January at 6.30 p.m. (CET)", "2027-01-05 17:30"),
        ("Tue, Jan 5, 2027 18:00 America/New_York", "2027-01-05 23:00"),
        ("5 Jan 18:00 UTC+2", "2027-01-05 16:00"),
        ("5 July 6pm London time", "2027-07-05 17:00"),
        ("5 July 6pm Eastern", "2027-07-05 22:00"),
        ("5 July 6pm Eastern Standard Time", "2027-07-05 23:00"),
        ("24 Dec", "2027-12-24 23:59"),
        ("29 February", "2028-02-29 23:59"),
        ("13/01", "2027-01-13 23:59"),
        ("1/13/2027", "2027-01-13 23:59"),
        ("04/04", "2027-04-04 23:59"),
    ],
)
def test_moments(text, moment):
    assert read_moment(text, FRIDAY) == utc(moment)


def test_today_is_the_zones_own():
    assert read_moment("today 23:45 HST", FRIDAY) == utc("2026-12-25 09:45")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("03/04", "3 April or 4 March"),
        ("3.4.2027", "ambiguous"),
        ("03.04", "not a clear"),
        ("1/13/27", "not a clear"),
        ("Friday at 6", "not a clear"),
        ("2020-01-01", "past"),
        ("today 8am", "past"),
        ("30 Feb", "no such day"),
        ("Mon 5 Jan", "is a Tuesday"),
        ("January", "not understood"),
        ("3 days ago", '"ago"'),
        ("5 Jan 18:00 XYZ", '"xyz"'),
        ("5 Jan 18:00 IST", "several time zones"),
        ("5 Jan 18:00 EST UTC", "two time zones"),
        ("5 Jan 6 Jan", "second date"),
        ("28 March 2027 01:30 Europe/London", "clocks change"),
        ("31 October 2027 01:30 Europe/London", "clocks change"),
        ("in 9999999 weeks", "one year"),
        ("UTC", "missing"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_moment(text, FRIDAY)


@pytest.mark.parametrize(
    ("text", "minutes"),
    [("90m", 90), ("1.5 Hours", 90), ("an hour and a half", 90), ("half a day", 720), ("hour", 60)],
)
def test_durations(text, minutes):
    assert read_duration(text) == minutes * 60


@pytest.mark.parametrize("text", ["", "12", "0 hours", "-2 days", "2 hours or so"])
def test_bad_durations(text):
    with pytest.raises(BadInput):
        read_duration(text)

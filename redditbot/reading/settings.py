"""An event's settings, as given to `!open`, `!set` and `--settings`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from redditbot.reading.arguments import take_user
from redditbot.reading.dates import read_moment
from redditbot.reading.durations import COUNTS, read_duration
from redditbot.reading.prizes import read_prizes
from redditbot.reading.rulebook_names import rulebook_name
from redditbot.reading.typos import meant
from rules.errors import BadInput
from rules.terms import MOST_SWISS_ROUNDS, MOST_TEAMS, Format, Options, Prizes, check_third_place

LONGEST_TITLE = 120
_LONGEST_TEXT = 1_000


class Pace(StrEnum):
    INSTANT = "instant"
    STAGED = "staged"
    PLAYERS = "players"


@dataclass(frozen=True)
class Settings:
    title: str | None = None
    closes: int | None = None
    rulebook: str | None = None
    limit: int | None = None
    """Entries for each player."""
    lady: str | None = None
    witness: str | None = None
    pace: Pace = Pace.INSTANT
    interval: int | None = None
    """Seconds between stages, or that players have to answer a bout's call."""
    deaths: bool = True
    injuries: bool = True
    format: Format | None = None
    teams: int | None = None
    prizes: Prizes | None = None
    draw_first: bool = False
    points_per_bout: bool = False
    tell_players: bool = False
    rounds: int | None = None
    """Of the Swiss system."""
    third_place: bool = False

    @property
    def options(self) -> Options:
        """Those that are sealed, because they change the result."""
        return Options(
            self.deaths,
            self.injuries,
            self.format,
            third_place=self.third_place,
            rounds=self.rounds,
            teams=self.teams,
            prizes=self.prizes,
            per_bout=self.points_per_bout,
        )


DEFAULTS = Settings()

_EXAMPLES = {
    "title": "title The Harvest Tourney",
    "closes": "closes in 3 days",
    "rulebook": "rulebook fire-and-blood",
    "limit": "limit 2 per player",
    "lady": "lady u/NAME",
    "witness": "witness u/NAME",
    "pace": "pace staged every 12 hours",
    "deaths": "deaths off",
    "injuries": "injuries off",
    "format": "knockout only",
    "teams": "teams 2",
    "draw first": "draw first",
    "points per bout": "points per bout",
    "tell players": "tell players",
    "prizes": "prizes 500/200/100 gold",
    "third place": "third place",
}
_SWITCHES = ("draw first", "points per bout", "tell players")
_PHRASES = ("knockout only", "double elimination", "swiss 5 rounds", "third place", *_SWITCHES)
_BY_FIRST_WORD = {phrase.split()[0]: phrase for phrase in _PHRASES}
_SPELLINGS = {name: name for name in _EXAMPLES} | {
    **dict.fromkeys(("close", "closing", "deadline"), "closes"),
    **{"titled": "title", "rules": "rulebook", "death": "deaths", "injury": "injuries"},
    **dict.fromkeys(("prize", "purse"), "prizes"),
}
_FORMATS = {
    r"knock[ -]?outs?[ -]only": Format.KNOCKOUT_ONLY,
    r"groups?(?: stage)?[ -]only": Format.GROUPS_ONLY,
    r"groups? (?:and|then) knock[ -]?outs?": Format.GROUPS_AND_KNOCKOUT,
    r"single[ -]elim(?:ination)?": Format.KNOCKOUT_ONLY,
    r"double[ -](?:elim(?:ination)?|knock[ -]?out)": Format.DOUBLE_ELIMINATION,
    r"swiss(?: system)?(?:[:,]? \(?(?:with |of )?(\w+) rounds?\)?)?": Format.SWISS,
    r"(\w+)[ -]rounds? (?:of )?swiss": Format.SWISS,
}
_ROUNDS = re.compile(r"\w+ rounds?\.?", re.IGNORECASE)
_THIRD_PLACE = re.compile(
    r"(?:with )?(?:an? )?(no )?(?:third|3rd)[ -]place(?: (?:bout|match|game|play[ -]?off))?"
    r"(?: ?[:=]? (\w+))?"
)
_SWITCH = re.compile(rf"(no )?({'|'.join(_SWITCHES).replace(' ', '[ -]')})(?: ?[:=]? (\w+))?")
_NOTHING = ("none", "never", "nobody", "off", "default")
_KEYWORD = re.compile(r"(?:and )?(no )?([a-z]+)\b ?[:=]? ?(.*)", re.IGNORECASE)
_QUOTED_TITLE = r"""\btitled? ?[:=]? ?(?:["“][^"“”\n]*["”](?= ?(?:[,;\n]|\.?$)))"""
_PIECE = re.compile(rf"((?:{_QUOTED_TITLE}|[^,;\n])+)([,;\n ]*)", re.IGNORECASE)
# Text shaped like a setting, even an unknown one. After a comma it does not continue a title.
_SETTING_LIKE = re.compile(
    r"\w+ (?i:on|off|only)|\w+ ?=.*|(?!(?:an?|the|and|or|of|at|in|for|with) )[a-z]+(?: \S+|: .*)"
)
_RUN_ON = re.compile(
    r" (?:closes (?:in|on|at|\d)|(?:deaths|injuries) o(?:n|ff)$|(?:lady|witness) /?u/"
    r"|(?:limit|teams|prizes) \d|pace (?:instant|staged|players)|rulebook |(?:knockout|groups) only"
    r"|double elimination$|swiss \d+ rounds|third place$|draw first$|points per bout$"
    r"|tell players$)",
    re.IGNORECASE,
)

_Changes = dict[str, Any]


def read_settings(text: str, now: int, earlier: Settings = DEFAULTS) -> Settings:
    """`earlier` with what the text changes. One bad setting refuses them all."""
    if len(text) > _LONGEST_TEXT:
        raise BadInput(f"Settings take at most {_LONGEST_TEXT:,} characters.", _EXAMPLES["closes"])
    changes: _Changes = {}
    for name, value in _clauses(text):
        for field, new in _read(name, value, now).items():
            if changes.setdefault(field, new) != new:
                raise BadInput(f"There are two different settings for {name}.", _EXAMPLES[name])
    if changes.get("deaths") and changes.get("injuries") is False:
        raise BadInput("Deaths come of injuries, so they cannot be on alone.", "injuries off")
    settings = replace(earlier, **changes)
    if settings.third_place and settings.format:
        check_third_place(settings.format)
    return settings


def _clauses(text: str) -> Iterator[tuple[str, str]]:
    """Each setting's name and value. A comma ends a title or a date only if a setting follows."""
    name, value, comma = "", "", ""
    for piece, separator in _PIECE.findall(re.sub(r"[^\S\n]+", " ", text).strip()):
        if not (piece := piece.strip()):
            continue
        setting = _setting(piece)
        if name and "\n" not in comma and _continues(name, value, piece, setting is not None):
            value += comma + piece
        elif setting is None:
            raise _unknown(piece)
        else:
            if name:
                yield name, value
            name, value = setting
        comma = separator
    if name:
        yield name, value


def _setting(piece: str) -> tuple[str, str] | None:
    words = piece.lower().removeprefix("and ").rstrip(".")
    if any(re.fullmatch(pattern, words) for pattern in _FORMATS):
        return "format", words
    if third := _THIRD_PLACE.fullmatch(words):
        return "third place", "off" if third[1] else third[2] or "on"
    if switch := _SWITCH.fullmatch(words):
        return switch[2].replace("-", " "), "off" if switch[1] else switch[3] or "on"
    if teams := re.fullmatch(r"(?:in )?(\d+|two|three|four) teams", words):
        return "teams", teams[1]
    found = _KEYWORD.fullmatch(piece)
    if not found or not (name := _SPELLINGS.get(found[2].lower())):
        return None
    if found[1]:
        return None if found[3].strip(".") else (name, "none")
    return name, found[3]


def _continues(name: str, value: str, piece: str, is_setting: bool) -> bool:
    if name == "pace":
        return piece.lower().startswith("every ")
    if name == "format":
        return value.lower().startswith("swiss") and _ROUNDS.fullmatch(piece) is not None
    if name == "prizes":
        return piece[0].isdigit() and not is_setting
    if name not in ("title", "closes") or _unquoted(value) != value:
        return False
    if is_setting:
        # As in "title The Wedding of Lord Ash, Lady Wren and Others".
        prose = re.fullmatch(r"(?:and )?(?:Lady|Death|Witness|Close(?= [A-Z]))\b[^/@]*", piece)
        switch = piece.lower().rstrip(".").endswith((" on", " off", " none"))
        return name == "title" and prose is not None and not switch
    first = piece.split()[0].rstrip(":")
    mistyped = meant(first.lower(), _EXAMPLES) and (first.islower() or re.search(r"\d", piece))
    return not (mistyped or "u/" in piece or (name == "title" and _SETTING_LIKE.fullmatch(piece)))


def _unknown(piece: str) -> BadInput:
    first = re.split(r"[ :=]", piece.lower())[0]
    cause = f'"{piece[:60]}" is not a setting.'
    if name := "pace" if first in tuple(Pace) else meant(first, _EXAMPLES):
        return BadInput(f"{cause} Did you mean {name}?", _EXAMPLES[name])
    if word := meant(first, _BY_FIRST_WORD):
        return BadInput(f"{cause} Did you mean {_BY_FIRST_WORD[word]}?", _BY_FIRST_WORD[word])
    names = ", ".join(name for name in _EXAMPLES if name != "format")
    return BadInput(
        f"{cause} The settings are {names}, knockout only, groups only, "
        "double elimination and swiss.",
        'title "Fire, Blood and Roses", closes in 3 days',
    )


def _read(name: str, value: str, now: int) -> _Changes:
    if name != "title":
        value = value.rstrip(".! ")
    try:
        if not value:
            raise BadInput(f"The setting {name} needs a value.")
        if name in ("deaths", "injuries", "third place", *_SWITCHES):
            return {name.replace(" ", "_"): _switch(name, value.lower())}
        if name == "format":
            return _format(value.lower())
        if name == "pace":
            return _pace(value.lower())
        if value.lower() in _NOTHING:
            return {name: None}
        return {name: read_moment(value, now) if name == "closes" else _READERS[name](value)}
    except BadInput as error:
        fits = error.example and (error.example.startswith(name) or name == "format")
        raise BadInput(error.cause, error.example if fits else _EXAMPLES[name]) from None


def _switch(name: str, value: str) -> bool:
    if value in ("on", "yes", "true", "allowed"):
        return True
    if value in ("off", "no", "false", "none"):
        return False
    raise BadInput(f"The setting {name} is either on or off.")


def _pace(value: str) -> _Changes:
    found = re.fullmatch(r"(instant|staged|players)\b,? ?(?:every |within )?(.*)", value)
    if not found:
        raise BadInput("The pace is instant, staged or players.")
    pace, length = Pace(found[1]), found[2].strip("()")
    if pace is Pace.INSTANT and length:
        raise BadInput("An instant event has no interval.")
    return {"pace": pace, "interval": read_duration(length) if length else None}


def _unquoted(text: str) -> str:
    found = re.fullmatch(r'["“]([^"“”]*)["”]\.?', text)
    return found[1].strip() if found else text


def _title(value: str) -> str:
    title = _unquoted(value)
    if title == value and (found := _RUN_ON.search(title)):
        raise BadInput(
            f'Put a comma before "{title[found.start() + 1 :][:60]}", or the title in quotes.',
            "title The Harvest Tourney, closes in 3 days",
        )
    if not 1 <= len(title) <= LONGEST_TITLE:
        raise BadInput(f"A title has from 1 to {LONGEST_TITLE} characters.")
    return title


def _limit(value: str) -> int:
    found = re.fullmatch(
        r"(?:of |to )?(\d{1,4}|[a-z]+)(?: (?:entry|entries|characters?|riders?))?"
        r"(?: each|(?: per | a | for each | ?/ ?)(?:player|user|person))?",
        value.lower(),
    )
    count = found and (int(found[1]) if found[1].isdigit() else COUNTS.get(found[1]))
    if not count:
        raise BadInput("The limit is a number of entries for each player, 1 or more.")
    return count


def _teams(value: str) -> int:
    count = int(value) if re.fullmatch(r"[0-9]{1,4}", value) else COUNTS.get(value.lower(), 0)
    if not 2 <= count <= MOST_TEAMS:
        raise BadInput(f"Say how many teams there are, from 2 to {MOST_TEAMS}.")
    return count


def _user(value: str) -> str:
    user, rest = take_user(value)
    if rest:
        raise BadInput(f'"{rest[:60]}" is not understood after the user. Is a comma missing?')
    return user


def _format(value: str) -> _Changes:
    if value in _NOTHING:
        return {"format": None, "rounds": None}
    for pattern, shape in _FORMATS.items():
        if found := re.fullmatch(pattern, value):
            return {"format": shape, "rounds": _rounds(found[1]) if found.lastindex else None}
    raise BadInput(f"The format is one of these: {', '.join(Format)}.")


def _rounds(word: str) -> int:
    count = int(word) if word.isdecimal() else COUNTS.get(word, 0)
    if not 1 <= count <= MOST_SWISS_ROUNDS:
        raise BadInput(f"Swiss takes from 1 to {MOST_SWISS_ROUNDS} rounds.", "swiss 5 rounds")
    return count


_READERS: dict[str, Callable[[str], object]] = {
    "title": _title,
    "rulebook": rulebook_name,
    "limit": _limit,
    "teams": _teams,
    "prizes": read_prizes,
    "lady": _user,
    "witness": _user,
}

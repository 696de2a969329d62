"""What follows `!record` and `!career`: which character, and what to change."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from redditbot.reading.names import check_name
from redditbot.reading.numerals import number
from redditbot.reading.typos import near_miss
from rules.errors import BadInput

MOST_PAST = 999

_EXAMPLE = "!career Ser Alyn Stone, wins 2, ridden 6"
_LONGEST = 400
_MOST_CHANGES = 10

_USER = r"(?:/?u/|@)(?P<user>[A-Za-z0-9_-]{1,30})"
_PICK = rf"\(?(?:{_USER}|#(?P<number>[0-9]{{1,9}}))\)?"
_PICK_FIRST = re.compile(rf"{_PICK}(?:['’]s)?[,:]?(?: |\Z)", re.IGNORECASE)
_PICK_LAST = re.compile(rf",? (?:(?:of|by) )?{_PICK}\Z", re.IGNORECASE)
_QUOTED = re.compile(r'["“](.+)["”]')

_JOUSTS = r"(?:tournaments?|tourneys?|tournies|jousts?)"
_PAST = r"(?:(?:past|previous|prior|earlier) )?"
_COUNT = r"(?P<count>[+\-−]?[0-9]{1,6}|[a-z]{2,9})"
_WON = r"(?:won|wins?|victory|victories)"
# For each figure: its labels, then a verb and a noun that may stand around the number.
_FIGURES = {
    "duels_won": (rf"duels?[ _-]{_WON}|won duels", "won", "duels?"),
    "duels": (r"duels?(?: fought)?|fought", "fought(?: in)?", "duels?"),
    "won": (rf"(?:{_JOUSTS} )?{_WON}", "won", _JOUSTS),
    "ridden": (
        rf"{_JOUSTS}(?: ridden| entered)?|ridden|rode|rides?",
        "(?:rode|ridden|entered)(?: in)?",
        _JOUSTS,
    ),
}
_FLAGS = {
    "primary": (r"(?:an? |the )?(?:primary|main)(?: character)?", r"(?:an? )?secondary"),
    "dead": (r"dead|died|deceased|killed|slain", r"alive|living|revived?|resurrect(?:ed)?"),
    "healer": (r"(?:under |with )?(?:an? )?healer", r"unattended"),
}
_NOT = r"(?:not|no longer|no|non|without|isn['’]t)[ -]"
_YES_NO = r"(?:(?: ?[:=] ?| )(?:(?P<no>no|off|false)|yes|on|true))?"
_OWNER = r"(?:(?:new )?(?:owner|player)|(?:owned|played) by|(?:belongs|give|transfer(?:red)?) to)"
_MERGE = (
    r"(?:(?P<into>merged? into|(?P<respelt>rename(?:d)?(?: to| as)?|now called))"
    r"|merged?(?: with)?|(?:the )?same as|also(?: known as| called)?|aka|alias)"
)
_OTHER = r"(?P<other>[\"“][^\"“”]+[\"”][^,;]*|[^,;]+)"
_BETWEEN = re.compile(r"(?:[\s,;:.]|[-–—] |\b(?:and|is|has|now(?! called)|set)\b)*", re.IGNORECASE)
_KEYWORDS = frozenset(
    {"wins", "won", "ridden", "duel", "duels", "fought", "tournaments", "jousts", "primary"}
    | {"dead", "alive", "healer", "owner", "player", "merge", "unmerge", "delete", "bonus"}
    | {"not", "no", "is", "has"}
)


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{text})(?![\w-])", re.IGNORECASE)


_CHANGES = (
    *(
        (figure, _pattern(form))
        for figure, (label, verb, noun) in _FIGURES.items()
        for form in (
            rf"{verb} {_COUNT} {_PAST}{noun}",
            rf"{_PAST}(?:{label})(?: ?[:=] ?| to | ){_COUNT}",
            rf"{_COUNT} {_PAST}(?:{label})",
        )
    ),
    *(
        (flag, _pattern(rf"(?P<not>{_NOT})?(?:{yes}|(?P<opposite>{no})){_YES_NO}"))
        for flag, (yes, no) in _FLAGS.items()
    ),
    ("owner", _pattern(rf"no (?:owner|player)|unowned|{_OWNER}:? (?:none|nobody)")),
    (
        "owner",
        _pattern(rf"{_OWNER}(?: ?[:=] ?| is | to | )(?:/?u/|@)?(?P<user>[a-z0-9_-]{{1,30}})"),
    ),
    ("unmerge", _pattern(rf"(?:un-?merge|undo (?:the )?merge)(?:(?: from| with)?:? {_OTHER})?")),
    ("delete", _pattern(r"delete(?: (?:this |the )?character)?")),
    ("merge", _pattern(rf"{_MERGE}:? {_OTHER}")),
)

_Said = tuple[str, re.Match[str]]


@dataclass(frozen=True)
class Named:
    """A character's name, and what tells them from their namesakes."""

    name: str
    player: str | None = None
    number: int | None = None
    quoted: bool = False


@dataclass(frozen=True)
class Amendment:
    who: Named
    figures: Mapping[str, int] = field(default_factory=dict)
    flags: Mapping[str, bool] = field(default_factory=dict)
    owner: str | None = None
    disowned: bool = False
    same_as: Named | None = None
    renamed: bool = False
    """The name in `same_as` becomes the one that is shown."""
    respelt: bool = False
    """The two are one career that was written down twice, so their pasts are not added."""
    unmerge: Named | None = None
    """Whom to part from them again. With an empty name, the last who was merged."""
    delete: bool = False


def read_named(text: str) -> Named:
    """A name, which may be empty, with u/NAME or #NUMBER before or after it."""
    text = text[:_LONGEST].strip(" ,;:.?")
    pick = _PICK_FIRST.match(text) or _PICK_LAST.search(text)
    if pick:
        text = (text[: pick.start()] + text[pick.end() :]).strip(" ,;:")
    quoted = _QUOTED.fullmatch(text)
    return Named(
        quoted[1].strip() if quoted else text,
        pick["user"] if pick else None,
        int(pick["number"]) if pick and pick["number"] else None,
        quoted=bool(quoted),
    )


def read_amendment(text: str, is_known: Callable[[str], bool]) -> Amendment:
    """A name and its changes. `is_known` tells whether "Tom the Dead" is all one name."""
    if len(text) > _LONGEST:
        raise BadInput("That is too long for one correction. Give a line for each character.")
    text = re.sub(r"(?i)^merge (.+?) (?:(into)|with|and) ", r"\1, merge \2 ", text.strip())
    readings = list(_readings(" ".join(text.split())))
    known = [reading for reading in readings if is_known(reading[0].name)]
    fresh = [reading for reading in readings if _is_only_a_name(reading[0])]
    if not (known or fresh):
        raise BadInput(
            "Give a name and then what to change: wins, ridden, duels or duels won with a number; "
            "primary or not primary; dead or alive; healer or no healer; owner and a user; "
            "merge or rename and another name; unmerge; or delete. Put an unusual new name "
            "in quotes.",
            _EXAMPLE,
        )
    who, changes = known[-1] if known else fresh[0]
    amendment = _amendment(replace(who, name=check_name(who.name)), changes)
    other = amendment.same_as
    if other and not (is_known(other.name) or _is_only_a_name(other)):
        raise BadInput(
            f'"{other.name}" is not in the ledger, and may be more than a name. Put a comma '
            "after the name, or quotes around it.",
            '!career Ser Alyn Stone, merge "Alyn the Red", wins 2',
        )
    return amendment


def check_figures(figures: Mapping[str, int]) -> None:
    if max(figures.values(), default=0) > MOST_PAST:
        raise BadInput(f"A past figure can be at most {MOST_PAST}.")
    for won, entered, what, verb in (
        ("won", "ridden", "tournaments", "ridden"),
        ("duels_won", "duels", "duels", "fought"),
    ):
        if entered in figures and figures.get(won, 0) > figures[entered]:
            raise BadInput(
                f"That makes more {what} won ({figures[won]}) than {verb} ({figures[entered]})."
            )


def _readings(text: str) -> Iterator[tuple[Named, list[_Said]]]:
    """Each way to cut the text into a name and changes, with the shortest name first."""
    for gap in re.finditer(r"[ ,;:]+", text):
        who = read_named(text[: gap.start()])
        if who.name and (changes := _changes(text, gap.end(), _MOST_CHANGES)):
            yield who, changes


def _changes(text: str, at: int, most: int) -> list[_Said] | None:
    """The text from `at` as changes, or None. It backtracks, for "won 2 duels 5"."""
    between = _BETWEEN.match(text, at)
    at = between.end() if between else at
    if not text[at:].strip("!"):
        return []
    for what, pattern in _CHANGES if most else ():
        found = pattern.match(text, at)
        if not found or (what in _FIGURES and _count(found) is None):
            continue
        if (rest := _changes(text, found.end(), most - 1)) is not None:
            return [(what, found), *rest]
    return None


def _count(found: re.Match[str]) -> int | None:
    return 0 if found["count"].lower() in ("no", "none") else number(found["count"])


def _is_only_a_name(who: Named) -> bool:
    """False if it may end in a misspelt change, which must not become part of a new name."""
    if who.quoted:
        return True
    first, *rest = who.name.split() or [""]
    words = [word for word in rest if not word.isdigit()]
    if not first or re.search(r"[,;:=#]|\bu/|\b(?:the|of)\Z", who.name, re.IGNORECASE):
        return False
    if words and words[-1].islower() and not first.islower() and "the" not in words[-2:]:
        return False
    numbered = len(words) < len(rest)
    return not any(
        (word.islower() or numbered) and (word.lower() in _KEYWORDS or near_miss(word, _KEYWORDS))
        for word in words
    )


def _amendment(who: Named, changes: list[_Said]) -> Amendment:
    said: dict[str, Any] = {}
    renamed, respelt, earlier = False, False, ""
    for what, found in changes:
        # In "5 duels, 3 won", what was won is duels.
        if earlier == "duels" and re.fullmatch(r"(?i)won\W+\w+|\w+ won", found[0]):
            what = "duels_won"
        value = _value(what, found)
        if said.setdefault(what, value) != value:
            raise BadInput(f'There are two different values for "{what.replace("_", " ")}".')
        renamed, earlier = renamed or bool(found.groupdict().get("into")), what
        respelt = respelt or bool(found.groupdict().get("respelt"))
    if len(said) > 1 and said.keys() & {"unmerge", "delete"}:
        raise BadInput("Give unmerge or delete on a line of its own.", "!career Ser Alyn, unmerge")
    figures = {what: value for what, value in said.items() if what in _FIGURES}
    check_figures(figures)
    return Amendment(
        who,
        figures,
        {what: value for what, value in said.items() if what in _FLAGS},
        said.get("owner"),
        disowned="owner" in said and said["owner"] is None,
        same_as=said.get("merge"),
        renamed=renamed,
        respelt=respelt,
        unmerge=said.get("unmerge"),
        delete="delete" in said,
    )


def _value(what: str, found: re.Match[str]) -> int | bool | str | Named | None:
    if what in _FLAGS:
        return sum(bool(found[part]) for part in ("not", "opposite", "no")) % 2 == 0
    if what == "owner":
        return found.groupdict().get("user")
    if what in ("unmerge", "delete"):
        return read_named(found.groupdict().get("other") or "")
    if what == "merge":
        other = read_named(found["other"])
        return replace(other, name=check_name(other.name))
    if found["count"][0] in "+-−":
        raise BadInput(
            "A number sets the past figure, and is not added or taken away. Give it with no sign.",
            _EXAMPLE,
        )
    return _count(found)

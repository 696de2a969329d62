"""A game's history, as a table with a row for each character."""

import html
import re
from collections.abc import Mapping
from dataclasses import dataclass

from redditbot.reading.careers import check_figures
from redditbot.reading.entries.answers import user_name
from redditbot.reading.entries.columns import whole_number
from redditbot.reading.files.cells import NAME_SEPARATOR, restored
from redditbot.reading.files.table import Row, read_table
from redditbot.reading.names import check_name
from rules.errors import BadInput

_JOUSTS = ("tournament", "tournaments", "tourney", "tourneys", "joust", "jousts")
_DUELS = ("duel", "duels")
_ENTERED = ("ridden", "entered", "fought", "played", "attended", "entries", "count")
_WON = ("won", "wins", "victories")


def _counted(*headings: str) -> tuple[str, ...]:
    starts = ("", "past", "previous", "prior", "total", "number of", "no of")
    return tuple(f"{start} {heading}" for start in starts for heading in headings)


def _paired(nouns: tuple[str, ...], verbs: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"{noun} {verb}" for noun in nouns for verb in verbs)


_COLUMNS = {
    "name": ("character", "character name", "full name", "knight", "rider", "names", "characters"),
    "owner": (
        *("player", "user", "username", "reddit", "reddit user", "reddit username"),
        *("reddit name", "player name", "account", "played by"),
    ),
    "ridden": _counted("ridden", "entered", *_JOUSTS, *_paired(_JOUSTS, _ENTERED)),
    "won": _counted(*_WON, "championships", *_paired(_JOUSTS, _WON)),
    "duels": _counted("fought", *_DUELS, *_paired(_DUELS, _ENTERED)),
    "duels won": _counted(*_paired(_DUELS, _WON)),
    "primary": ("is primary", "primary character", "main", "main character", "pc"),
    "dead": ("is dead", "deceased", "died"),
    "alive": ("is alive", "living"),
    "status": (),
    "healer": ("has healer", "under a healer"),
    "other names": ("aliases", "alias", "aka", "also known as"),
    "ledger number": (),
    "results counted": (),
    "results added": (),
}
# Beside "Character" or "Reddit user", these may hold a person's own name.
_PERHAPS_PERSONAL = ("name", "names", "full name", "player", "player name", "played by")
_FIGURES = ("ridden", "won", "duels", "duels won")
_LONGEST_CELL = 500
_NOTHING = frozenset({"", "-", "–", "—", "n/a", "none", "null"})
_NO_CHARACTER = re.compile(r"(?:grand |sub-?)?totals?:?|sum:?|~~.*~~", re.IGNORECASE)
_MARKED_UP = re.compile(r"(\*{1,3}|__)(?P<a>.+)\1|\[(?P<b>.+)\]\(\S+\)|<(\w+)[^>]*>(?P<c>.+)</\4>")

_YES_NO = {
    **dict.fromkeys(("yes", "y", "true", "t", "1", "1.0", "x", "✓", "✔"), True),
    **dict.fromkeys(("no", "n", "false", "f", "0", "0.0"), False),
}
_IS_DEAD = {
    **dict.fromkeys(("dead", "deceased", "died", "killed", "slain"), True),
    **dict.fromkeys(("alive", "living", "active", "inactive", "retired", "injured"), False),
}
# Each column's fact, and what its words mean for that fact.
_FLAGS: Mapping[str, tuple[str, Mapping[str, bool]]] = {
    "primary": ("primary", {**_YES_NO, "primary": True, "main": True, "secondary": False}),
    "healer": ("healer", _YES_NO),
    "dead": ("dead", {**_YES_NO, **_IS_DEAD}),
    "alive": ("dead", {**{word: not yes for word, yes in _YES_NO.items()}, **_IS_DEAD}),
    "status": ("dead", _IS_DEAD),
}


@dataclass(frozen=True)
class Past:
    """One row. A blank cell says nothing, so its figure or flag is left out."""

    line: int
    name: str
    owner: str | None
    figures: Mapping[str, int]
    flags: Mapping[str, bool]
    other_names: tuple[str, ...]
    number: str | None
    """The character's number in the ledger that exported the row."""
    counted: frozenset[str]
    """The results that an exported row's figures include, if possible with what each added."""


@dataclass(frozen=True)
class History:
    rows: tuple[Past, ...]
    skipped: tuple[int, ...]
    """The lines of totals, those struck out, and those with nothing beside a name."""
    ignored: tuple[str, ...]
    """The headings that mean nothing here."""
    notes: tuple[str, ...] = ()
    """Which sheet and columns were used, in words."""


def read_history(data: bytes, origin: str) -> History:
    table = read_table(data, origin, _COLUMNS, _PERHAPS_PERSONAL)
    if len(table.header) == 1:
        raise BadInput(
            f"{origin} has no column to import beside the names.",
            "name,owner,ridden,won,duels,duels won,primary,dead",
        )
    rows, skipped = [], []
    for row in table.rows:
        only_name = not any(cell for column, cell in row.cells.items() if column != "name")
        exported = row.cells.get("ledger number")
        if only_name or (_NO_CHARACTER.fullmatch(row.cells["name"]) and not exported):
            skipped.append(row.line)
            continue
        try:
            rows.append(_past(row))
        except BadInput as error:
            raise at_line(origin, row.line, error.cause) from error
    return History(tuple(rows), tuple(skipped), table.ignored, table.notes)


def at_line(origin: str, line: int, cause: str) -> BadInput:
    return BadInput(f"{origin}, line {line}: {cause} Nothing was imported.")


def _past(row: Row) -> Past:
    cells = {column: restored(cell) for column, cell in row.cells.items()}
    said = {column: cell for column, cell in cells.items() if cell.casefold() not in _NOTHING}
    name, number = cells["name"], row.cells.get("ledger number") or None
    if not name:
        raise BadInput("The name is missing.")
    counted = (column for column in _FIGURES if column in said)
    figures = {column.replace(" ", "_"): _count(column, said[column]) for column in counted}
    check_figures(figures)
    flags: dict[str, bool] = {}
    for column, (fact, _) in _FLAGS.items():
        flag = _flag(column, said[column]) if column in said else None
        if flag is not None and flags.setdefault(fact, flag) != flag:
            raise BadInput("The character is both dead and alive.")
    return Past(
        row.line,
        check_name(name if number else _unwrapped(name)),
        _owner(said.get("owner", "")),
        figures,
        flags,
        tuple(map(check_name, _list(said.get("other names", "")))),
        number,
        frozenset(_list(said.get("results added", "")) or _list(said.get("results counted", ""))),
    )


def _unwrapped(name: str) -> str:
    """Without the emphasis or the link that it had on a wiki."""
    name = html.unescape(name).strip() if ";" in name else name
    while len(name) < _LONGEST_CELL and (found := _MARKED_UP.fullmatch(name)):
        name = found["a"] or found["b"] or found["c"]
    return name


def _count(column: str, cell: str) -> int:
    count = whole_number(cell)
    if count is None or count < 0:
        raise BadInput(f'"{cell[:40]}" under "{column}" must be a whole number, 0 or more.')
    return count


def _flag(column: str, cell: str) -> bool:
    meaning = _FLAGS[column][1].get(cell.casefold())
    if meaning is None:
        wanted = "alive or dead" if column == "status" else "yes or no"
        raise BadInput(f'"{cell[:40]}" under "{column}" must be {wanted}.')
    return meaning


def _owner(cell: str) -> str | None:
    if cell.casefold() in ("", "[deleted]"):
        return None
    user = user_name(cell)
    if user is None:
        raise BadInput(f'"{cell[:40]}" under "owner" must be one Reddit user, such as u/NAME.')
    return user


def _list(cell: str) -> list[str]:
    return [part.strip() for part in cell.split(NAME_SEPARATOR) if any(map(str.isalnum, part))]

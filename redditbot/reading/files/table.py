"""CSV and TSV as spreadsheets save them."""

import csv
import io
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from redditbot.reading.encoding import decode
from redditbot.reading.markup import tidy
from rules.errors import BadInput

MOST_LINES = 20_000
SEPARATORS = "\t;,|"
# How far down the header may be, below titles and notes.
HEADER_WITHIN = 30

_DECLARED = re.compile(r'\s*"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_FILLED_LINE = re.compile(r"[^\s,;|\"][^\n]*")
_MOST_COLUMNS = 200


@dataclass(frozen=True)
class Row:
    """`line` counts from 1. `cells` has every column that was found, blank or not."""

    line: int
    cells: Mapping[str, str]


@dataclass(frozen=True)
class Table:
    """`header` holds the columns that were found, and `ignored` the other headings."""

    header: tuple[str, ...]
    rows: tuple[Row, ...]
    ignored: tuple[str, ...] = ()


def read_table(data: bytes, origin: str, columns: Mapping[str, Collection[str]]) -> Table:
    """The rows under a header. `columns` maps each column to other spellings of its heading.

    The first column must be there. Case, spacing and punctuation in headings do not matter.
    """
    text, separators = declared_separators(decode(data, origin))
    check_length(text, origin)
    known = {_key(each): name for name, others in columns.items() for each in (name, *others)}
    required = next(iter(columns))
    candidates = [
        (len(set(names) - {None}), separator, line, cells)
        for separator in separators
        for line, cells in islice(split_rows(text, separator), HEADER_WITHIN)
        if required in (names := [known.get(_key(cell)) for cell in cells])
    ]
    if not candidates:
        raise BadInput(f'{origin} has no header row with a "{required}" column.', ",".join(columns))
    _, separator, start, headings = max(candidates, key=lambda candidate: candidate[0])
    places = _places([known.get(_key(heading)) for heading in headings], origin)
    rows = (
        _row(line, cells, places, len(headings), origin)
        for line, cells in split_rows(text, separator)
        if line > start and cells != headings
    )
    ignored = (tidy(heading) for heading in headings if heading and _key(heading) not in known)
    return Table(tuple(places), tuple(rows), tuple(ignored))


def declared_separators(text: str) -> tuple[str, str]:
    """The text less Excel's `sep=;` line, and the separators that it may use."""
    found = _DECLARED.match(text[:100])
    return ("\n" + text[found.end() :], found[1]) if found else (text, SEPARATORS)


def check_length(text: str, origin: str) -> None:
    if next(islice(_FILLED_LINE.finditer(text), MOST_LINES, None), None):
        raise BadInput(f"{origin} has more than {MOST_LINES:,} lines, the most that can be read.")


def split_rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not blank, with the number of its first line."""
    for line, cells in _records(text, separator):
        if any(cell.strip() for cell in cells):
            yield line, [cell.strip() for cell in cells[:_MOST_COLUMNS]]


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    done = 0
    try:
        for cells in reader:
            yield done + 1, cells
            done = reader.line_num
    except csv.Error:
        # A quote typed by hand, as in `"Red" Tom`, must not swallow the rows after it.
        for number, line in enumerate(text.split("\n")[done:], done + 1):
            yield number, _lone_record(line, separator)


def _lone_record(line: str, separator: str) -> list[str]:
    if '"' not in line:
        return line.split(separator)
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return line.split(separator)


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading).casefold()


def _places(names: Sequence[str | None], origin: str) -> dict[str, int]:
    places: dict[str, int] = {}
    for at, name in enumerate(names):
        if name and places.setdefault(name, at) != at:
            raise BadInput(f'{origin} has two "{name}" columns.')
    return places


def _row(line: int, cells: list[str], places: dict[str, int], width: int, origin: str) -> Row:
    if any(cells[width:]):
        raise BadInput(
            f"{origin}, line {line}, has more cells than the header. "
            "Put quotes around a cell that holds the separator."
        )
    padded = [*cells, *[""] * width]
    return Row(line, {name: tidy(padded[at]) for name, at in places.items()})

"""A roster saved from a spreadsheet, and how it is told from a list of lines."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice, zip_longest

from redditbot.reading.entries.columns import Column, Field, read_header, whole_number
from redditbot.reading.entries.comments import tally_of
from redditbot.reading.entries.headings import heading_events, title_events
from redditbot.reading.entries.judging import is_marked_user, mostly_titled
from redditbot.reading.entries.lines import LineReader, Source
from redditbot.reading.entries.tally import Tally
from redditbot.reading.files.table import HEADER_WITHIN, SEPARATORS, declared_separators, split_rows
from redditbot.reading.files.workbook import NumberedRow, Rows
from redditbot.reading.markup import Line, Style, tidy

# With no header, a column of larger numbers holds ages: no shipped rulebook gives such a bonus.
_LARGEST_BONUS = 7
_DATE_OR_ADDRESS = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d|[^@\s]+@\S+\.")
_RULED = re.compile(r"^[ |:]*-[-:| ]*$", re.MULTILINE)


def read_spreadsheet(text: str) -> Tally | None:
    """None if the text is not a table."""
    text, separators = _separators(text)
    if separator := _header_separator(text, separators):
        return read_rows(list(split_rows(text, separator)), text)
    for separator in separators:
        if tally := _without_header(_lines(split_rows(text, separator)), ", " in text):
            return tally
    return None


def read_rows(rows: Rows, text: str = "") -> Tally | None:
    """None if the rows are only a list. `text` is what they were split from, if anything."""
    if found := find_header(rows, text):
        return _with_header(_lines(rows), found[0])
    return _without_header(_lines(rows), spaced=False)


def has_header(text: str) -> bool:
    return _header_separator(*_separators(text)) is not None


def find_header(rows: Iterable[NumberedRow], text: str = "") -> tuple[int, int] | None:
    """Which of the rows it is, and how many of its headings are known."""
    for at, (_, cells) in enumerate(islice(rows, HEADER_WITHIN)):
        columns = read_header(_tidied(cells)) if sum(map(bool, cells)) > 1 else None
        # "Joust, Melee" is a line of text, where "Joust,Melee" heads two columns of names.
        spaced = any(f"{cells[0]}{separator} " in text[:20_000] for separator in SEPARATORS)
        if columns and not (spaced and all(column.field is Field.CONTEST for column in columns)):
            return at, sum(column.field is not Field.UNKNOWN for column in columns)
    return None


def _separators(text: str) -> tuple[str, list[str]]:
    text, separators = declared_separators(text)
    if _RULED.search(text[:20_000]):
        separators = separators.replace("|", "")  # A Markdown table is read as Markdown.
    return text, [separator for separator in separators if separator in text]


def _header_separator(text: str, separators: Sequence[str]) -> str | None:
    """That which gives the highest header, since an answer such as "Joust;Melee" looks like one."""
    ranks = {
        separator: (found[0], -found[1])
        for separator in separators
        if (found := find_header(split_rows(text, separator), text))
    }
    return min(ranks, key=ranks.__getitem__, default=None)


def _tidied(cells: Iterable[str]) -> tuple[str, ...]:
    return tuple(tidy(cell.replace("\n", ", ")) for cell in cells)


def _lines(rows: Iterable[NumberedRow]) -> list[Line]:
    tidied = ((number, _tidied(cells)) for number, cells in rows)
    return [Line(" | ".join(filter(None, cells)), n, Style.ROW, cells) for n, cells in tidied]


def _with_header(lines: Sequence[Line], start: int) -> Tally:
    reader = LineReader(Source.LIST)
    for title in lines[:start]:
        if any(not draft.weak for draft in tally_of(title.text).drafts):
            reader.leave(title.text, "This is above the header, so it was taken for a title.")
        elif events := title_events(title.text):
            reader.read([Line(" and ".join(sorted(events)), title.number)])
    return reader.read(lines[start:])


def _without_header(lines: Sequence[Line], spaced: bool) -> Tally | None:
    rows = [line.cells for line in lines if sum(map(bool, line.cells)) > 1]
    below = [[cell for cell in cells if cell] for cells in zip_longest(*rows)]
    fields = [_guess(cells) for cells in below]
    texts = [at for at, field in enumerate(fields) if field is Field.UNKNOWN]
    if not texts or 2 * len(rows) < len(lines):
        return None
    # A person's own name may come first, but it has no title.
    named = max(texts, key=lambda at: mostly_titled(below[at]))
    # Numbers before the names only count the rows.
    for at in range(texts[0]):
        fields[at] = fields[at] if fields[at] in (Field.EVENT, Field.PLAYER) else Field.NOTE
    fields[named] = Field.NAME
    ages, bonuses = fields.count(Field.AGE), fields.count(Field.BONUS)
    # "Ned Sallow, 17" is a line as players write it, and so is "Ned, 17, Tom, 18".
    if max(ages, bonuses) > 1 or ages + bonuses < (2 if spaced else 1):
        return None
    columns = [Column(field, f"column {at}") for at, field in enumerate(fields, 1)]
    tally = LineReader(Source.LIST, assumed=columns).read(map(_row_or_text, lines))
    tally.tables.insert(0, [column for column, cells in zip(columns, below, strict=True) if cells])
    signed = any(cell.startswith(("+", "-")) for row in rows for cell in row)
    for draft in tally.drafts:
        if Field.UNKNOWN in fields:
            draft.warnings.append("There is no header, so a column of text was not used.")
        if not ages and not signed:
            draft.warnings.append("There is no header, so the numbers were taken as bonuses.")
    return tally


def _row_or_text(line: Line) -> Line:
    """A line with only one cell may be anything, so it is read as text."""
    return line if sum(map(bool, line.cells)) > 1 else replace(line, style=Style.TEXT, cells=())


def _guess(cells: Sequence[str]) -> Field:
    """What a column holds, by its values. UNKNOWN is text."""
    cells = [cell for cell in cells if any(character.isalnum() for character in cell)]
    numbers = [number for cell in cells if (number := whole_number(cell)) is not None]
    if not cells or all(_DATE_OR_ADDRESS.match(cell) for cell in cells):
        return Field.NOTE
    if len(numbers) == len(cells):
        if any(cell[0] == "+" for cell in cells) or max(numbers) <= _LARGEST_BONUS:
            return Field.BONUS
        return Field.AGE
    if all(map(is_marked_user, cells)):
        return Field.PLAYER
    return Field.EVENT if all(heading_events(cell) for cell in cells) else Field.UNKNOWN

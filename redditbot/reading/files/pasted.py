"""A list of signups, typed or pasted into a file."""

import re
from collections.abc import Iterator

from redditbot.reading.entries.lines import LONGEST_LINE, LineReader, Source
from redditbot.reading.entries.tally import Tally
from redditbot.reading.markup import Line, read_lines
from rules.errors import BadInput

_LONGEST_LIST = 1_000_000
_COLUMN_HEADING = re.compile(
    r"\W*(?:(?:character|rider|knight|entrant|full)s?[ _]?)?(?:names?)?\W*", re.IGNORECASE
)
_PARAGRAPHS = re.compile(r"(?:[^\n]+\n?){1,50}")


def read_pasted(text: str, origin: str) -> Tally:
    if len(text) > _LONGEST_LIST:
        raise BadInput(f"{origin} is too long for a list of signups: over a million characters.")
    return LineReader(Source.LIST).read(_without_heading(_lines(text)))


def _lines(text: str) -> Iterator[Line]:
    """Markdown is read a paragraph at a time, so that its cost grows only with the length."""
    # In a file, indentation is no sign of code, and a tab parts two cells.
    filled = text.split("\n")
    flush = "\n".join(line.strip()[: LONGEST_LINE + 1].replace("\t", " | ") for line in filled)
    for paragraph in _PARAGRAPHS.finditer(flush):
        yield from read_lines(paragraph[0], inline_code=True)


def _without_heading(lines: Iterator[Line]) -> Iterator[Line]:
    """Drops the "Name" at the top of a single column."""
    first = next(lines, None)
    if first and not _COLUMN_HEADING.fullmatch(first.text):
        yield first
    yield from lines

"""A list of signups, typed or pasted into a file."""

import re
from collections.abc import Iterator, Sequence

from redditbot.reading.entries.lines import LONGEST_LINE, LineReader, Source
from redditbot.reading.entries.tally import Tally
from redditbot.reading.markup import Line, read_lines
from rules.errors import BadInput

_LONGEST_LIST = 1_000_000
_COLUMN_HEADING = re.compile(
    r"\W*(?:(?:character|rider|knight|entrant|full)s?[ _]?)?(?:names?)?\W*", re.IGNORECASE
)
# Each shape, and how many lines of it make a list.
_PLAIN_SHAPES = (
    (re.compile(r"(?:[A-Z]\w* ){1,3}(?:\(\d\d?\) )?[+-]\d"), 2),
    (re.compile(r"[A-Z]\w*"), 3),
)
_PARAGRAPHS = re.compile(r"(?:[^\n]+\n?){1,50}")


def read_pasted(text: str, origin: str) -> Tally:
    if len(text) > _LONGEST_LIST:
        raise BadInput(f"{origin} is too long for a list of signups: over a million characters.")
    lines = list(_lines(text))
    if lines and _COLUMN_HEADING.fullmatch(lines[0].text):
        headed = any(character.isalpha() for character in lines[0].text)
        return LineReader(Source.NAMES if headed else Source.LIST).read(lines[1:])
    return LineReader(Source.NAMES if _is_uniform(lines) else Source.LIST).read(lines)


def _lines(text: str) -> Iterator[Line]:
    """Markdown is read a paragraph at a time, so that its cost grows only with the length."""
    # In a file, indentation is no sign of code, and a tab parts two cells.
    filled = text.split("\n")
    flush = "\n".join(line.strip()[: LONGEST_LINE + 1].replace("\t", " | ") for line in filled)
    for paragraph in _PARAGRAPHS.finditer(flush):
        yield from read_lines(paragraph[0], inline_code=True)


def _is_uniform(lines: Sequence[Line]) -> bool:
    """Among lines that are all of one plain shape, "Strong +2" and "Bravo" are names too."""
    return any(
        len(lines) >= fewest and all(shape.fullmatch(line.text) for line in lines)
        for shape, fewest in _PLAIN_SHAPES
    )

"""How much one comment may ask of the reader, so that none can hold the bot up."""

import re

from redditbot.reading.markup import too_much_markup

# The length of a post's body, the longest text that Reddit holds.
LONGEST_TEXT = 40_000
MOST_ENTRIES = 200
MOST_PIECES = 2_500
MOST_ASIDES = 500

_PIECE = re.compile(r"\w+|\S")


class TooMuch(Exception):
    """A comment is past a limit, which the message names."""


def check_size(markdown: str) -> None:
    """The limits that are known before anything is parsed."""
    if len(markdown) > LONGEST_TEXT:
        raise TooMuch(f"It is over {LONGEST_TEXT:,} characters.")
    if cause := too_much_markup(markdown):
        raise TooMuch(cause)


def check_entries(count: int) -> None:
    if count > MOST_ENTRIES:
        raise TooMuch(f"It lists more than {MOST_ENTRIES} names.")


def check_asides(count: int) -> None:
    """Each sentence on a line with an entry is tried as an entry too, however short it is."""
    if count > MOST_ASIDES:
        raise TooMuch(f"Its entries stand among more than {MOST_ASIDES} other sentences.")


def count_pieces(text: str, before: int) -> int:
    """Adds to the count of words and signs that reach the grammar, where the time goes."""
    count = before + len(_PIECE.findall(text))
    if count > MOST_PIECES:
        raise TooMuch(f"Its entries have more than {MOST_PIECES:,} words and signs.")
    return count

"""What every reader does with words: comparing them, matching them and quoting them back."""

import re
from collections.abc import Iterable, Sequence

STRAIGHT_QUOTES = str.maketrans("’‘“”", "''\"\"")
_PLAIN = STRAIGHT_QUOTES | str.maketrans("−–×", "--x")
_LONGEST_QUOTE = 60
_MOST_LISTED = 8


def fold(text: str) -> str:
    """Lower case, single spaces and plain punctuation, for comparing with known words."""
    return " ".join(text.translate(_PLAIN).lower().split())


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for any one of the phrases, which prefers the longest."""
    longest_first = sorted(phrases, key=lambda phrase: (-len(phrase), phrase))
    return "(?:" + "|".join(map(re.escape, longest_first)) + ")"


def quoted(text: str) -> str:
    """A user's words for a message, in quotes and cut short if they are long."""
    return f'"{text[:_LONGEST_QUOTE]}…"' if len(text) > _LONGEST_QUOTE else f'"{text}"'


def some_of(names: Sequence[object], most: int = _MOST_LISTED) -> str:
    """The first few names for a message, and how many more there are."""
    more = len(names) - most
    return ", ".join(map(str, names[:most])) + (f" and {more} more" if more > 0 else "")

"""Users' text as Markdown that shows it literally, on old and new Reddit alike."""

import re
from urllib.parse import quote

from markupsafe import Markup

_SPECIAL = re.compile(
    r"""
      [`*_{}\[\]\#!&<>/^~|\\=@]
    | ^[-+(]                    # a list, a rule, or the second half of a link
    | (?<=\d)[.)](?!\S)         # a numbered list
    | [.:](?=\S)                # an address
    """,
    re.VERBOSE,
)
# Old Reddit shows a backslash before `=` and splits a cell at an escaped pipe. New Reddit links
# e-mail addresses however they are escaped, unless an invisible joiner breaks them.
_ENTITIES = {"|": "&#124;", "\\": "&#92;", "=": "&#61;", "@": "@&#8288;"}
_USER_NAME = re.compile(r"[\w-]+", re.ASCII)


def escape(text: str) -> Markup:
    """One line that cannot format, link, ping or be read back as a command or a roll."""
    line = " ".join(text.split())
    # Readers undo backslashes, because Reddit's editor adds them, so these must really change.
    line = re.sub(r"\[(?=\[)", "[ ", line)
    line = re.sub(r"^!(?=\w)", "! ", line)
    return Markup(_SPECIAL.sub(lambda found: _ENTITIES.get(found[0], "\\" + found[0]), line))


def code(text: str) -> Markup:
    """Text to copy, such as a command. Not for table cells, which a pipe in it would split."""
    return Markup("`" + " ".join(text.replace("`", "'").split()) + "`")


def url(address: str) -> Markup:
    """An address that is safe between a link's parentheses."""
    return Markup(quote(address, safe=":/?&=#%+"))


def mention(user: str) -> Markup:
    """A name that notifies its user. Reddit notifies nobody if a comment has more than three."""
    return Markup(f"u/{user}") if _USER_NAME.fullmatch(user) else escape(user)

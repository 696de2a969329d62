"""What follows `!table`: a name, a modifier, a repeat, a label, and perhaps a rulebook."""

import re
from difflib import get_close_matches

from redditbot.reading.markup import tidy
from redditbot.reading.notation.labels import checked_label
from redditbot.reading.rulebook_names import rulebook_name
from redditbot.reading.words import some_of
from rules.errors import BadInput
from rules.rulebook import Rulebook
from rules.rulebook.roll_tables import spoken
from rules.tables import TableRequest

MOST_TIMES = 100
_LARGEST_MODIFIER = 1_000

_RULEBOOK = re.compile(r"(?:^|, ?| )rulebook:? ([^,]+)$", re.IGNORECASE)
_END = r"(?![\w%]|[.,]\d)"
_MODIFIER = re.compile(rf"[ ,]*\(?([-+−–]) ?([0-9]{{1,7}}){_END}\)?")
_REPEAT = re.compile(rf"(?i)[ ,]*(?:[x×] ?([0-9]{{1,7}})|([0-9]{{1,7}}) ?(?:[x×]|times)){_END}")
_NOT_A_LABEL = re.compile(
    r"(?i)[ ,]*(?:[+*×<>=]|/(?!u/)|[-−–]\S|\d+(?:$|[ .,%]|d\d)|d\d|x\d|(?:dis)?adv(?:antage)?$)"
    r"|.* [-+−–]\d+$"
)


def take_rulebook(text: str) -> tuple[str | None, str]:
    """The rulebook that ends the text, if one does, and the rest."""
    found = _RULEBOOK.search(text)
    return (rulebook_name(found[1]), text[: found.start()]) if found else (None, text)


def read_table_request(text: str, rulebook: Rulebook) -> TableRequest:
    """Text such as "birth +10 x2 Lady Alys". A table is called by its key or by its title."""
    name, rest = _take_name(tidy(text), rulebook)
    example = f"!table {name} +10 x2 label"
    modifier, times = 0, None
    while True:
        if found := _MODIFIER.match(rest):
            modifier += int(found[2]) if found[1] == "+" else -int(found[2])
        elif times is None and (found := _REPEAT.match(rest)):
            times = int(found[1] or found[2])
        else:
            break
        rest = rest[found.end() :]
    if _NOT_A_LABEL.match(rest):
        raise BadInput(
            "A table takes a whole number with its sign, and a repeat such as x2. They come "
            "straight after its name, and then the label.",
            example,
        )
    if abs(modifier) > _LARGEST_MODIFIER:
        raise BadInput(f"A modifier is at most {_LARGEST_MODIFIER:,} either way.", example)
    if times is not None and not 1 <= times <= MOST_TIMES:
        raise BadInput(f"A table is rolled from 1 to {MOST_TIMES} times.", example)
    return TableRequest(name, modifier, times or 1, checked_label(rest.lstrip(" ,.:;!-–—")))


def _take_name(text: str, rulebook: Rulebook) -> tuple[str, str]:
    tables = rulebook.roll_tables
    names = {spoken(table.title): name for name, table in tables.items() if table.title}
    names |= {spoken(name): name for name in tables}
    # The longest first, so that "birth omens" is not taken for "birth" with a label.
    for end in reversed(list(re.finditer(r"(?<=[^\s_-])(?![\w'’]|-[^\W\d])", text[:300]))):
        typed = spoken(text[: end.start()])
        if name := names.get(typed) or names.get(typed.removesuffix("s")):
            return name, text[end.start() :]
    typed = re.split(r" ?[+,]| [-−–]", text)[0][:40]
    near = get_close_matches(typed.lower(), names, n=1)
    hint = f'Did you mean "{names[near[0]]}"?' if near else f"It has {some_of(list(tables))}."
    raise BadInput(
        f'{rulebook.title} has no table called "{typed}". {hint}',
        f"!table {next(iter(tables))} +10",
    )

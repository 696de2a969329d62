"""What each column of a table holds, judged by its heading and all of its cells."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from redditbot.reading.declared import number_called
from redditbot.reading.entries.answers import is_blank, row_events, user_name, yes_or_no
from redditbot.reading.entries.columns import (
    CHARACTER_WORDS,
    LONGEST_CELL,
    Column,
    Field,
    whole_number,
)
from redditbot.reading.entries.headings import heading_events
from redditbot.reading.entries.vocabulary import TAGS
from redditbot.reading.names import TITLES

Cells = Sequence[str]

_OF_AGE = 18
_STYLES = tuple(f"{title} " for title in TITLES - {"mr", "mrs", "ms", "miss", "dr"})
_ANOTHER = frozenset({"2", "3", "2nd", "3rd", "second", "third", "another", "other"})
_MARKED_USER = re.compile(r"/?u/[\w-]+", re.IGNORECASE)
_FIGURE = re.compile(r"\D{0,12}\d{1,3}\D{0,20}")
_SHAPES: dict[Field, Callable[[str], object]] = {
    Field.AGE: _FIGURE.fullmatch,
    Field.BONUS: _FIGURE.fullmatch,
    Field.EVENT: row_events,
    Field.PLAYER: _MARKED_USER.fullmatch,
    Field.CONTEST: lambda cell: yes_or_no(cell) is not None or whole_number(cell) is not None,
}


def judged(header: Sequence[Column], rows: Sequence[Cells]) -> list[Column]:
    """The columns as they are to be read. Those that are not to be used become notes."""
    if all(column.field is Field.CONTEST for column in header if column.heading):
        return list(header)
    below = [_filled(rows, at) for at in range(len(header))]
    columns = [_confirmed(column, cells) for column, cells in zip(header, below, strict=True)]
    if not _places(columns, Field.EVENT, Field.CONTEST):
        _find_by_cells(columns, below, Field.EVENT, heading_events)
    if not _places(columns, Field.PLAYER):
        _find_by_cells(columns, below, Field.PLAYER, is_marked_user)
    _choose_age(columns)
    _choose_names(columns, below)
    _choose_player(columns, below)
    _settle_contests(columns, below)
    return columns


def mostly_titled(cells: Cells) -> bool:
    """Whether at least half of them begin with a title such as Ser."""
    return bool(cells) and _mostly(lambda cell: cell.casefold().startswith(_STYLES), cells)


def is_marked_user(cell: str) -> bool:
    return _MARKED_USER.fullmatch(cell) is not None


def _filled(rows: Sequence[Cells], at: int) -> list[str]:
    cells = (row[at][:LONGEST_CELL] for row in rows if at < len(row))
    return [cell for cell in cells if not is_blank(cell)]


def _mostly(fits: Callable[[str], object], cells: Cells) -> bool:
    return 2 * sum(bool(fits(cell)) for cell in cells) >= len(cells)


def _places(columns: Sequence[Column], *fields: Field) -> list[int]:
    return [at for at, column in enumerate(columns) if column.field in fields and column.heading]


def _confirmed(column: Column, cells: Cells) -> Column:
    if column.guessed and not _mostly(_SHAPES[column.field], cells):
        return Column(Field.UNKNOWN, column.heading)
    if number_called(column.heading) == "skills" and not any(map(_FIGURE.fullmatch, cells)):
        return Column(Field.NOTE, column.heading)  # They are named, and not counted.
    if column.field is Field.NAME and cells and column.words.isdisjoint({"name", "names"}):
        # "Knight" or "Character" may ask what somebody is, and not who.
        kinds = (_SHAPES[Field.CONTEST](cell) or cell.casefold() in TAGS for cell in cells)
        return Column(Field.NOTE, column.heading) if all(kinds) else column
    return column


def _find_by_cells(
    columns: list[Column], below: Sequence[Cells], field: Field, fits: Callable[[str], object]
) -> None:
    """Events and user names show what they are under any heading."""
    for at in _places(columns, Field.UNKNOWN):
        if below[at] and all(map(fits, below[at])) and not columns[at].is_beside_the_point:
            columns[at] = replace(columns[at], field=field)
            return


def _choose_age(columns: list[Column]) -> None:
    """Beside the character's age, any other is the person's."""
    places = _places(columns, Field.AGE)
    others = [at for at in places if "character" not in columns[at].words]
    for at in others if others != places else ():
        columns[at] = Column(Field.NOTE, columns[at].heading)


def _choose_names(columns: list[Column], below: Sequence[Cells]) -> None:
    """Keeps the column likeliest to name the character, since another may name the person."""
    ages = [whole_number(cell) for at in _places(columns, Field.AGE) for cell in below[at]]
    masked = bool(_places(columns, Field.ALIAS))
    ranks = {
        at: _rank(columns[at], [age for age in ages if age], masked)
        for at in _places(columns, Field.NAME, Field.SURNAME)
    }
    names = [at for at in _places(columns, Field.NAME) if ranks[at]]
    # Nobody is Ser or Lady in real life.
    titled = {at for at in names if ranks[at] > 1 and mostly_titled(below[at])}
    best = max(names, key=lambda at: (at in titled, ranks[at], bool(below[at])), default=None)
    least_rank = 1 if best is None else ranks[best]
    for at, rank in ranks.items():
        surname = columns[at].field is Field.SURNAME and rank >= least_rank
        if at != best and not surname:
            columns[at] = Column(Field.NOTE, columns[at].heading)
    others = [columns[at] for at in names if at != best]
    if best is None and not masked and not _places(columns, Field.SURNAME):
        _stand_in(columns, below)
    elif best is not None and any(_rivals(columns[best], other) for other in others):
        warning = f'Two columns may hold the name, and "{columns[best].label}" was used.'
        columns[best] = replace(columns[best], warning=warning)
    for at, column in enumerate(columns):
        if not column.is_used and column.words & CHARACTER_WORDS and column.words & _ANOTHER:
            warning = f'"{column.label}" may hold another character. Give each a row of its own.'
            columns[at] = replace(column, warning=warning)


def _rivals(chosen: Column, other: Column) -> bool:
    """Whether the other may name characters too, as in two tables that stand side by side."""
    return chosen.heading == other.heading or bool(chosen.words & {"knight", "squire"})


def _rank(column: Column, ages: Sequence[int], masked: bool) -> int:
    """How likely it is to name the character. 0 is for a column that is never to be used."""
    said = column.words
    if said == {"who", "are", "you"}:
        return 1
    if said & (CHARACTER_WORDS - {"knight", "squire"} | {"ic", "rp", "game"}):
        return 4
    if said & {"knight", "squire"}:
        # Squires say which knight they serve, and knights who their squire is.
        theirs = ages and all((age < _OF_AGE) == ("knight" in said) for age in ages)
        return 1 if theirs else 3
    if said & {"irl", "ooc"} or ("real" in said and not masked):
        return 0
    return 2


def _stand_in(columns: list[Column], below: Sequence[Cells]) -> None:
    """With no heading for names: a column of titled ones, the players, or the first text."""
    texts = [
        at
        for at in _places(columns, Field.PLAYER, Field.UNKNOWN)
        if all(any(map(str.isalpha, cell)) and "@" not in cell for cell in below[at])
    ]
    notes = [at for at in _places(columns, Field.NOTE) if "name" not in columns[at].words]
    titled = [at for at in (*texts, *notes) if mostly_titled(below[at])]
    users = [at for at in texts if columns[at].field is Field.PLAYER]
    is_form = any(column.heading.endswith("?") or column.is_timestamp for column in columns)
    # A form may ask for anything, and its "Player name" may well be the person's own.
    others = [] if is_form else [at for at in texts if at not in users] + users
    for at in (titled or others)[:1]:
        warning = f'No column is headed Name, so "{columns[at].label}" was used for it.'
        columns[at] = Column(Field.NAME, columns[at].heading, warning=warning)


def _choose_player(columns: list[Column], below: Sequence[Cells]) -> None:
    """A "Player" column with "Alice Jones" in it holds people's names, even those of one word."""

    def is_reddits(at: int) -> bool:
        said = columns[at].words & {"reddit", "redditor", "user", "username", "u"}
        return bool(said) or (bool(below[at]) and _mostly(is_marked_user, below[at]))

    def is_personal(at: int) -> bool:
        given_names = all(cell.isalpha() and cell.istitle() for cell in below[at])
        return not all(map(user_name, below[at])) or (given_names and "name" in columns[at].words)

    places = _places(columns, Field.PLAYER)
    fitting = [at for at in places if is_reddits(at) or not is_personal(at)]
    best = max(
        fitting, key=lambda at: ("reddit" in columns[at].words, is_reddits(at)), default=None
    )
    for at in places:
        if at != best:
            columns[at] = Column(Field.NOTE, columns[at].heading)


def _settle_contests(columns: list[Column], below: Sequence[Cells]) -> None:
    """0 and 1 are no and yes only where the events' columns have no other number."""
    places = _places(columns, Field.CONTEST)
    numbers = (cell for at in places for cell in below[at] if whole_number(cell) is not None)
    bonuses = any(yes_or_no(cell) is None for cell in numbers)
    for at in places:
        columns[at] = replace(columns[at], bonuses=bonuses)

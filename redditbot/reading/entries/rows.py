"""The entries in one row of a table."""

import re
from collections.abc import Sequence
from dataclasses import replace

from redditbot.reading.declared import number_called
from redditbot.reading.entries import vocabulary as words
from redditbot.reading.entries.answers import is_blank, row_events, user_name, yes_or_no
from redditbot.reading.entries.columns import LONGEST_CELL, Column, Field, whole_number
from redditbot.reading.entries.details import NotAnEntry
from redditbot.reading.entries.drafts import Cue, Draft
from redditbot.reading.entries.phrases import Name
from redditbot.reading.entries.plausibility import weigh
from redditbot.reading.entries.sentences import Sentence
from redditbot.reading.entries.tokens import Is, Token, Tokens, flatten, tokenize

_LABELS = words.word_set("total totals sum count average subtotal age bonus house event events")


def public_text(columns: Sequence[Column], cells: Sequence[str]) -> str:
    """The row as it may be quoted. A column that is not used may hold a real name or an address."""
    shown = (
        user_name(cell) if column.field is Field.PLAYER else cell
        for column, cell in zip(columns, cells, strict=False)
        if column.is_used
    )
    return " | ".join(filter(None, shown))


def read_row(columns: Sequence[Column], cells: Sequence[str]) -> list[Draft]:
    """Raises NotAnEntry if the row names nobody."""
    pairs = [
        (column, cell[:LONGEST_CELL])
        for column, cell in zip(columns, cells, strict=False)
        if not is_blank(cell)
    ]
    if all(column.field is Field.CONTEST for column in columns if column.heading):
        return [replace(_from_name_cell(cell), heading=column.events) for column, cell in pairs]
    draft = _named(pairs, alone=len(pairs) == 1 and len(columns) > 1)
    fields = {column.field for column in columns}
    for column, cell in pairs:
        _add_cell(draft, column, cell, fields)
        if column.warning:
            draft.warnings.append(column.warning)
    if any(cells[len(columns) :]):
        draft.warnings.append("This row has more cells than the header. Check its columns.")
    if Field.CONTEST in fields and draft.events is None:
        draft.heading = frozenset()
    if Field.EVENT in fields and draft.events is None:
        draft.warnings.append("No event was given in this row.")
    return [draft]


def _named(pairs: Sequence[tuple[Column, str]], alone: bool) -> Draft:
    first = {column.field: cell for column, cell in reversed(pairs)}
    title = first.get(Field.TITLE, "")
    parts = [first.get(Field.NAME, ""), first.get(Field.SURNAME, "")]
    if parts[0] and title.casefold() in words.ROLES and not parts[0].startswith(title + " "):
        parts.insert(0, title)
    name = " ".join(filter(None, parts))
    # A form may ask whether there is a mask, and then for its name.
    masks = [cell for column, cell in pairs if column.field is Field.ALIAS]
    alias = next((cell for cell in masks if yes_or_no(cell) is None), "")
    if not name and not alias:
        raise NotAnEntry
    draft = _from_name_cell(name, alone) if name else Draft()
    if alias:
        draft.names.append((Cue.ALIAS, Name(tokenize(alias))))
    elif any(map(yes_or_no, masks)):
        draft.mystery = True
    return draft


def _from_name_cell(cell: str, alone: bool = False) -> Draft:
    """The cell is the name as it stands, unless it holds figures, brackets or an alias."""
    tokens = tokenize(cell)
    name = Name(tokens)
    if cell.casefold().rstrip(":").removeprefix("grand ") in _LABELS or cell.startswith(("#", "=")):
        raise NotAnEntry
    details = (Is.AGE, Is.BONUS, Is.DECLARED, Is.ASIDE, Is.SPOILER, Is.MYSTERY, Is.ALIAS)
    if any(token.type in details for token in tokens):
        sentence = Sentence(tokens, sure=True).read()
        weigh(sentence, exclaimed=False)
        if len(sentence.drafts) > 1 or sentence.strays:
            raise NotAnEntry
        return sentence.drafts[0]
    if alone and _is_remark(name):
        raise NotAnEntry
    draft = Draft(names=[(Cue.HEAD, name)])
    if any(token.type in (Is.AND, Is.COMMA, Is.SIGN) for token in tokens):
        draft.warnings.append("The whole cell was taken as one name.")
    return draft


def _is_remark(name: Name) -> bool:
    """A footer, such as "Exported on 3 May", has a row to itself."""
    said = set(name.words) - words.ALSO_NAMES - {"a"}
    signs = any(token.type in (Is.DASH, Is.STOP, Is.SIGN) for token in name.tokens)
    return signs or bool(said & words.GRAMMAR_WORDS) or (name.is_everyday and len(name.words) > 1)


def _add_cell(draft: Draft, column: Column, cell: str, fields: set[Field]) -> None:
    match column.field:
        case Field.AGE | Field.BONUS:
            _add_figure(draft, column, cell)
        case Field.DECLARED:
            _add_declared(draft, column, cell)
        case Field.EVENT:
            if (events := row_events(cell)) is None:
                raise NotAnEntry
            draft.heading = events | (draft.heading or frozenset())
        case Field.CONTEST:
            _add_contest(draft, column, cell)
        case Field.PLAYER:
            draft.player = user_name(cell)
            if draft.player is None:
                draft.warnings.append("The player in this row is not a Reddit user name.")
        case Field.NOTE | Field.UNKNOWN if _may_be_figure(column, cell):
            if not {Field.AGE, Field.BONUS} <= fields and column.heading:
                warning = f'The column "{column.label}" is not Age or Bonus, so not used.'
                draft.warnings.append(warning)
        case Field.NOTE | Field.UNKNOWN:
            if set(re.findall(r"\w+", cell.casefold())) & words.WITHDRAWALS:
                draft.warnings.append("A note puts this entry in doubt. Check the row.")


def _may_be_figure(column: Column, cell: str) -> bool:
    unclear = column.field is Field.UNKNOWN or column.heading.casefold() in words.SKILLS
    return unclear and whole_number(cell) is not None


def _add_contest(draft: Draft, column: Column, cell: str) -> None:
    enters = None if column.bonuses and whole_number(cell) is not None else yes_or_no(cell)
    if enters is not False:
        draft.heading = (column.events or frozenset()) | (draft.heading or frozenset())
    if enters is None and any(map(str.isdecimal, cell)):
        _add_figure(draft, Column(Field.BONUS, column.heading, column.events), cell)
    elif enters is None:
        draft.warnings.append(f'The answer under "{column.label}" is not yes, no or a bonus.')


def _add_figure(draft: Draft, column: Column, cell: str) -> None:
    wanted = Is.AGE if column.field is Field.AGE else Is.BONUS
    value = whole_number(cell)
    if value is None:
        value = _only_figure(tokenize(cell), wanted)
    if value is None:
        draft.warnings.append(f"The {wanted.name.lower()} in this row could not be read.")
    elif column.events is not None and wanted is Is.BONUS:
        draft.bonus_for.update(dict.fromkeys(column.events, value))
    else:
        draft.marks.append(Token(wanted, cell, cell, value=value))


def _add_declared(draft: Draft, column: Column, cell: str) -> None:
    """A column of skills may well name them, and is then only a note."""
    number, value = number_called(column.heading), whole_number(cell)
    if value is not None:
        draft.marks.append(Token(Is.DECLARED, cell, f"{number} {value}"))
    elif number != "skills":
        draft.warnings.append(f"The {number} in this row could not be read.")


def _only_figure(tokens: Tokens, wanted: Is) -> int | None:
    """The figure in "+2 (MW)" or "13 years old"."""
    figures = [t for t in flatten(tokens) if t.type in (Is.AGE, Is.BONUS, Is.NUMBER, Is.ODD)]
    return figures[0].value if len(figures) == 1 and figures[0].type is wanted else None

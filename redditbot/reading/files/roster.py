"""A roster file of any form."""

import re
from dataclasses import replace

from redditbot.reading.encoding import decode
from redditbot.reading.entries import Signups, Unread
from redditbot.reading.entries.columns import Field
from redditbot.reading.entries.headings import title_events
from redditbot.reading.entries.tally import Tally
from redditbot.reading.files.page import read_page
from redditbot.reading.files.pasted import read_pasted
from redditbot.reading.files.report import RosterFile, sheet_notes, uses_of
from redditbot.reading.files.saved_html import is_html, read_saved_html
from redditbot.reading.files.saved_json import is_json, read_saved_json
from redditbot.reading.files.spreadsheet import find_header, has_header, read_rows, read_spreadsheet
from redditbot.reading.files.table import MOST_LINES, check_length
from redditbot.reading.files.workbook import Sheet, is_zip, read_workbook
from rules.errors import BadInput

_BLANK_LINES = re.compile(r"\n[\s,;|\"]*\n")
_NAMING = (Field.NAME, Field.SURNAME, Field.ALIAS)


def read_roster(data: bytes, kind: str, origin: str) -> Signups:
    """The entries for one event."""
    return read_roster_file(data, kind, origin).signups


def read_roster_file(data: bytes, kind: str, origin: str) -> RosterFile:
    """The form is told by the content, not by the file's name."""
    if is_zip(data):
        return _read_sheets(read_workbook(data, origin, MOST_LINES), kind, origin)
    text = decode(data, origin)
    if is_json(text):
        return RosterFile(read_saved_json(text, kind, origin))
    if is_html(text):
        return RosterFile(read_saved_html(text, kind, origin))
    check_length(text, origin)
    # Each line keeps its number, by which a row is reported.
    text = _BLANK_LINES.sub(lambda blank: "\n" * blank[0].count("\n"), text)
    if not has_header(text) and (page := read_page(text, kind)) is not None:
        return RosterFile(page)
    return _reported(read_spreadsheet(text) or read_pasted(text, origin), kind, origin)


def _read_sheets(sheets: list[Sheet], kind: str, origin: str) -> RosterFile:
    """Reads one: that named for the event, or else the first that has a roster's header."""
    titles = [sheet.title for sheet in sheets]
    named = {title: title_events(title) for title in titles}
    fitting = [s for s in sheets if kind in (named[s.title] or ())]
    fitting = fitting or [s for s in sheets if named[s.title] is None or len(sheets) == 1]
    if not fitting:
        raise BadInput(f"{origin} has no sheet for the {kind}, only {', '.join(titles)}.")
    rosters = [sheet for sheet in fitting if find_header(sheet.rows)]
    sheet = (rosters or fitting)[0]
    as_list = "\n".join("\t".join(filter(None, cells)) for _, cells in sheet.rows)
    read = _reported(read_rows(sheet.rows) or read_pasted(as_list, origin), kind, origin)
    reason = "This may be a roster too, but only one sheet is read."
    others = (Unread(f"(the sheet {other.title})", reason) for other in rosters[1:])
    signups = replace(read.signups, unread=(*read.signups.unread, *others))
    return replace(read, signups=signups, sheet_notes=sheet_notes(sheet.title, titles))


def _reported(tally: Tally, kind: str, origin: str) -> RosterFile:
    for columns in tally.tables if not tally.drafts else ():
        fields = {column.field for column in columns if column.heading}
        if fields.isdisjoint(_NAMING) and fields != {Field.CONTEST}:
            headings = ", ".join(column.label for column in columns if column.heading)
            raise BadInput(
                f"{origin} has no column of characters' names. Head one of these "
                f'"Character": {headings}.'
            )
    uses = dict.fromkeys(use for columns in tally.tables for use in uses_of(columns))
    return RosterFile(tally.signups(kind, kind), tuple(uses))

"""The roster as the host corrects it, with the referee's remarks beside each row."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from redditbot.desk.engine import drafts
from redditbot.desk.engine.drafts import Data
from redditbot.desk.engine.workspace import Workspace
from redditbot.posts.splitting import split
from redditbot.reading.corrections import read_value
from redditbot.reading.declared import take_numbers
from redditbot.reading.entries import Entry, Unread
from redditbot.reading.names import check_name, name_key, same_user
from redditbot.referee import by_hand, event_rows
from redditbot.referee.event_rows import plain
from redditbot.referee.roster.entries import storable
from redditbot.referee.roster.reducer import Roster, described_again
from redditbot.store.desk import Draft, DraftRow
from redditbot.store.events import LIVE
from rules.errors import BadInput
from rules.events import check_size
from rules.terms import NUMBERS


def add_rows(draft: Draft, entries: Sequence[Entry], game: str | None = None) -> None:
    """`game` is the event for which they were read."""
    most = by_hand.POLICY.most_entrants
    if len(entries) + DraftRow.filter(draft=draft).count() > most:
        raise BadInput(f"A roster holds at most {most:,} entries, so none of these was added.")
    for entry in entries:
        DraftRow.create(draft=draft, game=game, entry=storable(entry), player=entry.player)
    fold_duplicates(draft)


def fold_duplicates(draft: Draft) -> None:
    """A character has one row, so that what the host sees and edits is what rides."""
    first: dict[str, DraftRow] = {}
    for row in drafts.rows_of(draft):
        new = drafts.entry_of(row)
        kept = first.setdefault(new.public_name.casefold(), row)
        if kept is row or (kept.player and row.player and not same_user(kept.player, row.player)):
            continue
        old = drafts.entry_of(kept)
        entry = described_again(old, new)
        before, after = _cells(old), _cells(entry)
        changes = (
            f" The later {cell}, {after[cell]}, took the place of {before[cell]}."
            for cell in ("age", "bonus")
            if before[cell] not in ("", after[cell])
        )
        warnings = dict.fromkeys((*entry.warnings, f"Entered twice.{''.join(changes)}"))
        kept.entry = storable(replace(entry, warnings=tuple(warnings)))
        kept.player = kept.player or row.player
        kept.save()
        row.delete_instance()


def dismiss(workspace: Workspace, draft: int, text: str | None = None) -> None:
    """One unread line, or with no `text`, all of them."""
    row = drafts.unsealed(draft)
    row.unread = [line for line in row.unread if text not in (None, line["text"])]
    row.save()
    workspace.undoable("Dismissed the unread lines" if text is None else f"Dismissed “{text}”")


def edit(workspace: Workspace, row: int, field: str, value: str) -> None:
    fold_duplicates(_row(row).draft)  # Saved work of the first release may have some.
    stored = _row(row)
    entry = drafts.entry_of(stored)
    workspace.undoable(f"Edited {entry.public_name}")
    # The host has now looked at whatever the reader doubted.
    entry = replace(entry, warnings=(), **{field: _read_cell(field, value.strip())})  # type: ignore[arg-type]
    check_name(entry.public_name)
    stored.entry, stored.player = storable(entry), entry.player
    stored.save()
    fold_duplicates(stored.draft)


def remove(workspace: Workspace, row: int) -> None:
    stored = _row(row)
    stored.delete_instance()
    workspace.undoable(f"Removed {drafts.entry_of(stored).public_name}")


def clear(workspace: Workspace, draft: int) -> None:
    row = drafts.unsealed(draft)
    row.pasted = []
    empty(row)
    workspace.undoable("Cleared the roster")


def empty(draft: Draft) -> None:
    DraftRow.delete_all(draft=draft)
    draft.unread = []
    draft.save()


def borrow(workspace: Workspace, draft: int, source: int) -> None:
    """Enter another event's characters. Bonuses belong to their own event, and stay there."""
    lender = drafts.numbered(source)
    if lender.event:
        entries = drafts.tourney_of(workspace, lender).entries()
    else:
        entries = list(map(drafts.entry_of, drafts.rows_of(lender)))
    bare = [replace(entry, bonus=None, numbers=(), warnings=()) for entry in entries]
    add_rows(drafts.unsealed(draft), bare)
    workspace.undoable(f"Entered those of {drafts.name_of(workspace, lender)}")


def comments(workspace: Workspace, draft: int) -> list[str]:
    """The roster, to post for checking."""
    with workspace.undone():
        text = drafts.open_event(workspace, drafts.unsealed(draft)).roster_text()
    return split(text, workspace.policy.comment_limit)


def view(workspace: Workspace, draft: Draft) -> Data:
    rows, roster, obstacle = drafts.rows_of(draft), Roster(), None
    game, warning = drafts.games_of(workspace, draft).get(draft.game), None
    try:
        if rows:
            with workspace.undone():
                tourney = drafts.open_event(workspace, draft)
                roster = tourney.roster()
                warning = tourney.warning() if tourney.game.has_formats else None
        teams = drafts.settings_of(workspace, draft).teams
        check_size(drafts.game_of(workspace, draft), len(roster.lines), teams)
    except BadInput as error:
        obstacle = error.cause
    if awaited := None if obstacle else awaited_by(workspace, draft):
        obstacle = (
            f"Finish the {drafts.game_of(workspace, awaited).noun} first: some are entered in "
            "both, and whoever falls in one stays out of the other."
        )
    unread = [plain.structure(line, Unread) for line in draft.unread]
    shown = _annotated(rows, roster, unread)
    return {
        "rows": shown,
        "entered": len(roster.lines),
        "to_check": len(unread) + sum(bool(row["notes"]) for row in shown),
        "unread": [{"text": u.text, "reason": u.reason, "link": u.link} for u in unread],
        "read_for": sorted({row.game for row in rows if row.game} - {draft.game}),
        "numbers": game.numbers if game else (),
        "warning": warning,
        "obstacle": obstacle,
        "awaits": awaited.id if awaited else None,
    }


def awaited_by(workspace: Workspace, draft: Draft) -> Draft | None:
    """An event of its tourney that is still in play, and whose casualties are not yet known."""
    entries = map(drafts.entry_of, drafts.rows_of(draft) if draft.carries else ())
    ours = {name_key(name) for entry in entries for name in (entry.name, entry.alias) if name}
    for other in drafts.beside(draft):
        if other.event and other.event.state in LIVE and other.event.thread == draft.thread:
            seats = event_rows.seats_of(other.event)
            theirs = {name_key(name) for s in seats for name in (s.name, s.true_name) if name}
            if ours & theirs and (_injures(workspace, other) or _injures(workspace, draft)):
                return other
    return None


def _injures(workspace: Workspace, draft: Draft) -> bool:
    return drafts.game_of(workspace, draft).injures and drafts.stored_settings(draft).injuries


def _annotated(rows: list[DraftRow], roster: Roster, unread: list[Unread]) -> list[Data]:
    """Of rows with one name, the first is the one that rides."""
    places = {line.entrant.name.casefold(): n for n, line in enumerate(roster.lines, 1)}
    reasons = defaultdict(list)
    for doubt in (*roster.refused, *roster.unread):
        if doubt not in unread:
            reasons[doubt.text.casefold()].append(doubt.reason)
    shown, seen = [], set()
    for row in rows:
        entry = drafts.entry_of(row)
        name = entry.public_name.casefold()
        place = places.get(name)
        line = roster.lines[place - 1] if place else None
        warnings = line.warnings if line else entry.warnings
        rides = line is not None and name not in seen
        seen.add(name)
        if line and rides:
            entry = replace(entry, age=line.entry.age, bonus=line.entry.bonus)
        shown.append(
            {
                "id": row.id,
                "number": place if rides else None,
                "who": entry.public_name,
                "cells": _cells(entry),
                "notes": list(warnings if rides else reasons[name] or warnings),
            }
        )
    return shown


def declared(numbers: Iterable[tuple[str, int]]) -> str:
    """As a signup has them: "morale +5, skills 3"."""
    return ", ".join(f"{name} {n:+d}" if NUMBERS[name][0] else f"{name} {n}" for name, n in numbers)


def _cells(entry: Entry) -> dict[str, str]:
    return {
        "name": entry.name or "",
        "age": "" if entry.age is None else str(entry.age),
        "bonus": "" if entry.bonus is None else f"{entry.bonus:+d}",
        "player": entry.player or "",
        "alias": entry.alias or "",
        "numbers": declared(entry.numbers),
    }


def _row(number: int) -> DraftRow:
    row = DraftRow.find(id=number)
    if row is None:
        raise BadInput("That row is no longer in the roster.")
    return row


def _read_cell(field: str, text: str) -> object:
    if field == "player":
        return drafts.read_user(text)
    try:
        if field != "numbers":
            return read_value("name" if field == "alias" else field, text) if text else None
        numbers, rest = take_numbers(text)
    except BadInput as error:
        raise BadInput(error.cause) from None  # Its example is of a command, or of a whole signup.
    if rest.strip(",; "):
        raise BadInput(f'"{rest[:60]}" is not a number with its name.', "morale +5, damage +1")
    return tuple(numbers.items())

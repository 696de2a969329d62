"""What a roster file gave, and how it was read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from redditbot.reading.declared import number_called
from redditbot.reading.entries import Signups
from redditbot.reading.entries.columns import Column, Field


@dataclass(frozen=True)
class ColumnUse:
    """`used_for` is None for a column that was ignored."""

    heading: str
    used_for: str | None


@dataclass(frozen=True)
class RosterFile:
    signups: Signups
    columns: tuple[ColumnUse, ...] = ()
    sheet_notes: tuple[str, ...] = ()

    @property
    def notes(self) -> list[str]:
        """For the host alone: they are no part of any post."""
        return [*self.sheet_notes, *column_notes(self.columns)]


def uses_of(columns: Sequence[Column]) -> Iterator[ColumnUse]:
    lists = all(column.field is Field.CONTEST for column in columns if column.heading)
    for column in columns:
        events = " and ".join(sorted(column.events or ())) or "another event"
        use = column.field.name.lower() if column.is_used else None
        if column.field is Field.CONTEST and lists:
            use = f"names for {events}"
        elif column.field is Field.CONTEST:
            use = f"{'entry and bonus' if column.bonuses else 'yes or no'} for {events}"
        elif column.field is Field.EVENT:
            use = "events"
        elif column.field is Field.DECLARED:
            use = number_called(column.heading)
        elif column.field is Field.BONUS and column.events is not None:
            use = f"bonus for {events}"
        if column.heading:
            yield ColumnUse(column.heading, use)


def column_notes(columns: Sequence[ColumnUse]) -> list[str]:
    used = [f'"{each.heading[:60]}" as {each.used_for}' for each in columns if each.used_for]
    ignored = [each.heading[:60] for each in columns if not each.used_for]
    lists = {"Columns used": used, "Columns not used": ignored}
    return [f"{label}: {', '.join(items)}." for label, items in lists.items() if items]


def sheet_notes(read: str, titles: Sequence[str]) -> tuple[str, ...]:
    others = ", ".join(title for title in titles if title != read)
    return (f"Sheet read: {read}. Sheets not read: {others}.",) if others else ()

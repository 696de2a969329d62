"""A rulebook's `[tables.NAME]`: what anyone can roll on, outside any event."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import Annotated

from rules.errors import BadInput
from rules.rulebook.strict import structure, suggestion
from rules.rulebook.values import DieRow, Pool, Text, check_totals, nearest

MOST_CHAINED = 50

_NAME = r"[A-Za-z][\w'-]{0,39}(?: [A-Za-z][\w'-]{0,39}){0,4}"
Name = Annotated[str, Text("named in words that each begin with a letter from a to z", _NAME)]
Link = Annotated[
    str, Text('a table\'s name, such as "wounds" or "wounds -2"', _NAME + r"(?: [-+][0-9]{1,3})?")
]


@dataclass(frozen=True)
class TableRow(DieRow):
    text: str
    then: tuple[Link, ...] = ()

    @property
    def links(self) -> list[tuple[str, int]]:
        """The name and the modifier of each table to be rolled next."""
        halves = (re.split(r" (?=[-+])", link) for link in self.then)
        return [(name, sum(map(int, modifier))) for name, *modifier in halves]


@dataclass(frozen=True)
class RollTable:
    dice: Pool
    rows: tuple[TableRow, ...]
    title: str = ""

    def __post_init__(self) -> None:
        check_totals("rows", self.rows, self.dice)

    def row_for(self, total: int) -> TableRow:
        """A total beyond either end of the table takes the row at that end."""
        return nearest(self.rows, total)


def spoken(name: str) -> str:
    """What is left of a name once case, hyphens and underscores are set aside."""
    return " ".join(re.split(r"[\s_-]+", name.lower().replace("’", "'"))).strip()


def read_tables(section: object) -> Mapping[str, RollTable]:
    tables: Mapping[str, RollTable] = structure(section, Mapping[Name, RollTable], "tables")
    seen: dict[str, str] = {}
    for name in tables:
        if (twin := seen.setdefault(spoken(name), name)) != name:
            raise BadInput(f'tables has "{twin}" and "{name}", which no command could tell apart.')
    _check_chains(tables)
    return tables


def _check_chains(tables: Mapping[str, RollTable]) -> None:
    leads_to = {
        name: [link for row in table.rows for link, _ in row.links]
        for name, table in tables.items()
    }
    for name, links in leads_to.items():
        if missing := next((link for link in links if link not in tables), None):
            raise BadInput(
                f'tables.{name} leads to "{missing}", which is not a table. '
                + suggestion(missing, tables)
            )
    try:
        order = list(TopologicalSorter(leads_to).static_order())
    except CycleError as error:
        loop = error.args[1][::-1]
        raise BadInput(
            f"tables.{loop[0]} leads back to itself, and might never end: {', then '.join(loop)}."
        ) from None
    most: dict[str, int] = {}
    for name in order:
        most[name] = 1 + max(sum(most[link] for link, _ in row.links) for row in tables[name].rows)
        if most[name] > MOST_CHAINED:
            raise BadInput(
                f"tables.{name} can lead to {most[name]:,} rolls, and the most is {MOST_CHAINED}."
            )

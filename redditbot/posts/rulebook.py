"""A whole rulebook as a wiki page.

The page is laid out from the rulebook's own tables, so a new key appears with no change here.
The template gives keys their words.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from redditbot.posts.press import Press
from rules.games import games
from rules.rulebook import Provenance, Rulebook
from rules.rulebook.layers import dotted_keys
from rules.rulebook.strict import merged


@dataclass(frozen=True)
class Setting:
    key: str
    value: object
    provenance: Provenance


@dataclass(frozen=True)
class Grid:
    key: str
    columns: Sequence[str]
    rows: Sequence[Mapping[str, object]]
    provenance: Provenance


@dataclass(frozen=True)
class Section:
    path: tuple[str, ...]
    settings: Sequence[Setting]
    grids: Sequence[Grid]
    inherited_from: str | None
    """Set only when all of it, subsections too, comes unchanged from that one rulebook."""
    inherited_with_parent: bool


def rulebook_text(press: Press, rulebook: Rulebook) -> str:
    tables, provenance = dict(rulebook.tables), dict(rulebook.provenance)
    for name, game in games().items():
        # An event of the rulebook's own may have taken this one's name.
        if game.tables and "like" not in tables.get("events", {}).get(name, {}):
            tables[name] = merged(game.tables, tables.get(name, {}))
            usual = Provenance("borrowed", game.source) if game.source else Provenance("house")
            provenance = dict.fromkeys(dotted_keys(game.tables, f"{name}."), usual) | provenance
    sections: list[Section] = []
    for name, table in tables.items():
        sections += _sections((name,), table, provenance)
    return press.render("rulebook.md", rulebook=rulebook, sections=sections)


def _sections(
    path: tuple[str, ...],
    table: Mapping[str, Any],
    provenance: Mapping[str, Provenance],
    parent_inherited: bool = False,
) -> Iterator[Section]:
    prefix = ".".join(path) + "."
    settings, grids, subtables = [], [], {}
    for key, value in table.items():
        if isinstance(value, Mapping):
            origins = {provenance[leaf] for leaf in dotted_keys(value, f"{prefix}{key}.")}
            if len(origins) == 1 and all(map(_is_row, value.values())):
                rows = [{"": name, **row} for name, row in value.items()]
                grids.append(_grid(key, rows, origins.pop()))
            else:
                subtables[key] = value
        elif isinstance(value, list) and value and all(map(_is_row, value)):
            grids.append(_grid(key, value, provenance[prefix + key]))
        else:
            settings.append(Setting(key, value, provenance[prefix + key]))

    sources = {provenance[leaf].inherited_from for leaf in dotted_keys(table, prefix)}
    source = sources.pop() if len(sources) == 1 else None
    yield Section(path, settings, grids, source, parent_inherited)
    for key, subtable in subtables.items():
        yield from _sections((*path, key), subtable, provenance, source is not None)


def _is_row(value: object) -> bool:
    return isinstance(value, Mapping) and not any(isinstance(v, Mapping) for v in value.values())


def _grid(key: str, rows: Sequence[Mapping[str, object]], provenance: Provenance) -> Grid:
    columns = dict.fromkeys(column for row in rows for column in row)
    return Grid(key, list(columns), rows, provenance)

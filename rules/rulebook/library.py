"""The shipped rulebooks, and any rulebook rebuilt from its reference.

Each file in rules/rulebooks states its own name and version. A new version is a new file, and
the old one stays, because published results name it.
"""

import json
import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from rules.errors import BadInput
from rules.rulebook.book import Rulebook, RulebookRef
from rules.rulebook.layers import Tables, build, merged
from rules.rulebook.strict import structure, suggestion
from rules.systems import SYSTEMS

DEFAULT = "aegons-conquest"
LONGEST_NAME = 60

_FOLDER = files("rules") / "rulebooks"


def shipped_names() -> tuple[str, ...]:
    return tuple(sorted({name for name, _ in _shelf()}))


def shipped(name: str) -> Rulebook:
    """The newest version, or with "NAME@1", that one."""
    name, _, version = name.strip().lower().partition("@")
    if name not in shipped_names():
        raise BadInput(
            f'There is no rulebook called "{name[:LONGEST_NAME]}". '
            + suggestion(name, shipped_names()),
            DEFAULT,
        )
    versions = [number for known, number in _shelf() if known == name]
    if version and version not in map(str, versions):
        raise BadInput(
            f"This copy of redditbot has no version {version[:20]} of the rulebook {name}. "
            f"Its newest is version {max(versions)}, so a newer redditbot may be needed."
        )
    return _released(name, int(version or max(versions)))


@lru_cache(maxsize=32)
def from_ref(ref: RulebookRef) -> Rulebook:
    """A reference may come from a pasted record, so it is checked like a moderator's file."""
    base = shipped(f"{ref.base}@{ref.version}")
    if ref == base.ref:
        return base
    check_name(ref.name)
    try:
        layer = json.loads(ref.overrides or "{}")
    except (ValueError, RecursionError):
        layer = None
    if not isinstance(layer, dict):
        raise BadInput(f"The changes that {ref.name} makes to {ref.base} cannot be read.")
    return build(ref, base, layer, standing={})


def check_name(name: object) -> None:
    if not 0 < len(structure(name, str, "name").strip()) <= LONGEST_NAME:
        raise BadInput(f"name must have from 1 to {LONGEST_NAME} characters.")
    if str(name).strip().lower() in shipped_names():
        raise BadInput(f"A changed rulebook cannot be called {name}, as a shipped one is.")


@cache
def _shelf() -> Mapping[tuple[str, int], Tables]:
    books = (
        tomllib.loads(file.read_text("utf-8"))
        for file in _FOLDER.iterdir()
        if file.name.endswith(".toml")
    )
    return {(book["name"], book["version"]): book for book in books}


@cache
def _released(name: str, version: int) -> Rulebook:
    layer: dict[str, Any] = dict(_shelf()[name, version])
    parent = shipped(layer["extends"]) if "extends" in layer else None
    if parent is None:
        for system in SYSTEMS:
            text = (_FOLDER / "systems" / f"{system}.toml").read_text("utf-8")
            layer = merged(layer, tomllib.loads(text))
    standing = layer.pop("standing")
    return build(RulebookRef(name, name, version), parent, layer, standing)

"""Rulebooks: every table, die and threshold of the games, read from TOML and checked."""

from rules.rulebook.book import Provenance, Rulebook, RulebookRef
from rules.rulebook.library import DEFAULT, from_ref, shipped, shipped_names
from rules.rulebook.pages import parse_rulebook

__all__ = [
    "DEFAULT",
    "Provenance",
    "Rulebook",
    "RulebookRef",
    "from_ref",
    "parse_rulebook",
    "shipped",
    "shipped_names",
]

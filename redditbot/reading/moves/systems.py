"""Each turn-based system's grammar, by the name that `rules.systems` gives it."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from redditbot.reading.moves.grammar import Grammar
from rules.systems import SYSTEMS, OnDemand

GRAMMARS: Mapping[str, Grammar[Any, Any, Any, Any, Any]] = OnDemand(
    SYSTEMS, lambda name: import_module(f"redditbot.reading.moves.{name}").GRAMMAR
)

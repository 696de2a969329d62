"""Each turn-based system's grammar, by the name that `rules.systems` gives it."""

from collections.abc import Mapping
from typing import Any

from redditbot.reading.moves import fudge, skirmish, tarot
from redditbot.reading.moves.grammar import Grammar

GRAMMARS: Mapping[str, Grammar[Any, Any, Any, Any, Any]] = {
    "fudge": fudge.GRAMMAR,
    "skirmish": skirmish.GRAMMAR,
    "tarot": tarot.GRAMMAR,
}

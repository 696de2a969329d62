"""The turn-based systems, by the name that a challenge uses."""

from collections.abc import Mapping
from typing import Any

from rules import fudge, skirmish, tarot
from rules.turns import System

SYSTEMS: Mapping[str, System[Any, Any, Any, Any, Any]] = {
    system.name: system for system in (fudge.SYSTEM, skirmish.SYSTEM, tarot.SYSTEM)
}

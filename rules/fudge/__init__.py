"""The weapon duel of White Crow's FUDGE Deryni: secret orders, revealed together."""

from rules.fudge.system import SYSTEM

__all__ = ["SYSTEM"]

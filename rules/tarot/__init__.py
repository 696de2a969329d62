"""Tarot fencing, from Peter Cobcroft's Versailles."""

from rules.tarot.system import SYSTEM

__all__ = ["SYSTEM"]

"""The d20 skirmish of Reign of Dragons: two sides of any size, round by round."""

from rules.skirmish.system import Skirmish

SYSTEM = Skirmish()

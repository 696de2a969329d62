"""The wound track."""

from dataclasses import dataclass, replace
from typing import Self

from rules.fudge.tables import WoundLevel


@dataclass(frozen=True)
class Wounds:
    track: tuple[WoundLevel, ...]
    marked: tuple[WoundLevel, ...] = ()
    """In the order taken."""
    damage: int = 0

    def after(self, damage: int) -> Self:
        """A wound whose level is full moves up to the next free box."""
        if damage <= 0:
            return self
        band = max(at for at, level in enumerate(self.track) if damage >= level.damage)
        free = (level for level in self.track[band:] if self.marked.count(level) < level.boxes)
        return replace(self, marked=(*self.marked, next(free)), damage=self.damage + damage)

    @property
    def out(self) -> bool:
        return any(level.out for level in self.marked)

    @property
    def tally(self) -> tuple[tuple[str, int], ...]:
        """Each marked level and its number of marks, the worst last."""
        marked = (level for level in self.track if level in self.marked)
        return tuple((level.name, self.marked.count(level)) for level in marked)

    @property
    def worst(self) -> str:
        return self.tally[-1][0] if self.marked else ""

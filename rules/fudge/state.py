"""A duel between moves, with all its secrets."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Self

from rules.fudge.moves import Order, Policies
from rules.fudge.sheets import Terms
from rules.fudge.tables import Rules
from rules.fudge.wounds import Wounds
from rules.turns import Ending, Fate, Seat

SEATS = (0, 1)


class By(StrEnum):
    FIRST_BLOOD = "first blood"
    KNOCKOUT = "knockout"
    YIELD = "yield"
    FORFEIT = "forfeit"
    DAMAGE = "damage"
    DRAW = "draw"


@dataclass(frozen=True)
class Duelist:
    name: str
    dice: int
    ap: int
    dp: int
    fp: int
    wounds: Wounds
    order: Order | None = None
    """Sealed for this round, and affordable."""
    standing: Order | None = None
    auto: bool = False
    policies: Policies = field(default_factory=Policies)
    late: bool = False
    """Missed this round's deadline."""
    missed: int = 0
    """Deadlines in a row."""
    offered: bool = False
    """Has offered to yield this round."""
    refused_yields: int = 0


@dataclass(frozen=True)
class State:
    rules: Rules
    terms: Terms
    duelists: tuple[Duelist, ...]
    first: Seat
    first_blood: bool
    """A wound can still decide the duel: nobody has refused to stop for one."""
    fought: int = 0
    ending: Ending | None = None

    @property
    def round(self) -> int:
        return self.fought + 1

    @property
    def striking_order(self) -> tuple[Seat, Seat]:
        return self.first, foe_of(self.first)

    def seated(self, seat: Seat, duelist: Duelist) -> Self:
        duelists = list(self.duelists)
        duelists[seat] = duelist
        return replace(self, duelists=tuple(duelists))

    def changed(self, seat: Seat, **changes: Any) -> Self:
        return self.seated(seat, replace(self.duelists[seat], **changes))

    @property
    def fates(self) -> tuple[Fate, ...]:
        # Nobody is marked dead: any death is the winner's to narrate.
        return tuple(
            Fate(
                wounds=duelist.wounds.damage,
                condition=duelist.wounds.worst,
                out=duelist.wounds.out,
                fatigue=self.rules.fatigue.after(self.fought),
                refused_surrenders=duelist.refused_yields,
            )
            for duelist in self.duelists
        )

    def ended(self, winner: Seat | None, by: By, void: bool = False) -> Self:
        return replace(self, ending=Ending(winner, by.value, self.fates, void))


def foe_of(seat: Seat) -> Seat:
    return 1 - seat

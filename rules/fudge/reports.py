"""What may be told. Templates receive these, never a State."""

from dataclasses import dataclass
from typing import ClassVar

from rules.fudge.moves import Order, Policies
from rules.fudge.sheets import Throw
from rules.fudge.state import State
from rules.fudge.tables import Rules
from rules.fudge.wounds import Wounds
from rules.turns import Ending, Seat


@dataclass(frozen=True)
class Figure:
    """The public part of a duelist."""

    name: str
    dice: int
    ap: int
    dp: int
    fp: int
    wounds: Wounds


@dataclass(frozen=True)
class Board:
    rules: Rules
    figures: tuple[Figure, ...]
    first: Seat
    first_blood: bool
    fought: int
    ending: Ending | None


def board(state: State) -> Board:
    figures = tuple(Figure(d.name, d.dice, d.ap, d.dp, d.fp, d.wounds) for d in state.duelists)
    return Board(state.rules, figures, state.first, state.first_blood, state.fought, state.ending)


@dataclass(frozen=True)
class Secrets:
    seat: Seat
    order: Order | None
    standing: Order | None
    auto: bool
    policies: Policies
    missed: int


@dataclass(frozen=True)
class View:
    board: Board
    awaited: tuple[Seat, ...]
    own: Secrets | None
    """None in the public view."""


@dataclass(frozen=True)
class Opening:
    kind: ClassVar[str] = "opening"
    board: Board
    initiative: tuple[int, ...]
    roll_off: tuple[tuple[Throw, Throw], ...]


@dataclass(frozen=True)
class Play:
    """One duelist's revealed order, and how its Defenses were paid for."""

    order: Order
    rests: int
    funded_by_dp: int
    funded_by_ap: int
    late: bool
    """The deadline was missed."""

    @property
    def funded(self) -> int:
        return self.funded_by_dp + self.funded_by_ap


@dataclass(frozen=True)
class Blow:
    striker: Seat
    attacks: int
    defenses: int
    faces: tuple[int, ...]
    cancelled: int = 0
    wound: str = ""
    refused: bool = False
    """It drew first blood, and the wounded side fought on."""

    @property
    def total(self) -> int:
        return self.attacks - self.defenses + sum(self.faces)

    @property
    def damage(self) -> int:
        return max(0, self.total) - self.cancelled


@dataclass(frozen=True)
class Gain:
    ap: int
    dp: int


@dataclass(frozen=True)
class Round:
    kind: ClassVar[str] = "round"
    board: Board
    plays: tuple[Play, ...]
    blows: tuple[Blow, ...]
    gains: tuple[Gain, ...]
    """Empty if a blow ended the duel before anyone could Rest."""


@dataclass(frozen=True)
class Offer:
    """A yield. It was accepted if the board has an ending."""

    kind: ClassVar[str] = "offer"
    board: Board
    seat: Seat


@dataclass(frozen=True)
class Forfeit:
    kind: ClassVar[str] = "forfeit"
    board: Board

"""The one shape of a turn-based duel: a start state, moves, a pure step and views.

A duel is its start plus its moves, so replaying them rebuilds any state. States are never
stored. Terms, sheets and moves are: each is a frozen dataclass of plain values, and its field
names and defaults are part of the published record's format.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from rules.dice import Key
from rules.errors import BadInput

Rules = TypeVar("Rules")
Terms = TypeVar("Terms")
Sheet = TypeVar("Sheet")
State = TypeVar("State")
Move = TypeVar("Move")

Seat = int
"""A fighter's place in the list given to `start`. The challenger has seat 0."""


class IllegalMove(BadInput):
    """A move that the rules do not allow now. Its cause may name the mover's own secrets."""


@dataclass(frozen=True)
class Fighter(Generic[Sheet]):
    name: str
    side: int
    """0 for the challenger's side, 1 for the other."""
    sheet: Sheet
    hurt: int = 0
    """Wounds carried in from earlier fights."""


@dataclass(frozen=True)
class Step(Generic[State]):
    state: State
    reports: tuple[object, ...] = ()
    """What everyone may now be told, one post each. A report holds no unrevealed secret."""


@dataclass(frozen=True)
class Fate:
    """How one fighter leaves the duel."""

    wounds: int = 0
    """In the system's own unit, those carried in included, before any healing."""
    condition: str = ""
    """The system's word for those wounds, such as "Very Hurt"."""
    fatigue: int = 0
    dead: bool = False
    out: bool = False
    """Too badly hurt to fight on, in a game that has no rule for recovery."""
    captor: Seat | None = None
    false_surrenders: int = 0
    refused_surrenders: int = 0


@dataclass(frozen=True)
class Ending:
    winner: int | None
    """The winning side, or None when there is none."""
    by: str
    fates: tuple[Fate, ...]
    void: bool = False
    """The duel counts for nothing, as when both sides fell silent."""


class System(Protocol[Rules, Terms, Sheet, State, Move]):
    name: str
    most_a_side: int
    has_hands: bool
    """Why a move is illegal may depend on what only its maker can see."""
    rules_type: type[Rules]
    terms_type: type[Terms]
    sheet_type: type[Sheet]
    move_type: type[Move]

    def check(self, rules: Rules, terms: Terms, fighter: Fighter[Sheet]) -> None:
        """Raise BadInput if this fighter cannot duel on these terms."""

    def start(
        self, rules: Rules, terms: Terms, fighters: Sequence[Fighter[Sheet]], key: Key
    ) -> Step[State]: ...

    def awaited(self, state: State) -> Mapping[Seat, int]:
        """Who must move, each with a turn number. Empty only once the duel has ended.

        A seat's number rises whenever it faces a new decision, and only then. It depends on
        nobody else's secrets. A new number means a new prompt and a new deadline.
        """

    def legal(self, state: State, seat: Seat) -> Sequence[Move]:
        """The moves to offer an awaited seat, without their optional extras."""

    def step(self, state: State, seat: Seat, move: Move, key: Key) -> Step[State]:
        """Make a move, then play on as far as standing orders allow. Raises IllegalMove."""

    def silence(self, state: State, seat: Seat) -> Move:
        """The move of an awaited seat that has missed its deadline."""

    def automatic(self) -> Move:
        """The standing order that leaves every further decision to the default orders."""

    def view(self, state: State, seat: Seat | None) -> object:
        """What one seat may know, or with None, what everyone may."""

    def ending(self, state: State) -> Ending | None: ...

    def fates(self, state: State) -> tuple[Fate, ...]:
        """How each fighter would leave the duel if it were stopped now."""

    def carried(self, rules: Rules, wounds: int, weeks: int, healer: bool) -> int:
        """How many of a Fate's wounds go into a fight that many real weeks later."""

"""One bout, and where it stands in its event."""

from dataclasses import dataclass
from enum import StrEnum

from rules.outcome.rounds import By, Clash, Injury, InjuryDie, Pass
from rules.terms import DuelTerms, Entrant
from rules.words import USUAL_WORDS, Words


class Phase(StrEnum):
    GROUP = "group"
    KNOCKOUT = "knockout"
    MELEE = "melee"
    ARROW = "arrow"
    SHOOT_OFF = "shoot-off"
    DUEL = "duel"
    SWISS = "swiss"
    WINNERS = "winners"
    LOSERS = "losers"
    FINAL = "final"
    """Of double elimination. A knockout's final is its last round."""
    THIRD_PLACE = "third place"

    @property
    def needs_winner(self) -> bool:
        """It is part of a bracket, where a draw cannot stand."""
        return self in _BRACKETS


_BRACKETS = (Phase.KNOCKOUT, Phase.WINNERS, Phase.LOSERS, Phase.FINAL, Phase.THIRD_PLACE)


@dataclass(frozen=True, slots=True)
class Spot:
    """Where a bout stands in a tournament."""

    phase: Phase
    round: int
    number: int
    """Its place in its group, or else in its round, byes counted."""
    group: int = 0
    field: int = 0
    """How many places its round has, which names a round of a knockout."""

    @property
    def label(self) -> str:
        return f"{self.phase} {self.group or self.round} bout {self.number}"


@dataclass(frozen=True, slots=True)
class Modifiers:
    """What an entrant brings to the first roll."""

    bonus: int = 0
    age: int = 0
    injury: int = 0
    carried: int = 0
    """From the maluses of the last bout."""
    advantage: int = 0
    """Of the stronger army."""

    @property
    def total(self) -> int:
        return self.bonus + self.age + self.injury + self.carried + self.advantage

    @property
    def causes(self) -> list[tuple[str, int]]:
        """Those that count, by name."""
        names = ("bonus", "age", "injury", "carried", "advantage")
        return [(name, amount) for name in names if (amount := getattr(self, name))]


@dataclass(frozen=True, slots=True)
class Side:
    name: str
    members: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Army:
    """What one side of a battle brought, and what it lost."""

    strength: int
    casualties: float = 0
    """In percent."""
    dice: tuple[int, ...] = ()

    @property
    def lost(self) -> int:
        return round(self.strength * self.casualties / 100)


@dataclass(frozen=True, slots=True)
class Bout:
    kind: str
    label: str
    """Its place in the event, and the label of its dice: "group 2 bout 5"."""
    a: str
    b: str
    winner: str | None
    """None after a draw, or a walkover to which neither came."""
    by: By
    passes: tuple[Pass, ...] = ()
    modifiers: tuple[Modifiers, Modifiers] = (Modifiers(), Modifiers())
    lances: tuple[int, int] = (0, 0)
    injury_dice: tuple[InjuryDie, ...] = ()
    """The loser's, whether or not they came to an injury."""
    injury: Injury | None = None
    rode_on: bool = False
    """Level after the usual passes, it went on to more."""
    terms: DuelTerms | None = None
    held_back: bool = False
    """The duel's winner held back, so it earns no experience."""
    spot: Spot | None = None
    title: str = ""
    """The event's, if the rulebook gives it one."""
    words: Words = USUAL_WORDS
    fighters: tuple[Entrant, ...] = ()
    morale: tuple[int, int] | None = None
    """Each side's, at the start."""
    carried: tuple[int, int] = (0, 0)
    """The malus that each side takes into its next bout, apart from any for an injury."""
    armies: tuple[Army, Army] | None = None
    sides: tuple[Side, ...] = ()
    """With several on a side, `a`, `b` and `winner` are sides' names, and it has no passes."""
    clashes: tuple[Clash, ...] = ()
    beaten_by_dice: str | None = None
    """In a bout that was then awarded. `injury_dice` are theirs, whoever is now the loser."""

    @property
    def is_awaited(self) -> bool:
        return self.by == By.AWAITED

    @property
    def is_tied(self) -> bool:
        """Drawn where a draw cannot stand, so that it waits for the lady."""
        return self.by == By.DRAW and self.spot is not None and self.spot.phase.needs_winner

    @property
    def injuries(self) -> tuple[Injury, ...]:
        """All of them in order, the winner's too. `injury` is only the one that ended the bout."""
        hurt = [
            one.strike.injury
            for one in self.passes
            if one.strike and one.strike.injury and not one.strike.beaten
        ]
        for clash in self.clashes:
            hurt += (strike.injury for strike in clash.strikes if strike.injury)
        return (*hurt, self.injury) if self.injury else tuple(hurt)

    @property
    def loser(self) -> str | None:
        if self.winner is None:
            return None
        return self.b if self.winner == self.a else self.a


@dataclass(frozen=True, slots=True)
class Match:
    """One place in a bracket. With a side empty it is a bye, and has no bout."""

    a: str | None
    b: str | None
    winner: str | None
    bout: Bout | None = None

    @property
    def loser(self) -> str | None:
        return self.bout.loser if self.bout else None

    @property
    def is_decided(self) -> bool:
        return self.bout is None or not (self.bout.is_awaited or self.bout.is_tied)

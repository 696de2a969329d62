"""A whole event: its stages, and how everyone ended."""

from dataclasses import dataclass

from rules.outcome.bouts import Bout, Match, Phase, Side
from rules.outcome.rounds import Injury, MeleeRound, Roll, Shot
from rules.terms import Format, ResultRuling


@dataclass(frozen=True, slots=True)
class Stage:
    """As much of an event as is revealed at once."""

    phase: Phase
    number: int
    """Counted from 1 within its phase."""
    bouts: tuple[Bout, ...] = ()
    rounds: tuple[MeleeRound, ...] = ()
    shots: tuple[Roll, ...] = ()
    withdrawn: tuple[str, ...] = ()
    """Those who are absent by choice from this stage on."""
    matches: tuple[Match, ...] = ()
    """A tournament's bouts again, with its byes among them."""
    ruled_injuries: tuple[Injury, ...] = ()
    """Those that a moderator gave in place of the dice's."""

    @property
    def injuries(self) -> tuple[Injury, ...]:
        return (
            *(injury for bout in self.bouts for injury in bout.injuries),
            *(one.injury for one in self.rounds if one.injury),
            *(shot.injury for shot in self.shots if isinstance(shot, Shot) and shot.injury),
            *self.ruled_injuries,
        )


@dataclass(frozen=True, slots=True)
class Standing:
    name: str
    points: int | None = None
    wins: int = 0
    draws: int = 0
    losses: int = 0
    unhorsings: int = 0
    eliminations: int = 0
    finish: int | None = None
    """In a melee: 1 for the last one standing, 2 for the last to fall."""
    by_lot: bool = False
    """Level with a neighbour on every count, so the lot placed them."""
    out: bool = False
    withdrawn: bool = False
    place: int | None = None
    """Shared by those who went out in the same round. None until the event is over."""
    opponents_points: int | None = None
    """The tie-break of the Swiss system."""
    byes: int = 0
    """Only in the Swiss system, where a bye scores."""
    prize: float | None = None
    disqualified: bool = False

    @property
    def bouts(self) -> int:
        return self.wins + self.draws + self.losses


@dataclass(frozen=True, slots=True)
class Group:
    number: int
    riders: tuple[str, ...]
    """In the order of the draw."""
    bouts: tuple[Bout, ...]
    table: tuple[Standing, ...]


@dataclass(frozen=True, slots=True)
class Tie:
    """A drawn knockout bout that waits for the lady."""

    bout: str
    a: str
    b: str
    stage: int


@dataclass(frozen=True, slots=True)
class Outcome:
    kind: str
    stages: tuple[Stage, ...]
    standings: tuple[Standing, ...]
    """In rank order. In a joust with groups this is the ranking that seeds the bracket."""
    champion: str | None
    runner_up: str | None = None
    tie: Tie | None = None
    format: Format | None = None
    groups: tuple[Group, ...] = ()
    seeds: tuple[str, ...] = ()
    bracket: tuple[tuple[Match, ...], ...] = ()
    """The knockout, or the winners' bracket, by round. Match i is fed by 2i and 2i + 1."""
    last_standing: str | None = None
    sides: tuple[Side, ...] = ()
    """The teams of a melee, or the sides of a fight."""
    winning_side: Side | None = None
    rulings: tuple[ResultRuling, ...] = ()

    @property
    def winners(self) -> tuple[str, ...]:
        """The champion, or everyone on the winning side."""
        if self.winning_side:
            return self.winning_side.members
        return () if self.champion is None else (self.champion,)

    @property
    def bouts(self) -> tuple[Bout, ...]:
        return tuple(bout for stage in self.stages for bout in stage.bouts)

    @property
    def injuries(self) -> tuple[Injury, ...]:
        return tuple(injury for stage in self.stages for injury in stage.injuries)

    @property
    def awaited(self) -> tuple[Bout, ...]:
        """The bouts that must be reported before the event can go on."""
        return tuple(bout for bout in self.bouts if bout.is_awaited)

    @property
    def mixed_groups(self) -> bool:
        """Some groups are larger, so their riders had more bouts in which to score."""
        return len({len(group.riders) for group in self.groups}) > 1

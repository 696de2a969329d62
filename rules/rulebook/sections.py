"""The sections of a rulebook. Each field is a key of the TOML file: see docs/rulebooks.md."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from rules.errors import BadInput
from rules.rulebook.values import (
    Amount,
    Between,
    Count,
    Modifier,
    Pool,
    Sides,
    Span,
    check_cover,
    look_up,
)
from rules.terms import Format


class Effect(StrEnum):
    """What a pass of the joust counts as. A lance is a strong hit too, and that a hit."""

    NOTHING = "nothing"
    HIT = "hit"
    STRONG_HIT = "strong hit"
    LANCE = "lance"
    UNHORSING = "unhorsing"


class Blow(StrEnum):
    """What a round of the duel counts as."""

    NOTHING = "nothing"
    HIT = "hit"
    KNOCKOUT = "knockout"


class Harm(StrEnum):
    NONE = "none"
    MINOR = "minor"
    MAJOR = "major"
    CRITICAL = "critical"
    DEATH = "death"
    ROLL_AGAIN = "roll again"


class Ranking(StrEnum):
    POINTS = "points"
    POINTS_PER_BOUT = "points per bout"


class MeleeWinner(StrEnum):
    POINTS = "most points"
    LAST_STANDING = "last standing"


@dataclass(frozen=True)
class GapRow:
    gap: Span

    @property
    def span(self) -> Span:
        return self.gap


@dataclass(frozen=True)
class JoustBand(GapRow):
    name: str
    effect: Effect
    loser: Modifier = 0
    striker: Modifier = 0
    injury: bool = False

    def __post_init__(self) -> None:
        _check_band(self, self.effect == Effect.NOTHING, self.effect == Effect.UNHORSING)


@dataclass(frozen=True)
class DuelBand(GapRow):
    name: str
    effect: Blow
    loser: Modifier = 0
    striker: Modifier = 0
    injury: bool = False
    loser_next_round: Modifier | None = None
    """Takes the place of `loser` for one round."""

    def __post_init__(self) -> None:
        _check_band(self, self.effect == Blow.NOTHING, self.effect == Blow.KNOCKOUT)
        if self.loser_next_round and self.effect == Blow.NOTHING:
            raise BadInput('A row whose effect is "nothing" can give no modifier.')


def _check_band(band: JoustBand | DuelBand, nothing: bool, fall: bool) -> None:
    if band.gap.low == 0 and not nothing:
        raise BadInput('Nobody wins a gap of 0, so the effect of its row must be "nothing".')
    if nothing and (band.loser or band.striker):
        raise BadInput('A row whose effect is "nothing" can give no modifier.')
    if band.injury and not fall:
        raise BadInput("Only an unhorsing or a knockout can roll for injury.")


@dataclass(frozen=True)
class EventRules:
    """What every event has."""

    dice: Pool
    totals_stop_at_zero: bool
    bonus_cap: Amount | None
    age_table: bool


@dataclass(frozen=True)
class JoustRules(EventRules):
    passes: Annotated[int, Between(1, 50)]
    bands: tuple[JoustBand, ...]
    lances_to_win: Count | None
    strong_hits_to_retire: Count | None
    hits_to_retire: Count | None
    ride_on: Annotated[int, Between(0, 100)]
    """The most extra passes that a drawn knockout bout is given."""
    injuries: str

    def __post_init__(self) -> None:
        check_cover("bands", self.bands, 0)


@dataclass(frozen=True)
class DuelRules(EventRules):
    rounds: Count
    bands: tuple[DuelBand, ...]
    injuries: str

    def __post_init__(self) -> None:
        check_cover("bands", self.bands, 0)


@dataclass(frozen=True)
class Points:
    unhorsing: Amount
    lances: Amount
    retirement: Amount
    walkover: Amount
    draw: Amount
    loss: Amount


@dataclass(frozen=True)
class BracketRow:
    riders: Span
    size: Annotated[int, Between(0, 1024)]

    def __post_init__(self) -> None:
        if self.size == 1 or self.size.bit_count() > 1:
            raise BadInput(f"A bracket's size is 0 (none), 2, 4, 8, 16 and so on, not {self.size}.")

    @property
    def span(self) -> Span:
        return self.riders


@dataclass(frozen=True)
class TournamentRules:
    format: Format
    one_group_up_to: Annotated[int, Between(2, 32)]
    group_size: Annotated[int, Between(3, 8)]
    points: Points
    ranking: Ranking
    brackets: tuple[BracketRow, ...]

    def __post_init__(self) -> None:
        check_cover("brackets", self.brackets, 2)


@dataclass(frozen=True)
class TrailRow(GapRow):
    result: Harm

    def __post_init__(self) -> None:
        if self.result in (Harm.DEATH, Harm.ROLL_AGAIN):
            raise BadInput('A result in a melee is "none", "minor", "major" or "critical".')


@dataclass(frozen=True)
class MeleeRules(EventRules):
    under_age: Amount
    per_year_under: Modifier
    winner: MeleeWinner
    elimination_points: Amount
    finishing_points: tuple[Amount, ...]
    gaps: tuple[TrailRow, ...]
    late_from: Amount
    """How many are left when `late_gaps` takes over."""
    late_gaps: tuple[TrailRow, ...]
    injuries: str

    def __post_init__(self) -> None:
        check_cover("gaps", self.gaps, 0)
        check_cover("late_gaps", self.late_gaps, 0)


@dataclass(frozen=True)
class ArcheryRules(EventRules):
    arrows: Annotated[int, Between(1, 20)]


@dataclass(frozen=True)
class DieRow:
    roll: Span

    @property
    def span(self) -> Span:
        return self.roll


@dataclass(frozen=True)
class HarmRow(DieRow):
    result: Harm

    @property
    def name(self) -> str:
        return self.result.value

    @property
    def fatal(self) -> bool:
        return self.result == Harm.DEATH


@dataclass(frozen=True)
class WoundRow(DieRow):
    name: str
    fatal: bool = False


@dataclass(frozen=True)
class InjuryRules:
    die: Sides
    table: tuple[HarmRow, ...]
    wound_die: Sides
    wounds: tuple[WoundRow, ...]
    minor_malus: Modifier
    major_is_out: bool
    critical_is_out: bool
    perfect_die: Sides | None = None
    """Replaces `die` after the highest natural roll against the lowest."""
    second_die: Sides | None = None
    second_table: tuple[HarmRow, ...] = ()

    def __post_init__(self) -> None:
        _check_die("table", self.table, self.die)
        _check_die("wounds", self.wounds, self.wound_die)
        if self.perfect_die:
            if self.perfect_die > self.die:
                raise BadInput(f"perfect_die rolls on the same table, which ends at {self.die}.")
            _check_survivable("table", self.table, self.perfect_die)
        if any(row.result == Harm.ROLL_AGAIN for row in self.table):
            if self.second_die is None:
                raise BadInput('A result of "roll again" needs a second_die and a second_table.')
            _check_die("second_table", self.second_table, self.second_die)
        if any(row.result == Harm.ROLL_AGAIN for row in self.second_table):
            raise BadInput('second_table cannot say "roll again", or the rolling might never end.')


def _check_die(key: str, rows: Sequence[HarmRow | WoundRow], sides: int) -> None:
    check_cover(key, rows, 1, sides)
    _check_survivable(key, rows, sides)


def _check_survivable(key: str, rows: Sequence[HarmRow | WoundRow], sides: int) -> None:
    if all(look_up(rows, face).fatal for face in range(1, sides + 1)):
        raise BadInput(f"Every face of a d{sides} kills in {key}, so deaths off would never end.")


@dataclass(frozen=True)
class AgeRow:
    age: Span
    modifier: Modifier

    @property
    def span(self) -> Span:
        return self.age


@dataclass(frozen=True)
class AgeRules:
    table: tuple[AgeRow, ...]

    def __post_init__(self) -> None:
        check_cover("table", self.table, 0)


@dataclass(frozen=True)
class DuelRank:
    bonus: Amount
    fought: Amount = 0
    won: Amount = 0


@dataclass(frozen=True)
class CareerRules:
    riders_for_a_win: Count
    bonus_per_win: Amount
    most_for_wins: Amount
    veteran_after: Count
    veteran_bonus: Amount
    duel_ranks: tuple[DuelRank, ...]
    primary_only: bool

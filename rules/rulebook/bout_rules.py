"""The keys of jousts, duels and battles: see "Opposed rolls" in docs/rulebooks.md."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from functools import cache, cached_property, partial
from typing import Annotated

from rules.errors import BadInput
from rules.outcome import Severity
from rules.rulebook.event_rules import EventRules, Name
from rules.rulebook.values import (
    Amount,
    Between,
    Count,
    GapRow,
    Modifier,
    Quantity,
    Span,
    check_cover,
    look_up,
)
from rules.terms import Format

Percent = Annotated[int, Between(0, 100)]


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


class Lead(StrEnum):
    """What decides a bout that has run its length."""

    NOTHING = "nothing"
    LANCES = "lances"
    MORALE = "morale"
    MALUS = "malus"


@dataclass(frozen=True)
class Band(GapRow):
    name: str
    effect: Effect | Blow
    loser: Modifier = 0
    striker: Modifier = 0
    injury: bool = False
    loser_next_round: Modifier | None = None
    """Takes the place of `loser` for one round."""
    _: KW_ONLY
    injuries: str | None = None
    """The table of its injury roll, if not the event's."""
    harm: Severity | None = None
    """An injury that takes no roll."""
    lances: Amount | None = None
    """How many lances it counts as, if not one for a lance and none for anything else."""
    damage: Quantity | None = None

    def __post_init__(self) -> None:
        if self.gap.low == 0 and self.lands:
            raise BadInput('Nobody wins a gap of 0, so the effect of its row must be "nothing".')
        if not self.lands and (self.loser or self.striker or self.loser_next_round):
            raise BadInput('A row whose effect is "nothing" can give no modifier.')
        if not self.lands and (self.injury or self.harm or self.lances or self.damage):
            raise BadInput('A row whose effect is "nothing" can do no harm and score nothing.')
        if self.injuries and not self.injury:
            raise BadInput("injuries names a table, so the row also needs injury = true.")
        if self.harm and self.injury:
            raise BadInput("A row has either a fixed harm or an injury roll, not both.")

    @cached_property
    def lands(self) -> bool:
        return self.effect != Effect.NOTHING

    @cached_property
    def fells(self) -> bool:
        return self.effect in (Effect.UNHORSING, Blow.KNOCKOUT)

    @cached_property
    def lances_broken(self) -> int:
        return int(self.effect == Effect.LANCE) if self.lances is None else self.lances

    @cached_property
    def is_strong(self) -> bool:
        return self.effect in (Effect.LANCE, Effect.STRONG_HIT)


@dataclass(frozen=True)
class JoustBand(Band):
    effect: Effect


@dataclass(frozen=True)
class DuelBand(Band):
    effect: Blow


@dataclass(frozen=True)
class Critical:
    """What the natural dice add to a blow."""

    striker: Span | None = None
    struck: Span | None = None
    damage: Quantity | None = None
    times: Annotated[int, Between(1, 10)] = 1
    loser: Modifier = 0
    injury: bool = False
    wins: bool = False
    perfect_wins: bool = False
    """The highest natural roll against the lowest wins at once, and harms nobody."""
    perfect_name: Name = "perfect blow"


@dataclass(frozen=True)
class InjuryMaluses:
    minor: Modifier = 0
    major: Modifier = 0
    critical: Modifier = 0

    def of(self, severity: str) -> int:
        malus: int = getattr(self, severity)
        return malus


@dataclass(frozen=True, kw_only=True)
class BoutKeys(EventRules):
    """What any opposed roll may have, whichever event it is like."""

    format: Format | None = None
    morale: Count | None = None
    damage: Quantity | None = None
    blunt: bool = False
    """Every bout is fought with blunt steel."""
    blunt_damage: Modifier = 0
    blunt_injures: bool = True
    critical: Critical | None = None
    injury_malus: InjuryMaluses = InjuryMaluses()
    injury_ends: Severity | None = Severity.CRITICAL
    injury_when_beaten: bool = False
    yield_at: Count | None = None
    yield_behind: Count | None = None
    carry_over: Percent = 0


class _Banded(BoutKeys):
    """Not a dataclass, so that the joust and the duel each keep their own order of these keys."""

    bands: tuple[Band, ...]
    injuries: str
    decided_by: Lead

    def __post_init__(self) -> None:
        super().__post_init__()
        check_cover("bands", self.bands, 0)
        damages = any(band.damage for band in self.bands)
        if self.morale and not (self.damage or damages):
            raise BadInput('morale needs damage to wear it down, such as damage = "2d5" or "gap".')
        if not self.morale and (damages or self.decided_by == Lead.MORALE):
            raise BadInput("Only an event with morale can have damage, or be decided by morale.")
        for key in ("striker", "struck"):
            natural = getattr(self.critical, key, None)
            if natural and natural.low > self.dice.highest:
                raise BadInput(
                    f"The critical's {key} is {natural}, which {self.dice} cannot roll. "
                    'Change it, or say critical = "none".'
                )

    @cached_property
    def band_at(self) -> Callable[[int], Band]:
        """The band of a gap. Cached, since every round asks."""
        return cache(partial(look_up, self.bands))

    @property
    def injury_tables(self) -> tuple[str, ...]:
        return self.injuries, *(band.injuries for band in self.bands if band.injuries)


@dataclass(frozen=True)
class JoustRules(_Banded):
    passes: Annotated[int, Between(1, 50)]
    bands: tuple[JoustBand, ...]
    lances_to_win: Count | None
    strong_hits_to_retire: Count | None
    hits_to_retire: Count | None
    ride_on: Annotated[int, Between(0, 100)]
    """The most extra passes that a drawn knockout bout is given."""
    injuries: str
    decided_by: Lead = Lead.LANCES

    @property
    def rounds(self) -> int:
        return self.passes


@dataclass(frozen=True)
class DuelRules(_Banded):
    rounds: Count
    bands: tuple[DuelBand, ...]
    injuries: str
    _: KW_ONLY
    lances_to_win: Count | None = None
    strong_hits_to_retire: Count | None = None
    hits_to_retire: Count | None = None
    ride_on: Annotated[int, Between(0, 100)] = 0
    decided_by: Lead = Lead.NOTHING


@dataclass(frozen=True, kw_only=True)
class BattleRules(DuelRules):
    """A duel of armies. Advantages and losses are percentages."""

    least_advantage: Amount
    advantage_step: Count
    naval_advantage_step: Count
    surrender_at: Count | None
    losses_each_round: Percent
    losses_unless_won: Quantity
    saved_per_bonus: Percent
    most_saved: Percent

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.format:
            raise BadInput("format cannot be given to a battle, which is of two armies.")


BoutRules = JoustRules | DuelRules

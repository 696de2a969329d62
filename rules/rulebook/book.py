"""A whole rulebook, and the few words that name it in a record."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rules.errors import BadInput
from rules.rulebook.sections import (
    AgeRules,
    ArcheryRules,
    CareerRules,
    DuelRules,
    EventRules,
    InjuryRules,
    JoustRules,
    MeleeRules,
    TournamentRules,
)
from rules.terms import Kind


@dataclass(frozen=True)
class RulebookRef:
    """Enough to rebuild a rulebook exactly. Its fields are part of the record's format."""

    name: str
    base: str
    """The shipped rulebook that it is, or that it extends."""
    version: int
    """The base's."""
    overrides: str = ""
    """Whatever differs from the base, as JSON."""


@dataclass(frozen=True)
class Provenance:
    """Where a value comes from."""

    standing: str
    """One of "given", "borrowed" and "house"."""
    note: str = ""
    """For a borrowed value, its source."""
    inherited_from: str | None = None
    """The title of the rulebook that states it, if that is not this one."""


@dataclass(frozen=True, eq=False)
class Rulebook:
    ref: RulebookRef
    title: str
    version: int
    credit: str
    extends: "Rulebook | None"
    joust: JoustRules
    tournament: TournamentRules
    squires: MeleeRules
    melee: MeleeRules
    archery: ArcheryRules
    duel: DuelRules
    injuries: Mapping[str, InjuryRules]
    ages: AgeRules
    careers: CareerRules
    systems: Mapping[str, Any]
    tables: Mapping[str, Any]
    """Every section as plain TOML values, inherited ones included."""
    provenance: Mapping[str, Provenance]
    """By dotted key, for every value in `tables`. A list is one value."""

    @property
    def name(self) -> str:
        return self.ref.name

    def event(self, kind: Kind) -> EventRules:
        rules: EventRules = getattr(self, kind)
        return rules

    def system(self, name: str) -> Any:
        """A turn-based system's tables, as an instance of its `rules_type`."""
        if name not in self.systems:
            raise BadInput(f"There is no system called {name}. Try {', '.join(self.systems)}.")
        return self.systems[name]

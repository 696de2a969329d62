"""What may be told, and to whom. Public types have no place for a hand, an order or the deck."""

from dataclasses import dataclass

from rules.tarot.blows import Blow, Opening
from rules.tarot.cards import Card
from rules.tarot.choices import Choice, choices
from rules.tarot.moves import Attack
from rules.tarot.state import Decision, State
from rules.tarot.tables import Sheet, TarotRules, Terms
from rules.turns import Ending, Seat


@dataclass(frozen=True)
class Fencer:
    name: str
    sheet: Sheet
    wounds: int
    threshold: int
    """The wounds at which this fencer loses."""
    condition: str
    misses: int


@dataclass(frozen=True)
class PublicView:
    rules: TarotRules
    terms: Terms
    fencers: tuple[Fencer, ...]
    exchange: int
    blows: tuple[Blow, ...]
    mover: Seat
    decision: Decision
    opening: Opening
    halting: bool
    ending: Ending | None


@dataclass(frozen=True)
class Report:
    """One exchange, as it stood when it closed or the duel stopped."""

    view: PublicView
    passed: bool
    late: tuple[Seat, ...]
    next_attacker: Seat | None


@dataclass(frozen=True)
class SeatView:
    public: PublicView
    seat: Seat
    hand: tuple[Card, ...]
    discards: tuple[Card, ...] | None
    plan: Attack | None
    automatic: bool
    choices: tuple[Choice, ...]
    """In the order of the legal moves. Empty unless this seat is awaited."""


def public_view(state: State) -> PublicView:
    rules = state.rules
    fencers = (
        Fencer(
            duelist.name,
            duelist.sheet,
            duelist.wounds,
            rules.threshold(state.terms.stakes, duelist.sheet.endurance),
            rules.condition(duelist.wounds, duelist.sheet.endurance),
            duelist.misses,
        )
        for duelist in state.duelists
    )
    return PublicView(
        rules=rules,
        terms=state.terms,
        fencers=tuple(fencers),
        exchange=state.exchange,
        blows=state.blows,
        mover=state.mover,
        decision=state.decision,
        opening=state.opening,
        halting=state.halting,
        ending=state.ending,
    )


def report(state: State, passed: bool, next_attacker: Seat | None = None) -> Report:
    return Report(public_view(state), passed, tuple(sorted(state.late)), next_attacker)


def seat_view(state: State, seat: Seat) -> SeatView:
    duelist = state.duelists[seat]
    awaited = seat == state.mover and not state.ending
    return SeatView(
        public=public_view(state),
        seat=seat,
        hand=duelist.hand,
        discards=duelist.discards,
        plan=duelist.plan,
        automatic=duelist.automatic,
        choices=tuple(choices(state)) if awaited else (),
    )

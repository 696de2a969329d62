"""Tarot fencing in the shape of every turn-based duel."""

from collections.abc import Mapping, Sequence

from rules.dice import Key
from rules.errors import BadInput
from rules.tarot.choices import choices
from rules.tarot.exchange import fates, refill
from rules.tarot.moves import Move
from rules.tarot.orders import obey
from rules.tarot.piles import Piles
from rules.tarot.state import Duelist, State
from rules.tarot.tables import Sheet, TarotRules, Terms
from rules.tarot.views import PublicView, SeatView, public_view, seat_view
from rules.turns import Ending, Fate, Fighter, Seat, Step, System


class Tarot:
    name = "tarot"
    most_a_side = 1
    has_hands = True
    rules_type = TarotRules
    terms_type = Terms
    sheet_type = Sheet
    move_type = Move

    def check(self, rules: TarotRules, terms: Terms, fighter: Fighter[Sheet]) -> None:
        for name, value, statistic in (
            ("Fencing", fighter.sheet.fencing, rules.fencing),
            ("Endurance", fighter.sheet.endurance, rules.endurance),
        ):
            if not statistic.least <= value <= statistic.most:
                raise BadInput(
                    f"{name} runs from {statistic.least} to {statistic.most}, not {value}.",
                    f"{name.lower()} {statistic.default}",
                )
        if fighter.hurt:
            raise BadInput("No wounds are carried into a tarot duel.")

    def start(
        self, rules: TarotRules, terms: Terms, fighters: Sequence[Fighter[Sheet]], key: Key
    ) -> Step[State]:
        if [fighter.side for fighter in fighters] != [0, 1]:
            raise BadInput("A tarot duel is between two fencers, one on each side.")
        for fighter in fighters:
            self.check(rules, terms, fighter)
        duelists = tuple(Duelist(fighter.name, fighter.sheet) for fighter in fighters)
        return Step(refill(State(rules, terms, duelists, Piles()), key))

    def awaited(self, state: State) -> Mapping[Seat, int]:
        return {} if state.ending else {state.mover: state.turn}

    def legal(self, state: State, seat: Seat) -> Sequence[Move]:
        return [choice.move for choice in choices(state)] if seat in self.awaited(state) else []

    def step(self, state: State, seat: Seat, move: Move, key: Key) -> Step[State]:
        return obey(state, seat, move, key)

    def silence(self, state: State, seat: Seat) -> Move:
        return Move(missed=True)

    def automatic(self) -> Move:
        return Move(automatic=True)

    def view(self, state: State, seat: Seat | None) -> PublicView | SeatView:
        return public_view(state) if seat is None else seat_view(state, seat)

    def ending(self, state: State) -> Ending | None:
        return state.ending

    def fates(self, state: State) -> tuple[Fate, ...]:
        return fates(state)

    def carried(self, rules: TarotRules, wounds: int, weeks: int, healer: bool) -> int:
        """None: the game gives no rule for healing, so every duel starts afresh."""
        return 0


SYSTEM: System[TarotRules, Terms, Sheet, State, Move] = Tarot()

"""The FUDGE duel in the shape that the referee knows."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.dice import Key
from rules.errors import BadInput
from rules.fudge.moves import Move, Plan
from rules.fudge.orders import affordable_orders, check_order, silent_order, standing_order
from rules.fudge.reports import Forfeit, Offer, Opening, Secrets, View, board
from rules.fudge.rounds import fight
from rules.fudge.sheets import Sheet, Terms, check_sheet, initiative, roll_off
from rules.fudge.state import SEATS, By, Duelist, State, foe_of
from rules.fudge.tables import Rules
from rules.fudge.wounds import Wounds
from rules.turns import Ending, Fate, Fighter, IllegalMove, Seat, Step, System


class Fudge:
    name = "fudge"
    most_a_side = 1
    has_hands = False
    rules_type = Rules
    terms_type = Terms
    sheet_type = Sheet
    move_type = Move

    def check(self, rules: Rules, terms: Terms, fighter: Fighter[Sheet]) -> None:
        check_sheet(rules, fighter.sheet)

    def start(
        self, rules: Rules, terms: Terms, fighters: Sequence[Fighter[Sheet]], key: Key
    ) -> Step[State]:
        if tuple(fighter.side for fighter in fighters) != SEATS:
            raise BadInput("A FUDGE duel has one fighter on each side, the challenger first.")
        for fighter in fighters:
            self.check(rules, terms, fighter)
        a, b = (fighter.sheet for fighter in fighters)
        scores = initiative(rules, a, b), initiative(rules, b, a)
        tied = scores[0] == scores[1]
        throws = roll_off(rules, a, b, key.dice("initiative")) if tied else ()
        deciding = tuple(throw.total for throw in throws[-1]) if tied else scores
        state = State(
            rules,
            terms,
            tuple(_duelist(rules, terms, fighter, tied) for fighter in fighters),
            first=deciding.index(max(deciding)),
            first_blood=not terms.to_the_death,
        )
        return Step(state, (Opening(board(state), scores, throws),))

    def awaited(self, state: State) -> Mapping[Seat, int]:
        if state.ending:
            return {}
        return {seat: state.round for seat in SEATS if state.duelists[seat].order is None}

    def legal(self, state: State, seat: Seat) -> Sequence[Move]:
        return [Move(order) for order in affordable_orders(state.rules, state.duelists[seat])]

    def step(self, state: State, seat: Seat, move: Move, key: Key) -> Step[State]:
        if state.ending:
            raise IllegalMove("This duel is over.")
        if seat not in SEATS:
            raise IllegalMove("Only the two duelists can move.")
        if move.missed:
            return _play_on(state.seated(seat, _silent(state.rules, state.duelists[seat])), key)
        if move.yields:
            if move != Move(yields=True):
                raise IllegalMove("A yield cannot come with other orders.", "I yield")
            return _offer(state, seat)
        return _play_on(state.seated(seat, _ordered(state.rules, state.duelists[seat], move)), key)

    def silence(self, state: State, seat: Seat) -> Move:
        return Move(missed=True)

    def automatic(self) -> Move:
        return Move(plan=Plan.AUTO)

    def view(self, state: State, seat: Seat | None) -> View:
        own = None
        if seat is not None:
            me = state.duelists[seat]
            own = Secrets(seat, me.order, me.standing, me.auto, me.policies, me.missed)
        return View(board(state), tuple(self.awaited(state)), own)

    def ending(self, state: State) -> Ending | None:
        return state.ending

    def fates(self, state: State) -> tuple[Fate, ...]:
        return state.fates

    def carried(self, rules: Rules, wounds: int, weeks: int, healer: bool) -> int:
        # Old injuries lower the traits that a player declares; the wound track starts clean.
        return 0


def _duelist(rules: Rules, terms: Terms, fighter: Fighter[Sheet], tied: bool) -> Duelist:
    sheet = fighter.sheet
    fp = sheet.fp(rules) - (sheet.tie_break if tied else 0)
    wounds = Wounds(rules.deadly_wounds if terms.deadly else rules.wounds)
    return Duelist(fighter.name, sheet.dice, sheet.ap(rules), sheet.dp(rules), fp, wounds)


def _silent(rules: Rules, duelist: Duelist) -> Duelist:
    if duelist.order is not None:
        raise IllegalMove("No deadline was missed: this round's order is already in.")
    order = silent_order(rules, duelist)
    return replace(duelist, order=order, late=True, missed=duelist.missed + 1)


def _ordered(rules: Rules, duelist: Duelist, move: Move) -> Duelist:
    """Until the reveal, a new order replaces the one that is sealed."""
    if duelist.missed >= rules.missed_deadlines:
        raise IllegalMove("You have missed too many deadlines in a row to give more orders.")
    if move.fund_cap is not None and move.fund_cap < 0:
        raise IllegalMove("An order cannot hold a negative number.", "fund 2")
    if move.plan is Plan.REPEAT and move.order is None:
        raise IllegalMove("Say which dice are to stand.", "2 attack 1 defend, every round")
    duelist = replace(duelist, policies=duelist.policies.amended(move))
    stands = move.plan is Plan.REPEAT
    if move.plan is not None:
        standing = move.order if stands else None
        duelist = replace(duelist, standing=standing, auto=move.plan is Plan.AUTO)
        # After `manual` this round's order stays sealed, so that a deadline is never reopened.
        duelist = replace(duelist, order=standing_order(rules, duelist) or duelist.order)
    if move.order is None:
        return duelist
    check_order(rules, duelist, move.order, stands)
    return duelist if stands else replace(duelist, order=move.order)


def _offer(state: State, seat: Seat) -> Step[State]:
    if state.duelists[seat].offered:
        raise IllegalMove("Your yield was refused this round. You may offer it again in the next.")
    foe = state.duelists[foe_of(seat)]
    if foe.policies.accept_yield:
        state = state.ended(foe_of(seat), By.YIELD)
    else:
        state = state.changed(seat, offered=True)
        state = state.changed(foe_of(seat), refused_yields=foe.refused_yields + 1)
    return Step(state, (Offer(board(state), seat),))


def _play_on(state: State, key: Key) -> Step[State]:
    reports: list[object] = []
    report: object
    while not state.ending and (a := state.duelists[0].order) and (b := state.duelists[1].order):
        # Judged only once both are in, since the other's deadline may be about to pass as well.
        present = [s for s in SEATS if state.duelists[s].missed < state.rules.missed_deadlines]
        if len(present) == len(SEATS):
            state, report = fight(state, (a, b), key)
        else:
            state = state.ended(next(iter(present), None), By.FORFEIT, void=not present)
            report = Forfeit(board(state))
        reports.append(report)
    return Step(state, tuple(reports))


SYSTEM: System[Rules, Terms, Sheet, State, Move] = Fudge()

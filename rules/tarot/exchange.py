"""An exchange, from its first attack to the refill or the end of the duel."""

from dataclasses import replace
from fractions import Fraction

from rules.dice import Key
from rules.tarot.blows import defend, strike
from rules.tarot.cards import PLACE, Card
from rules.tarot.choices import default_discards
from rules.tarot.moves import PASS, Attack, Move
from rules.tarot.state import Decision, State
from rules.tarot.tables import Stakes
from rules.tarot.views import report
from rules.turns import Ending, Fate, IllegalMove, Seat, Step


def play(state: State, move: Move, key: Key) -> Step[State]:
    """The mover's attack, or defense and follow-up."""
    if state.decision is Decision.ATTACK:
        if move.attack is None or move.defends or move.follow_up is not None:
            raise IllegalMove("There is no blow to answer: it is your turn to attack or pass.")
        return _attack(state, move.attack, key)
    if state.decision is Decision.FOLLOW_UP:
        if move.follow_up is None or move.defends or move.attack is not None:
            raise IllegalMove(f"You have defended already. Make your {state.opening}, or pass.")
        return _attack(state, move.follow_up, key)
    if not move.defends or move.attack is not None:
        raise IllegalMove("You must first defend against the blow, or take it.", "no defense")
    if move.defense and move.undefended:
        raise IllegalMove("Defend with one card or with none, not both.")
    return _defend(state, move, key)


def _attack(state: State, attack: Attack, key: Key) -> Step[State]:
    seat = state.mover
    if attack == PASS:
        return _close(state, key)
    blow = strike(state.rules, seat, state.duelists[seat].sheet.fencing, attack, state.opening)
    state = _spend(state, seat, attack.cards)
    return Step(replace(state, blows=(*state.blows, blow), turn=state.turn + 1))


def _defend(state: State, move: Move, key: Key) -> Step[State]:
    seat, blow = state.mover, state.blows[-1]
    duelist = state.duelists[seat]
    answer = defend(state.rules, blow, duelist.sheet.fencing, move.defense)
    state = state.seating(seat, replace(duelist, wounds=duelist.wounds + answer.wounds))
    state = _spend(state, seat, (move.defense,) if move.defense else ())
    state = replace(state, blows=(*state.blows[:-1], blow.answered(answer)), turn=state.turn + 1)
    if answer.opening is None:
        if move.follow_up not in (None, PASS):
            raise IllegalMove(
                f"That defense earns no follow-up. A riposte needs a parry above {blow.strength}, "
                "and a disarmed fencer gets none. You can plan your next attack instead.",
                "next 8 of coins",
            )
        return _close(state, key)
    if move.follow_up is not None:
        return _attack(state, move.follow_up, key)
    # Planning the next exchange declines the follow-up. Otherwise ask, even if the hand holds no
    # attack: to skip the question would tell the opponent so.
    return Step(state) if move.plan is None else _close(state, key)


def _spend(state: State, seat: Seat, cards: tuple[Card, ...]) -> State:
    state = state.seating(seat, state.duelists[seat].without(cards))
    return replace(state, piles=state.piles.discard(cards))


def _close(state: State, key: Key) -> Step[State]:
    passed = not state.blows
    state = replace(state, ending=_verdict(state))
    if state.ending:
        return Step(state, (report(state, passed),))
    following = replace(
        state,
        exchange=state.exchange + 1,
        opener=1 - state.opener if passed else state.blows[-1].defender,
        blows=(),
        late=frozenset(),
        turn=state.turn + 1,
    )
    return Step(refill(following, key), (report(state, passed, following.opener),))


def refill(state: State, key: Key) -> State:
    """Both discard, then both draw: first the one who is to attack."""
    order = (state.opener, 1 - state.opener)
    for seat in order:
        duelist = state.duelists[seat]
        discards = default_discards(duelist) if duelist.discards is None else duelist.discards
        state = _spend(state, seat, discards)
    for seat in order:
        duelist, piles = state.duelists[seat], state.piles
        hand = list(duelist.hand)
        while len(hand) < state.rules.hand:
            card, piles = piles.draw(seat, key)
            hand.append(card)
        duelist = replace(duelist, hand=tuple(sorted(hand, key=PLACE.__getitem__)), discards=None)
        state = replace(state.seating(seat, duelist), piles=piles)
    return state


def _verdict(state: State) -> Ending | None:
    stakes = state.terms.stakes
    for seat, duelist in enumerate(state.duelists):
        if duelist.wounds >= state.rules.threshold(stakes, duelist.sheet.endurance):
            return _ending(state, 1 - seat, stakes.value)
    if state.halting:
        return _ending(state, None, "halt")
    if state.exchange < state.rules.most_exchanges:
        return None
    first, second = (Fraction(one.wounds, one.sheet.endurance) for one in state.duelists)
    if first == second:
        return _ending(state, None, "draw")
    return _ending(state, 0 if first < second else 1, "wounds")


def stop(state: State, winner: Seat | None, by: str) -> Step[State]:
    """End the duel where it stands."""
    state = replace(state, ending=_ending(state, winner, by))
    return Step(state, (report(state, passed=False),))


def _ending(state: State, winner: Seat | None, by: str) -> Ending:
    return Ending(winner, by, fates(state))


def fates(state: State) -> tuple[Fate, ...]:
    return tuple(
        Fate(
            wounds=duelist.wounds,
            condition=state.rules.condition(duelist.wounds, duelist.sheet.endurance),
            dead=duelist.wounds >= duelist.sheet.endurance,
            out=duelist.wounds >= state.rules.threshold(Stakes.DISABLED, duelist.sheet.endurance),
        )
        for duelist in state.duelists
    )

"""One message's orders, and the play that follows without asking anyone."""

from dataclasses import replace

from rules.dice import Key
from rules.tarot.blows import Opening, strike
from rules.tarot.choices import answers, choices
from rules.tarot.exchange import play, stop
from rules.tarot.moves import PASS, Move
from rules.tarot.state import CHALLENGER, Decision, Duelist, State
from rules.turns import IllegalMove, Seat, Step


def obey(state: State, seat: Seat, move: Move, key: Key) -> Step[State]:
    _check(state, seat, move)
    if move.concede:
        return stop(state, 1 - seat, "concession")
    if move.missed:
        return _play_on(_miss(state, seat, key), key)
    state = state.seating(seat, _instructed(state.duelists[seat], move))
    state = replace(state, halting=state.halting or move.halt)
    return _play_on(play(state, move, key) if move.plays else Step(state), key)


def _check(state: State, seat: Seat, move: Move) -> None:
    if state.ending:
        raise IllegalMove("The duel is over.")
    if move == Move():
        raise IllegalMove("That move is empty.")
    if (move.concede or move.missed) and move not in (Move(concede=True), Move(missed=True)):
        raise IllegalMove("To yield, send that word alone.", "yield")
    if (move.plays or move.missed) and seat != state.mover:
        mover = state.duelists[state.mover].name
        raise IllegalMove(f"It is not your turn: the duel waits for {mover}'s {state.decision}.")
    if move.halt and seat != CHALLENGER:
        raise IllegalMove("Only the challenger may end the duel early. You may concede.", "yield")
    duelist = state.duelists[seat]
    _check_cards(duelist, move)
    if move.plan is not None and move.plan != PASS:
        strike(state.rules, seat, duelist.sheet.fencing, move.plan, Opening.ATTACK)


def _check_cards(duelist: Duelist, move: Move) -> None:
    cards = move.cards
    for card in cards:
        name = f"the {card}" if card.suit else str(card)
        if card not in duelist.hand:
            raise IllegalMove(f"You do not hold {name}.")
        if cards.count(card) > 1:
            raise IllegalMove(f"That uses {name} twice.")


def _instructed(duelist: Duelist, move: Move) -> Duelist:
    """A new order replaces an earlier one that it contradicts."""
    plan = None if move.drop_plan else duelist.plan
    discards = duelist.discards
    if move.discards is not None:
        discards = move.discards
        plan = plan if plan and set(discards).isdisjoint(plan.cards) else None
    if move.plan is not None:
        plan = move.plan
        discards = discards and tuple(card for card in discards if card not in move.plan.cards)
    return replace(
        duelist,
        plan=plan,
        discards=discards,
        automatic=duelist.automatic if move.automatic is None else move.automatic,
        misses=0 if move.plays or move.automatic else duelist.misses,
    )


def _miss(state: State, seat: Seat, key: Key) -> Step[State]:
    duelist = state.duelists[seat]
    state = state.seating(seat, replace(duelist, misses=duelist.misses + 1))
    state = replace(state, late=state.late | {seat})
    if duelist.misses + 1 >= state.rules.missed_deadlines:
        return stop(state, 1 - seat, "forfeit")
    step = play(state, choices(state)[0].move, key)
    # A defense and its follow-up fit one message, so they cost one deadline.
    if not step.reports and step.state.decision is Decision.FOLLOW_UP:
        return play(step.state, choices(step.state)[0].move, key)
    return step


def _play_on(step: Step[State], key: Key) -> Step[State]:
    while not step.state.ending and (further := _unasked(step.state, key)):
        step = Step(further.state, step.reports + further.reports)
    return step


def _unasked(state: State, key: Key) -> Step[State] | None:
    duelist = state.duelists[state.mover]
    if state.decision is Decision.ATTACK:
        if state.halting:
            return stop(state, None, "halt")
        if duelist.plan is not None:
            state = state.seating(state.mover, replace(duelist, plan=None))
            return play(state, Move(attack=duelist.plan), key)
    elif state.decision is Decision.DEFENSE and answers(state, duelist)[0].card is None:
        return play(state, Move(undefended=True), key)
    return play(state, choices(state)[0].move, key) if duelist.automatic else None

"""A move as one line that reads back the same."""

import re
from collections.abc import Iterator

from redditbot.reading.moves.skirmish.vocabulary import BEAST
from rules.skirmish.moves import Action, Move, Surrender
from rules.skirmish.sheets import Skill
from rules.skirmish.state import State
from rules.turns import Seat


def spell_move(move: Move, state: State, seat: Seat) -> str:
    if move.missed:
        # A missed deadline has no words, so show the order that is played in its place.
        if state.offers_to(seat):
            return "accept all surrenders"
        return "spare" if state.result else "defend" if state[seat].ambushed else "attack"
    parts = []
    if move.kill is not None:
        parts += [f"kill {state[fallen].name}" for fallen in move.kill] or ["spare"]
    for verb, seats in (("accept", move.accept), ("refuse", move.refuse)):
        parts += [f"{verb} {state[yielder].name}'s surrender" for yielder in seats]
    if move.surrender:
        parts.append(_surrender(move.surrender, state))
    if move.action:
        parts.append(_action(move.action, state))
    orders = {"confirm": move.confirm, "cancel orders": move.cancel, "auto": move.auto}
    parts += [words for words, given in orders.items() if given]
    if standing := ", ".join(_standing(move, state)):
        parts.append(f"standing: {standing}")
    return ", ".join(parts)


def _standing(move: Move, state: State) -> Iterator[str]:
    if move.standing:
        yield _action(move.standing, state)
    if move.retreat_at is not None:
        yield f"retreat at {move.retreat_at} health" if move.retreat_at else "never retreat"
    if move.accepts_surrender is not None:
        yield "accept surrender" if move.accepts_surrender else "refuse surrender"
    if move.pursues is not None:
        yield "pursue" if move.pursues else "no pursuit"


def _action(action: Action, state: State) -> str:
    target = ""
    if action.target is not None:
        foe = state[action.target]
        target = f" {foe.name}"
        if action.beast:
            label = foe.sheet.beast or ""
            target += f"'s {label if re.fullmatch(BEAST, label) else 'warbeast'}"
    return f"{action.deed}{target}{_with(action.skill)}"


def _surrender(offer: Surrender, state: State) -> str:
    to = "" if offer.to is None else f" to {state[offer.to].name}"
    return f"{'false ' * offer.false}surrender{to}{_with(offer.skill)}"


def _with(skill: Skill | None) -> str:
    return f" with {skill}" if skill else ""

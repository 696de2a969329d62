"""A comment or message as one move."""

from dataclasses import replace

from redditbot.reading.moves.grammar import Said
from redditbot.reading.moves.lexing import Fields
from redditbot.reading.moves.tarot.clauses import Clauses, Hand
from redditbot.reading.moves.tarot.lines import move_words
from redditbot.reading.moves.tarot.tokens import Amount, Meaning, Order, Verb
from rules.errors import BadInput
from rules.tarot.blows import Opening, defend
from rules.tarot.cards import Card
from rules.tarot.moves import PASS, Move
from rules.tarot.state import Decision, State
from rules.turns import IllegalMove, Seat

# Fixed, and never taken from the player's hand, since a refusal may be posted in public.
_EXAMPLES = {
    Decision.ATTACK: "queen + 8 of coins + 3 of coins",
    Decision.DEFENSE: "parry 6 of cups, riposte 9 of wands",
    Decision.FOLLOW_UP: "9 of wands",
}
_ATTACK_FIELDS = {Verb.ATTACK: "attack", Verb.FOLLOW: "follow_up", Verb.PLAN: "plan"}


def read_move(text: str, state: State, seat: Seat) -> Said[Move] | None:
    due = state.decision if seat == state.mover else None
    words = move_words(text, example(state, seat))
    if not words:
        return None
    clauses = Clauses(Verb.DEFEND if due is Decision.DEFENSE else Verb.ATTACK)
    for word in words:
        clauses.add(word)
    if not all(clauses.parts.values()):
        raise BadInput("Part of that move names no card.", example(state, seat))
    held = state.duelists[seat].hand
    hand = Hand(held, [w for verb, ws in clauses.parts.items() if verb != Verb.KEEP for w in ws])
    move = _defense(_orders(clauses.orders), clauses, hand, state, due)
    move = _attacks(move, clauses, hand, state, due)
    move = replace(move, discards=_discards(move, clauses, hand, held))
    return Said(move, secret=move.discards is not None or move.plan is not None or move.drop_plan)


def example(state: State, seat: Seat) -> str:
    return _EXAMPLES[state.decision if seat == state.mover else Decision.ATTACK]


def _orders(orders: set[Order]) -> Move:
    if {Order.AUTO, Order.MANUAL} <= orders:
        raise BadInput("Choose auto or manual, not both.", "auto")
    return Move(
        undefended=Order.UNDEFENDED in orders,
        follow_up=PASS if Order.NO_FOLLOW_UP in orders else None,
        drop_plan=Order.NO_PLAN in orders,
        automatic=True if Order.AUTO in orders else False if Order.MANUAL in orders else None,
        halt=Order.HALT in orders,
        concede=Order.YIELD in orders,
    )


def _defense(move: Move, clauses: Clauses, hand: Hand, state: State, due: Decision | None) -> Move:
    if Verb.DEFEND not in clauses.parts:
        return move
    first, *rest = clauses.parts[Verb.DEFEND]
    if first is Amount.NONE and not rest:
        return replace(move, undefended=True)
    (card,) = hand.cards([first], state.blows[-1].suit if due is Decision.DEFENSE else None)
    if card.court or (rest and Verb.FOLLOW in clauses.parts):
        raise BadInput("A defense is one number card or one major.", _EXAMPLES[Decision.DEFENSE])
    if rest:  # As in "tower + 9 of coins".
        clauses.parts[Verb.FOLLOW] = rest
    return replace(move, defense=card)


def _attacks(move: Move, clauses: Clauses, hand: Hand, state: State, due: Decision | None) -> Move:
    opening = _opening(move, state, due)
    for verb in (Verb.FOLLOW, Verb.PLAN, Verb.ATTACK, Verb.THEN):
        if verb not in clauses.parts:
            continue
        meant = verb if verb in (Verb.FOLLOW, Verb.PLAN) else _meant(verb, move, opening)
        if getattr(move, _ATTACK_FIELDS[meant]) is not None:
            raise BadInput("That names too many attacks.", "riposte 9 of wands, next 8 of coins")
        counter = meant is Verb.FOLLOW and opening is Opening.COUNTER
        attack: Fields = {_ATTACK_FIELDS[meant]: hand.attack(clauses.parts[verb], counter)}
        move = replace(move, **attack)
    return move


def _opening(move: Move, state: State, due: Decision | None) -> Opening | None:
    """The follow-up that is open to the sender, once this move's defense is made."""
    if due is Decision.FOLLOW_UP:
        return state.opening
    if due is Decision.DEFENSE and move.defense:
        fencing = state.duelists[state.mover].sheet.fencing
        return defend(state.rules, state.blows[-1], fencing, move.defense).opening
    return None


def _meant(verb: Verb, move: Move, opening: Opening | None) -> Verb:
    """Which attack "attack ..." or "then ..." stands for."""
    if opening is None or move.follow_up is not None:
        return Verb.PLAN if verb is Verb.THEN or move.plays else Verb.ATTACK
    if opening is Opening.FREE_ATTACK or not move.defends:
        return Verb.FOLLOW
    raise BadInput(
        f'That defense earns a {opening}. Write "{opening}" before the cards to strike at once, '
        'or "next" to keep them for the next exchange.',
        f"{opening} 9 of wands",
    )


def _discards(
    move: Move, clauses: Clauses, hand: Hand, held: tuple[Card, ...]
) -> tuple[Card, ...] | None:
    discard, keep = clauses.parts.get(Verb.DISCARD), clauses.parts.get(Verb.KEEP)
    if Order.NO_DISCARDS in clauses.orders:
        discard = [*(discard or []), Amount.NONE]
    if discard is None and keep is None:
        return None
    if discard == [Amount.NONE] or (discard is None and keep == [Amount.ALL]):
        return ()
    kept = _kept(keep, held)
    if discard is None or set(discard) == {Amount.ALL}:
        if keep == [Amount.ALL]:
            raise BadInput("You cannot both keep and discard everything.", "keep all")
        return tuple(card for card in held if card not in (*move.cards, *kept))
    discards = hand.cards(discard)
    if not set(kept).isdisjoint(discards):
        raise BadInput("You cannot both keep and discard a card.", "discard 2 of cups")
    return discards


def _kept(words: list[Meaning] | None, held: tuple[Card, ...]) -> tuple[Card, ...]:
    if words is None or words in ([Amount.ALL], [Amount.NONE]):
        return ()
    kept = Hand(held, words).cards(words)
    for card in kept:
        if card not in held:
            raise IllegalMove(f"You cannot keep a card that you do not hold: {card}.")
    return kept

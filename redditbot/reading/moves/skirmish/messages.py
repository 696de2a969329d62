"""A whole comment or message as one move: all of it is obeyed, or none."""

import re
from dataclasses import dataclass

from redditbot.reading.moves.grammar import Said
from redditbot.reading.moves.lexing import Fields, gather
from redditbot.reading.moves.skirmish.cast import Cast
from redditbot.reading.moves.skirmish.orders import ANSWER, read_order
from redditbot.reading.moves.skirmish.prose import Sentence, without_marker, without_subject
from redditbot.reading.moves.skirmish.sentences import clauses_of, lines_of, restored
from redditbot.reading.typos import did_you_mean
from redditbot.reading.words import quoted
from rules.errors import BadInput
from rules.skirmish.moves import Move
from rules.skirmish.state import State
from rules.turns import Seat

_TRICKERY = re.compile(r"\b(?:false(?:ly)?|fake|feign\w*|pretend\w*|ruse|trick)\b", re.I)
_DEMAND = re.compile(r"(?:yield|surrender)!+", re.I)
_VERDICT = re.compile(r"(?:kill|spare)\b", re.I)


@dataclass(frozen=True)
class _Order:
    fields: Fields
    standing: bool


def read_move(text: str, state: State, seat: Seat) -> Said[Move] | None:
    cast = Cast(state, seat)
    try:
        fields = _read(text, cast)
    except BadInput as error:
        raise BadInput(error.cause, error.example or example(state, seat)) from error
    if not fields:
        return None
    verdicts = [fields.pop(key) for key in list(fields) if key.startswith("fate of ")]
    if verdicts:
        fields["kill"] = tuple(sorted(fallen for verb, fallen in verdicts if verb == "kill"))
    answers = [fields.pop(key) for key in list(fields) if key.startswith(ANSWER)]
    for verb, yielder in sorted(answers):
        fields[verb] = (*fields.get(verb, ()), yielder)
    move = Move(**fields)
    false = move.surrender is not None and move.surrender.false
    if move.surrender and not false and _hints_at_trickery(text, cast):
        raise BadInput(
            "It is not clear whether that surrender is true or false.", "false surrender"
        )
    # `auto` and a plain surrender hide nothing, so they may be said in public.
    return Said(move, secret=false or (move.changes_orders and move != Move(auto=True)))


def _read(text: str, cast: Cast) -> Fields:
    fields: Fields = {}
    unread: list[tuple[Sentence, BadInput]] = []
    under_heading = False
    for line in lines_of(text, (fighter.name for fighter in cast.state.fighters)):
        sentences = [Sentence.of(each, at == 0, cast) for at, each in enumerate(line)]
        if sentences[0].standing and not sentences[0].text:
            under_heading = True
        orders = _read_line(sentences, under_heading, cast, unread)
        # "attack B, retreat at 1 health" is a plan for the whole fight, even with no marker.
        planned = any(order.fields.get("retreat_at") and not order.standing for order in orders)
        for order in orders:
            if (order.standing or planned) and "action" in order.fields:
                gather(fields, {"standing": order.fields["action"]})
            else:
                gather(fields, order.fields)
    for sentence, error in unread:
        if _is_reason_to_refuse(sentence, fields, cast):
            raise error
    return fields


def _read_line(
    sentences: list[Sentence], standing: bool, cast: Cast, unread: list[tuple[Sentence, BadInput]]
) -> list[_Order]:
    orders: list[_Order] = []
    follows_an_order = False
    for sentence in sentences:
        wanted = sentence.may_be_an_order(cast, follows_an_order)
        follows_an_order = False
        if not wanted:
            if sentence.is_qualifier or sentence.may_amend:
                unread.append((sentence, _unreadable(sentence.text, sentence)))
            continue
        try:
            orders += _read_sentence(sentence, standing or sentence.standing, cast)
            follows_an_order = not sentence.has_subject
        except BadInput as error:
            unread.append((sentence, error))
        standing = standing or any(order.standing for order in orders)
    return orders


def _read_sentence(sentence: Sentence, standing: bool, cast: Cast) -> list[_Order]:
    if _DEMAND.fullmatch(sentence.text) and not (sentence.has_subject or sentence.labelled):
        raise BadInput("That could be a demand rather than your own surrender.", "I surrender")
    orders: list[_Order] = []
    verdict = None
    for clause in clauses_of(sentence.text):
        clause, marked = without_marker(clause)
        standing = standing or marked
        if standing and clause.lower() in ("none", "off", "cancel", "clear"):
            clause = "cancel orders"
        # A standing order is for offers to come, whichever wait now.
        meant = cast.without_offers() if standing else cast
        fields = read_order(clause, meant) or read_order(without_subject(clause, cast), meant)
        if fields is None and verdict:  # "kill Bob and Carl"
            fields = read_order(f"{verdict[0]} {clause}", cast)
        if fields is None:
            raise _unreadable(clause, sentence)
        if standing and "surrender" in fields:
            raise BadInput("A surrender cannot be a standing order.", "surrender")
        verdict = _VERDICT.match(clause) or verdict
        orders.append(_Order(fields, standing))
    return orders


def _is_reason_to_refuse(sentence: Sentence, fields: Fields, cast: Cast) -> bool:
    """Asked of a sentence that could not be read. If not, it is passed over as role-play."""
    if fields and sentence.may_amend:
        return True
    if sentence.is_qualifier:
        return bool(fields)
    if sentence.is_narration and ("action" in fields or "standing" in fields):
        return False
    if cast.state.result and _VERDICT.match(sentence.text):
        return not (sentence.is_narration and "kill" in fields)
    return sentence.was_meant_as_an_order(cast) or _opens_with_a_plain_order(sentence, cast)


def _opens_with_a_plain_order(sentence: Sentence, cast: Cast) -> bool:
    """Such as "no pursuit, atack Bob", but not "Retreat, he thought, was for cowards"."""
    clauses = clauses_of(sentence.text)
    if not clauses or (len(clauses[0].split()) == 1 and not sentence.has_subject and clauses[2:]):
        return False
    try:
        return read_order(clauses[0], cast) is not None
    except BadInput:
        return False


def _hints_at_trickery(text: str, cast: Cast) -> bool:
    return any(not cast.names_a_foe(word) for word in _TRICKERY.findall(text))


def _unreadable(clause: str, sentence: Sentence) -> BadInput:
    hint = did_you_mean(sentence.misspelt_verb)
    return BadInput(
        f"{quoted(restored(clause))} is not an order that I know, so nothing was done.{hint} "
        "Put the move on a line of its own."
    )


def example(state: State, seat: Seat) -> str:
    if offers := state.offers_to(seat):
        return f"accept {state[offers[0]].name}'s surrender"
    if state[seat].ambushed and not state.result:
        return "defend"
    return f"{'spare' if state.result else 'attack'} {Cast(state, seat).within_reach[0].name}"

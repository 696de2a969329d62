"""One blow: the strength of an attack, and what a defense makes of it."""

from dataclasses import dataclass, replace
from enum import StrEnum

from rules.tarot.cards import Card, Suit
from rules.tarot.moves import STYLES, Attack, Style
from rules.tarot.tables import Facing, TarotRules
from rules.turns import IllegalMove, Seat


class Opening(StrEnum):
    """What entitles a duelist to strike."""

    ATTACK = "attack"
    RIPOSTE = "riposte"
    COUNTER = "counter"
    FREE_ATTACK = "free attack"


class Outcome(StrEnum):
    PARRIED = "parried"
    DODGED = "dodged"
    DISARMED = "disarmed"
    HIT = "hit"


@dataclass(frozen=True)
class Answer:
    card: Card | None
    outcome: Outcome
    opening: Opening | None = None
    """The follow-up that it earns."""
    worth: int = 0
    wounds: int = 0


@dataclass(frozen=True)
class Blow:
    attacker: Seat
    opening: Opening
    cards: tuple[Card, ...]
    style: Style
    suit: Suit
    strength: int
    answer: Answer | None = None

    @property
    def defender(self) -> Seat:
        return 1 - self.attacker

    def answered(self, answer: Answer) -> "Blow":
        return replace(self, answer=answer)


def strike(
    rules: TarotRules, attacker: Seat, fencing: int, attack: Attack, opening: Opening
) -> Blow:
    """Raises IllegalMove unless the cards make an attack."""
    style = _style(attack, opening)
    numbers = [card for card in attack.cards if card.is_number]
    suit = _suit(attack, style, numbers)
    if style is Style.FLECHE:
        strength = numbers[0].rank * rules.fleche_multiplier
    elif style is Style.LUNGE:
        strength = numbers[0].rank
    elif fencing == 0:
        raise IllegalMove(
            "At Fencing 0 you can attack only with a Knight, a King or a counter.",
            "knight + 8 of coins",
        )
    else:
        strength = sum(min(card.rank, fencing) for card in numbers)
    return Blow(attacker, opening, attack.cards, style, suit, strength)


def _style(attack: Attack, opening: Opening) -> Style:
    courts = [card.court for card in attack.cards if card.court]
    if any(card.major for card in attack.cards):
        raise IllegalMove("Majors only defend. Attack with a number card.", "8 of coins")
    if opening is Opening.COUNTER:
        if courts or len(attack.cards) != 1:
            raise IllegalMove("A counter is one number card, alone.", "counter 8 of coins")
        return Style.LUNGE
    if len(courts) > 1:
        raise IllegalMove("An attack takes one court card at most.", "king + 8 of coins")
    return STYLES[courts[0]] if courts else Style.THRUST


def _suit(attack: Attack, style: Style, numbers: list[Card]) -> Suit:
    suits = [card.suit for card in numbers if card.suit]
    if style is Style.BALLESTRA:
        if len(suits) != 2 or suits[0] != suits[1]:
            raise IllegalMove(
                "A Queen needs two number cards of one suit.", "queen + 8 of coins + 3 of coins"
            )
    elif not suits:
        raise IllegalMove("A court card needs a number card with it.", "king + 8 of coins")
    elif len(suits) > 1:
        raise IllegalMove("Only a Queen attacks with more than one number card.", "8 of coins")
    if (style is Style.FEINT) != (attack.feint is not None):
        raise IllegalMove(
            "A Jack, and only a Jack, names the suit of its attack.", "jack + 9 of coins as swords"
        )
    return attack.feint or suits[0]


def defend(rules: TarotRules, blow: Blow, fencing: int, card: Card | None) -> Answer:
    """Raises IllegalMove for a card that could do nothing against this blow."""
    if card is None:
        return _hit(rules, None, blow.strength)
    if facing := rules.facing(card):
        return _dodge(rules, blow, card, facing)
    if card.court:
        raise IllegalMove("A court card cannot defend.")
    if blow.opening is Opening.FREE_ATTACK:
        raise IllegalMove("You are disarmed, so you cannot parry: only a dodge will do.")
    if card.suit != blow.suit:
        raise IllegalMove(f"The {card} cannot parry an attack in {blow.suit.title()}.")
    if card.rank < blow.strength - fencing:
        return _hit(rules, card, blow.strength - card.rank)
    return Answer(card, Outcome.PARRIED, Opening.RIPOSTE if card.rank > blow.strength else None)


def _dodge(rules: TarotRules, blow: Blow, card: Card, facing: Facing) -> Answer:
    armed = blow.opening is not Opening.FREE_ATTACK
    if facing is Facing.NONE:
        if not armed:
            raise IllegalMove("You are disarmed, so you cannot disarm: only a dodge will do.")
        return Answer(card, Outcome.DISARMED, Opening.FREE_ATTACK)
    if facing in (Facing.LEFT, Facing.RIGHT) and facing != rules.lines[blow.suit].dodge:
        raise IllegalMove(
            f"With {card} you dodge {facing}, which is no use against {blow.suit.title()}."
        )
    counters = armed and facing is Facing.MANY
    return Answer(card, Outcome.DODGED, Opening.COUNTER if counters else None)


def _hit(rules: TarotRules, parry: Card | None, worth: int) -> Answer:
    return Answer(parry, Outcome.HIT, worth=worth, wounds=-(-worth // rules.points_a_wound))

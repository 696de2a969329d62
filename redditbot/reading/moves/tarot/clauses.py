"""A move's words, sorted into its parts and matched with the cards in hand."""

from dataclasses import dataclass, field

from redditbot.reading.moves.tarot.tokens import Amount, Mark, Meaning, Named, Order, Verb
from rules.errors import BadInput
from rules.tarot.cards import Card, Court, Suit
from rules.tarot.moves import PASS, STYLES, Attack
from rules.turns import IllegalMove

_STRIKING = (Verb.ATTACK, Verb.FOLLOW, Verb.PLAN, Verb.THEN)
_SORTING = (Verb.DISCARD, Verb.KEEP)


@dataclass
class Clauses:
    """What follows each verb. Cards that follow none are under `lead`, the verb that is due."""

    lead: Verb
    parts: dict[Verb, list[Meaning]] = field(default_factory=dict)
    orders: set[Order] = field(default_factory=set)
    _current: Verb | None = None
    _stopped: bool = False

    def add(self, word: Meaning) -> None:
        if isinstance(word, Mark):
            self._stopped |= word is Mark.STOP
            return
        if isinstance(word, Verb):
            self._open(word)
        elif isinstance(word, Order) and word is not Order.PASS:
            self.orders.add(word)
            self._drop_bare_then()
            self._current = None
        else:
            self.parts[self._verb_for(word)].append(word)
        self._stopped = False

    def _waiting(self) -> bool:
        return self._current is not None and not self.parts[self._current]

    def _drop_bare_then(self) -> None:
        if self._current is Verb.THEN and self._waiting():
            del self.parts[Verb.THEN]

    def _open(self, verb: Verb) -> Verb:
        # The second verb of "next attack" or "riposte, playing ..." adds nothing.
        if self._current in _STRIKING and self._waiting() and verb in (Verb.ATTACK, Verb.PLAY):
            return self._current
        self._drop_bare_then()
        self._current = self.lead if verb is Verb.PLAY else verb
        self.parts.setdefault(self._current, [])
        return self._current

    def _verb_for(self, word: Meaning) -> Verb:
        current = self._current
        if word is Order.PASS and not (current in _STRIKING and self._waiting()):
            return self._open(Verb.FOLLOW if Verb.DEFEND in self.parts else Verb.ATTACK)
        if isinstance(word, Court) and current not in _STRIKING:
            return self._open(Verb.ATTACK)
        if current is None:
            return self._open(Verb.DEFEND if isinstance(word, Card) else self.lead)
        if current in _SORTING and self._stopped and not self._waiting():
            raise BadInput(
                "I cannot tell whether the last cards are to be played or discarded.",
                "8 of coins, discard 2 of cups and the tower",
            )
        return current


class Hand:
    """Finds the cards that were named without their suits."""

    def __init__(self, cards: tuple[Card, ...], words: list[Meaning]) -> None:
        named = {(word.rank, word.suit) for word in words if isinstance(word, Named)}
        self._spare = [card for card in cards if card.suit and (card.rank, card.suit) not in named]

    def cards(self, words: list[Meaning], suit: Suit | None = None) -> tuple[Card, ...]:
        """A bare number takes the suit of the next, as in "8 and 3 of coins", or else `suit`."""
        found = []
        for word in reversed(words):
            if isinstance(word, Named):
                found.append(self._card(word, suit))
                suit = suit if word.court else word.suit or suit
            elif isinstance(word, Card):
                found.append(word)
            else:
                raise BadInput("Part of that move is out of place.", "8 of coins, discard the sun")
        return tuple(reversed(found))

    def attack(self, words: list[Meaning], counter: bool = False) -> Attack:
        if words == [Order.PASS] or words == [Amount.NONE]:
            return PASS
        suits = {word for word in words if isinstance(word, Suit)}
        styles = {word for word in words if isinstance(word, Court)}
        cards = self.cards([word for word in words if not isinstance(word, Suit | Court)])
        if not cards or len(suits) > 1 or len(styles) > 1:
            raise BadInput("Name the cards of one attack.", "jack + 9 of coins as swords")
        courts = {card.court for card in cards if card.court}
        # A counter is a lunge that needs no Knight.
        for style in styles - courts - ({Court.KNIGHT} if counter else set()):
            if courts:
                raise BadInput(f"A {STYLES[style]} is played with a {style.name.title()}.")
            cards = (self._card(Named(style.value, court=True), None), *cards)
        return Attack(cards, next(iter(suits), None))

    def _card(self, named: Named, suit: Suit | None) -> Card:
        if not named.court and not 1 <= named.rank < Court.JACK:
            raise BadInput("Number cards run from the Ace to 10.", "8 of coins")
        if suit := named.suit or (None if named.court else suit):
            return Card(named.rank, suit)
        held = [card for card in self._spare if card.rank == named.rank]
        name = Court(named.rank).name.title() if named.court else named.rank
        if not held:
            raise IllegalMove(f"You have no {name} to spare for that.")
        # Court cards of one rank are all alike, since their suits are ignored.
        if len(held) > 1 and not named.court:
            raise IllegalMove(f"You hold more than one {name}: name its suit.", str(held[0]))
        self._spare.remove(held[0])
        return held[0]

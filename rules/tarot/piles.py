"""The cards that are in nobody's hand."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.dice import Key, shuffled
from rules.tarot.cards import DECK, PLACE, Card
from rules.turns import Seat


@dataclass(frozen=True)
class Piles:
    deck: tuple[Card, ...] = ()
    discarded: tuple[Card, ...] = DECK
    """A new duel starts with every card here, so its first draw makes the first shuffle."""
    shuffles: int = 0

    def discard(self, cards: Iterable[Card]) -> "Piles":
        return replace(self, discarded=(*self.discarded, *cards))

    def draw(self, seat: Seat, key: Key) -> tuple[Card, "Piles"]:
        """Seat 0 draws from the top of the deck and seat 1 from the bottom.

        The odds are those of drawing from one end. But until the deck runs out, how many cards
        one duelist secretly discards changes nothing that the other is dealt.
        """
        piles = self if self.deck else self._reshuffled(key)
        if seat == 0:
            return piles.deck[0], replace(piles, deck=piles.deck[1:])
        return piles.deck[-1], replace(piles, deck=piles.deck[:-1])

    def _reshuffled(self, key: Key) -> "Piles":
        count = self.shuffles + 1
        deck = shuffled(sorted(self.discarded, key=PLACE.__getitem__), key.dice(f"shuffle {count}"))
        return Piles(tuple(deck), (), count)

"""Tarot fencing's readers, in the shape of every turn-based grammar."""

from redditbot.reading.moves.grammar import Character, Grammar, Said
from redditbot.reading.moves.tarot.orders import read_move
from redditbot.reading.moves.tarot.sheets import read_challenge, read_character
from redditbot.reading.moves.tarot.spelling import spell
from rules.tarot.moves import Move
from rules.tarot.state import State
from rules.tarot.tables import Sheet, TarotRules, Terms
from rules.turns import Seat


class TarotGrammar:
    def challenge(self, text: str, rules: TarotRules) -> tuple[Terms, Said[Character[Sheet]]]:
        terms, character = read_challenge(text, rules)
        return terms, Said(character)

    def character(
        self, text: str, rules: TarotRules, earlier: Sheet | None = None
    ) -> Said[Character[Sheet]]:
        return Said(read_character(text, rules, earlier))

    def move(self, text: str, state: State, seat: Seat) -> Said[Move] | None:
        return read_move(text, state, seat)

    def spell(self, move: Move, state: State, seat: Seat) -> str:
        return spell(move, state)


GRAMMAR: Grammar[TarotRules, Terms, Sheet, State, Move] = TarotGrammar()

"""Tells the lines that make a move from the role-play around them."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from redditbot.reading.moves.tarot.tokens import (
    VOCABULARY,
    Amount,
    Mark,
    Meaning,
    Named,
    Order,
    Token,
    Verb,
    tokens,
)
from redditbot.reading.typos import near_miss
from redditbot.reading.words import fold, quoted
from rules.errors import BadInput
from rules.tarot.cards import Card, Court

_MOST_TYPOS = 2
_LONGEST_WORD = 30
_CARD_TALK = re.compile(
    r"\b(?:discard\w*|cards?|(?:make|call|count) (?:it|that|this)(?: as)? an? "
    r"(?:feint|lunge|ball?estra|fl[eè]che)"
    r"|(?:add|play|use) (?:my|the|an?) (?:jack|knight|queen|king))\b"
)


@dataclass(frozen=True)
class _Line:
    text: str
    tokens: list[Token]

    @cached_property
    def words(self) -> list[Meaning]:
        return [t.meaning for t in self.tokens if t.meaning not in (Mark.FILLER, Mark.STOP)]

    @cached_property
    def unknown(self) -> list[str]:
        return [token.text for token in self.tokens if token.meaning is Mark.UNKNOWN]

    @cached_property
    def cards(self) -> set[Meaning]:
        return {word for word in self.words if isinstance(word, Named | Card)}

    @property
    def spoken(self) -> bool:
        return self.text.startswith(('"', "'", "«"))

    @property
    def shouted(self) -> bool:
        return self.spoken or self.text.endswith(("!", "...", "…"))


def move_words(text: str, example: str) -> list[Meaning]:
    """The words of the move, with a stop after each line; none if all the text is role-play."""
    lines = [_Line(fold(line), tokens(line)) for line in text.splitlines()]
    moves = [line for line in lines if _is_move(line)]
    played = {card for line in moves for card in line.cards}
    for line in lines:
        if _is_muddled(line, played) or (moves and _may_amend(line)):
            raise BadInput(_complaint(line), example)
    if not moves:
        if any(_is_unfinished(line) for line in lines):
            raise BadInput("That move does not say which cards to play.", example)
        return []
    kept = (line for line in lines if _is_move(line) or _is_fragment(line))
    return [word for line in kept for word in (*(t.meaning for t in line.tokens), Mark.STOP)]


def _is_number(word: Meaning) -> bool:
    return isinstance(word, Named) and not word.court


def _is_whole(word: Meaning) -> bool:
    return isinstance(word, Named) and word.suit is not None


def _is_move(line: _Line) -> bool:
    words = line.words
    if not words or line.unknown:
        return False
    if any(_is_number(word) and _is_whole(word) for word in words):
        return True
    if line.spoken:
        return False
    if any(isinstance(word, Order) or _is_whole(word) for word in words):
        return not _demands_surrender(line)
    if any(map(_is_number, words)):
        return any(not _is_number(word) for word in words)
    if Verb.DISCARD in words or Verb.KEEP in words:
        return bool(line.cards) or any(isinstance(word, Amount) for word in words)
    if not any(isinstance(word, Card) for word in words):
        return False
    if len(words) == 1:
        return not line.shouted
    # "I strike the fool" is prose, since majors never attack.
    return any(isinstance(word, Verb) and word not in (Verb.ATTACK, Verb.THEN) for word in words)


def _demands_surrender(line: _Line) -> bool:
    """A cry of "Yield!" is aimed at the opponent, unlike "I yield!"."""
    return line.words == [Order.YIELD] and line.shouted and not line.text.startswith("i")


def _is_fragment(line: _Line) -> bool:
    """Part of a move that runs over several lines, such as "Discard:" or "knight"."""
    words = line.words
    if not words or line.unknown or line.shouted:
        return False
    if all(map(_is_number, words)) and not re.search("[0-9]", line.text):
        return False
    if any(isinstance(word, Named) and word.court for word in words):
        is_sentence = line.text.startswith("the ") and line.text.endswith(".")
        return not is_sentence and len(words) - words.count(Mark.PLUS) == 1
    return not any(isinstance(word, Card | Amount) for word in words)


def _is_unfinished(line: _Line) -> bool:
    return _is_fragment(line) and any(
        (isinstance(word, Verb | Court) and word not in (Verb.THEN, Verb.PLAN)) or _is_number(word)
        for word in line.words
    )


def _is_muddled(line: _Line, played: set[Meaning]) -> bool:
    """Whether the line is surely meant as a move, though some of its words are unknown."""
    if not line.unknown:
        return _demands_surrender(line) and not line.spoken
    if line.words[0] is Verb.DISCARD and "discard" in line.text:
        return True
    retells = bool(line.cards) and line.cards <= played and not isinstance(line.words[0], Verb)
    signs = (_names_a_card, _opens_as_a_move, _ends_in_a_dodge, _is_misspelt)
    return not retells and any(sign(line) for sign in signs)


def _may_amend(line: _Line) -> bool:
    """Whether a line that was not understood speaks of cards, and so may change the move."""
    return bool(line.unknown) and not line.spoken and bool(_CARD_TALK.search(line.text))


def _names_a_card(line: _Line) -> bool:
    if any(
        _is_number(t.meaning) and _is_whole(t.meaning) and " of " in t.text for t in line.tokens
    ):
        return True
    return any(
        Mark.PLUS in pair and not line.cards.isdisjoint(pair) and "+" in line.text
        for pair in pairwise(line.words)
    )


def _opens_as_a_move(line: _Line) -> bool:
    first_unknown = [token.meaning for token in line.tokens].index(Mark.UNKNOWN)
    head = line.tokens[:first_unknown]
    opening = _Line(line.text, head)
    if not _is_move(opening):
        return bool(re.fullmatch(r"[0-9]+ of \w+\W*", line.text))
    if any(_is_number(token.meaning) and token.text[0].isdigit() for token in head):
        return True
    # "I dodge with the Fool, laughing", but not "I parry with strength born of fury".
    ends_clause = head[-1].text in (",", ".", ";", "and", "then")
    return isinstance(opening.words[0], Verb | Order) and ends_clause


def _ends_in_a_dodge(line: _Line) -> bool:
    """As in "Brienne dodges with the World"."""
    *before, last = line.words
    return before[-1:] == [Verb.DEFEND] and isinstance(last, Card) and " with the " in line.text


def _is_misspelt(line: _Line) -> bool:
    if len(line.unknown) > _MOST_TYPOS:
        return False
    mended = tokens(" ".join(_mended(token) for token in line.tokens))
    return _is_move(_Line(line.text, mended))


def _mended(token: Token) -> str:
    if token.meaning is not Mark.UNKNOWN:
        return token.text
    return near_miss(token.text[:_LONGEST_WORD], VOCABULARY) or token.text


def _complaint(line: _Line) -> str:
    if not line.unknown:
        return 'A cry of "Yield!" may be meant for your opponent. To concede, send "I yield".'
    return (
        f"I cannot read {quoted(line.unknown[0])} as part of a move, so I played "
        "nothing. Put the move on a line of its own."
    )

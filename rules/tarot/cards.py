"""The 78 cards of the Rider-Waite-Smith tarot."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from rules.errors import BadInput


class Suit(StrEnum):
    """In the order that breaks ties between default attacks."""

    STAVES = "staves"
    SWORDS = "swords"
    CHALICES = "chalices"
    COINS = "coins"


class Court(IntEnum):
    JACK = 11
    KNIGHT = 12
    QUEEN = 13
    KING = 14


MAJORS = (
    "fool",
    "magician",
    "high_priestess",
    "empress",
    "emperor",
    "hierophant",
    "lovers",
    "chariot",
    "strength",
    "hermit",
    "wheel_of_fortune",
    "justice",
    "hanged_man",
    "death",
    "temperance",
    "devil",
    "tower",
    "star",
    "moon",
    "sun",
    "judgement",
    "world",
)
_WITHOUT_ARTICLE = ("strength", "justice", "death", "temperance", "judgement")


@dataclass(frozen=True)
class Card:
    rank: int
    """From the Ace, 1, to the King, 14; or a major's place in MAJORS."""
    suit: Suit | None = None
    """None for a major."""

    def __post_init__(self) -> None:
        if not (1 <= self.rank <= Court.KING if self.suit else 0 <= self.rank < len(MAJORS)):
            raise BadInput(f"The deck has no {self.rank} of {self.suit or 'the majors'}.")

    @property
    def major(self) -> str | None:
        return None if self.suit else MAJORS[self.rank]

    @property
    def court(self) -> Court | None:
        return Court(self.rank) if self.suit and self.rank >= Court.JACK else None

    @property
    def is_number(self) -> bool:
        return self.suit is not None and self.rank < Court.JACK

    def __str__(self) -> str:
        if self.suit is None:
            major = MAJORS[self.rank]
            title = major.replace("_", " ").title().replace(" Of ", " of ")
            return title if major in _WITHOUT_ARTICLE else f"the {title}"
        rank = self.court.name.title() if self.court else "Ace" if self.rank == 1 else self.rank
        return f"{rank} of {self.suit.title()}"


DECK = (
    *(Card(rank, suit) for suit in Suit for rank in range(1, Court.KING + 1)),
    *(Card(rank) for rank in range(len(MAJORS))),
)
PLACE = {card: place for place, card in enumerate(DECK)}
"""The order of an unshuffled deck, and of a hand."""

"""What a duelist can send."""

from dataclasses import dataclass
from enum import StrEnum

from rules.tarot.cards import Card, Court, Suit


class Style(StrEnum):
    THRUST = "thrust"
    FEINT = "feint"
    LUNGE = "lunge"
    BALLESTRA = "ballestra"
    FLECHE = "flèche"


STYLES = {
    Court.JACK: Style.FEINT,
    Court.KNIGHT: Style.LUNGE,
    Court.QUEEN: Style.BALLESTRA,
    Court.KING: Style.FLECHE,
}


@dataclass(frozen=True)
class Attack:
    cards: tuple[Card, ...] = ()
    """With none, a pass."""
    feint: Suit | None = None
    """The suit named with a Jack."""


PASS = Attack()


@dataclass(frozen=True)
class Move:
    """One message. Only its play (attack, defense, follow-up) must wait for the sender's turn."""

    attack: Attack | None = None
    """Opens an exchange."""
    defense: Card | None = None
    undefended: bool = False
    follow_up: Attack | None = None
    """The riposte, counter or free attack that a defense earns. PASS declines it."""
    discards: tuple[Card, ...] | None = None
    """For the end of this exchange. Empty keeps all; None changes nothing."""
    plan: Attack | None = None
    """The attack with which to open the sender's next exchange."""
    drop_plan: bool = False
    automatic: bool | None = None
    """Gives, or takes back, the standing order to play by the default orders."""
    halt: bool = False
    """The challenger ends the duel once the exchange is over."""
    concede: bool = False
    missed: bool = False

    @property
    def defends(self) -> bool:
        return self.defense is not None or self.undefended

    @property
    def plays(self) -> bool:
        return self.defends or self.attack is not None or self.follow_up is not None

    @property
    def cards(self) -> tuple[Card, ...]:
        """Every card that the message names."""
        attacks = (self.attack, self.follow_up, self.plan)
        return (
            *([self.defense] if self.defense else []),
            *(card for attack in attacks if attack for card in attack.cards),
            *(self.discards or ()),
        )

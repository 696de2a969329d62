"""A bout on its own, outside any tournament."""

from rules.dice import Dice
from rules.duel import fight
from rules.errors import BadInput
from rules.joust import ride
from rules.outcome import Bout
from rules.rulebook import Rulebook
from rules.terms import DuelTerms, Entrant, Kind, Options

__all__ = ["Bout", "check_bout", "single_bout"]


def check_bout(kind: Kind, options: Options) -> None:
    if kind not in (Kind.JOUST, Kind.DUEL):
        raise BadInput(f"Only a joust or a duel is fought one against one, not the {kind} event.")
    if kind == Kind.JOUST and options.terms not in (None, DuelTerms()):
        raise BadInput("Terms such as blunt or first blood belong to a duel, not to a joust.")


def single_bout(
    kind: Kind, a: Entrant, b: Entrant, rulebook: Rulebook, options: Options, dice: Dice
) -> Bout:
    """With no bracket to fill, it may end in a draw under any rulebook."""
    check_bout(kind, options)
    if a.name == b.name:
        raise BadInput(f"Both sides are called {a.name}. Give them different names.")
    return (ride if kind == Kind.JOUST else fight)(a, b, rulebook, options, dice)

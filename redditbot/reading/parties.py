"""All whom one command enters in a fight that dice decide: a fighter, a whole side, or an army."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from redditbot.reading.bouts import Side, divide_side, has_armies, with_orders
from redditbot.reading.declared import take_numbers
from redditbot.reading.fighters import describe, has_figures, split_side
from redditbot.reading.names import check_name
from redditbot.reading.terms import A_SIDE, COUNTS, Stated, is_terms, read_stated
from rules.errors import BadInput
from rules.games import Game
from rules.sides import MOST_A_SIDE

_COMMANDER = re.compile(
    r"(?:^|[,; ]) ?\(?(?:(?:led|commanded) by|commander:) (?P<name>[^,;()+−\d]+?)\)?"
    r"(?= ?(?:$|[,;(+−\d])| [-–]\d)",
    re.IGNORECASE,
)
_PLAYER = re.compile(r"(?:played by )?(?<![\w/])/?u/([\w-]{1,30}):?", re.IGNORECASE)
_BARE_LIST = re.compile(r"[-+]\d+\)?, [A-Z][^,]{0,80}[-+]\d")
_PARTICLES = ("the", "of", "and", "de", "la", "du", "van", "von", "zo", "mo")


@dataclass(frozen=True)
class Member(Side):
    commander: str | None = None
    """Of an army."""


@dataclass(frozen=True)
class Party:
    members: list[Member]
    players: list[str | None]
    """For each member, the user who is named beside them."""
    a_side: int | None
    """The most that a side may have, if that is stated."""


def read_party(game: Game, text: str, listed: Sequence[str] = ()) -> Party:
    """Text such as "A +1 and B, blunt, 3 a side", and any lines that each hold one more fighter."""
    a_side, text = take_a_side(text)
    commander, text = _take_commander(text) if has_armies(game) else (None, text)
    pieces: list[str] = []
    orders: list[tuple[list[str], range | None]] = []
    for line in (text, *listed):
        written, clauses = divide_side(line, game.takes_sides)
        named = [*filter(None, split_side(written) if game.takes_sides else [written])]
        # An order on a fighter's own line is theirs. Any other is the whole side's.
        own = range(len(pieces), len(pieces) + len(named)) if named and line is not text else None
        orders.append((clauses, own))
        pieces += named
    pieces = pieces or [""]
    if game.takes_sides and len(pieces) == 1 and _BARE_LIST.search(take_numbers(pieces[0])[1]):
        raise BadInput('Join several fighters with "and", as in "Alyn +1, Bryce and Cley +2".')
    if max(len(pieces), a_side or 1) > (MOST_A_SIDE if game.takes_sides else 1):
        most = f"has at most {MOST_A_SIDE} a side" if game.takes_sides else "is one against one"
        raise BadInput(f"{game.a_noun.capitalize()} {most}.")
    described = [describe(_PLAYER.sub("", piece), has_armies(game)) for piece in pieces]
    if len(pieces) > 1 and not all(each.name for each in described):
        raise BadInput("Each fighter of a side needs a name.", "Ser Alyn +2 and Ser Bryce")
    names = [each.name or "your character" for each in described]
    stated = [Stated()] * len(names)
    for clauses, own in orders:
        stated = read_stated(clauses, names, own or range(len(names)), stated)
    fighters, shared = with_orders([each.entrant("") for each in described], stated)
    members = []
    for each, fighter in zip(described, fighters, strict=True):
        numbers = each.numbers | ({"threshold": fighter.threshold} if fighter.threshold else {})
        said = replace(shared, own_blunt=fighter.blunt)
        members.append(Member(each.name, each.age, each.bonus, said, numbers, commander))
    players = [found[1] if (found := _PLAYER.search(piece)) else None for piece in pieces]
    return Party(members, players, a_side)


def take_a_side(text: str) -> tuple[int | None, str]:
    found = A_SIDE.search(text)
    if not found:
        return None, text
    most = found["most"].lower()
    count = COUNTS.get(most) or int(most)
    return max(count, 1), A_SIDE.sub("", text).strip(" ,;")


def names_anyone(text: str) -> bool:
    """Whether a command's own line has a fighter, and not only terms."""
    return bool(divide_side(take_a_side(text)[1], several=True)[0])


def listed_fighters(text: str, lines: Sequence[str]) -> list[str]:
    """The lines under a command, as far as each is a fighter or a term, and not role-play."""
    listed = list(takewhile(_is_listed, lines))
    if any(has_figures(line) or _PLAYER.search(line) for line in lines[len(listed) :]):
        raise BadInput(
            f'"{lines[len(listed)][:60]}" does not read as a fighter. List one to a line, each '
            "with capitals or a bonus, and put any role-play after them."
        )
    # Under a command that has its fighters, a bare name may as well be a signature.
    doubtful = [line for line in listed if not has_figures(line) and names_anyone(line)]
    if doubtful and names_anyone(text):
        raise BadInput(
            f'"{doubtful[0][:60]}" may or may not be a fighter. Name them all on the line of the '
            "command, or all under it."
        )
    return listed


def _is_listed(line: str) -> bool:
    if has_figures(line) or is_terms(line.replace(",", " ")):
        return True
    words = _PLAYER.sub("", line).partition(",")[0].split()
    capitals = all(not word[0].islower() or word in _PARTICLES for word in words)
    return capitals and not line.endswith((".", "!", "?", ":", "…"))


def _take_commander(text: str) -> tuple[str | None, str]:
    found = _COMMANDER.search(text)
    if found is None:
        return None, text
    return check_name(found["name"].rstrip(".")), text[: found.start()] + text[found.end() :]

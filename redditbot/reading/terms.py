"""The terms of a bout, and each side's standing orders."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from redditbot.reading.names import find_name
from redditbot.reading.numerals import number_words
from redditbot.reading.rulebook_names import rulebook_name
from rules.errors import BadInput
from rules.terms import DuelEnding, DuelTerms, Options

_EXAMPLE = "blunt, first blood, yield at -4, hold back"
_ARMS = r"(?: (?:steel|swords?|blades?|weapons?))?"
_TERMS: list[tuple[str, str, object]] = [
    (rf"(?:with )?blunt(?:ed)?{_ARMS}", "blunt", True),
    (rf"(?:with )?(?:sharp{_ARMS}|live steel)", "blunt", False),
    (r"(?:to |until |till )?(?:first|1st)[ -]?blood", "ending", DuelEnding.FIRST_BLOOD),
    (r"(?:to (?:the )?)?death(?! (?:on|off))", "ending", DuelEnding.DEATH),
    (r"(?:to (?:a |the )?)?knock[ -]?out", "ending", DuelEnding.KNOCKOUT),
    (r"no (?:forfeits?|yield(?:s|ing)?)|forfeits? (?:off|not allowed)", "forfeits", False),
    (r"forfeits(?: on| allowed)?|forfeit allowed", "forfeits", True),
    (r"deaths? off|no deaths?", "deaths", False),
    (r"deaths? on", "deaths", True),
    (r"injuries off|no injuries", "injuries", False),
    (r"injuries on", "injuries", True),
    (r"naval|at sea", "naval", True),
    (r"on land|land(?=[ .!)]*$)", "naval", False),
]
_ORDER = (
    r"(?:will )?(?:(?:yield(?:s|ing)?|forfeits?) at (?:minus |[-−–] ?)?(?P<malus>[0-9]{1,3})"
    rf"|hold(?:s|ing)?[ -]?back|(?P<own_blunt>(?:uses?|using|wields?) (?:a )?blunt(?:ed)?{_ARMS}))"
)
_ANY_TERM = "|".join(pattern for pattern, _, _ in _TERMS)
_RULEBOOK = r"rulebook:? (?P<rulebook>.+)"
TERM = re.compile(rf"(?:{_ORDER}|{_RULEBOOK}|{_ANY_TERM})(?![\w'’-])", re.IGNORECASE)
COUNTS = number_words(1, 10)
A_SIDE = re.compile(
    rf"(?:^|[,; ]) ?(?:up to )?(?P<most>\d{{1,9}}|(?a:{'|'.join(COUNTS)}))"
    r"[ -](?:a|per|each)[ -]side\b\.?",
    re.IGNORECASE,
)
_NAMED_ORDER = re.compile(rf"(?P<who>.+?):? (?={_ORDER}\b)", re.IGNORECASE)
_JOINT = re.compile(r"[ .!()]*(?:(?:and|&) )?", re.IGNORECASE)
_PLACES = {"both": (0, 1), "each": (0, 1), "first": (0,), "second": (1,), "a": (0,), "b": (1,)}
_NAMES = {
    "blunt": "weapons",
    "yield_at": "when to yield",
    "ending": "how it ends",
    "naval": "land or sea",
}


@dataclass(frozen=True)
class Stated:
    """What one side has said, and None for whatever it left open."""

    blunt: bool | None = None
    ending: DuelEnding | None = None
    forfeits: bool | None = None
    deaths: bool | None = None
    injuries: bool | None = None
    rulebook: str | None = None
    yield_at: int | None = None
    """The size of the malus: "yield at -4" is 4."""
    hold_back: bool = False
    own_blunt: bool = False
    naval: bool | None = None

    @property
    def has_orders(self) -> bool:
        return self.yield_at is not None or self.hold_back or self.own_blunt


def duel_options(first: Stated, second: Stated) -> Options:
    """The first side's terms, with both sides' orders. The second may repeat terms, not alter."""
    terms = DuelTerms(
        blunt=bool(first.blunt),
        ending=first.ending or DuelEnding.KNOCKOUT,
        forfeits=first.forfeits is not False,
        yield_at=(first.yield_at, second.yield_at),
        hold_back=(first.hold_back, second.hold_back),
        naval=bool(first.naval),
    )
    options = Options(first.deaths is not False, first.injuries is not False, terms=terms)
    agreed = {**vars(options), **vars(terms), "rulebook": first.rulebook}
    for field in ("blunt", "ending", "forfeits", "deaths", "injuries", "rulebook", "naval"):
        if getattr(second, field) not in (None, agreed[field]):
            raise BadInput(
                f"The challenge set other terms for {_NAMES.get(field, field)}. Accept them as "
                "they are, or decline and make a challenge of your own.",
                "!accept Ser Bryce Hill +1, hold back",
            )
    return options


def read_stated(
    clauses: Sequence[str], names: Sequence[str], speakers: Sequence[int], earlier: Sequence[Stated]
) -> list[Stated]:
    """`earlier`, one for each of `names`, with the clauses added.

    Terms go to every side. An order goes to the side that it names, or else to the `speakers`.
    """
    sides = list(earlier)
    for clause in clauses:
        for who, field, value in _terms(clause):
            if field not in ("yield_at", "hold_back", "own_blunt"):
                places: Sequence[int] = range(len(sides))
            else:
                places = _places(who, names) if who else speakers
            for place in places:
                sides[place] = _with(sides[place], field, value)
    return sides


def is_terms(clause: str) -> bool:
    """Whether the whole clause is terms and orders, with no name in it."""
    at = 0
    while found := TERM.match(clause, _skip_joint(clause, at)):
        at = found.end()
    return at > 0 and _skip_joint(clause, at) == len(clause)


def take_terms(text: str) -> tuple[list[str], str]:
    """The clauses that bind both sides, and the text with only its fighters and their orders."""
    shared: list[str] = []
    own: list[str] = []
    for clause in text.split(","):
        orders = re.search(_ORDER, clause, re.IGNORECASE)
        binds = (is_terms(clause.strip()) and not orders) or A_SIDE.fullmatch(clause.rstrip(" ."))
        (shared if binds else own).append(clause)
    return [clause.strip() for clause in shared], ",".join(own)


def is_order(clause: str) -> bool:
    return is_terms(clause) or _NAMED_ORDER.match(clause) is not None


def _terms(clause: str) -> Iterator[tuple[str | None, str, object]]:
    at, who = 0, None
    while (at := _skip_joint(clause, at)) < len(clause):
        if found := TERM.match(clause, at):
            yield who, *_meaning(found)
        elif found := _NAMED_ORDER.match(clause, at):
            who = found["who"]
        else:
            raise BadInput(
                f'"{clause[at : at + 60]}" is not a term. The terms are blunt or sharp, first '
                "blood or to the death, no forfeits, yield at -N, hold back, deaths off, "
                "injuries off and rulebook NAME.",
                _EXAMPLE,
            )
        at = found.end()


def _skip_joint(clause: str, at: int) -> int:
    found = _JOINT.match(clause, at)
    return found.end() if found else at


def _meaning(found: re.Match[str]) -> tuple[str, object]:
    if found["malus"]:
        return "yield_at", int(found["malus"])
    if found["own_blunt"]:
        return "own_blunt", True
    if found["rulebook"]:
        return "rulebook", rulebook_name(found["rulebook"].rstrip(".)"))
    for pattern, field, value in _TERMS:
        if re.fullmatch(pattern, found[0], re.IGNORECASE):
            return field, value
    return "hold_back", True


def _places(who: str, names: Sequence[str]) -> Sequence[int]:
    if len(names) == 1 and who.lower() in ("i", "he", "she", "they"):
        return (0,)
    word = re.sub(r"^the | (?:sides?|fighters?)$", "", who.lower())
    if word in ("all", "everyone") or (len(names) > 2 and word in ("both", "each")):
        return range(len(names))
    if len(names) == 2 and word in _PLACES:
        # "A" is whoever is called so, even if they stand second.
        called = [at for at, name in enumerate(names) if word in name.lower().split()]
        return called if len(called) == 1 else _PLACES[word]
    return (names.index(find_name(who, names)),)


def _with(side: Stated, field: str, value: Any) -> Stated:
    if field not in ("hold_back", "own_blunt") and getattr(side, field) not in (None, value):
        raise BadInput(
            f"The terms contradict each other about {_NAMES.get(field, field)}.", _EXAMPLE
        )
    return replace(side, **{field: value})

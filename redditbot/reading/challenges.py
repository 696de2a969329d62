"""What every challenge says, whatever its game: who, how long, and on which side."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from redditbot.reading.arguments import take_user
from redditbot.reading.bouts import VERSUS
from redditbot.reading.durations import DURATION, read_duration
from redditbot.reading.event_names import take_event
from redditbot.reading.names import find_name, name_key, same_user
from redditbot.reading.rulebook_names import rulebook_name
from redditbot.reading.terms import take_terms
from rules.errors import BadInput
from rules.games import known_games
from rules.systems import SYSTEMS
from rules.terms import Kind

GAMES = (Kind.DUEL.value, *SYSTEMS)

_LONGEST = 2_000
_BATTLE = "battle"
_ORDER_EXAMPLE = "!order duel Bronn +3, to the death vs Vardis Egen +2"
_EDGES = " ,;:"
_GAME = re.compile(
    r"[ ,;:]*(?:(?:to|in|at|under|with) )?(?:an? |the )?(?:"
    rf"(?:duel(?: of| in| under)?[ ,:]+(?!(?-i:[A-Z][a-z]+ [A-Z])))?"
    rf"(?:d20 )?(?P<system>(?a:{'|'.join(SYSTEMS)}))"
    r"(?: duel| fight| fencing(?=$|[,;.]))?|duel|trial by (?:combat|battle)"
    r"|(?P<seven>trial (?:of|by) (?:the )?(?:seven|7))"
    r"|(?P<ground>(?a:land|naval|sea)) battle)(?![\w'’-])[.!]?",
    re.IGNORECASE,
)
_SECOND_USER = re.compile(
    r"(?:(?<!\S)(?:vs?\.?|versus|against|and) )?(?=(?<!\S)/?u/)", re.IGNORECASE
)
_AUTO = re.compile(r"(?:^|[,;]) ?auto\.? ?(?=$|[,;])", re.IGNORECASE)
_COURTESY = re.compile(
    r"(?:(?:(?:the|your|this) )?challenge\b[ ,.:!]*|as\b "
    r"|(?:gladly|happily|yes|aye|ok(?:ay)?|sure|of course|very well|so be it"
    r"|with (?:great )?(?:pleasure|honou?r|joy))(?:[,.:!]+ ?|$| (?=as )))*",
    re.IGNORECASE,
)
_REMARK = re.compile(
    r"[!?]|^(?:I|you|we|let['’]?s|let us|may the|good luck|see you|en garde)(?:['’]\w+)?(?!\S)",
    re.IGNORECASE,
)
_SETTINGS: dict[str, tuple[str, Callable[[str], object]]] = {
    "wait": (
        r"(?-i:(?![A-Z]\w+ [A-Z]))(?:deadlines?|time limit):? (?:of )?(?P<value>[^,;]+)"
        rf"|(?P<first>{DURATION}) (?:deadlines?|(?:a|per) (?:move|turn|round))",
        read_duration,
    ),
    "expiry": (r"expir(?:es|y):? (?:in |after )?(?P<value>[^,;]+)", read_duration),
    "rulebook": (r"rulebook:? (?P<value>[^,;]+)", rulebook_name),
    "witness": (
        r"witness:? (?P<value>/?u/[^,;]+|(?-i:(?<=witness )[^,;]+))",
        lambda text: take_user(text)[0],
    ),
}
_STANCE = re.compile(
    r"(?:(?P<against>against|vs\.?|versus)|(?P<for>with|for|on|beside|alongside))\b ?",
    re.IGNORECASE,
)
_ROLE = re.compile(
    r"(?:the )?(?:(?:(?:side|team) (?:of the )?)?(?:(?P<first>challengers?|attackers?)"
    r"|challenged|defenders?|rivals?)(?:['’]s?)?(?: side| team|(?=$|[,;:]| as ))"
    r"|(?:side |team |(?=\d(?:$|,)))(?:(?P<one>1|one|a)|2|two|b))(?![\w'’])",
    re.IGNORECASE,
)
_LATER_SIDE = re.compile(
    r"(?:, ?| (?=(?:with|for|on|against) ))"
    r"(?=(?:\w+ )?(?:/?u/|(?:side|team) )|[^,]{1,80}['’]s? (?:side|team)\b)",
    re.IGNORECASE,
)
_SIDE_OF = re.compile(
    r"(?:the )?(?:side|team)(?: of)? (?P<a>[^,;:]+?)(?=$|[,;:]| as )"
    r"|(?P<b>[^,;:]+?)['’]s? (?:side|team)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Offer:
    user: str | None
    """None only in an order, for a side that nobody plays."""
    game: str
    text: str
    """The challenger's character and the terms, for the game's own reader."""
    wait: int | None = None
    expiry: int | None = None
    rulebook: str | None = None
    witness: str | None = None


def read_offer(text: str) -> Offer:
    """What follows `!challenge`. The game may come before the user, or after."""
    _check_length(text)
    game, text = take_game(text)
    user, text = take_user(re.sub(r"(?i)^(?:against|vs\.?|with) ", "", text))
    if game is None:
        game, text = take_game(text)
    if game is None:
        raise BadInput(
            f"Say which game, straight after the user: {_games_listed()}.",
            "!challenge u/NAME duel Ser Alyn Stone, blunt, first blood",
        )
    settings, text = _take_settings(text)
    return Offer(user, game, text, **settings)


def is_new_order(text: str, following: Sequence[str] = ()) -> bool:
    """Whether an `!order` gives both sides, and does not merely start an open challenge."""
    versus = _find_versus(text) or _versus_line(following) is not None
    return bool(versus or re.search(r"(?i)\bu/", text))


def read_order(text: str) -> tuple[Offer, str | None, str]:
    """A fight that a moderator orders: an offer for one side, and the other's user and text."""
    _check_length(text)
    settings, text = _take_settings(text)
    game, text = take_game(text)
    first_user, text = _leading_user(text)
    if game is None:
        game, text = take_game(text)
    second_user, joint = None, _SECOND_USER.search(text) if first_user else None
    versus = _find_versus(text)
    if joint and game is None:
        # "u/a vs u/b duel Alan, blunt vs Brienne": both characters follow the game.
        second_user, rest = take_user(text[joint.end() :])
        game, rest = take_game(rest)
        text = f"{text[: joint.start()].strip(_EDGES)}, {rest}"
        versus, joint = VERSUS[0].search(text), None
    if game is None:
        raise BadInput(f"Say first which game: {_games_listed()}.", _ORDER_EXAMPLE)
    divide = versus or joint
    if not (divide or second_user):
        raise BadInput('An order needs two sides, with "vs" between them.', _ORDER_EXAMPLE)
    first, second = (text[: divide.start()], text[divide.end() :]) if divide else (text, "")
    if VERSUS[0].search(second):
        raise BadInput('An order has two sides, with one "vs" between them.', _ORDER_EXAMPLE)
    if second_user is None:
        second_user, second = _leading_user(second)
    if not known_games()[game].has_turns:
        # One person gives both sides, so the terms may come last.
        terms, second = take_terms(second)
        first = ", ".join((first.strip(_EDGES), *terms))
    offer = Offer(first_user, game, first.strip(_EDGES), **settings)
    return offer, second_user, second.strip(_EDGES)


def divide_lines(lines: Sequence[str]) -> tuple[Sequence[str], Sequence[str]] | None:
    """The two sides under an `!order`, if "vs" stands on a line between them."""
    at = _versus_line(lines)
    if at is None:
        return None
    terms = [line for line in lines[at + 1 :] if not take_terms(line)[1]]
    return [*lines[:at], *terms], [line for line in lines[at + 1 :] if line not in terms]


def take_game(text: str) -> tuple[str | None, str]:
    found = _GAME.match(text)
    own, rest = take_event(re.sub(r"(?i)^[ ,;:]*(?:at )?", "", text))
    if own and own != GAMES[0] and known_games()[own].by_challenge:
        return own, rest.strip(_EDGES)
    if not found:
        return None, text.strip(_EDGES)
    game = _BATTLE if found["ground"] else (found["system"] or GAMES[0]).lower()
    naval = (found["ground"] or "land").lower() != "land"
    implied = ", 7 a side" if found["seven"] else ", naval" * naval
    rest = text[found.end() :]
    if implied:
        # The term goes with the first side, where there are two.
        at = versus.start() if (versus := _find_versus(rest)) else len(rest)
        rest = f"{rest[:at].rstrip(_EDGES)}{implied} {rest[at:]}"
    return game, rest.strip(_EDGES)


def _find_versus(text: str) -> re.Match[str] | None:
    return next(filter(None, (each.search(text) for each in VERSUS)), None)


def _versus_line(lines: Sequence[str]) -> int | None:
    return next((at for at, line in enumerate(lines) if VERSUS[0].fullmatch(line)), None)


def _games_listed() -> str:
    return ", ".join(name for name, game in known_games().items() if game.by_challenge)


def _check_length(text: str) -> None:
    if len(text) > _LONGEST:
        raise BadInput(f"A challenge is written in at most {_LONGEST:,} characters.")


def _leading_user(text: str) -> tuple[str | None, str]:
    text = text.strip(_EDGES)
    return take_user(text) if re.match(r"(?i)\+?/?u/|@|https?:", text) else (None, text)


def _take_settings(text: str) -> tuple[dict[str, Any], str]:
    settings: dict[str, Any] = {}
    # In an order, a setting may stand just before the second side.
    text = VERSUS[0].sub(r", \g<0>", text)
    for name, (pattern, read) in _SETTINGS.items():
        if found := re.search(rf"(?:^|[,; ]) ?(?:{pattern})", text, re.IGNORECASE):
            settings[name] = read((found["value"] or found["first"]).strip(" ."))
            text = text[: found.start()] + text[found.end() :]
    return settings, re.sub(rf"(?i) ?, (?={VERSUS[0].pattern})", " ", text).strip(_EDGES)


def take_auto(text: str) -> tuple[bool, str]:
    """Whether a character is left to the default orders from the start, and the rest."""
    rest, found = _AUTO.subn("", text)
    return bool(found), rest.strip(_EDGES)


def without_courtesy(text: str) -> str:
    """What follows `!accept`, less the words that only say yes."""
    return _COURTESY.sub("", text, count=1)


def check_character(name: str) -> None:
    """Refuses what is probably not one character's name, since a sealed name cannot change."""
    if re.search(r"(?i) (?:vs\.?|versus) ", name):
        raise BadInput("Name only your own character. The other player names theirs.")
    if _REMARK.search(name):
        raise BadInput(
            f'"{name}" reads as a remark, not a name. Put role-play on a line of its own.'
        )


def take_side(text: str, fighters: Sequence[tuple[str | None, str, int]]) -> tuple[int | None, str]:
    """The side that `!join` names, if any, and the rest. A fighter is (user, name, side)."""
    # It usually comes first, but may follow the name: "Ser Carl, fighting 2, with u/alice".
    later = None if _STANCE.match(text) else _LATER_SIDE.search(text)
    before, words = (text[: later.start()], text[later.end() :]) if later else ("", text)
    stance = _STANCE.match(words)
    side, rest = _named_side(words[stance.end() :] if stance else words, fighters, bool(stance))
    if side is None:
        return None, text
    rest = re.sub(r"(?i)^['’]s?(?: side| team)?|^(?:side|team)\b", "", rest).strip(_EDGES)
    side = 1 - side if stance and stance["against"] else side
    return side, ", ".join(filter(None, (before, rest)))


def _named_side(
    text: str, fighters: Sequence[tuple[str | None, str, int]], surely: bool
) -> tuple[int | None, str]:
    by_name = {name: side for _, name, side in fighters}
    if mention := re.match(r"(?i)(?:(?:the )?(?:side|team) (?:of )?)?(?=/?u/|@)", text):
        user, rest = take_user(text[mention.end() :])
        sides = [side for player, _, side in fighters if same_user(player, user)]
        if not sides:
            raise BadInput("That user is on neither side of this fight.")
        return sides[0], rest
    if role := _ROLE.match(text):
        return 0 if role["first"] or role["one"] else 1, text[role.end() :]
    sides_of = {user: side for user, _, side in fighters if user} | by_name
    if owned := _SIDE_OF.match(text):
        return sides_of[find_name(owned["a"] or owned["b"], sides_of)], text[owned.end() :]
    first, *after = re.split(r"[,;:]| (?=as )", text, maxsplit=1)
    rest = "".join(after)
    known = {name_key(name): side for name, side in sides_of.items()}
    if name_key(first) in known:
        return known[name_key(first)], rest
    return (by_name[find_name(first, by_name)], rest) if surely else (None, text)

"""One clause, such as "attack Bob's dog", as part of a move."""

import re
from collections.abc import Callable

from redditbot.reading.moves.lexing import Fields
from redditbot.reading.moves.skirmish.cast import Cast
from redditbot.reading.moves.skirmish.sentences import restored
from redditbot.reading.moves.skirmish.vocabulary import skill_named
from redditbot.reading.numerals import number
from redditbot.reading.words import quoted
from rules.errors import BadInput
from rules.skirmish.moves import Action, Deed, Surrender
from rules.skirmish.sheets import Skill

_WITH = r"(?: (?:with|using) (?P<skill>(?:(?! with ).)+))?"
_FLEE = r"(?:retreat|flee|withdraw|run away)"
_YIELD = r"(?:surrender|yield)"
_FALSE = r"(?:false(?:ly)?|fake|feign(?:ed)?|pretend to)"
_HEALTH = r"(?: (?:health|hp))?(?: or (?:less|lower|below))?"
_ANY = r"(?:(?:all|any|a|his|her|their|your|the) )?"
_NEVER = r"(?:no|never|do not|don't)"
_ANSWER = r"(?:(?P<yes>accept)|refuse|reject|decline|(?:do not|don't) accept)"
ANSWER = "answer to "
"""Begins the field for the answer to one fighter's offer of surrender."""

Parts = dict[str, str]
"""The named groups of an order's pattern, empty where the order leaves one out."""
Reader = Callable[[Parts, Cast], Fields]


def _blow(found: Parts, cast: Cast) -> Fields:
    verb, name = found["verb"].lower(), found["name"]
    skill = skill_named(found["skill"]) or (Skill.MARKSMANSHIP if verb == "shoot" else None)
    deed = Deed.AMBUSH if verb == "ambush" else Deed.ATTACK
    if deed is Deed.ATTACK and not name:
        return {"action": Action(skill=skill)}
    target, beast = cast.target(name) if name else (cast.person(name), False)
    return {"action": Action(deed, target, beast, skill)}


def _retreat(found: Parts, cast: Cast) -> Fields:
    return {"action": Action(Deed.RETREAT, skill=skill_named(found["skill"]))}


def _threshold(found: Parts, cast: Cast) -> Fields:
    health = number(found["health"])
    if health is None:
        raise BadInput(f"{quoted(found['health'])} is not a number.", "retreat at 1 health")
    return {"retreat_at": health - (found["word"].lower() in ("below", "under"))}


def _surrender(found: Parts, cast: Cast) -> Fields:
    false = bool(found["false"] or found["falsely"])
    if found["skill"] and not false:
        raise BadInput("A true surrender takes no skill.", "surrender")
    to = cast.person(found["name"]) if found["name"] else None
    return {"surrender": Surrender(to, false, skill_named(found["skill"]))}


def _verdict(found: Parts, cast: Cast) -> Fields:
    """A field for each fallen fighter, so that `gather` refuses to kill and spare the same one."""
    verb, name = found["verb"].lower(), found["name"]
    fallen = cast.state.at_mercy(cast.seat)
    if not fallen:
        return {"kill": ()}
    everyone = re.fullmatch(r"(?i)(?:them )?(?:all|both)|everyone|them", name)
    seats = fallen if everyone or (verb == "spare" and not name) else (cast.person(name),)
    return {"kill": ()} | {f"fate of {cast.state[seat].name}": (verb, seat) for seat in seats}


def _answer(found: Parts, cast: Cast) -> Fields:
    """To the offers that wait, with a field for each. If none does, a standing order."""
    accepts, name = bool(found["yes"]), found.get("name", "")
    offers = cast.state.offers_to(cast.seat)
    if not offers:
        return {"accepts_surrender": accepts}
    if len(offers) > 1 and not (name or found.get("every")):
        raise BadInput(
            "More than one foe has offered to surrender, so say whose you mean.",
            f"accept {cast.state[offers[0]].name}'s surrender",
        )
    verb = "accept" if accepts else "refuse"
    seats = (cast.person(name),) if name else offers
    return {f"{ANSWER}{cast.state[seat].name}": (verb, seat) for seat in seats}


def _sets(**fields: object) -> Reader:
    return lambda found, cast: dict(fields)


_ORDERS: dict[str, Reader] = {
    rf"(?P<verb>attack|ambush|shoot):?"
    rf"(?: (?!with |using )(?:(?:at|on) )?(?P<name>.+?))??{_WITH}": _blow,
    rf"(?P<verb>strike|hit|charge):? (?:at )?(?P<name>.+?){_WITH}": _blow,
    r"defend(?: myself| himself| herself)?|parry"
    r"|(?:(?:take|use|choose|go(?: into| on| for)?) (?:an? |the )?)?(?:pure |full )?defen[cs]e"
    r"(?: action)?": _sets(action=Action(Deed.DEFEND)),
    rf"{_FLEE}{_WITH}": _retreat,
    rf"{_FLEE} (?:(?:when|if) (?:I am |I'm )?)?(?P<word>at|on|below|under|down to) "
    rf"(?P<health>\S+?)(?:hp)?{_HEALTH}": _threshold,
    rf"{_NEVER} {_FLEE}": _sets(retreat_at=0),
    rf"(?:(?P<false>{_FALSE}) (?:a )?|true |truly |offer (?:to |my )?)?{_YIELD}"
    rf"(?P<falsely> falsely)?(?: to (?P<name>.+?))?{_WITH}": _surrender,
    rf"{_ANSWER} (?:(?P<every>all|both) |{_ANY})surrenders?": _answer,
    r"(?P<yes>give quarter)|(?:give )?no quarter": _answer,
    rf"never accept {_ANY}surrenders?": _sets(accepts_surrender=False),
    r"pursue": _sets(pursues=True),
    rf"{_NEVER} pursu(?:e|it)": _sets(pursues=False),
    r"auto(?:matic|pilot)?(?: on)?|default orders": _sets(auto=True),
    r"confirm(?:ed)?(?: (?:my )?(?:standing )?orders?)?": _sets(confirm=True),
    r"(?:cancel|clear) (?:(?:my|all) )?(?:standing(?: orders?)?|orders?|auto)|auto off|manual": (
        _sets(cancel=True)
    ),
    r"(?P<verb>kill|spare)(?: (?P<name>.+))?": _verdict,
}
_READERS = [(re.compile(pattern, re.I), read) for pattern, read in _ORDERS.items()]
_ATTEMPT = re.compile(r"^(?:attempt|try|make) an? (?=(?:ambush|attack|retreat)\b)", re.I)
# These are orders only while an offer of surrender waits.
_ANSWERS = [
    (re.compile(pattern, re.I), _answer)
    for pattern in (
        rf"{_ANSWER}(?: (?P<every>(?:them )?(?:all|both))| it| {_ANY}(?:offer|yield))?",
        r"(?P<yes>yes|aye|accepted)|no|refused",
        rf"{_ANSWER} (?P<name>.+?)(?:'s?|(?<=s)')? (?:surrender|offer|yield)",
        rf"{_ANSWER} {_ANY}(?:surrender|offer) (?:of|from) (?P<name>.+)",
        rf"{_ANSWER} (?P<name>.+)",
    )
]


def read_order(clause: str, cast: Cast) -> Fields | None:
    """None if the clause has no order's shape; BadInput if it has, but names something unknown."""
    clause = _ATTEMPT.sub("", clause)
    answers = _ANSWERS if cast.state.offers_to(cast.seat) else []
    for pattern, read in (*_READERS, *answers):
        if found := pattern.fullmatch(clause):
            return read({key: restored(part) for key, part in found.groupdict("").items()}, cast)
    return None

"""A fighter's name and sheet, and a challenge's terms."""

import re
from collections.abc import Callable
from dataclasses import fields, replace

from redditbot.reading.moves.grammar import Character, Said
from redditbot.reading.moves.lexing import (
    ARMOR_KIND,
    ARMORS,
    TO_RANK,
    Fields,
    clauses,
    gather,
    take_traits,
)
from redditbot.reading.moves.skirmish.vocabulary import (
    BEAST,
    BLADE,
    BOW,
    SKILL,
    SKILLS,
    WARHORSE,
    skill_named,
)
from redditbot.reading.names import check_name
from redditbot.reading.numerals import number_words
from redditbot.reading.typos import did_you_mean, first_near_miss
from redditbot.reading.words import any_of, fold, quoted
from rules.errors import BadInput
from rules.skirmish.legality import check_attack_skill
from rules.skirmish.sheets import (
    COMBAT_SKILLS,
    Armor,
    OpeningAmbush,
    Pairing,
    Ranks,
    Sheet,
    Skill,
    Terms,
    Weapon,
)
from rules.skirmish.tables import Rules

_EXAMPLE = "Ser Alan, fighting 3, awareness 2, castle-forged, medium armor"
_TERRAIN = r"(?:mud|ice|snow|sand|swamp|marsh|bog|rubble|scree|rain|fog|darkness)"
_GRADE = r"(?a:shoddy|cheap|improvised|standard|castle[ -]?forged|valyrian)"
_WEIGHT = r"(?a:no|none|light|medium|heavy)"
_RANK_WORD = any_of(number_words(0, 7))
_LABEL = r"([^\W\d_][\w' -]{0,39})"
_FILLER = re.compile(r"(?:\W|\b(?:and|with|in|on|an?|wearing|skills|gear|terms)\b)*", re.I)
# A full stop ends a clause only after a word too long to be "St." or "Jr.", or after a number.
_CLAUSE_END = re.compile(r"[,;|\n]|(?:(?<=\w{3})|(?<=\d))\.(?=\s|$)")
_NAME_LABEL = re.compile(r"^(?:name[: ]|as |I am )\s*", re.I)
_END_OF_NAME = re.compile(
    rf"[(:]|\b{SKILL}(?:{TO_RANK})?\W*(?:\d|{_RANK_WORD}\b)|\b\d+ {SKILL}"
    r"|\b(?:(?:with|in|wearing) (?:an? )?)?"
    rf"(?:{_WEIGHT} armou?r|castle[ -]?forged|valyrian steel|shoddy|improvised)\b"
    rf"|\b(?:with|in|wearing|on) (?:an? )?(?:{_WEIGHT} )?"
    rf"(?-i:{ARMOR_KIND}|{BLADE}|{BOW}|{BEAST})\b",
    re.I,
)
_NOT_A_NAME = re.compile(
    rf"\b(?:armou?r|terrain|first blood|to the death|blunt|standing|retreat|{SKILL}$)\b"
    r"|(?<!\w)[+-]\d|(?-i:^[a-z]+ \d+$)",
    re.I,
)
_ALSO_A_NAME = re.compile(rf"{BEAST}|{BLADE}|shield|chain|snow|sand|marsh|rain", re.I)
_KEYWORDS = (*SKILLS, "armor", "castle-forged", "valyrian", "shoddy", "foresight", "ambush")
_KEYWORDS += ("cover", "mounted", "warbeast", "prepared", "terrain")
_TERMS = {field.name for field in fields(Terms)}


def _weapon(found: re.Match[str]) -> Fields:
    grade = re.sub("castle ?forged", "castle-forged", fold(found[1]))
    return {"weapon": Weapon(re.sub("cheap|improvised", "shoddy", grade))}


def _armor(found: re.Match[str]) -> Fields:
    weight = fold(found[1])
    return {"armor": Armor.NONE if weight == "no" else Armor(weight)}


def _material(found: re.Match[str]) -> Fields:
    """Each weight that is named has a field of its own, which `_character` settles."""
    weights = (weight for weight, kinds in ARMORS.items() if re.fullmatch(kinds, found[1], re.I))
    return {f"{next(weights)} material": True}


def _beast(label: str) -> Fields:
    return {"beast": label} | ({"mounted": True} if re.fullmatch(WARHORSE, fold(label)) else {})


def _ambush(found: re.Match[str]) -> Fields:
    foe = check_name(found[1]) if found[1] else None
    return {"ambush": OpeningAmbush(foe, skill_named(found[2]) or Skill.FIGHTING)}


def _pairing(attack: str, defense: str) -> Fields:
    skill = SKILLS[fold(attack)]
    if skill not in COMBAT_SKILLS:
        raise BadInput(
            f"A pairing starts with an attacking skill, and {skill} is not one.",
            "marksmanship vs awareness",
        )
    return {f"defense against {skill}": SKILLS[fold(defense)]}


_PHRASES: dict[str, Callable[[re.Match[str]], Fields]] = {
    rf"({SKILL}) (?:vs\.?|versus|against) ({SKILL})": lambda m: _pairing(m[1], m[2]),
    rf"defend (?:against )?({SKILL}) with ({SKILL})": lambda m: _pairing(m[1], m[2]),
    rf"(?:weapon:? )?({_GRADE})(?: steel)?": _weapon,
    rf"({_WEIGHT}) armou?r": _armor,
    rf"armou?r:? ({_WEIGHT})": _armor,
    rf"({_WEIGHT}) {ARMOR_KIND}(?: armou?r)?": _armor,
    rf"{ARMOR_KIND}(?: armou?r)? \(({_WEIGHT})\)": _armor,
    rf"(?:armou?r:? )?({ARMOR_KIND})(?: armou?r)?": _material,
    r"unarmou?red": lambda m: {"armor": Armor.NONE},
    rf"{BOW}|ranged(?: weapon)?": lambda m: {"ranged": True},
    rf"(?:weapon:? )?(?:{BLADE}|(?:no )?shield|buckler)": lambda m: {},
    r"mount(?:ed)?|horse(?:back)?": lambda m: {"mounted": True},
    rf"(?:war[ -]?)?beast(?::| named| called) ?{_LABEL}$": lambda m: _beast(m[1]),
    rf"(?:(?:war[ -]?)?beast )?({BEAST})": lambda m: _beast(fold(m[1])),
    r"foresight": lambda m: {"foresight": True},
    r"no (?:opening )?ambush": lambda m: {"ambush": None},
    r"(?:I )?(?:opening )?ambush(?: (?!with |and )(?:on )?(.+?))??(?: with (.+?))?(?=$| and )": (
        _ambush
    ),
    r"(?:uncertain|difficult|rough) (?:terrain|ground)": lambda m: {"terrain": "rough ground"},
    rf"(?:terrain:? |the )?({_TERRAIN})": lambda m: {"terrain": fold(m[1])},
    r"no terrain|terrain:? (?:none|normal|clear|flat|firm)": lambda m: {"terrain": None},
    rf"terrain:? {_LABEL}$": lambda m: {"terrain": m[1]},
    r"(no )?cover": lambda m: {"cover": not m[1]},
    r"(?:you|they)(?: are|'re) prepared": lambda m: {"prepared": 1},
    r"(?:I am |I'm |we are |we're )?prepared": lambda m: {"prepared": 0},
    r"(?:you|they) (?:strike|attack|go) first": lambda m: {"first_strike": 1},
    r"(?:I|we) (?:strike|attack|go) first|first strike": lambda m: {"first_strike": 0},
}
_READERS = [(re.compile(rf"(?:{phrase})(?!\w)", re.I), read) for phrase, read in _PHRASES.items()]


def read_challenge(text: str, rules: Rules) -> tuple[Terms, Said[Character[Sheet]]]:
    name, found = _read(text)
    terms = _take_terms(found)
    if terms.prepared is not None and terms.terrain is None:
        raise BadInput("A side can be prepared only for some terrain.", "mud, we are prepared")
    return terms, _character(name, found, Sheet(), rules)


def read_character(text: str, rules: Rules, earlier: Sheet | None = None) -> Said[Character[Sheet]]:
    name, found = _read(text)
    if _take_terms(found) != Terms():
        raise BadInput(
            "Terrain, cover, first strike and pairings are set by the challenge, so give only "
            "your fighter.",
            _EXAMPLE,
        )
    said = _character(name, found, earlier or Sheet(), rules)
    if earlier and (
        (name and not found) or replace(said.value.sheet, ambush=earlier.ambush) != earlier
    ):
        raise BadInput("A sheet is public, so only an opening ambush can be added to it.", "ambush")
    return said


def _character(
    name: str | None, found: Fields, base: Sheet, rules: Rules
) -> Said[Character[Sheet]]:
    if ranks := {skill.value: found.pop(skill) for skill in Skill if skill in found}:
        found["ranks"] = Ranks(**ranks)
        rules.check_ranks(found["ranks"])
    # The owner's own label counts. Without one, the heaviest material does.
    if worn := [weight for weight in Armor if found.pop(f"{weight} material", None)]:
        found.setdefault("armor", worn[-1])
    sheet = replace(base, **found)
    if sheet.ambush:
        check_attack_skill(sheet, sheet.ambush.skill)
    return Said(Character(name, sheet), secret=found.get("ambush") is not None)


def _take_terms(found: Fields) -> Terms:
    pairings = tuple(
        Pairing(skill, found.pop(key))
        for skill in COMBAT_SKILLS
        if (key := f"defense against {skill}") in found
    )
    return Terms(**{key: found.pop(key) for key in _TERMS & found.keys()}, pairings=pairings)


def _read(text: str) -> tuple[str | None, Fields]:
    parts = clauses(text.replace("’", "'"), _CLAUSE_END)
    name = None
    if parts and parts[0].istitle() and _ALSO_A_NAME.fullmatch(parts[0]):
        raise BadInput(
            f'{quoted(parts[0])} could be a name. If it is, put "name" before it; if not, '
            "write it in lower case.",
            f"name {parts[0]}, fighting 3",
        )
    if parts and (_understand(parts[0]) is None or parts[0] in ("A", "An")):
        name, parts[0] = _take_name(parts[0])
    found: Fields = {}
    for part in parts:
        understood = _understand(part)
        if understood is None and name is None and _may_be_a_late_name(part):
            name, rest = _take_name(part)
            understood = _understand(rest)
        if understood is None:
            raise _unreadable(part)
        gather(found, understood, _EXAMPLE)
    return name, found


def _understand(clause: str) -> Fields | None:
    """All that a clause says, or None if any of it is unknown."""
    ranks, rest = take_traits(clause, SKILLS)
    found: Fields = dict(ranks)
    rest = rest if ranks else clause
    at = 0
    while (filler := _FILLER.match(rest, at)) and (at := filler.end()) < len(rest):
        for pattern, read in _READERS:
            if phrase := pattern.match(rest, at):
                gather(found, read(phrase), _EXAMPLE)
                at = phrase.end()
                break
        else:
            return None
    return found


def _may_be_a_late_name(clause: str) -> bool:
    """Whether a clause after the first is the name, rather than a mistyped term."""
    if _NAME_LABEL.match(clause):
        return True
    return clause[0].isupper() and not _misspelt_keyword(_END_OF_NAME.split(clause)[0])


def _take_name(clause: str) -> tuple[str, str]:
    """The name that opens the first clause, and the rest of that clause."""
    clause = _NAME_LABEL.sub("", clause)
    end = _END_OF_NAME.search(clause)
    cut = end.start() if end else len(clause)
    name = clause[:cut].strip(" -–—")
    if not name or _NOT_A_NAME.search(name) or (name.islower() and _misspelt_keyword(name)):
        raise _unreadable(clause)
    return check_name(name), clause[cut:]


def _misspelt_keyword(clause: str) -> str | None:
    return first_near_miss(clause.split(), _KEYWORDS)


def _unreadable(clause: str) -> BadInput:
    hint = did_you_mean(_misspelt_keyword(clause))
    return BadInput(
        f"{quoted(clause)} is not a skill with its rank, a piece of gear or a term.{hint}", _EXAMPLE
    )

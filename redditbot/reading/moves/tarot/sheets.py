"""The terms and the fencer in a challenge, or in its acceptance."""

import re

from redditbot.reading.moves.grammar import Character, Said
from redditbot.reading.moves.lexing import Fields, clauses, gather, take_traits
from redditbot.reading.names import check_name
from redditbot.reading.typos import near_miss
from redditbot.reading.words import any_of, fold, quoted
from rules.errors import BadInput
from rules.tarot.tables import Sheet, Stakes, TarotRules, Terms

_SHEET = "Ser Alan, fencing 6, endurance 5"
_CHALLENGE = f"{_SHEET}, disabled"
_LONGEST_WEAPON = 40
_TRAITS = dict.fromkeys(["fencing", "fence", "fen", "f", "skill"], "fencing") | dict.fromkeys(
    ["endurance", "end", "e"], "endurance"
)
_STAKES = {
    **dict.fromkeys(["first blood", "first-blood", "1st blood", "firstblood"], Stakes.FIRST_BLOOD),
    **dict.fromkeys(["disabled", "disable", "disablement", "disabling"], Stakes.DISABLED),
    **{
        f"{how} {what}": Stakes.DISABLED
        for how in ("severely", "seriously", "badly")
        for what in ("wounded", "injured")
    },
    **dict.fromkeys(["severe wound", "serious wound", "incapacitated"], Stakes.DISABLED),
    **dict.fromkeys(["death", "dead", "mortal wound", "mortally wounded"], Stakes.DEATH),
}
# "Lady Death" and "Otto the Disabled" are names, not terms.
_STAKES_WORDS = re.compile(
    r"(?i)(?:\b(?:(?:a )?(?:duel|fight) )?(?:to|until|till?|terms|stakes) "
    r"(?:the |a |(?:one(?: of us| side| party| duell?ist)?|either|someone|somebody) is )?|^"
    rf"|\b(?<!the )(?!(?-i:Dea[dt])))({any_of(_STAKES)})(?: is drawn)?$"
)
_WEAPONS = ("rapier", "sabre", "saber", "smallsword", "epee", "épée", "foil", "sword", "longsword")
_WEAPON = re.compile(
    r"(?i)^(?:weapons?|with|wielding) (?:an? )?(.+)"
    rf"|(?:^| (?:with|wielding) (?:an? )?)({any_of(_WEAPONS)}s?)$"
)
_KEYWORDS = ("fencing", "endurance", "first blood", "to the death", "disabled", "death")
_NO_NAME = re.compile(
    r"\d|\b(?:not?|fencing|endurance|first blood|until|to (?:the )?death|(?<!the )wound(?:s|ed)?)\b"
)


def read_challenge(text: str, rules: TarotRules) -> tuple[Terms, Said[Character[Sheet]]]:
    found = _read(text, _CHALLENGE)
    return Terms(found.get("the terms", Terms().stakes)), _character(found, rules)


def read_character(
    text: str, rules: TarotRules, earlier: Sheet | None = None
) -> Said[Character[Sheet]]:
    found = _read(text, _SHEET)
    if "the terms" in found:
        raise BadInput("The challenger sets the terms. Give only your own fencer.", _SHEET)
    return _character(found, rules, earlier)


def _read(text: str, example: str) -> Fields:
    """Whichever it gives of the traits, "the terms", "the weapon" and "the name"."""
    found: Fields = {}

    def note(part: str, words: str | None) -> None:
        if not words or found.setdefault(part, words) != words:
            raise BadInput(f"I cannot tell which words give {part}.", example)

    # The full stop of "M. de Bergerac" or "St. Clair" ends no clause.
    guarded = re.sub(r"\b([A-Z][a-z]?|Mme|Mlle|Mrs|Capt)\. ", "\\1\0 ", text.replace("\0", ""))
    for clause in clauses(guarded):
        traits, rest = take_traits(clause.replace("\0", "."), _TRAITS)
        gather(found, traits, example)
        if stakes := _STAKES_WORDS.search(rest):
            note("the terms", _STAKES.get(fold(stakes[1])))
            rest = rest[: stakes.start()]
        rest = re.sub(r"(?i)(?:(?:^| )(?:and|with|[-–—/|&]))+$", "", rest.strip())
        if weapon := _WEAPON.search(rest):
            note("the weapon", weapon[1] or weapon[2])
            rest = rest[: weapon.start()]
        if rest:
            found["the name"] = _name(re.sub(r"(?i)^(?:as|name) ", "", rest), found, example)
    return found


def _name(text: str, found: Fields, example: str) -> str:
    if "agility" in fold(text).split():
        raise BadInput("Agility plays no part here: leave it out.", example)
    if "the name" in found or _NO_NAME.search(fold(text)) or near_miss(text, _KEYWORDS):
        raise BadInput(
            f"I cannot read {quoted(text)}. A sheet has one name, Fencing and "
            "Endurance; the terms are first blood, disabled or death.",
            example,
        )
    return check_name(text)


def _character(
    found: Fields, rules: TarotRules, earlier: Sheet | None = None
) -> Said[Character[Sheet]]:
    base = earlier or Sheet(rules.fencing.default, rules.endurance.default)
    weapon = found.get("the weapon", base.weapon)
    if len(weapon) > _LONGEST_WEAPON:
        raise BadInput(f"Name the weapon in {_LONGEST_WEAPON} characters at most.", "rapier")
    fencing, endurance = found.get("fencing", base.fencing), found.get("endurance", base.endurance)
    return Said(Character(found.get("the name"), Sheet(fencing, endurance, weapon)))

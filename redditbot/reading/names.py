"""Characters' names: which are allowed, and which mean the same character."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from redditbot.reading.markup import tidy
from redditbot.reading.words import some_of
from rules.errors import BadInput

LONGEST_NAME = 80
TITLES = frozenset(
    {"ser", "sir", "dame", "lord", "lady", "prince", "princess", "king", "queen", "master"}
    | {"maester", "septon", "septa", "squire", "captain", "commander", "khal", "magister"}
    | {"baron", "baroness", "duke", "duchess", "countess", "mr", "mrs", "ms", "miss", "dr"}
)

_SAY_NOTHING = frozenset({"ser", "sir", "the"})
_ACCENTS = re.compile("[\u0300-\u036f]")
_APOSTROPHES = re.compile("['’‘ʼ`´\u200c\u200d]")
# Letters of other alphabets, and the Latin ones that they are drawn like.
_DRAWN_ALIKE = {
    **str.maketrans("АВСЕНІЈКМОРЅТХУҮԚԜасеһіјорԛѕԝхуԁӏ", "ABCEHIJKMOPSTXYYQWacehijopqswxydl"),
    **str.maketrans("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧαικνορυχıɑɡ", "ABEZHIKMNOPTYXaikvopuxiag"),
}
# Within Latin, some pass for others only inside a word: AIyn, A1yn, St0ne.
_PASSES_FOR_L = re.compile(r"(?<=[a-z])I|I(?=[a-z])|(?<=[A-Za-z])1(?=[a-z])")
_PASSES_FOR_O = re.compile(r"0(?=[a-z])")
_ALPHABETS = ("LATIN", "CYRILLIC", "GREEK", "ARMENIAN", "CHEROKEE", "COPTIC", "LISU")


def check_name(text: str) -> str:
    """The name, tidied, if it can stand in a roster."""
    name = tidy(text)
    if len(name) > LONGEST_NAME:
        raise BadInput(f"A name can have at most {LONGEST_NAME} characters; this has {len(name)}.")
    if not any(character.isalnum() for character in name):
        raise BadInput("A name needs at least one letter or digit.", "Ser Alyn Stone")
    return name


# A roster is drawn up again after every change, and asks for the same keys each time.
@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """Equal for spellings of one name that differ in case, spacing, punctuation or titles."""
    words = _words(name)
    start = 0
    while _is_spare_title(words[start : start + 3]):
        start += 1
    # A space between digits is kept: "Rider 1 2" is not "Rider 12".
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words[start:])) or tidy(name)


def look_key(name: str) -> str:
    """Equal for names that a reader would take for one: the `name_key`, by the letters' shapes."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", name)).translate(_DRAWN_ALIKE)
    return name_key(_PASSES_FOR_O.sub("o", _PASSES_FOR_L.sub("l", plain))).replace("rn", "m")


def mixes_alphabets(name: str) -> bool:
    """Whether one word has letters of two alphabets that share shapes, as no real name does."""
    if name.isascii():
        return False
    for word in _words(name):
        scripts = {unicodedata.name(letter, "").partition(" ")[0] for letter in word}
        if len(scripts.intersection(_ALPHABETS)) > 1:
            return True
    return False


def find_name(query: str, names: Iterable[str]) -> str:
    """The one name that is meant: as written, by its key, or by a part that no other has."""
    known = list(dict.fromkeys(names))
    matches = matching_names(query, known)
    if len(matches) == 1:
        return matches[0]
    query = tidy(query)
    parts = _unaccented(query)
    if not parts:
        raise BadInput("A name is needed.", known[0] if known else None)
    shown = query[:LONGEST_NAME]
    if matches:
        raise BadInput(f'"{shown}" could be any of these: {some_of(matches)}.')
    if not known:
        raise BadInput(f'Nobody is called "{shown}".')
    near = [name for name in known if set(_untitled(parts)) & set(_unaccented(name))]
    raise BadInput(f'Nobody is called "{shown}". The names include {some_of(near or known)}.')


def matching_names(query: str, known: Sequence[str]) -> list[str]:
    """All that fit the query equally well. A player may be entered under their user name."""
    query = re.sub(r"^/?u/(?=[\w-]+$)", "", tidy(query))
    if query in known:
        return [query]
    parts = _unaccented(query)
    if not parts:
        return []
    key, untitled = name_key(query), _untitled(parts)
    return (
        [name for name in known if name.casefold() == query.casefold()]
        or [name for name in known if name_key(name) == key]
        or [name for name in known if _has_words(name, parts)]
        or [name for name in known if _has_words(name, untitled) and not _other_title(name, parts)]
        or [name for name in known if _has_beginnings(name, parts)]
    )


def _untitled(parts: Sequence[str]) -> Sequence[str]:
    return [part for part in parts if part not in TITLES] or parts


def _is_spare_title(words: Sequence[str]) -> bool:
    """Whether the first word can be dropped. In "Lord Stark" or "Squire 1" it cannot."""
    if len(words) < 2 or words[1] == "of" or words[1].isdigit():
        return False
    return words[0] in _SAY_NOTHING or (words[0] in TITLES and len(words) > 2)


def _words(name: str) -> list[str]:
    folded = unicodedata.normalize("NFKC", _APOSTROPHES.sub("", tidy(name))).casefold()
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in folded).split()


@lru_cache(512)  # Each line of a comment may search the same roster.
def _unaccented(name: str) -> tuple[str, ...]:
    return tuple(_words(_ACCENTS.sub("", unicodedata.normalize("NFD", name))))


def _has_words(name: str, parts: Sequence[str]) -> bool:
    return set(parts) <= set(_unaccented(name))


def _other_title(name: str, parts: Sequence[str]) -> bool:
    titles = TITLES.intersection(_unaccented(name))
    return bool(titles) and titles.isdisjoint(parts)


def _has_beginnings(name: str, parts: Sequence[str]) -> bool:
    """Only letters may be left off: "Rider 1" does not mean "Rider 12"."""
    words = _unaccented(name)
    return all(
        any(
            word.startswith(part) if part.isalpha() and part[2:] else word == part for word in words
        )
        for part in parts
    )


def same_user(one: str | None, other: str | None) -> bool:
    return one is not None and other is not None and one.lower() == other.lower()

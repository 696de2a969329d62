"""Small readers that the move grammars share."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from difflib import get_close_matches

from rules.errors import BadInput

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
_NUMBER_WORDS = {word: value for value, word in enumerate(_UNITS.split())}
# ASCII digits, and few of them: `int` refuses "²" and very long numbers.
_DIGITS = re.compile(r"[+-]?[0-9]{1,6}")
# The full stop of a short title, as in "St. Alan", ends nothing.
_CLAUSE_END = re.compile(r"[,;\n]|[.!]$|!\s|(?<!\b[SMDJL][rts])(?<!\bSer)\.\s")
_PLAIN = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "−": "-", "–": "-", "×": "x"})


def fold(text: str) -> str:
    """Lower case, single spaces and plain punctuation, for comparing with known words."""
    return " ".join(text.translate(_PLAIN).lower().split())


def number(word: str) -> int | None:
    """The value of "3", "+3", "-1" or "three"; None for anything else."""
    word = fold(word)
    return int(word) if _DIGITS.fullmatch(word) else _NUMBER_WORDS.get(word)


def with_digits(text: str) -> str:
    """The text with every number word, up to twenty, written in digits."""
    return re.sub(r"\w+", lambda word: str(_NUMBER_WORDS.get(word[0].lower(), word[0])), text)


def clauses(text: str) -> list[str]:
    """The parts between commas, semicolons, line ends and sentence ends, as they were typed."""
    return [" ".join(part.split()) for part in _CLAUSE_END.split(text) if part.strip()]


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for any one of the phrases, which prefers the longest."""
    longest_first = sorted(phrases, key=lambda phrase: (-len(phrase), phrase))
    return "(?:" + "|".join(map(re.escape, longest_first)) + ")"


def near_miss(word: str, known: Collection[str]) -> str | None:
    """The known word of which this is probably a misspelling."""
    word = fold(word)
    if word in known:
        return None
    return next(iter(get_close_matches(word, known, n=1, cutoff=0.8)), None)


def take_traits(
    text: str,
    traits: Mapping[str, str],
    value: Callable[[str], int | None] = number,
) -> tuple[dict[str, int], str]:
    """The pairs in one clause, such as "fighting 3", "F: 5" or "3 fighting", and what is left.

    `traits` maps each one-word, lower-case spelling to its trait. What is left keeps its case.
    """
    words = re.sub(rf"(?i)\b({any_of(traits)})(?=[+-]?[0-9])|[:=()]", r"\1 ", text).split()
    found: dict[str, int] = {}
    rest: list[str] = []
    at = 0
    while at < len(words):
        pair = _pair(words[at : at + 2], traits, value)
        if pair is None:
            rest.append(words[at])
            at += 1
            continue
        trait, level = pair
        if found.setdefault(trait, level) != level:
            raise BadInput(f"There are two different values for {trait}.")
        at += 2
    return found, " ".join(rest)


def _pair(
    words: list[str], traits: Mapping[str, str], value: Callable[[str], int | None]
) -> tuple[str, int] | None:
    if len(words) == 2:
        for name, level in (words, words[::-1]):
            if fold(name) in traits and (amount := value(level)) is not None:
                return traits[fold(name)], amount
    return None

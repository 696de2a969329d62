"""Dice notation.

    rolls  = roll {"," roll}
    roll   = [repeat] sum [repeat] [label]
    sum    = term {("+" | "-") term}
    term   = number | [number] "d" (number | "%" | "F") [keep]

The label is free text, so it could swallow notation that is not understood and leave a roll half
read. Whatever looks like notation at its start is refused instead.
"""

import re

from rules.errors import BadInput
from rules.expressions import Pool, RollRequest

LONGEST_LABEL = 200
_LONGEST_TEXT = 2_000
_EXAMPLE = "!roll 2d6+1 label"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_DIE = r"d(?:[0-9]|%|f(?![a-jl-wyz]))"
_WORD_END = r"(?![^\W_])"
_REPEAT = r"(?:([0-9]++) ?(?:[x×#]|times\b:?)|[x×]([0-9]++) ) ?"
_START = _pattern(rf"(?:{_REPEAT})?\(?[-+−–]?(?:[0-9]++ ?[-+−–*/x] ?)*+(?:[0-9]++ ?)?{_DIE}")
_ANYWHERE = _pattern(r"(?<![^\W_])(?:[0-9]++[x×])?(?:[0-9]*+d(?:[0-9]++|%)|[0-9]++df\b)")
_NEXT_ROLL = _pattern(
    rf"(?:[,;] |; ?|,(?=[0-9]{{0,2}}d)|,? and )(?=(?:[0-9]++[x×#] ?)?[0-9]*+{_DIE})"
)
_REPEAT_BEFORE = _pattern(_REPEAT)
_REPEAT_AFTER = _pattern(
    r",? ?(?:[x×] ?([0-9]++)|\([x×]([0-9]++)\)"
    rf"|(?<= )([0-9]++) ?(?:[x×]|times)|(?<= )(twice|thrice)$){_WORD_END}"
)
_SIGN = _pattern(r" ?([-+−–]|(?<= )(?:plus|minus) ) ?")
# Only the first count may stand apart from its die: "1d20+2 d6" need not mean 2d6.
_POOL = _pattern(r"(^[0-9]++ |[0-9]*+)d([0-9]++|%|f)")
_NUMBER = _pattern(rf"[0-9]++(?:(?=[x×] ?[0-9])|{_WORD_END})")
_KEEP = _pattern(
    rf"(?:(k[hl]?|d[hl])| (k[hl]|d[hl]|k(?=[0-9])))([0-9]*+)(?:(?=[x×] ?[0-9])|{_WORD_END})"
)
_KEEP_IN_WORDS = _pattern(
    r",? (keep|drop)(?=(?: the)? (?:[0-9]|(?:high|low)(?:est)?\b|best\b|worst\b))(?: the)?"
    r"(?: ([0-9]++))?(?: (high|low|best|worst)(?:est)?\b)?(?(2)|(?: ([0-9]++))?)" + _WORD_END
)
_NOT_A_LABEL = _pattern(
    r"[^\s,.:;#]|[.,][0-9]"  # Joined to the sum.
    rf"|[ ,]++(?:/(?!u/)|[+*÷×^<>=≤≥!%]|[-−–]$|[-−–]\S|\(?[0-9]*+{_DIE}|[x×] ?[0-9]"
    r"|(?:r[ro]?|e|mi|ma|min|max|k[hl]?|c[sf])[<>=]?[0-9]++\b"
    r"|(?:keep|drop) (?:the )?(?:top|bottom|one|two|three)\b"
    r"|(?:re-?roll(?:ing)? [0-9]++s?|explod(?:e|es|ing))$)"
)
_LATE_DICE = _pattern(rf"\+ ?[0-9]*+{_DIE}")
_ADVANTAGE = _pattern(r"\(?(?:with |at )?(dis)?adv(?:antage)?\)?")


def starts_with_dice(text: str) -> bool:
    return _START.match(text) is not None


def ends_with_dice(text: str) -> bool:
    return _ANYWHERE.match(text.rpartition(" ")[2]) is not None and not text.endswith(".")


def holds_dice(text: str) -> bool:
    return starts_with_dice(text) or _ANYWHERE.search(text) is not None


def read_notation(text: str) -> list[RollRequest]:
    """The rolls in text that is surely meant as dice."""
    if len(text) > _LONGEST_TEXT:
        raise BadInput(f"A roll is at most {_LONGEST_TEXT:,} characters long.", _EXAMPLE)
    return [_Reader(part).roll() for part in _NEXT_ROLL.split(" ".join(text.split()))]


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._at = 0

    def roll(self) -> RollRequest:
        if not starts_with_dice(self._text):
            if holds_dice(self._text):
                raise self._refusal("The dice come first, then the label.")
            raise self._refusal("It names no dice.")
        repeat = self._take(_REPEAT_BEFORE)
        bracketed = self._take(_pattern(r"\("))
        terms = self._sum()
        if bracketed and not self._take(_pattern(r" ?\)")):
            raise self._unsupported()
        repeat = repeat or self._take(_REPEAT_AFTER)
        return RollRequest(terms, self._label(), _times(repeat))

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._text, self._at):
            self._at = found.end()
        return found

    def _sum(self) -> tuple[Pool | int, ...]:
        terms: list[Pool | int] = []
        while True:
            start = self._at
            sign = self._take(_SIGN)
            minus = sign is not None and sign[1].lower() not in ("+", "plus ")
            term = self._term(minus) if sign or not terms else None
            if term is None:
                self._at = start
                return tuple(terms)
            terms.append(term)

    def _term(self, minus: bool) -> Pool | int | None:
        if pool := self._take(_POOL):
            count, sides = _number(pool[1].strip() or "1"), pool[2].lower()
            faces = None if sides == "f" else 100 if sides == "%" else _number(sides)
            keep, lowest = self._keep(count)
            return Pool(count, faces, keep, lowest, minus)
        if number := self._take(_NUMBER):
            return -_number(number[0]) if minus else _number(number[0])
        return None

    def _keep(self, count: int) -> tuple[int | None, bool]:
        """How many dice count, and whether they are the lowest."""
        if found := self._take(_KEEP):
            letters = (found[1] or found[2]).lower()
            drop, low, number = letters[0] == "d", letters[-1] == "l", found[3]
        elif found := self._take(_KEEP_IN_WORDS):
            drop, number = found[1].lower() == "drop", found[2] or found[4]
            low = found[3].lower() in ("low", "worst") if found[3] else drop
        else:
            return None, False
        chosen = _number(number or "1")
        return (count - chosen, not low) if drop else (chosen, low)

    def _label(self) -> str | None:
        rest = self._text[self._at :]
        if _NOT_A_LABEL.match(rest):
            raise self._unsupported()
        label = re.sub(r"^[ ,.:;#]*(?:[-–—] )?", "", rest)
        if _LATE_DICE.search(label):
            raise self._refusal("The whole sum comes first, then the label.")
        if found := _ADVANTAGE.fullmatch(label):
            raise BadInput(
                "Write advantage as two dice, keeping one.",
                "!roll 2d20kl1" if found[1] else "!roll 2d20kh1",
            )
        if len(label) > LONGEST_LABEL:
            raise BadInput(f"A label is at most {LONGEST_LABEL} characters long.", _EXAMPLE)
        return label or None

    def _unsupported(self) -> BadInput:
        rest = self._text[self._at :].strip()[:20]
        problem = f'"{rest}" is not supported' if rest else "A bracket is not closed"
        return self._refusal(
            f"{problem}. A roll adds and subtracts dice and whole numbers, and may keep the "
            "highest or lowest dice."
        )

    def _refusal(self, reason: str) -> BadInput:
        return BadInput(f'"{self._text[:60]}" cannot be rolled. {reason}', _EXAMPLE)


def _times(repeat: re.Match[str] | None) -> int:
    if repeat is None:
        return 1
    count = next(group for group in repeat.groups() if group).lower()
    return 2 if count == "twice" else 3 if count == "thrice" else _number(count)


def _number(digits: str) -> int:
    if len(digits) > 7 or not digits.isdigit():
        raise BadInput(
            "That number is too large: one comment can roll at most 1,000 dice, of up to "
            "1,000,000 sides, and add numbers of up to seven digits.",
            "!roll 100d6",
        )
    return int(digits)

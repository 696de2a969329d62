"""The rolls in a comment: `!roll`, `[[inline]]`, and the habits that other dice bots taught."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from redditbot.reading.arguments import take_event
from redditbot.reading.bouts import BoutRequest, bout_between, read_bout, read_fighter
from redditbot.reading.markup import plain_lines
from redditbot.reading.notation import holds_dice, read_notation, starts_with_dice
from redditbot.reading.terms import is_order
from rules.errors import BadInput
from rules.expressions import RollRequest, within_limit
from rules.terms import Kind

_LONGEST_TEXT = 100_000
_LEADING_MENTION = re.compile(r"^\+?/?u/[\w-]+[,:]? ?", re.IGNORECASE)
_COMMAND = re.compile(r"(?:[-*+•] ?)?!roll(?![^\W\d_]|[-_'’][^\W\d_])[:, ]*(.*)", re.IGNORECASE)
_INLINE = re.compile(r"\[ ?\[(?!\[)((?:[^\[\]]|\[[^\[\]]*+\])*+)(\] ?\])?")
_UNFINISHED = re.compile(r"[0-9]+d ?(?:[-+]|$)", re.IGNORECASE)
_ROLL_WORD = re.compile(r"\broll\b", re.IGNORECASE)
_ASKING = re.compile(
    r"(?:(?:can|could|would) you )?(?:please )?!?roll\b(?: please)?[:,.!? ]*", re.IGNORECASE
)
_RESULT = re.compile(r"[:=] ?-?\d+$|^\(\d+\)")
_BONUS_AT_END = re.compile(r"[-+−–] ?\d+\)?(?: \(\d+\))?$")
_VERSUS = re.compile(r"(?<!\S)(?:vs?\.?|versus)(?!\S)", re.IGNORECASE)
_BOUTS = (Kind.JOUST, Kind.DUEL)


def read_rolls(
    markdown: str, bot: str, addressed: bool = False
) -> tuple[RollRequest, ...] | BoutRequest | None:
    """What the comment asks the dice for, or None.

    The habits count only if the comment mentions `bot` or is `addressed` to it. `!joust` and
    `!duel` are read here only when `addressed`: on Reddit they are commands like any other.
    """
    if len(markdown) > _LONGEST_TEXT:
        raise BadInput(f"A text with rolls is at most {_LONGEST_TEXT:,} characters long.")
    lines = plain_lines(markdown)
    mention = re.compile(rf"\+?/?(?<![^\W_])u/{re.escape(bot)}(?![\w-])[,:]?", re.IGNORECASE)
    called = addressed or any(mention.search(line) for line in lines)
    if addressed:
        lines = [_LEADING_MENTION.sub("", line) for line in lines]
    lines = [" ".join(mention.sub(" ", line).split()) for line in lines]
    lines = [line for line in lines if line.strip(".!?")]

    rolls = within_limit(_requests(lines, called))
    bout = _bout(lines, addressed) if called else None
    if rolls and bout:
        raise BadInput("Ask for dice and for a bout in separate comments.", "!roll 1d20")
    if called and not rolls and not bout:
        _refuse_failed_habit(lines)
    return rolls or bout


def _requests(lines: Sequence[str], called: bool) -> Iterator[RollRequest]:
    habit = called and _asks_by_habit(lines)
    listing = False
    for line in lines:
        command = _COMMAND.match(line)
        asking = _ASKING.match(line) if called else None
        text = command[1] if command else line[asking.end() :] if asking else line
        inline = list(_inline(text))
        # Lines of dice straight under `!roll` belong to it.
        listing = bool(command) or (listing and starts_with_dice(line))
        if starts_with_dice(text) and (listing or habit or asking):
            yield from map(_without_roll_word, read_notation(_INLINE.sub(_unless_roll, text)))
        elif command and not inline and take_event(text)[1].strip(".!?"):
            yield from read_notation(text)
        for written in inline:
            yield from read_notation(written)


def _inline(line: str) -> Iterator[str]:
    for found in _INLINE.finditer(line):
        text = found[1].strip()
        if holds_dice(text) or _UNFINISHED.match(text):
            if not found[2]:
                raise BadInput(
                    f'The roll "{text[:60]}" needs two closing brackets.', "[[1d20+2 label]]"
                )
            yield text


def _unless_roll(inline: re.Match[str]) -> str:
    return "" if holds_dice(inline[1].strip()) else inline[0]


def _without_roll_word(request: RollRequest) -> RollRequest:
    """In "1d20 Roll", the word is the request and not a label."""
    return replace(request, label=None) if _ASKING.fullmatch(request.label or "") else request


def _asks_by_habit(lines: Sequence[str]) -> bool:
    """Whether lines that begin with dice are requests, and not a report of earlier rolls."""
    if any(_ASKING.fullmatch(line) for line in lines):
        return True
    if any(_RESULT.search(line) for line in lines):
        return False
    if all(starts_with_dice(line) or _LEADING_MENTION.fullmatch(line) for line in lines):
        return True
    return any(_ROLL_WORD.search(line) for line in lines)


def _refuse_failed_habit(lines: Sequence[str]) -> None:
    """A comment that plainly wanted dice is told why it got none."""
    asked = any(_ASKING.fullmatch(line) and not _COMMAND.match(line) for line in lines)
    unopened = any(line[0] == "[" and starts_with_dice(line[1:]) for line in lines)
    if unopened:
        raise BadInput("An inline roll needs two brackets on each side.", "[[1d20+2 label]]")
    if asked:
        raise BadInput("No line begins with dice, so there is nothing to roll.", "!roll 1d20+2")


def _bout(lines: Sequence[str], addressed: bool) -> BoutRequest | None:
    """Two `Name +N` lines with the word Joust or Duel, or "Joust A vs B"."""
    kinds, terms, others = set(), [], []
    for line in lines:
        if line.startswith("!") and not addressed and not _COMMAND.match(line):
            return None
        kind, rest = take_event(line.removeprefix("!"))
        if kind in _BOUTS and kind and rest and (_VERSUS.search(rest) or line.startswith("!")):
            return read_bout(kind, rest)
        if kind and (not rest or is_order(rest.split(",")[0])):
            kinds.add(kind)
            terms.append(rest)
        elif is_order(line.split(",")[0]):
            terms.append(line)
        elif not (_VERSUS.fullmatch(line) or _ASKING.fullmatch(line) or holds_dice(line)):
            others.append(line)
    # Several headings make a signup.
    if len(kinds) != 1 or (kind := kinds.pop()) not in _BOUTS or not others:
        return None
    return _bout_of_lines(kind, others, ", ".join(filter(None, terms)))


def _bout_of_lines(kind: Kind, lines: Sequence[str], terms: str) -> BoutRequest | None:
    fighters = [line for line in lines if _BONUS_AT_END.search(line.rstrip("."))]
    if len(lines) == 1 and _VERSUS.search(lines[0]):
        return read_bout(kind, f"{lines[0]}, {terms}")
    if len(lines) == 2 and fighters:
        fighters = list(lines)
    if len(fighters) != 2:
        raise BadInput(
            f"A {kind} needs exactly two lines that each end in a bonus, such as +0.",
            f"!{kind} Ser Alyn +2 vs Ser Bryce",
        )
    return bout_between(kind, read_fighter(fighters[0]), read_fighter(fighters[1]), terms)

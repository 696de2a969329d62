"""Compares a copy's markup with the replay's, after its words have been found to match.

A mark's checksum covers no markup, so changed markup may be a forger's or an operator's. Markup
that no operator would write, such as a struck-out winner, is a difference: the result does not
hold. Markup that could mislead is a doubt: the check is incomplete. Any other is listed.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from redditbot.proof.seen import HIDDEN, LINK, NUMBERED, ROW, STRUCK, Line
from redditbot.proof.words import copied_words, fact_words, straight

# The signs of struck-out text, superscript, spoilers and links, and one that reorders numbers.
_WEIGHTY_SIGNS = frozenset("~^<>[]\N{RIGHT-TO-LEFT MARK}")
# A browser may write a bullet before an item, and pages add and drop invisible characters.
_NOISE = re.compile(r"(?<!\S)[-*•](?!\S)|[\s\u00ad\u200b-\u200e\u2060\ufe0e\ufe0f\ufeff]")
_SIGN = re.compile(r"[\W_]")
_TILDES = re.compile(r"~([^~]+)~")
_SPLIT_WORD = re.compile(r"\w(?:\^+|~+)\w")
_REDDIT = re.compile(r"^https?://(?:\w+\.)?reddit\.com(?=/)")
_LONGEST_QUOTE = 200


@dataclass(frozen=True)
class Look:
    """On one comment. A difference or a doubt is the rest of a sentence about it."""

    difference: str | None = None
    doubts: Sequence[str] = ()
    unchecked: Sequence[str] = ()


class Looks:
    """Holds the lines of a replay, and judges the lines of a copy against them."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = set(lines)
        # A copy of the page has no markup, and may give each cell a line.
        self._texts = {_bare(text) for line in lines for text in (line.text, *_cells(line))}
        self._signs = _signs(lines)
        self._links = {(s.text, _place(s.address)) for line in lines for s in line.spans(LINK)}
        self._labels = {text for text, _ in self._links}

    def in_the_same_words(self, lines: Sequence[Line], markdown: bool, winner: str | None) -> Look:
        added = set(_signs(lines) - self._signs)
        changed = self._unknown(lines, markdown)
        if not markdown:  # Its lines may have been wrapped, so only a new sign shows a change.
            changed = [line for line in changed if not added.isdisjoint(line.text)]
        for line in changed:
            split = _SPLIT_WORD.search(line.text) if added & {"^", "~"} else None
            if split or _strikes_out_part_of_a_word(line):
                return Look(f"raises or strikes out part of a word or number in {_quote(line)}.")
        doubts = [
            f"has markup that the replay does not give, in {_quote(line)}."
            for line in changed
            if not self._struck(line, "~" in added) and self._is_weighty(line, added)
        ]
        return self._judged(lines, changed, doubts, winner, "~" in added)

    def in_other_words(self, lines: Sequence[Line], markdown: bool, winner: str | None) -> Look:
        # If the replay has tildes of its own, in a name, those of the copy prove nothing.
        return self._judged(lines, self._unknown(lines, markdown), [], winner, not self._signs["~"])

    def _judged(
        self,
        lines: Sequence[Line],
        changed: Sequence[Line],
        doubts: Sequence[str],
        winner: str | None,
        tildes: bool,
    ) -> Look:
        if winner and self._strikes_out(winner, lines, tildes):
            return Look(f"strikes out the winner, {winner}.")
        for link in (span for line in changed for span in line.spans(LINK)):
            if link.text in self._labels and (link.text, _place(link.address)) not in self._links:
                address = link.address[:_LONGEST_QUOTE]
                return Look(f"links “{link.text}” to {address}, which the replay does not.")
        struck = [
            f"strikes out “{text[:_LONGEST_QUOTE]}”, which the replay does not."
            for line in changed
            for text in self._struck(line, tildes)
        ]
        return Look(None, [*struck, *doubts], [_shown(line) for line in changed])

    def _unknown(self, lines: Sequence[Line], markdown: bool) -> list[Line]:
        if markdown:
            return [line for line in lines if line not in self._lines]
        return [line for line in lines if _bare(line.text) not in self._texts]

    def _is_weighty(self, line: Line, added: set[str]) -> bool:
        new_links = {(s.text, _place(s.address)) for s in line.spans(LINK)} - self._links
        # In a row, the column says whose die it is, and bold marks the striker.
        kinds = (HIDDEN, NUMBERED, ROW)
        return any([*map(line.spans, kinds), new_links, added & _WEIGHTY_SIGNS & set(line.text)])

    def _struck(self, line: Line, tildes: bool) -> list[str]:
        """The struck-out texts. With `tildes`, also `~these~`, which new Reddit strikes out."""
        if line in self._lines:
            return []
        between = _TILDES.findall(line.text) if tildes else []
        return [*(span.text for span in line.spans(STRUCK)), *between]

    def _strikes_out(self, winner: str, lines: Sequence[Line], tildes: bool) -> bool:
        """Only the first line that names the winner counts, which is the headline."""
        name = straight(" ".join(fact_words([winner])))
        for line in lines if name else ():
            if f" {name} " in f" {_in_words(line.text)} ":
                struck = filter(None, map(_in_words, self._struck(line, tildes)))
                return any(f" {s} " in f" {name} " or f" {name} " in f" {s} " for s in struck)
        return False


def _in_words(text: str) -> str:
    return " ".join(copied_words(text))


def _strikes_out_part_of_a_word(line: Line) -> bool:
    struck = " ".join(span.text for span in line.spans(STRUCK))
    return not set(copied_words(struck)) <= set(copied_words(line.text))


def _cells(line: Line) -> list[str]:
    return line.text.split("\t")


def _bare(text: str) -> str:
    return _NOISE.sub("", text)


def _signs(lines: Sequence[Line]) -> Counter[str]:
    return Counter(_SIGN.findall(_bare("\n".join(line.text for line in lines))))


def _place(address: str) -> str:
    """Old and new Reddit have the same pages."""
    return _REDDIT.sub("", address)


def _shown(line: Line) -> str:
    addresses = [f"<{span.address}>" for span in line.spans(LINK)]
    hidden = [f"[{span.text}]: {span.address}" for span in line.spans(HIDDEN)]
    return " ".join([" | ".join(_cells(line)), *addresses, *hidden]).strip()


def _quote(line: Line) -> str:
    return f"“{_shown(line)[:_LONGEST_QUOTE]}”"

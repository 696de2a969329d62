"""All that one comment or list holds, for every event, and the part of it that is for one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from redditbot.reading.entries import vocabulary as words
from redditbot.reading.entries.columns import Column
from redditbot.reading.entries.drafts import Draft
from redditbot.reading.entries.plausibility import settle
from redditbot.reading.entries.signups import Entry, Signups, Unread
from redditbot.reading.names import name_key
from rules.errors import BadInput
from rules.games import games

_SHOWN = 160
_SPOILER = re.compile(r">!.*?(?:!<|$)")
_DISGUISE = re.compile(
    r"myster|\balias|disguis|incognito|secret|identity|(?:true|real) name|\ba\.?k\.?a\b|\bmk\b"
    r"|\bguise|going by|under the name|\bas\W{1,6}(?:the\b|(?-i:[A-HJ-Z]))|!<"
    r"|^(?:actually|really)\b"
    r"|\bthe (?:\w{1,20} ){1,3}knight\b|\bknight of\b",
    re.IGNORECASE,
)
_HIDDEN = " (names hidden, in case of a mystery knight)"
_SAFE = (words.GRAMMAR_WORDS - words.ALSO_NAMES) | {"the", "of", "and", "mystery", "knight"}


@dataclass(frozen=True)
class Leftover:
    text: str
    reason: str
    events: frozenset[str] | None = None
    private: bool = False


@dataclass
class Tally:
    # In a file, lines are by different players, and one's disguise is no reason to hide the rest.
    one_author: bool = True
    drafts: list[Draft] = field(default_factory=list)
    leftovers: list[Leftover] = field(default_factory=list)
    # Whether a comment has any name or words that were not taken as they stand.
    in_doubt: bool = False
    tables: list[Sequence[Column]] = field(default_factory=list)

    def signups(self, kind: str, under: str) -> Signups:
        """What is for `kind`. Lines that name no event are for `under`."""
        if not (self.drafts or self.leftovers):
            return Signups()
        settle(self.drafts)
        entries: dict[tuple[str, str | None], Entry] = {}
        left = [each for each in self.leftovers if _is_for(each.events, kind, under)]
        for draft in self.drafts:
            if _is_for(draft.events, kind, under):
                left.extend(_enter(draft, kind, entries))
            elif under == kind and draft.noted and draft.events != draft.heading:
                # Archery is a skill as well as an event.
                left.append(_leftover(draft, "This seems to be for another event, or is a skill."))
        if self.drafts and under == kind and not entries and not left:
            left.append(_leftover(self.drafts[0], "Everyone here is listed for another event."))
        secret = self.one_author and (
            any(draft.disguised for draft in self.drafts)
            or any(_DISGUISE.search(each.text) for each in self.leftovers)
        )
        hidden = _true_name_words(list(entries.values()))
        unread = (Unread(_shown(each, secret, hidden), each.reason) for each in left)
        return Signups(tuple(entries.values()), tuple(dict.fromkeys(unread)))


def _is_for(events: frozenset[str] | None, kind: str, under: str) -> bool:
    return under == kind if events is None else kind in events


def _leftover(draft: Draft, reason: str) -> Leftover:
    return Leftover(draft.source, reason, private=draft.disguised)


def _enter(draft: Draft, kind: str, entries: dict[tuple[str, str | None], Entry]) -> list[Leftover]:
    try:
        entry = draft.entry(kind)
    except BadInput as error:
        return [_leftover(draft, error.cause)]
    if (cut := _cut_short(entry, draft.source)) and not entry.alias:
        warning = f'The name was taken to end at "{cut}". Check it.'
        entry = replace(entry, warnings=(*entry.warnings, warning))
    key = (name_key(entry.public_name), entry.player)
    first = entries.setdefault(key, entry)
    if first is entry:
        return []
    warnings = dict.fromkeys((*first.warnings, "Listed more than once, and entered once."))
    entries[key] = replace(first, warnings=tuple(warnings))
    same = (entry.name, entry.age, entry.bonus) == (first.name, first.age, first.bonus)
    return [] if same else [_leftover(draft, "This repeats a name, with different details.")]


def _cut_short(entry: Entry, source: str) -> str | None:
    """A sign with a letter hard against each side of it may be part of the name."""
    found = re.match(r"([:=~;&@])[^\W\d]", source.partition(entry.public_name)[2])
    return found[1] if found else None


def _true_name_words(entries: list[Entry]) -> set[str]:
    names = (entry.name for entry in entries if entry.alias and entry.name)
    found = {word for name in names for word in re.findall(r"\w+", name.casefold())}
    return found - words.ROLES - words.PARTICLES


def _shown(leftover: Leftover, secret: bool, hidden: set[str]) -> str:
    text = _SPOILER.sub("…", leftover.text)
    names_one = not hidden.isdisjoint(re.findall(r"\w+", text.casefold()))
    if secret or leftover.private or names_one or _DISGUISE.search(text):
        text = _without_names(text[: 10 * _SHOWN]) + _HIDDEN
    return text if len(text) <= _SHOWN else text[: _SHOWN - 1] + "…"


def _without_names(text: str) -> str:
    """Only the words that can be nobody's name, which are enough to find the line again."""
    safe = _SAFE | games().keys()
    kept = (word if word.strip(",.:;!?()") in safe else "…" for word in text.split())
    return " ".join(word for word, _ in groupby(kept))[: _SHOWN - len(_HIDDEN)]

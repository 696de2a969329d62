"""The entries in one comment."""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache

from redditbot.reading.entries.evidence import possible_names
from redditbot.reading.entries.forms import unprefixed
from redditbot.reading.entries.limits import TooMuch, check_size
from redditbot.reading.entries.lines import LineReader, Source
from redditbot.reading.entries.plausibility import settle
from redditbot.reading.entries.signups import Signups
from redditbot.reading.entries.tally import Leftover, Tally
from redditbot.reading.event_names import EventNames, event_names
from redditbot.reading.markup import read_lines
from redditbot.reading.names import name_key

Recognise = Callable[[Sequence[str]], Collection[str]]
"""Picks out, from some names, those of characters whom the ledger knows."""

_MOST_LOOKED_UP = 50


def read_signups(
    markdown: str, kind: str, under: str | None = None, recognise: Recognise | None = None
) -> Signups:
    """The entries for `kind` in a reply to the heading of `under`, which is by default the same.

    Commands are skipped, and so is chatter. `recognise` is asked only if there is any doubt.
    """
    tally = tally_of(markdown)
    names = _possible_names(markdown) if recognise and tally.in_doubt else []
    if recognise and names and (known := frozenset(map(name_key, recognise(names)))):
        tally = _tally(markdown, Source.COMMENT, known, event_names())
    return tally.signups(kind, under or kind)


def read_entries(text: str, kind: str, under: str | None = None) -> Signups:
    """The entries in the argument of a command, where nothing is chatter."""
    return tally_of(text, Source.COMMAND).signups(kind, under or kind)


def named_events(markdown: str) -> set[str]:
    """The events for which a comment lists somebody in so many words."""
    return {kind for draft in tally_of(markdown).drafts for kind in draft.events or ()}


def events_all_named(markdown: str) -> bool:
    """Whether it lists somebody, and says which event each one is for."""
    drafts = tally_of(markdown).drafts
    return bool(drafts) and all(draft.events for draft in drafts)


def too_much_listed(arguments: Sequence[str]) -> str | None:
    """Which limit the arguments of one comment's commands are past, if read together."""
    try:
        LineReader(Source.COMMAND).read(read_lines("\n\n".join(arguments), inline_code=True))
    except TooMuch as error:
        return str(error)
    return None


def tally_of(markdown: str, source: Source = Source.COMMENT) -> Tally:
    """Callers share the result, so none may change it."""
    return _tally(markdown, source, frozenset(), event_names())


# A comment is asked about once for each event in its thread. The events' names shape the grammar.
@lru_cache(maxsize=4)
def _tally(markdown: str, source: Source, known: frozenset[str], _events: EventNames) -> Tally:
    try:
        check_size(markdown)
        tally = LineReader(source, known=known).read(read_lines(markdown, inline_code=True))
    except TooMuch as error:
        reason = f"{error} Nobody in it was entered. Split it into shorter comments."
        return Tally(leftovers=[Leftover("(a very long text)", reason)])
    if tally.drafts:
        settle(tally.drafts)  # Now, so that every caller sees the same.
    return tally


def _possible_names(markdown: str) -> list[str]:
    lines = read_lines(markdown, inline_code=True)[:_MOST_LOOKED_UP]
    found = dict.fromkeys(name for line in lines for name in possible_names(unprefixed(line.text)))
    return list(found)[:_MOST_LOOKED_UP]

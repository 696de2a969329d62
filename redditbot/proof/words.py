"""Cuts a post into words, alike from its Markdown and from a copy of its rendered page.

The marks of published comments count and hash these, so what makes a word must never change.
They only approximate what a reader sees. `seen` works that out, by parsing.
"""

import html
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from redditbot.posts.blocks import Fact
from redditbot.posts.escaping import one_line

_MARKUP = re.compile(
    r"""
      (?P<literal> ^\ {4}.* | `[^`\n]+` )
    | \\(?P<escaped> [!-/:-@\[-`{-~] )
    | (?P<entity> &\#?\w{1,31}; )
    | \]\([^()\n]*\)                      # where a link leads
    | ^\ *\d+\.\                          # the number of an item, which a browser does not copy
    """,
    re.VERBOSE | re.MULTILINE,
)
# Emphasis can fall inside a word, and Reddit's pages add and drop invisible characters.
_UNSEEN = re.compile(r"[*_~^`\[\]\u00ad\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]")
# Any other sign is a word too, except those of tables, lists, headings and drawn brackets.
_WORD = re.compile(r"\w+|[-+]\d\w*|[^\w\s|#<>!():+\\\-•\u2500-\u257f]")
# Normalising a run of accents is quadratic. No name or title is long enough to hold such a run.
# Its first sign is written out because `re` then skips ahead to it, five times as fast.
_LONG_RUN = re.compile(r"[^\x00-\x7f\w][^\x00-\x7f\w]{199}")


def straight(text: str) -> str:
    """Word processors and phones curl quotes, so comparisons do not tell the two apart."""
    return text.replace("‘", "'").replace("’", "'").replace("“", '"').replace("”", '"')


def copied_words(text: str) -> list[str]:
    text = _LONG_RUN.sub(r"\g<0> ", _UNSEEN.sub("", text))
    return _WORD.findall(unicodedata.normalize("NFC", text))


def markdown_words(markdown: str) -> list[str]:
    return copied_words(_MARKUP.sub(_shown, markdown))


def plain_line(markdown: str) -> str:
    """A line of a post, near enough as a reader sees it to quote in a message."""
    line = markdown.lstrip("#>-| ").rstrip("| ").replace("|", " | ")
    return " ".join(_UNSEEN.sub("", _MARKUP.sub(_shown, line)).split())


def _shown(found: re.Match[str]) -> str:
    return found["literal"] or found["escaped"] or html.unescape(found["entity"] or "")


def fact_words(facts: Iterable[Fact]) -> list[str]:
    return [word for fact in facts if fact is not None for word in _words_of(str(fact))]


@lru_cache(1024)  # A log has few names and numbers, each many times over.
def _words_of(fact: str) -> tuple[str, ...]:
    return tuple(copied_words(one_line(fact)))


def follow(facts: Sequence[str], start: int, words: Iterable[str]) -> int:
    """How far from `start` the words show the facts in order, whatever stands between them."""
    for word in words:
        if start < len(facts) and facts[start] == word:
            start += 1
    return start

"""A thread's page, selected and copied whole from old or new Reddit, as plain text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from redditbot.reading.entries import Signups, Unread, read_signups
from redditbot.reading.files.comment import Comment, collapsed
from redditbot.reading.files.copied import CopiedComment, nested, without_flairs
from redditbot.reading.files.thread import read_thread
from redditbot.reading.markup import tidy

_USER = r"(?:/?u/)?(?P<user>[\w-]{3,20}|\[deleted\])"
_AGO = (
    r"(?:(?:\d{1,3}|an?) ?(?:s|m|h|d|w|y|mo|sec|min|hr|yr|second|minute|hour|day|week|month|year)"
    r"s?\.? ago|just now)"
)
_OLD_HEADER = re.compile(
    rf"(?:\[(?P<fold>[–+−-])\] ?)?{_USER}(?P<flair>.{{0,100}}?)(?: ?\[[SMA,]{{1,5}}\])?"
    rf"(?P<score> ?(?:-?\d[\d.]{{0,6}}k? points? ?){{1,3}}| ?\[score hidden\])? ?{_AGO}.*"
)
_ONE_LINE_HEADER = re.compile(
    rf"(?:\S+ avatar )?{_USER}(?: (?:OP|MOD))* ?[•·] ?{_AGO}(?: ?[•·].*)?"
)
_AGE = re.compile(rf"[•·]? ?{_AGO}")
_NAME = re.compile(rf"(?:\S+ avatar )?{_USER}(?: (?:OP|MOD))*(?: ?[•·])?")
_BADGE = re.compile(
    r"[•·]?|(?:(?:OP|MOD|ADMIN|App|Author) ?){1,3}[•·]?|Cake icon|Stickied comment"
    rf"|(?:[•·] ?)?[Ee]dited {_AGO}"
    r"|(?:Profile Badge for the Achievement )?Top \d+% (?:Commenter|Poster).*|level \d+"
    r"|\S+ avatar|emoji:\S+"
)
_BUTTONS = re.compile(
    r"(?:(?:perma-?link|embed|(?:un)?save|parent|report|reply|give award|give gold|source|edit"
    r"|delete|spam|remove|disable inbox replies|hide child comments|(?:up|down)?vote|award|share"
    r"|follow|save-res|more replies|\d[\d.,]{0,6}+k?(?![\d.,])) ?){1,16}",
    re.IGNORECASE,
)
_MORE = re.compile(
    r"load more comments.*|continue this thread.*|\d+ more repl(?:y|ies)|more replies"
    r"|view more comments",
    re.IGNORECASE,
)
_SCORE = re.compile(r"(?<=\n)-?\d{1,4}(?:\.\d)?[Kk]?\Z")
_ADVERTISER = re.compile(r"(?:\S+ avatar )?(?:u/)?[\w-]{3,20}(?: ?[•·])?")
_PROMOTED = re.compile(r".{0,80}[•·] ?Promoted")
_FOOTER = re.compile(
    r"Related (?:posts|Answers(?: Section)?)|Top Posts|Community Info Section|Reddit, Inc\. ©.*"
    r"|(?:(?:Reddit Rules|Privacy Policy|User Agreement|Accessibility) ?){1,4}"
)
_LONGEST_HEADER = 300


@dataclass(frozen=True)
class _Header:
    start: int
    end: int
    user: str | None
    host: bool
    old: bool = False
    folded: bool = False


def read_page(text: str, kind: str) -> Signups | None:
    """None if the text is not a copied page."""
    if "ago" not in text and "just now" not in text:
        return None
    lines = [tidy(line) for line in text.split("\n")]
    headers = list(_headers(lines))
    if not headers:
        return None
    lines = lines[: _end_of_thread(lines, headers[0].end)]
    headers = [header for header in headers if header.end <= len(lines)]
    ends = [header.start for header in headers[1:]] + [len(lines)]
    copies = [
        _copy(header, lines[header.end : end]) for header, end in zip(headers, ends, strict=True)
    ]
    copies, flairs = without_flairs(copies, kind)
    read = read_thread("", list(nested(copies)), kind)
    before = _above(lines[: headers[0].start], kind)
    wordless = (
        collapsed(copy.comment)
        for header, copy in zip(headers, copies, strict=True)
        if header.folded or (copy.comment.author and not copy.comment.body and not copy.buttons)
    )
    reason = "These comments are missing: expand them before copying the page."
    missing = (Unread(line[:80], reason) for line in filter(_MORE.fullmatch, lines))
    return replace(read, unread=(*before, *read.unread, *flairs, *missing, *wordless))


def _end_of_thread(lines: Sequence[str], start: int) -> int:
    """Below this are other threads, whose headers look like those of comments."""
    ends = (at for at in range(start, len(lines)) if lines[at] == "More posts you may like")
    return next(ends, len(lines))


def _headers(lines: Sequence[str]) -> Iterator[_Header]:
    for at, line in enumerate(lines):
        if len(line) > _LONGEST_HEADER or ("ago" not in line and "just now" not in line):
            continue
        if (found := _OLD_HEADER.fullmatch(line)) and (found["fold"] or found["score"]):
            host = re.search(r"\[(?:S|M|S,M)\]", line) is not None
            # A flair is copied with no space before it, so the user's name has no clear end.
            user = None if found["flair"].strip() else found["user"]
            yield _Header(at, at + 1, user, host, old=True, folded=found["fold"] == "+")
        elif found := _ONE_LINE_HEADER.fullmatch(line):
            yield _Header(at, _past_badges(lines, at + 1), found["user"], _is_host(line))
        elif _AGE.fullmatch(line) and (header := _stacked_header(lines, at)):
            yield header


def _stacked_header(lines: Sequence[str], age: int) -> _Header | None:
    """New Reddit puts the name, each badge and the age of a comment on lines of their own."""
    for at in range(age - 1, max(age - 10, -1), -1):
        if not _BADGE.fullmatch(lines[at]):
            found = _NAME.fullmatch(lines[at])
            host = _is_host(" ".join(lines[at:age]))
            return _Header(at, _past_badges(lines, age + 1), found["user"], host) if found else None
    return None


def _is_host(header: str) -> bool:
    return not {"OP", "MOD"}.isdisjoint(re.split(r"[ •·]", header))


def _past_badges(lines: Sequence[str], at: int) -> int:
    while at < len(lines) and lines[at] and _BADGE.fullmatch(lines[at]):
        at += 1
    return at


def _copy(header: _Header, lines: Sequence[str]) -> CopiedComment:
    """`lines` is all that stands between the header and the next."""
    lines = lines[: _past_own_lines(lines)]
    end = next((at for at, line in enumerate(lines) if _is_buttons(line)), len(lines))
    buttons = " ".join(line for line in lines[end:] if _is_buttons(line)).lower()
    body = "\n".join(line for line in lines[:end] if not line or not _BADGE.fullmatch(line))
    if not header.old and "vote" not in buttons:
        # With no arrows for it to stand between, the score is the last line.
        body = _SCORE.sub("", body.rstrip())
    author = None if header.user == "[deleted]" else header.user
    return CopiedComment(
        Comment(str(header.start), None, author, body.strip(), host=header.host),
        buttons,
        old=header.old,
        set_off=body.startswith("\n"),
    )


def _past_own_lines(lines: Sequence[str]) -> int:
    """Where an advert or the foot of the page begins."""
    for at, line in enumerate(lines):
        if _FOOTER.fullmatch(line) or _PROMOTED.fullmatch(line):
            return at
        if line == "Promoted":
            # The advertiser's name stands above, as a user's does.
            names = (up for up in reversed(range(at)) if not _BADGE.fullmatch(lines[up]))
            return next((up for up in islice(names, 1) if _ADVERTISER.fullmatch(lines[up])), at)
    return len(lines)


def _is_buttons(line: str) -> bool:
    if len(line) > _LONGEST_HEADER or not any(character.isalpha() for character in line):
        return False
    return bool(_BUTTONS.fullmatch(line) or _MORE.fullmatch(line))


def _above(lines: Sequence[str], kind: str) -> Iterator[Unread]:
    """Menus and the post come before the first comment, but so may a list typed by hand."""
    entries = read_signups("\n".join(lines[-200:]), kind).entries
    if names := [e.public_name for e in entries if e.bonus is not None and not e.warnings]:
        yield Unread(", ".join(names[:5]), "This is above the first comment on the page.")

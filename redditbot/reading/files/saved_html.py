"""A thread's page on new or old Reddit as HTML, saved from a browser or taken from a clipboard."""

import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import TYPE_CHECKING

from redditbot.reading.entries import Signups, Unread
from redditbot.reading.files.comment import REDDIT, Comment, collapsed, missing
from redditbot.reading.files.html_text import is_spoiler, markdown_of
from redditbot.reading.files.pasted import read_pasted
from redditbot.reading.files.table import MOST_LINES
from redditbot.reading.files.thread import read_thread
from rules.errors import BadInput

if TYPE_CHECKING:
    from bs4 import Tag

_MOST_TAGS = 500_000
_START = re.compile(r"\s*<(?:!doctype|!--|\?xml|html|head|body|meta|table)", re.IGNORECASE)
_REDDITS = re.compile(
    r"<shreddit-|<[^<>]*?(?:data-type=(?:3D)?[\"']?comment|md-spoiler-text)", re.IGNORECASE
)
_ARCHIVE = re.compile(r"^Content-Type: multipart/related", re.MULTILINE)
_PATH = re.compile(r"(?:https://(?:\w+\.)?reddit\.com)?(/[\w/%-]+)")
_COUNT = re.compile(r"(\d{1,6}) (?:more )?(?:repl|comment)")


@dataclass
class _Page:
    """The parts of a page that matter, each comment with the one that it is nested in."""

    post: "Tag | None" = None
    comments: "list[tuple[Tag, Tag | None]]" = field(default_factory=list)
    # The links to more comments, and the number that the thread is said to have.
    stubs: "list[Tag]" = field(default_factory=list)
    total: int = 0


def is_html(text: str) -> bool:
    return bool(_START.match(text) or _REDDITS.search(text))


def read_saved_html(text: str, kind: str, origin: str) -> Signups:
    from bs4 import BeautifulSoup, ParserRejectedMarkup

    if _ARCHIVE.search(text[:2000]):
        raise BadInput(f'{origin} is a web archive. Save the page as "Webpage, Complete".')
    if text.count("<") > _MOST_TAGS:
        raise BadInput(f"{origin} has more than {_MOST_TAGS:,} tags. Save the thread as JSON.")
    try:
        with warnings.catch_warnings(action="ignore"):  # That the text looks like XML.
            # Python's parser is very slow on tags that never end, as in a file cut short.
            root = BeautifulSoup(text[: text.rfind(">") + 1], "html.parser")
        read = _read(root, kind, origin)
    except (RecursionError, ParserRejectedMarkup):
        raise BadInput(f"{origin} is a web page that is damaged. Save it again.") from None
    if "<html" in text and "</html>" not in text:
        cut = missing(0, "the file is cut short. Save the page again.")
        return replace(read, unread=(*read.unread, cut))
    return read


def _read(root: "Tag", kind: str, origin: str) -> Signups:
    page = _survey(root)
    if not page.comments and page.post is None:
        if root.find(is_spoiler) and not root.find("title"):
            # Part of one comment was copied, and as plain text it would give away a mask.
            return read_pasted(markdown_of(root), origin).signups(kind, kind)
        raise BadInput(
            f"{origin} is a web page, but has no Reddit thread in it. Open the thread, expand "
            "its comments and save it again, or select the page and copy it."
        )
    if len(page.comments) > MOST_LINES:
        raise BadInput(f"{origin} has more than {MOST_LINES:,} comments.")
    poster = _attribute(page.post, "author", "data-author")
    comments = [_comment(tag, above, poster) for tag, above in page.comments]
    wordless = (
        collapsed(comment)
        for comment, (tag, _) in zip(comments, page.comments, strict=True)
        if comment.author and _own(tag, _holds_words) is None
    )
    # A page may show a comment twice, as it does with one that was linked to.
    once = list({comment.id: comment for comment in comments}.values())
    read = read_thread(_post_text(page.post), once, kind)
    return replace(read, unread=(*read.unread, *wordless, *_not_loaded(page, len(once))))


def _survey(root: "Tag") -> _Page:
    page = _Page()
    waiting: list[tuple[Tag, Tag | None]] = [(root, None)]
    while waiting:
        tag, above = waiting.pop()
        if _is_advert(tag):
            continue
        if _is_comment(tag):
            page.comments.append((tag, above))
            above = tag
        elif page.post is None and (tag.name == "shreddit-post" or tag.get("data-type") == "link"):
            page.post = tag
            page.total = _number(_attribute(tag, "comment-count", "data-comments-count"))
        elif tag.name == "shreddit-comment-tree-stats":
            page.total = _number(_attribute(tag, "total-comments"))
        elif _is_stub(tag):
            page.stubs.append(tag)
            continue
        waiting.extend((child, above) for child in reversed(_children(tag)))
    return page


def _is_comment(tag: "Tag") -> bool:
    # A deleted comment on old Reddit has only its classes.
    old = tag.get("data-type") == "comment" or _has_classes(tag, "thing", "comment")
    return tag.name == "shreddit-comment" or old


def _is_advert(tag: "Tag") -> bool:
    new = tag.name.startswith("shreddit-") and "ad" in tag.name.split("-")
    return new or tag.get("data-promoted") == "true"


def _is_stub(tag: "Tag") -> bool:
    new = tag.name == "faceplate-partial" and "more-comments" in _attribute(tag, "src")
    return new or _has_classes(tag, "morechildren") or _has_classes(tag, "morerecursion")


def _comment(tag: "Tag", above: "Tag | None", poster: str) -> Comment:
    author = _attribute(tag, "author", "data-author")
    known = author not in ("", "[deleted]")
    words, time = _own(tag, _holds_words), _own(tag, lambda part: part.name == "time")
    path = _PATH.match(_attribute(tag, "permalink", "data-permalink"))
    # A moderator's page keeps the text of removed comments.
    removed = _has_classes(tag, "spam")
    return Comment(
        id=_id(tag),
        parent=_parent(tag, above),
        author=author if known else None,
        body="" if words is None or removed else markdown_of(words),
        link=REDDIT + path[1] if path else None,
        host=(known and author == poster) or _own(tag, _is_host_mark) is not None,
        created=_seconds(_attribute(tag, "created") or _attribute(time, "datetime")),
    )


def _id(tag: "Tag") -> str:
    return _attribute(tag, "thingid", "data-fullname") or f"{tag.sourceline}:{tag.sourcepos}"


def _parent(tag: "Tag", above: "Tag | None") -> str | None:
    """A reply that was copied without its parent is still no top-level comment."""
    if above is not None:
        return _id(above)
    stated = _attribute(tag, "parentid")
    if stated.startswith("t1_"):
        return stated
    return "" if _own(tag, lambda part: part.get("data-event-action") == "parent") else None


def _is_host_mark(tag: "Tag") -> bool:
    if tag.name.startswith("shreddit-comment-"):
        return tag.has_attr("op") or _attribute(tag, "distinguished-as").lower() == "moderator"
    return _has_classes(tag, "author", "submitter") or _has_classes(tag, "author", "moderator")


def _holds_words(tag: "Tag") -> bool:
    """Whether it is the element that holds what a comment or a post says."""
    return tag.get("slot") in ("comment", "text-body") or _has_classes(tag, "usertext-body")


def _post_text(post: "Tag | None") -> str:
    if post is None:
        return ""
    link = _own(post, lambda tag: tag.name == "a" and _has_classes(tag, "title"))
    title = _attribute(post, "post-title") or (link.get_text() if link else "")
    words = _own(post, _holds_words)
    return f"{' '.join(title.split())}\n\n{markdown_of(words) if words else ''}"


def _not_loaded(page: _Page, loaded: int) -> Iterator[Unread]:
    counts = (_COUNT.search(" ".join(stub.get_text(" ").split())) for stub in page.stubs)
    promised = sum(int(count[1]) for count in counts if count)
    absent = max(page.total - loaded, promised)
    if page.stubs:
        yield missing(absent, "they were not loaded. Expand them, and save or copy the page again.")
    elif absent:
        yield missing(absent, "the thread counts them, but they were removed or not loaded.")


def _own(thing: "Tag", fits: "Callable[[Tag], bool]") -> "Tag | None":
    """Its first part that fits, leaving aside its replies."""
    waiting = _children(thing)[::-1]
    while waiting:
        tag = waiting.pop()
        if not _is_comment(tag) and not _is_advert(tag):
            if fits(tag):
                return tag
            waiting.extend(reversed(_children(tag)))
    return None


def _children(tag: "Tag") -> "list[Tag]":
    from bs4 import Tag

    return [child for child in tag.contents if isinstance(child, Tag)]


def _has_classes(tag: "Tag", *names: str) -> bool:
    classes = tag.get("class") or ()
    return all(name in classes for name in names)


def _attribute(tag: "Tag | None", *names: str) -> str:
    """The first of these that it has, since new and old Reddit name them differently."""
    return next((str(tag[name]) for name in names if tag and tag.get(name)), "")


def _number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 8 else 0


def _seconds(moment: str) -> float:
    with suppress(ValueError):
        if (time := datetime.fromisoformat(moment)).tzinfo:
            return time.timestamp()
    return 0

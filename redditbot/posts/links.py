"""Addresses on Reddit, built from ids alone."""

from urllib.parse import quote, urlencode

_REDDIT = "https://www.reddit.com"


def bare(fullname: str) -> str:
    """An id without its kind: "t1_abc" is "abc"."""
    return fullname[3:] if fullname[:3] in ("t1_", "t3_", "t4_") else fullname


def comment_link(thread: str, comment: str | None = None) -> str:
    link = f"{_REDDIT}/comments/{bare(thread)}/"
    return link if comment in (None, thread) else f"{link}_/{bare(comment or '')}/"


def message_link(to: str, subject: str, text: str = "") -> str:
    """A private message, filled in and ready to send."""
    query = urlencode({"to": to, "subject": subject, "message": text}, quote_via=quote)
    return f"{_REDDIT}/message/compose/?{query}"

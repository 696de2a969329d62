"""A comment of a saved thread or a copied page."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Comment:
    """`parent` is None at the top level. `host` marks the post's author and moderators."""

    id: str
    parent: str | None
    author: str | None
    body: str
    link: str | None = None
    host: bool = False
    created: float = 0

"""What `verify` needs to know of any game, once its record has been replayed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from redditbot.posts.blocks import Block
from redditbot.proof.layout import Post
from redditbot.proof.record import Anchor

_HALF = 6


@dataclass(frozen=True)
class Replayed:
    title: str
    winner: str | None
    secret: str
    commitment: str
    digest: str
    seal_id: str
    anchor: Anchor
    seal_link: str | None
    comment_limit: int
    seal: Post
    result: Post
    in_full: Callable[[], Iterable[Block]]
    """The result with every die, however much of it was posted."""


def seal_post_id(commitment: str, digest: str) -> str:
    """From both hashes, so that a seal is still recognised if the record departs from either."""
    return commitment[:_HALF] + digest[:_HALF]


def half_alike(one: str, other: str) -> bool:
    """Whether two seals' ids share a commitment or a digest."""
    return one[:_HALF] == other[:_HALF] or one[_HALF:] == other[_HALF:]

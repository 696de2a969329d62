"""Which turn a move is for. A chat has no subject, so a move that names none may be stale."""

import re

from redditbot.referee.games import prompts
from redditbot.referee.intake.request import Request
from redditbot.referee.outbox.posting import Purpose
from redditbot.store.duels import Duelist
from redditbot.store.traffic import Delivery, Post

READING_TIME = 60
"""A message that follows a prompt within these seconds may have been typed before it was seen."""

_YES = re.compile(
    r"(?:yes|yep|yeah|aye|y|ok|okay|confirm(?:ed)?)(?:,? please)?[.! ]*", re.IGNORECASE
)


def is_stale(request: Request, duelist: Duelist, turn: int | None) -> bool:
    """Whether it was surely written for an earlier decision than the one that is now faced."""
    if turn is not None:
        return turn != duelist.turn
    round_post = _round_answered(request, duelist)
    if round_post and int(round_post.about) < duelist.reports:
        return True
    # A correction that is read just after its round was played must not be taken for the next.
    return request.scope.door.reads_reddit and request.comment.created < duelist.prompted_at


def may_be_stale(request: Request, duelist: Duelist) -> bool:
    """Whether a move that names no turn may answer the prompt before the latest."""
    comment = request.comment
    if duelist.lapsed:
        return _round_answered(request, duelist) is None
    if duelist.turn == 1 or not (comment.private and request.scope.door.reads_reddit):
        return False
    told = Post.select().where(
        Post.event == duelist.event,
        Post.about == (prompts.clock(duelist) if duelist.held is None else question(duelist)),
        Post.state == Delivery.SENT,
        Post.queued_at >= duelist.prompted_at,
        Post.sent_at <= comment.created - READING_TIME,
    )
    return not told.exists()


def question(duelist: Duelist) -> str:
    """What a request to confirm a seat's move is about."""
    return f"doubt of {prompts.clock(duelist)}"


def confirms(text: str, duelist: Duelist) -> bool:
    return duelist.held is not None and _YES.fullmatch(text) is not None


def _round_answered(request: Request, duelist: Duelist) -> Post | None:
    parent = request.comment.parent or ""
    return Post.find(reddit_id=parent, purpose=Purpose.STAGE, event=duelist.event)

"""Answering a duel's players where they wrote, within a limit."""

from redditbot.referee.intake.request import Request
from redditbot.referee.outbox import posting
from redditbot.referee.outbox.posting import Purpose
from redditbot.store.duels import Duelist
from redditbot.store.events import Event

MOST_ANSWERS = 10
_ANSWER_WINDOW = 600


def reply(request: Request, event: Event, text: str) -> None:
    """A comment of its own, so that answers to it find their duel, and its mentions are few."""
    posting.reply(request.scope, event, Purpose.CALL, request.comment.id, text)


def may_answer(request: Request, duelist: Duelist) -> bool:
    """Past the limit a player gets one warning, then silence. Each new turn starts afresh."""
    if request.comment.created - duelist.answers_from > _ANSWER_WINDOW:
        duelist.answers, duelist.answers_from = 0, request.comment.created
    duelist.answers += 1
    duelist.save()
    if duelist.answers == MOST_ANSWERS + 1:
        request.say("duels.slow_down", limit=MOST_ANSWERS)
    return bool(duelist.answers <= MOST_ANSWERS)

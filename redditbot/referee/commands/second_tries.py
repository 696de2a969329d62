"""A request for dice that was refused. Its author must post afresh, since no edit rolls."""

from collections.abc import Iterable

from redditbot.referee.inputs import Comment
from redditbot.referee.intake.request import Request
from redditbot.referee.scope import fingerprint
from redditbot.store.prepared import Query, prepared
from redditbot.store.traffic import Heard


def on_refusal(request: Request) -> None:
    """Say so, and watch for the edit that many will make all the same."""
    comment = request.comment
    if not comment.private:
        request.say("notices.post_afresh")
        Heard.update_all({"refused": fingerprint(comment.text)}, id=comment.id)


def mended(comments: Iterable[Comment]) -> set[str]:
    watched = {heard.id: heard for heard in _watched()}
    return {c.id for c in comments if c.id in watched and is_mended(watched[c.id], c)}


def is_mended(heard: Heard, comment: Comment) -> bool:
    return heard.refused not in (None, fingerprint(comment.text))


def on_edit(request: Request, heard: Heard) -> None:
    """The first edit gets an answer, and the comment is then watched no longer."""
    heard.refused = None
    heard.save()
    if not request.comment.gone:
        request.say("notices.edit_rolls_nothing")


@prepared
def _watched() -> Query:
    return Heard.select().where(Heard.refused.is_null(False))

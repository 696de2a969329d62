"""The order in which comments are heard."""

from collections.abc import Iterable

from redditbot.referee.inputs import Comment


def oldest_first(comments: Iterable[Comment]) -> list[Comment]:
    """Each comment once, by time, and never before its parent.

    Times are whole seconds and ids are random, so a tie keeps the order given. Of two copies
    of a comment, the earlier gives its place and the later its text.
    """
    waiting = {comment.id: comment for comment in comments}
    ordered: list[Comment] = []
    for comment in sorted(waiting.values(), key=lambda comment: comment.created):
        lineage = []
        fullname: str | None = comment.id
        while fullname in waiting:
            lineage.append(waiting.pop(fullname))
            fullname = lineage[-1].parent
        ordered += reversed(lineage)
    return ordered

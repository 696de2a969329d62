"""A tourney's comments, and which of them the host has yet to carry to Reddit."""

from dataclasses import dataclass
from itertools import groupby

from redditbot.desk.engine.drafts import Data
from redditbot.desk.engine.workspace import Workspace
from redditbot.referee.by_hand.handouts import Handout
from redditbot.referee.outbox.posting import Purpose
from redditbot.store.desk import Draft, KeptPost
from redditbot.store.events import State
from rules.errors import BadInput

_NAMES: dict[str, str] = {
    Purpose.SEAL: "The seal",
    Purpose.STAGE: "The standing",
    Purpose.CALL: "The call to the lady",
    Purpose.RESULT: "The result",
    Purpose.FORTUNE: "The news for the players",
    Purpose.RULING: "The striking",
}


@dataclass(frozen=True)
class Comment:
    row: KeptPost
    draft: Draft
    title: str
    part: int
    stale: bool
    """What it says has been overtaken, so it should no longer be posted."""


def keep(workspace: Workspace, draft: Draft, handouts: list[Handout], name: str = "") -> None:
    """The first comment of each post has the post's name for a subject.

    `name` is for a step's own post, which is not the seal that precedes it or the news after it.
    """
    for purpose, run in groupby(handouts, lambda handout: handout.purpose):
        post, is_own = list(run), purpose not in (Purpose.SEAL, Purpose.FORTUNE)
        subject = name if name and is_own else _name_of(purpose)
        for handout in post:
            KeptPost.create(
                draft=draft,
                event=draft.event,
                post=handout.id,
                action=handout.action,
                subject=subject if handout is post[0] else "",
                text=handout.text,
                purpose=handout.purpose,
                made_at=workspace.now,
            )


def mark(workspace: Workspace, post: int, copied: bool) -> None:
    row = KeptPost.find(id=post)
    if row is None or row.draft is None:
        raise BadInput("That comment is gone: it was undone in another tab.")
    row.posted_at = (row.posted_at or workspace.now) if copied else None
    row.save()
    title = next(comment.title for comment in of(row.draft) if comment.row == row)
    workspace.undoable(f"{'Copied' if copied else 'Put back'}: {title}")


def of(draft: Draft) -> list[Comment]:
    """In the order of posting."""
    posts: list[list[KeptPost]] = []
    for row in KeptPost.find_all(draft=draft):
        # The first release gave no subjects, and its notices were of one comment each.
        if (
            not posts
            or row.subject
            or row.purpose == Purpose.NOTICE
            or row.purpose != posts[-1][0].purpose
        ):
            posts.append([])
        posts[-1].append(row)
    comments = []
    for at, post in enumerate(posts):
        name = post[0].subject or _name_of(post[0].purpose)
        stale = _is_stale(draft, post[0].purpose, [later[0].purpose for later in posts[at + 1 :]])
        for part, row in enumerate(post, 1):
            title = f"{name}, {part} of {len(post)}" if post[1:] else name
            comments.append(Comment(row, draft, title, part, stale))
    return comments


def due(workspace: Workspace) -> list[Comment]:
    """Of every tourney, the earliest first."""
    uncopied = KeptPost.select(KeptPost.draft).where(KeptPost.posted_at.is_null())
    owing = Draft.select().where(Draft.subreddit == workspace.subreddit, Draft.id.in_(uncopied))
    comments = (c for draft in owing for c in of(draft) if c.row.posted_at is None and not c.stale)
    return sorted(comments, key=lambda comment: comment.row.id)


def shown(comment: Comment) -> Data:
    row = comment.row
    return {
        "id": row.id,
        "draft": comment.draft.id,
        "title": comment.title,
        "part": comment.part,
        "purpose": row.purpose,
        "text": row.text,
        "copied": row.posted_at is not None and not row.needless,
        "stale": comment.stale,
    }


def _name_of(purpose: str) -> str:
    return _NAMES.get(purpose, "The notice")


def _is_stale(draft: Draft, purpose: str, later: list[str]) -> bool:
    """`later` has the purposes of the event's later posts."""
    state = draft.event.state if draft.event else None
    if state == State.VOID:
        return bool(later)
    if purpose in (Purpose.STAGE, Purpose.CALL):
        return state != State.RUNNING or purpose in later
    return purpose in (Purpose.RESULT, Purpose.FORTUNE) and purpose in later

"""The referee's posts: those that the host has yet to send, and the history of the rest."""

from collections import defaultdict
from collections.abc import Iterable

from redditbot.desk.engine import to_post
from redditbot.desk.engine.drafts import Data
from redditbot.desk.engine.workspace import Workspace
from redditbot.referee.by_hand import board, places
from redditbot.referee.by_hand.handouts import Handout
from redditbot.referee.outbox.posting import Purpose
from redditbot.referee.outputs import Action
from redditbot.store.desk import Draft, KeptPost
from redditbot.store.traffic import Post
from rules.errors import BadInput

_UNSENT = KeptPost.posted_at.is_null()


def mark_sent(workspace: Workspace, slip: int) -> None:
    row = KeptPost.find(id=slip, posted_at=None)
    if row is None:
        raise BadInput("That has been marked as sent already.")
    _retire(workspace, row)
    workspace.undoable(f"Marked as sent: {_shown(row)['title']}")


def discard(workspace: Workspace, slips: list[int]) -> None:
    for row in KeptPost.select().where(KeptPost.id.in_(slips), _UNSENT):
        _retire(workspace, row)


def answered(workspace: Workspace, post: str, private: bool) -> None:
    """A post that somebody has replied to must have been sent."""
    action = Action.MESSAGE if private else Action.COMMENT
    for row in KeptPost.find_all(post=post, action=action, posted_at=None):
        _retire(workspace, row)


def _retire(workspace: Workspace, row: KeptPost) -> None:
    row.posted_at = workspace.now
    row.save()
    board.sent(row.post, workspace.now)


def view() -> list[Data]:
    """Those that are still to be sent, in order. A tourney's own are in `to_post`."""
    return [_shown(slip) for slip in KeptPost.find_all(draft=None, posted_at=None)]


def prompt(post: str | None) -> Data | None:
    """The post with that id, whether or not it has been sent."""
    slip = KeptPost.filter(KeptPost.action != Action.EDIT, post=post or "").first()
    return slip and _shown(slip)


def history(workspace: Workspace, most: int) -> list[Data]:
    """The latest first."""
    past = KeptPost.select().where(KeptPost.draft.is_null(), ~_UNSENT)
    latest = past.order_by(KeptPost.posted_at.desc(), KeptPost.id.desc()).limit(most)
    return [_shown(slip) for slip in latest]


def _shown(slip: KeptPost) -> Data:
    action, found = Action(slip.action), places.dispatch(slip.post, slip.author)
    in_thread = action not in (Action.MESSAGE, Action.WIKI)
    handout = Handout(
        id=f"“{found.title}”",
        action=action,
        to=found.under if in_thread else slip.recipient or slip.target,
        private=action is Action.MESSAGE,
        subject=slip.subject,
        text=slip.text,
        purpose=slip.purpose,
        maybe_sent=slip.maybe_sent,
    )
    erased = handout.has_text and not slip.text
    return {
        "id": slip.id,
        "post": slip.post,
        "action": action,
        "title": f"Edit of {handout.id}" if action is Action.EDIT else found.title,
        "event": slip.event and slip.event.id,
        "event_title": slip.event and places.event_title(slip.event),
        "instruction": "" if erased else f"{handout.instruction}.",
        "link": found.link if in_thread else None,
        "recipient": slip.recipient,
        "subject": slip.subject if handout.private else "",
        "text": slip.text if handout.has_text else "",
        "purpose": slip.purpose,
        "posted_at": slip.posted_at,
        "needless": bool(slip.needless),
    }


def keep(workspace: Workspace, handouts: Iterable[Handout]) -> list[int]:
    kept = []
    shelved = {"posted_at": workspace.now, "needless": True}
    results: dict[Draft, list[Handout]] = defaultdict(list)
    for handout in handouts:
        post = Post.find(reddit_id=handout.id)
        event = post.event if post else None
        # A command can finish or amend an event of the Tourney tab, where its result belongs.
        is_result = event is not None and handout.purpose == Purpose.RESULT
        if is_result and (draft := Draft.find(event=event)):
            results[draft].append(handout)
            continue
        if handout.awaits_link:
            KeptPost.delete_all(post=handout.id)
        if handout.action is Action.EDIT:
            KeptPost.update_all(shelved, post=handout.id, action=Action.EDIT, posted_at=None)
        to_user = handout.private and not handout.to.startswith("r/")
        slip = KeptPost.create(
            event=event,
            post=handout.id,
            action=handout.action,
            target="" if to_user else handout.to,
            recipient=handout.to if to_user else None,
            subject=handout.subject,
            text=handout.text,
            purpose=handout.purpose,
            maybe_sent=handout.maybe_sent,
            made_at=workspace.now,
            author=places.dispatch(handout.id).answers,
        )
        kept.append(slip.id)
    for draft, result in results.items():
        to_post.keep(workspace, draft, result)
    listings = board.listings(workspace.scope)
    for slip in list(KeptPost.filter(_UNSENT, KeptPost.event.is_null(False), draft=None)):
        if board.is_overtaken(slip.post, listings):
            KeptPost.update_all(shelved, id=slip.id)
    return kept

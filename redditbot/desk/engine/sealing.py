"""The two steps that fix an event, its seal and its roll, and what each shows beforehand."""

import re
from dataclasses import replace

from redditbot.desk.engine import drafts, grid, running
from redditbot.desk.engine.drafts import Data
from redditbot.desk.engine.workspace import Workspace
from redditbot.posts.links import bare, comment_link
from redditbot.reading.commands import comment_id, thread_id
from redditbot.referee import by_hand
from redditbot.referee.scope import fingerprint
from redditbot.store.desk import Draft
from rules.errors import BadInput
from rules.tournament import format_of

_SUBREDDIT = re.compile(r"/r/(\w{2,21})/")


def seal_preview(workspace: Workspace, draft: int) -> Data:
    """All that sealing would fix, with a `mark` that changes if any of it does."""
    row = drafts.unsealed(draft)
    if obstacle := grid.view(workspace, row)["obstacle"]:
        raise BadInput(obstacle)
    game, rulebook = drafts.game_of(workspace, row), drafts.rulebook_of(workspace, row)
    settings = drafts.settings_of(workspace, row)
    shape = format_of(game.name, rulebook, settings.format) if game.has_formats else None
    stated = replace(settings, format=shape, lady=None, witness=None)
    terms = workspace.scope.sentence("events.terms", settings=stated, rulebook=rulebook.title)
    with workspace.undone():
        roster = drafts.open_event(workspace, row).roster()
    lady = f"u/{row.lady}" if row.lady else "Asked here"
    preview = {
        "event": [game.title, settings.title],
        "rules": terms.removeprefix("Rules: "),
        "witness": row.witness,
        "lady": lady if row.asks_lady and game.has_formats else None,
        "seed": row.chosen_seed,
        "entrants": [
            [each.entrant.name, each.entrant.age, each.bonus, grid.declared(each.numbers.items())]
            for each in roster.lines
        ],
        "left_out": [[each.text, each.reason] for each in (*roster.refused, *roster.unread)],
    }
    return preview | {"mark": fingerprint(repr(preview))}


def seal(workspace: Workspace, draft: int, mark: str | None = None) -> None:
    """`mark` is that of the preview to which the host agreed."""
    if mark not in (None, seal_preview(workspace, draft)["mark"]):
        raise BadInput("The event has changed in another tab. Look it over, and seal it again.")
    row = drafts.unsealed(draft)
    row.event = drafts.open_event(workspace, row).number  # type: ignore[assignment]
    grid.empty(row)
    with running.step(workspace, draft) as tourney:
        tourney.seal()


def roll_preview(workspace: Workspace, draft: int, link: str, thread: str = "") -> Data:
    """What a witness's link points to. `thread` is any link into the thread that has the seal."""
    row = drafts.numbered(draft)
    # Any word would pass for a bare id, and the result would then claim a witness.
    if "/" not in link:
        raise BadInput("Paste the whole link of the witness's reply, as it is in the address bar.")
    reply, place = comment_id(link), thread_id(link)
    subreddit = _SUBREDDIT.search(link)
    ours = (by_hand.SUBREDDIT, subreddit[1].lower() if subreddit else row.subreddit)
    if subreddit and row.subreddit not in ours:
        raise BadInput(f"That reply is in r/{subreddit[1]}, and this game is r/{row.subreddit}.")
    if thread and thread_id(thread) != place:
        raise BadInput("That reply is in another thread than your seal. Check both links.")
    if bare(reply) in re.findall(r"\w+", thread.lower().partition(bare(place))[2])[1:]:
        raise BadInput("Both links are of one comment. The second must be the witness's reply.")
    for other in Draft.select().where(Draft.event.is_null(False), Draft.id != row.id):
        if other.event and (other.event.record or {}).get("seal_id") == bare(reply):
            noun = drafts.game_of(workspace, other).noun
            raise BadInput(f"That reply has fixed the dice of a {noun}. Each seal needs its own.")
    return {"subreddit": subreddit and subreddit[1], "link": comment_link(place, reply)}


def witness(workspace: Workspace, draft: int, link: str | None, thread: str = "") -> None:
    """Roll, with the link of the witness's reply, or with None, without."""
    if link is not None:
        roll_preview(workspace, draft, link, thread)
        ours = [each.id for each in drafts.beside(drafts.numbered(draft))]
        Draft.update(link=comment_link(thread_id(link))).where(Draft.id.in_(ours)).execute()
    with running.step(workspace, draft) as tourney:
        tourney.witness(link)

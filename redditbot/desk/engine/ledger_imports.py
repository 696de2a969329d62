"""Files and pasted results on their way into the ledger. The page previews each one first."""

from redditbot.desk.engine.drafts import Data
from redditbot.desk.engine.workspace import Workspace
from redditbot.referee import by_hand
from redditbot.referee.by_hand import imports
from redditbot.referee.careers import snapshot
from redditbot.store.characters import Character
from redditbot.store.events import LIVE, Event
from rules.errors import BadInput


def preview(
    workspace: Workspace, origin: str, answers: dict[str, str], ended_at: int | None = None
) -> Data:
    """As a question, it is rolled back."""
    report = _report(workspace, origin, answers, ended_at)
    return {
        "notes": report.notes,
        "changes": list(report.changes.items()),
        "conflicts": [
            {"key": each.key, "question": each.question, "options": list(each.options.items())}
            for each in report.conflicts
        ],
    }


def bring_in(
    workspace: Workspace,
    origin: str,
    answers: dict[str, str] | None = None,
    ended_at: int | None = None,
) -> str:
    report = _report(workspace, origin, answers or {}, ended_at)
    if report.conflicts:
        raise BadInput("The ledger has changed meanwhile, so nothing was imported. Try again.")
    workspace.undoable(f"Imported {origin}")
    return "\n".join((f"Imported {origin}.", *report.notes))


def lost_by_replacing(workspace: Workspace, origin: str) -> Data:
    """How the request's saved work compares with what it would take the place of."""
    with imports.inside(workspace.data, origin, workspace.folder, workspace.now):
        there, theirs = _holdings()
    here, ours = _holdings()
    lost = [title for identity, title in ours.items() if identity not in theirs]
    return {"here": here, "there": there, "lost": lost}


def _holdings() -> tuple[str, dict[str, str]]:
    """In words, and each official result's title by its identity."""
    results = (result for home in by_hand.subreddits() for result in snapshot.take(home).results)
    official = {result.identity: result.title for result in results if not result.struck}
    counts = {
        "character": Character.select().count(),
        "official result": len(official),
        "unfinished event": Event.select().where(Event.state.in_(LIVE)).count(),
    }
    return ", ".join(f"{n:,} {noun}{'s' * (n != 1)}" for noun, n in counts.items()), official


def _report(
    workspace: Workspace, origin: str, answers: dict[str, str], ended_at: int | None
) -> imports.Report:
    return imports.bring_in(
        workspace.referee(),
        workspace.subreddit,
        workspace.data,
        origin,
        workspace.now,
        workspace.folder,
        answers,
        ended_at,
    )

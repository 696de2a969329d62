"""Verifying a pasted result."""

from redditbot.desk.engine.drafts import Data
from redditbot.desk.engine.workspace import Workspace
from redditbot.proof.budget import OverBudget
from redditbot.proof.verify import Finding, full_log, verify
from redditbot.referee.careers.snapshot import on_reddit


def check(workspace: Workspace, text: str, budgeted: bool = True) -> list[Data] | None:
    """None if it is over the budget, which the reader may then lift."""
    try:
        verdict = verify(text, budgeted=budgeted)
    except OverBudget:
        return None
    *others, last = verdict.findings
    return [*map(_shown, others), _shown(last, verdict.notes)]


def log(workspace: Workspace, text: str, budgeted: bool = True) -> str | None:
    try:
        return full_log(text, budgeted)
    except OverBudget:
        return None


def _shown(finding: Finding, on_the_text: tuple[str, ...] = ()) -> Data:
    return {
        "title": finding.title,
        "verdict": finding.verdict,
        "difference": finding.difference,
        "facts": list(finding.facts.items()),
        "link": on_reddit(finding.seal_link),
        "notes": finding.notes + on_the_text,
    }

"""What holds for all of a game's events: its settings, and which rules are in force."""

import re

from redditbot.desk.engine.drafts import Data, read_user
from redditbot.desk.engine.workspace import ADDRESS, BONUSES, SUBREDDIT, Workspace
from redditbot.referee import rulebooks
from redditbot.referee.by_hand import takeover
from redditbot.referee.policy import Bonuses
from redditbot.store.events import Event, HouseRulebook, State
from rules.errors import BadInput

_NOTES = {"subreddit": SUBREDDIT, "address": ADDRESS, "bonuses": BONUSES}
_ADDRESS = re.compile(r"https?://\S{1,200}")


def configure(workspace: Workspace, field: str, value: str) -> None:
    value = value.strip()
    if field == "account":
        workspace.store.set_note(takeover.NAME_NOTE, read_user(value) or "")
        workspace.undoable("Changed your account")
        return
    if field == "address" and value and not _ADDRESS.fullmatch(value):
        raise BadInput("An address begins with https://.", "https://example.org/desk/")
    workspace.store.set_note(_NOTES[field], value)
    workspace.undoable(f"Changed the {field}")


def view(workspace: Workspace) -> Data:
    events = Event.select().where(Event.subreddit == workspace.subreddit)
    return {
        "values": {
            "subreddit": workspace.subreddit,
            "account": f"u/{workspace.scope.bot}" if workspace.has_account else "",
            "address": workspace.policy.desk_url or "",
            "bonuses": workspace.policy.bonuses,
        },
        "choices": {
            "subreddit": [[name, f"r/{name}"] for name in workspace.subreddits],
            "bonuses": [
                [Bonuses.DECLARED, "Declared, or else the ledger's"],
                [Bonuses.LEDGER, "Only the ledger's"],
            ],
        },
        "rulebook": rulebooks.choose(workspace.scope).title,
        "has_house_rules": HouseRulebook.find(subreddit=workspace.subreddit) is not None,
        "events": events.count(),
        "official": events.where(Event.state == State.OFFICIAL).count(),
    }

"""The ledger, as a table for the page and as a file."""

import json

from redditbot.desk.engine.drafts import Data
from redditbot.desk.engine.visit import Visit
from redditbot.referee.careers import exporting, importing

_COLUMNS = [
    ("Character", "left"),
    ("Player", "left"),
    ("Tourneys", "right"),
    ("Won", "right"),
    ("Joust bonus", "right"),
    ("Duels", "right"),
    ("Won", "right"),
    ("Duel bonus", "right"),
    ("Injuries", "right"),
]


def view(visit: Visit) -> Data:
    ledger = json.loads(exporting.export_json(visit.referee(), visit.subreddit))
    return {"columns": _COLUMNS, "rows": [_row(character) for character in ledger["characters"]]}


def as_csv(visit: Visit) -> str:
    # Without the mark, Excel does not read it as UTF-8.
    return "\ufeff" + exporting.export_csv(visit.referee(), visit.subreddit)


def import_history(visit: Visit, origin: str) -> str:
    referee = visit.referee()
    return importing.import_history(referee, visit.subreddit, visit.data, origin, visit.now).report


def _row(character: Data) -> list[str]:
    return [
        character["name"] + " (dead)" * character["dead"],
        f"u/{character['owner']}" if character["owner"] else "",
        str(character["ridden"]),
        str(character["won"]),
        f"{character['joust_bonus']:+d}",
        str(character["duels"]),
        str(character["duels_won"]),
        f"{character['duel_bonus']:+d}",
        str(character["injuries"]),
    ]

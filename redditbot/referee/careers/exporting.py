"""A subreddit's ledger as JSON or CSV. A masked knight appears by alias alone, with no player."""

import csv
import io
import json
from collections import defaultdict
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from redditbot.reading.files.cells import NAME_SEPARATOR, defused
from redditbot.reading.names import name_key
from redditbot.referee import rulebooks
from redditbot.referee.careers.deeds import Deed, Occasion
from redditbot.referee.careers.ledger import Ledger
from redditbot.referee.careers.standing import FIGURES, Standing, past_of
from redditbot.referee.core import Referee
from rules.events import Kind
from rules.rulebook import Rulebook
from rules.systems import SYSTEMS

FORMAT = 1

_OTHER_GAMES = (Kind.SQUIRES, Kind.MELEE, Kind.ARCHERY, *SYSTEMS)
_TALLIES = (
    *("small_wins", "injuries", "times_captured", "prisoners_taken"),
    *("false_surrenders", "refused_surrenders"),
)
_COLUMNS = (
    *("name", "owner", "other_names", *FIGURES, "primary", "dead", "healer"),
    *("joust_bonus", "duel_bonus", *_TALLIES),
    *(f"{game}_{figure}" for game in _OTHER_GAMES for figure in ("entered", "won")),
    *("ledger_number", "results_counted"),
)


def export_json(referee: Referee, subreddit: str) -> str:
    """Every character, and every official event with its entrants."""
    sitting = referee.sitting(0, subreddit)
    with referee.store.transaction():
        ledger, rulebook = Ledger(sitting.subreddit), rulebooks.choose(sitting)
        entrants = defaultdict(list)
        for deed in ledger.annals.deeds():
            entrants[deed.occasion].append(_entrant(deed))
        data = {
            "format": FORMAT,
            "subreddit": sitting.subreddit,
            "rulebook": rulebook.name,
            "characters": [
                {**_summary(ledger, standing, rulebook), "past": _past(standing)}
                for standing in _by_name(ledger)
            ],
            "events": [_event(occasion, seats) for occasion, seats in entrants.items()],
        }
    return json.dumps(data, indent=2, ensure_ascii=False) + "\n"


def export_csv(referee: Referee, subreddit: str) -> str:
    """A row for each character, which `import_history` can read."""
    sitting = referee.sitting(0, subreddit)
    file = io.StringIO()
    writer = csv.DictWriter(file, _COLUMNS, lineterminator="\n")
    writer.writeheader()
    with referee.store.transaction():
        ledger, rulebook = Ledger(sitting.subreddit), rulebooks.choose(sitting)
        for standing in _by_name(ledger):
            summary = _summary(ledger, standing, rulebook)
            writer.writerow({column: _cell(value) for column, value in summary.items()})
    return file.getvalue()


def _by_name(ledger: Ledger) -> list[Standing]:
    return sorted(
        ledger.standings.values(), key=lambda s: (name_key(s.character.name), s.character.id)
    )


def _summary(ledger: Ledger, standing: Standing, rulebook: Rulebook) -> dict[str, Any]:
    character = standing.character
    return {
        "name": character.name,
        "owner": character.owner,
        "other_names": ledger.other_names(character),
        **asdict(standing.career),
        "dead": standing.dead,
        "healer": character.healer,
        "joust_bonus": standing.bonus(Kind.JOUST, rulebook),
        "duel_bonus": standing.bonus(Kind.DUEL, rulebook),
        **{tally: getattr(standing, tally) for tally in _TALLIES},
        **{
            f"{game}_{figure}": count
            for game in _OTHER_GAMES
            for figure, count in standing.tally(game)._asdict().items()
        },
        "ledger_number": character.id,
        "results_counted": list(dict.fromkeys(deed.occasion.mark for deed in standing.deeds)),
    }


def _past(standing: Standing) -> dict[str, int]:
    past = past_of(standing.character)
    return {figure: getattr(past, figure) for figure in FIGURES}


def _event(occasion: Occasion, entrants: list[dict[str, Any]]) -> dict[str, Any]:
    return {
        "id": occasion.mark,
        "game": occasion.game,
        "title": occasion.title,
        "ended": datetime.fromtimestamp(occasion.ended_at, UTC).isoformat(),
        "link": occasion.link,
        "entrants": entrants,
    }


def _entrant(deed: Deed) -> dict[str, Any]:
    return {
        "name": deed.name,
        "ledger_number": deed.character,
        "won": deed.won,
        "injury": deed.injury,
        "wound": deed.wound,
        "dead": deed.dead,
        "fate": {**asdict(deed.fate), "captor": deed.captor} if deed.fate else None,
    }


def _cell(value: str | int | list[str] | None) -> str | int:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return value
    return defused(f"{NAME_SEPARATOR} ".join(value) if isinstance(value, list) else value or "")

"""A subreddit's ledger as JSON or CSV. A masked knight appears by alias alone, with no player."""

import csv
import io
import json
from dataclasses import asdict
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

from redditbot.reading.files.cells import NAME_SEPARATOR, defused
from redditbot.reading.names import name_key
from redditbot.referee import rulebooks
from redditbot.referee.careers import hearsay, seasons, snapshot
from redditbot.referee.careers.career_record import (
    FIGURES,
    CareerRecord,
    Tally,
    other_games,
    past_of,
)
from redditbot.referee.careers.ledger import Ledger
from redditbot.referee.careers.official_results import OfficialEvent, Participation
from redditbot.referee.careers.seasons import Period
from rules.events import Kind
from rules.rulebook import Rulebook

if TYPE_CHECKING:
    from redditbot.referee.core import Referee

FORMAT = 1

_TALLIES = (
    *("small_wins", "injuries", "times_captured", "prisoners_taken"),
    *("false_surrenders", "refused_surrenders"),
)
_ENTRANT_FACTS = (
    *("won", "place", "prize", "points", "crowned", "bouts", "bouts_won"),
    *("strength", "lost", "injury", "wound", "dead"),
)
_FACTS = ("name", "owner", "other_names", *FIGURES, "primary", "dead", "healer")
_COLUMNS = (*_FACTS, "joust_bonus", "duel_bonus", *_TALLIES)
READ_BACK = (*_FACTS, "ledger_number", "results_counted", "results_added")
"""The columns that an import uses."""


def export_json(referee: "Referee", subreddit: str) -> str:
    """Every character, every official event with its entrants, and a snapshot for merging."""
    scope = referee.scope(0, subreddit)
    with referee.store.transaction():
        ledger, rulebook = Ledger(scope.subreddit), rulebooks.choose(scope)
        games = other_games(rulebook, ledger.results.events.values())
        data = {
            "format": FORMAT,
            "subreddit": scope.subreddit,
            "rulebook": rulebook.name,
            "characters": [
                {
                    **_summary(ledger, record, rulebook, games),
                    "past": {name: getattr(past_of(record.character), name) for name in FIGURES},
                    "winnings": record.winnings,
                }
                for record in _by_name(ledger)
            ],
            "seasons": [_season(each, ledger) for each in seasons.every(scope.subreddit)],
            "events": [_event(event, parts) for event, parts in ledger.results.entrants().items()],
            "snapshot": snapshot.as_data(snapshot.take(scope.subreddit)),
        }
    return json.dumps(data, indent=2, ensure_ascii=False) + "\n"


def export_csv(referee: "Referee", subreddit: str) -> str:
    """A row for each character, which `import_history` can read."""
    scope = referee.scope(0, subreddit)
    file = io.StringIO()
    with referee.store.transaction():
        ledger, rulebook = Ledger(scope.subreddit), rulebooks.choose(scope)
        games = other_games(rulebook, ledger.results.events.values())
        tallies = (f"{game}_{figure}" for game in games for figure in Tally._fields)
        points = {
            f"points in {season.name}" if season.name else "points": {
                row.character: row.points for row in season.table(ledger.results)
            }
            for season in seasons.every(scope.subreddit)
        }
        released = (*_COLUMNS, *tallies, "ledger_number", "results_counted")
        columns = (*released, "winnings", *points, "results_added")
        writer = csv.DictWriter(file, columns, lineterminator="\n")
        writer.writeheader()
        for record in _by_name(ledger):
            summary = _summary(ledger, record, rulebook, games)
            summary["winnings"] = [f"{n} {unit}".strip() for unit, n in record.winnings.items()]
            summary |= {column: by.get(record.character.id, 0) for column, by in points.items()}
            writer.writerow({column: cell(value) for column, value in summary.items()})
    return file.getvalue()


def _by_name(ledger: Ledger) -> list[CareerRecord]:
    return sorted(
        ledger.records.values(), key=lambda s: (name_key(s.character.name), s.character.id)
    )


def _summary(
    ledger: Ledger, record: CareerRecord, rulebook: Rulebook, games: list[str]
) -> dict[str, Any]:
    character = record.character
    return {
        "name": character.name,
        "owner": character.owner,
        "other_names": ledger.other_names(character),
        **asdict(record.career),
        "dead": record.dead,
        "healer": character.healer,
        "joust_bonus": record.bonus(Kind.JOUST, rulebook),
        "duel_bonus": record.bonus(Kind.DUEL, rulebook),
        **{tally: getattr(record, tally) for tally in _TALLIES},
        **{
            f"{game}_{figure}": count
            for game in games
            for figure, count in record.tally(game)._asdict().items()
        },
        "ledger_number": character.id,
        "results_counted": list(dict.fromkeys(part.event.mark for part in record.parts)),
        "results_added": hearsay.written(record.counted),
    }


def _season(season: Period, ledger: Ledger) -> dict[str, Any]:
    return {
        "name": season.name,
        "began": _moment(season.began_at),
        "ended": _moment(season.ended_at),
        "standings": [asdict(row) for row in season.table(ledger.results)],
    }


def _moment(seconds: int | None) -> str | None:
    return datetime.fromtimestamp(seconds, UTC).isoformat() if seconds else None


def _event(event: OfficialEvent, parts: list[Participation]) -> dict[str, Any]:
    return {
        "id": event.mark,
        "identity": event.identity,
        "game": event.game,
        "title": event.title,
        "ended": _moment(event.ended_at),
        "link": event.link,
        "prize_unit": event.prize_unit,
        "entrants": list(map(_entrant, parts)),
    }


def _entrant(part: Participation) -> dict[str, Any]:
    return {
        "name": part.name,
        "ledger_number": part.character,
        **{fact: getattr(part, fact) for fact in _ENTRANT_FACTS},
        "fate": {**asdict(part.fate), "captor": part.captor} if part.fate else None,
    }


def cell(value: str | int | list[str] | None) -> str | int:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return value
    return defused(f"{NAME_SEPARATOR} ".join(value) if isinstance(value, list) else value or "")

"""The ledger as the page shows it: its characters, events and seasons, and as files."""

from collections import Counter
from dataclasses import asdict

from redditbot.desk.engine.drafts import Data
from redditbot.desk.engine.workspace import Workspace
from redditbot.reading.names import name_key
from redditbot.referee import rulebooks
from redditbot.referee.careers import exporting, hearsay, seasons
from redditbot.referee.careers.career_record import FIGURES, CareerRecord, past_of
from redditbot.referee.careers.changes import day
from redditbot.referee.careers.conflicts import FLAG_WORDS
from redditbot.referee.careers.ledger import Ledger
from redditbot.referee.careers.official_results import OfficialEvent, OfficialResults, Participation
from redditbot.referee.careers.snapshot import event_title
from redditbot.referee.event_rows import numbered, seats_of
from redditbot.store.characters import Character, Merge
from redditbot.store.events import State
from rules.games import Experience
from rules.rulebook import Rulebook

_STANDINGS = {State.OFFICIAL: None, State.FINISHED: "Not yet official", State.VOID: "Struck"}


def view(workspace: Workspace, character: int | None = None, event: int | None = None) -> Data:
    """The lists, and all of the character or the event that is open, if it is still there."""
    ledger, rulebook = Ledger(workspace.subreddit), rulebooks.choose(workspace.scope)
    records = sorted(ledger.records.values(), key=lambda record: name_key(record.character.name))
    entrants: dict[OfficialEvent, list[Participation]] = {}
    for state in _STANDINGS:
        entrants |= OfficialResults(workspace.subreddit, state).entrants()
    latest_first = sorted(entrants, key=lambda each: (each.ended_at, each.id), reverse=True)
    events = {each.id: _event_row(each, entrants[each]) for each in latest_first}
    chosen = ledger.records.get(character or 0)
    opened = next((parts for each, parts in entrants.items() if each.id == event), None)
    return {
        "rows": [_row(ledger, record, rulebook) for record in records],
        "events": list(events.values()),
        "seasons": [
            {
                "name": season.name,
                "began": day(season.began_at) if season.name else None,
                "rows": list(map(asdict, season.table(ledger.results))),
            }
            for season in reversed(seasons.every(workspace.subreddit))
        ],
        "character": chosen and _row(ledger, chosen, rulebook) | _career(ledger, chosen, events),
        "event": opened and events[opened[0].event.id] | _event(opened),
    }


def as_csv(workspace: Workspace) -> str:
    # Without the mark, Excel does not read it as UTF-8.
    return "\ufeff" + exporting.export_csv(workspace.referee(), workspace.subreddit)


def as_json(workspace: Workspace) -> str:
    return exporting.export_json(workspace.referee(), workspace.subreddit)


def _row(ledger: Ledger, record: CareerRecord, rulebook: Rulebook) -> Data:
    character = record.character
    bonuses = (f"{game} {record.bonus(game, rulebook):+d}" for game in ("joust", "duel"))
    return {
        "id": character.id,
        "name": character.name,
        "player": f"u/{character.owner}" if character.owner else "",
        "other_names": ledger.other_names(character),
        "dead": record.dead,
        "bonuses": ", ".join(bonuses).capitalize(),
        "tallies": _tallies(record),
    }


def _tallies(record: CareerRecord) -> list[str]:
    """Every win, whether or not it counts towards a bonus."""
    career, small = record.career, record.small_wins
    tallies = []
    if career.ridden:
        uncounted = f" ({small} in a field too small for a bonus)" if small else ""
        tallies.append(f"Tourneys: won {career.won + small} of {career.ridden}{uncounted}")
    if career.duels:
        tallies.append(f"Duels: won {career.duels_won} of {career.duels}")
    others = [
        part
        for part in record.parts
        if part.event.rules.experience is None
        or (part.event.rules.experience is Experience.DUELS and not part.earns)
    ]
    entered = Counter(_kind(part) for part in others)
    won = Counter(_kind(part) for part in others if part.won)
    return tallies + [f"{kind}: won {won[kind]} of {count}" for kind, count in entered.items()]


def _kind(part: Participation) -> str:
    rules = part.event.rules
    return f"{rules.title} for no experience" if rules.experience else rules.title


def _career(ledger: Ledger, record: CareerRecord, events: dict[int, Data]) -> Data:
    character, past = record.character, past_of(record.character)
    return {
        "results": [
            {**events[part.event.id], "outcome": _outcome(part)} for part in reversed(record.parts)
        ],
        "hearsay": len(hearsay.of(character)),
        "winnings": ", ".join(f"{n:,} {unit}".strip() for unit, n in record.winnings.items()),
        "separable": [*ledger.other_names(character), *_merged_namesakes(character)],
        "values": {
            "name": character.name,
            "owner": f"u/{character.owner}" if character.owner else "",
            **{figure: str(getattr(past, figure)) for figure in FIGURES},
            **{flag: getattr(character, flag) for flag in FLAG_WORDS},
            "dead": record.dead,
        },
    }


def _merged_namesakes(character: Character) -> list[str]:
    """Such a merge has given them no other name."""
    merges = Merge.find_all(into=character)
    return [m.name for m in merges if name_key(m.name) == name_key(m.before["ours"]["name"])][-1:]


def _event_row(event: OfficialEvent, parts: list[Participation]) -> Data:
    return {
        "id": event.id,
        "title": event_title(event.title, event.rules, [part.name for part in parts]),
        "day": day(event.ended_at),
        "winners": ", ".join(part.name for part in parts if part.won),
        "standing": _STANDINGS[event.state],
    }


def _event(parts: list[Participation]) -> Data:
    event = parts[0].event
    row = numbered(event.id)
    return {
        "link": event.link,
        "rulings": [ruling["reason"] for ruling in (row.record or {}).get("rulings", ())],
        "masks": [[seat.name, bool(seat.true_name)] for seat in seats_of(row) if seat.masked],
        "entrants": [
            {"name": part.name, "character": part.character, "outcome": _outcome(part)}
            for part in sorted(parts, key=lambda part: (not part.won, part.place or event.field))
        ],
    }


def _outcome(part: Participation) -> str:
    event, fate = part.event, part.fate
    placed = f"Place {part.place} of {event.field}" if part.place else "Took part"
    facts = (
        "Won" if part.won else "Did not win" if event.field == 2 else placed,
        part.prize and f"a prize of {part.prize:,} {event.prize_unit}".strip(),
        part.crowned and f"crowned {part.crowned}",
        "killed"
        if part.dead
        else part.injury and (part.injury if fate else f"{part.injury} injury"),
        part.captor and f"taken prisoner by {part.captor}",
    )
    return "; ".join(str(fact) for fact in facts if fact)

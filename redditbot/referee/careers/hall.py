"""The hall of fame, on a subreddit's wiki. It names characters, never users."""

from dataclasses import dataclass
from typing import Any

from peewee import fn

from redditbot.reading.names import name_key
from redditbot.referee.careers import hearsay, seasons
from redditbot.referee.careers.career_record import CareerRecord, career_records, past_of
from redditbot.referee.careers.official_results import OfficialEvent, OfficialResults
from redditbot.referee.outbox import posting
from redditbot.referee.outbox.posting import Purpose
from redditbot.referee.outputs import Action
from redditbot.referee.scope import Scope, fingerprint
from redditbot.store.characters import Character
from redditbot.store.events import Seat
from redditbot.store.traffic import Delivery, Post

PAGE_BYTES = 262_144
_MOST_ROWS = 500


@dataclass(frozen=True)
class Victory:
    event: OfficialEvent
    name: str
    alias: str | None

    occasion = property(lambda self: self.event, doc="As released templates call it.")


@dataclass(frozen=True)
class Duelist:
    name: str
    won: int
    fought: int


def refresh(scope: Scope) -> None:
    page = scope.policy.hall_of_fame_page
    if not page:
        return
    text = page_text(scope)
    writes = Post.select().where(
        Post.action == Action.WIKI,
        Post.subreddit == scope.subreddit,
        Post.state != Delivery.DROPPED,
    )
    last = writes.order_by(Post.id.desc()).get_or_none()
    same = last and (last.target, last.fingerprint) == (page, fingerprint(text))
    if last and same and last.state == Delivery.QUEUED:
        return
    # Replaced, not changed in place: a worker may be sending the old text at this moment.
    unsent = list(writes.where(Post.state != Delivery.SENT))
    for write in unsent:
        posting.drop(write)
    if unsent or not same:
        posting.queue(scope, Action.WIKI, page, text, purpose=Purpose.NOTICE)


def page_text(scope: Scope) -> str:
    """Each table is cut to as many rows as let the page fit."""
    results = OfficialResults(scope.subreddit)
    by_number = career_records(results, _notable(scope.subreddit))
    everyone = list(by_number.values())
    duelists = (_duelist(r) for r in everyone if r.parts or r.career.duels_won)
    tables: dict[str, list[Any]] = {
        "riders": sorted(
            (each for each in everyone if each.career.won),
            key=lambda each: (-each.career.won, each.career.ridden),
        ),
        "victories": _victories(results, by_number),
        "duelists": sorted(
            (duelist for duelist in duelists if duelist.won),
            key=lambda duelist: (-duelist.won, duelist.fought),
        ),
        "seasons": [
            (each, each.table(results)) for each in reversed(seasons.every(scope.subreddit))
        ],
        "fallen": [each for each in everyone if each.dead],
    }
    for table, figure in (("riders", Character.past_won), ("duelists", Character.past_duels_won)):
        # The page only counts the rows that it has no room for.
        with_wins = Character.select().where(Character.subreddit == scope.subreddit, figure > 0)
        loaded = sum(getattr(each.character, figure.name) > 0 for each in everyone)
        tables[table] += tables[table][-1:] * (with_wins.count() - loaded)
    most = _MOST_ROWS
    while True:
        text = scope.press.phrase("careers.hall", most=most, **tables)
        if len(text.encode()) <= PAGE_BYTES or not most:
            return text
        most //= 2


def _notable(subreddit: str) -> list[Any]:
    """Whoever may have a row, as plain tuples, so that a large ledger costs little more."""
    here = Character.subreddit == subreddit
    in_results = Seat.select(Seat.character).where(Seat.won | Seat.dead)
    wanted = Character.dead | Character.hearsay.is_null(False) | Character.id.in_(in_results)
    for won, entered in (
        (Character.past_won, Character.past_ridden),
        (Character.past_duels_won, Character.past_duels),
    ):
        best = Character.select(Character.id).where(here, won > 0).limit(_MOST_ROWS)
        wanted |= Character.id.in_(best.order_by(won.desc(), fn.MAX(won, entered), Character.name))
    chosen = Character.select().where(here, wanted).order_by(Character.name, Character.id)
    return list(chosen.namedtuples())


def _victories(results: OfficialResults, by_number: dict[int, CareerRecord]) -> list[Victory]:
    """Newest first."""
    victories = []
    for part in reversed(results.wins()):
        if not part.event.rules.by_challenge:
            name = by_number[part.character].character.name if part.character else part.name
            alias = part.name if name_key(name) != name_key(part.name) else None
            victories.append(Victory(part.event, name, alias))
    return victories


def _duelist(record: CareerRecord) -> Duelist:
    past, heard = past_of(record.character), hearsay.career(record.character)
    won = past.duels_won + heard.duels_won + record.duels.won
    return Duelist(record.character.name, won, past.duels + heard.duels + record.duels.entered)

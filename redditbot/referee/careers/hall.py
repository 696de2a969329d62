"""The hall of fame, on a subreddit's wiki. It names characters, never users."""

from dataclasses import dataclass

from redditbot.reading.names import name_key
from redditbot.referee import outbox
from redditbot.referee.careers.deeds import Annals, Occasion
from redditbot.referee.careers.standing import Standing, past_of, standings
from redditbot.referee.events import CONTESTS
from redditbot.referee.outbox import Purpose
from redditbot.referee.outputs import Action
from redditbot.referee.sitting import Sitting, fingerprint
from redditbot.store.characters import Character
from redditbot.store.traffic import Delivery, Post
from rules.events import Kind
from rules.systems import SYSTEMS

PAGE_BYTES = 262_144
_MOST_ROWS = 500


@dataclass(frozen=True)
class Victory:
    occasion: Occasion
    name: str
    alias: str | None


@dataclass(frozen=True)
class Duelist:
    name: str
    won: int
    fought: int


def refresh(sitting: Sitting) -> None:
    page = sitting.policy.hall_of_fame_page
    if not page:
        return
    text = page_text(sitting)
    writes = Post.select().where(
        Post.action == Action.WIKI,
        Post.subreddit == sitting.subreddit,
        Post.state != Delivery.DROPPED,
    )
    last = writes.order_by(Post.id.desc()).get_or_none()
    same = last and (last.target, last.fingerprint) == (page, fingerprint(text))
    if last and same and last.state == Delivery.QUEUED:
        return
    # Replaced, not changed in place: a worker may be sending the old text at this moment.
    unsent = list(writes.where(Post.state != Delivery.SENT))
    for write in unsent:
        outbox.drop(write)
    if unsent or not same:
        outbox.queue(sitting, Action.WIKI, page, text, purpose=Purpose.NOTICE)


def page_text(sitting: Sitting) -> str:
    """Each table is cut to as many rows as let the page fit."""
    annals = Annals(sitting.subreddit)
    characters = Character.select().where(Character.subreddit == sitting.subreddit)
    by_number = standings(annals, characters.order_by(Character.name, Character.id))
    everyone = list(by_number.values())
    tables = {
        "riders": sorted(
            (each for each in everyone if each.career.won),
            key=lambda each: (-each.career.won, each.career.ridden),
        ),
        "victories": _victories(annals, by_number),
        "duelists": sorted(
            (duelist for duelist in map(_duelist, everyone) if duelist.won),
            key=lambda duelist: (-duelist.won, duelist.fought),
        ),
        "fallen": [each for each in everyone if each.dead],
    }
    most = _MOST_ROWS
    while True:
        text = sitting.press.phrase("careers.hall", most=most, **tables)
        if len(text.encode()) <= PAGE_BYTES or not most:
            return text
        most //= 2


def _victories(annals: Annals, by_number: dict[int, Standing]) -> list[Victory]:
    """Newest first."""
    victories = []
    for deed in reversed(annals.wins()):
        if deed.occasion.game in CONTESTS:
            name = by_number[deed.character].character.name if deed.character else deed.name
            alias = deed.name if name_key(name) != name_key(deed.name) else None
            victories.append(Victory(deed.occasion, name, alias))
    return victories


def _duelist(standing: Standing) -> Duelist:
    """Duels of every kind, with or without experience."""
    past = past_of(standing.character)
    tallies = [standing.tally(game) for game in (Kind.DUEL, *SYSTEMS)]
    return Duelist(
        standing.character.name,
        past.duels_won + sum(tally.won for tally in tallies),
        past.duels + sum(tally.entered for tally in tallies),
    )

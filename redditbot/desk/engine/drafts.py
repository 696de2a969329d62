"""An event at the desk: finding it, its tourney's other events, and opening it with the referee."""

from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any

from redditbot.desk.engine.workspace import Workspace
from redditbot.reading.entries import Entry, Signups, Unread
from redditbot.reading.settings import Settings
from redditbot.referee import by_hand, event_rows, rulebooks
from redditbot.referee.by_hand.tourney import Tourney
from redditbot.referee.event_rows import plain
from redditbot.referee.scope import fingerprint
from redditbot.store.desk import Draft, DraftRow
from rules.errors import BadInput
from rules.games import Game, contests, knowing
from rules.rulebook import Rulebook, RulebookRef, from_ref
from rules.terms import KNOCKOUTS, WITH_GROUPS
from rules.tournament import format_of

Data = dict[str, Any]

SHARED_COLUMNS = ("rulebook", "witness", "carries", "link")
SHARED_SETTINGS = ("title", "rulebook")
"""What all the events of a tourney have in common."""


def numbered(number: int) -> Draft:
    draft = Draft.find(id=number)
    if draft is None:
        raise BadInput("That event is gone: it was undone or replaced in another tab.")
    return draft


def unsealed(number: int) -> Draft:
    draft = numbered(number)
    if draft.event:
        raise BadInput("This event has been sealed, so it can no longer change.")
    return draft


def beside(draft: Draft) -> list[Draft]:
    """All the events of its tourney, itself and those that are not listed too."""
    return Draft.find_all(subreddit=draft.subreddit, thread=draft.thread)


def create_beside(workspace: Workspace, model: Draft, game: str, **columns: object) -> Draft:
    # A sealed event keeps the terms that it had, so one that is not has the later ones.
    model = max(beside(model) or [model], key=lambda other: (other.event is None, other.id))
    shared = {column: getattr(model, column) for column in SHARED_COLUMNS}
    shared["settings"] = {k: v for k, v in model.settings.items() if k in SHARED_SETTINGS}
    # An event's seed is shown when it ends, and must tell nothing of another's.
    seed = fingerprint(f"{workspace.entropy} {game}")
    return Draft.create(
        subreddit=model.subreddit, thread=model.thread, game=game, seed=seed, **shared | columns
    )


def read_user(text: str) -> str | None:
    return by_hand.read_user(text) if text else None


def rows_of(draft: Draft) -> list[DraftRow]:
    return DraftRow.find_all(draft=draft)


def is_blank(draft: Draft) -> bool:
    return not (draft.event or draft.unread or DraftRow.find(draft=draft))


def entry_of(row: DraftRow) -> Entry:
    return replace(plain.structure(row.entry, Entry), player=row.player)


def stored_settings(draft: Draft) -> Settings:
    return plain.structure(draft.settings, Settings)


def rulebook_of(workspace: Workspace, draft: Draft) -> Rulebook:
    if draft.event:
        return event_rows.rulebook_of(draft.event)
    named = stored_settings(draft).rulebook
    if draft.rulebook and not named:
        return from_ref(plain.structure(draft.rulebook, RulebookRef))
    return rulebooks.choose(workspace.scope, named)


def games_of(workspace: Workspace, draft: Draft) -> dict[str, Game]:
    return contests(rulebook_of(workspace, draft).events)


def game_of(workspace: Workspace, draft: Draft, name: str | None = None) -> Game:
    known = games_of(workspace, draft)
    if (name := name or draft.game) not in known:
        raise BadInput(f"These rules have no event called {name}. Choose another.")
    return known[name]


def name_of(workspace: Workspace, draft: Draft) -> str:
    """As a heading, even if the rulebook has since lost the event."""
    game = games_of(workspace, draft).get(draft.game)
    return game.title if game else draft.game.replace("-", " ").capitalize()


def knowing_events(workspace: Workspace, draft: Draft) -> AbstractContextManager[None]:
    return knowing(lambda: rulebook_of(workspace, draft).events)


def settings_of(workspace: Workspace, draft: Draft) -> Settings:
    """Those that apply. The rest are kept, in case the host changes the event or format back."""
    game, settings = game_of(workspace, draft), stored_settings(draft)
    if not game.has_formats:
        settings = replace(settings, format=None, rounds=None, draw_first=False)
    rulebook = rulebook_of(workspace, draft)
    shape = format_of(game.name, rulebook, settings.format) if game.has_formats else None
    return replace(
        settings,
        third_place=settings.third_place and shape in KNOCKOUTS,
        points_per_bout=settings.points_per_bout and shape in WITH_GROUPS,
        teams=settings.teams if game.takes_teams else None,
        lady=draft.lady if draft.asks_lady and game.has_formats else None,
        witness=draft.witness,
    )


def open_event(workspace: Workspace, draft: Draft) -> Tourney:
    entries = tuple(map(entry_of, rows_of(draft)))
    return Tourney.open(
        workspace.referee(draft.chosen_seed or draft.seed),
        draft.game,
        Signups(entries, tuple(plain.structure(line, Unread) for line in draft.unread)),
        settings_of(workspace, draft),
        workspace.now,
        rulebook=rulebook_of(workspace, draft),
        asks_lady=draft.asks_lady,
        subreddit=draft.subreddit,
        thread=draft.thread if draft.carries else f"{draft.thread} {draft.game}",
    )


def tourney_of(workspace: Workspace, draft: Draft) -> Tourney:
    if draft.event is None:
        raise BadInput("This event has not been sealed.")
    return Tourney(workspace.referee(), draft.event.id, workspace.now)

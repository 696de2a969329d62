"""A tourney: which events it has, and all of them at a glance."""

from collections import Counter

from redditbot.desk.engine import drafts, grid, to_post
from redditbot.desk.engine.drafts import Data
from redditbot.desk.engine.workspace import Workspace
from redditbot.referee import rulebooks
from redditbot.referee.scope import fingerprint
from redditbot.store.desk import Draft, DraftRow
from redditbot.store.events import State
from rules.errors import BadInput
from rules.games import contests


def in_hand(workspace: Workspace, number: int | None) -> Draft:
    """The event that the page shows: that number, another of its tourney, or else the latest."""
    listed = _listed(workspace)
    wanted = Draft.find(id=number or 0)
    if wanted and wanted in listed:
        return wanted
    near = [draft for draft in listed if wanted and draft.thread == wanted.thread]
    return near[0] if near else listed[-1] if listed else _new_tourney(workspace)


def held(draft: Draft) -> list[Draft]:
    """The events of its tourney that are listed and not struck."""
    return [each for each in drafts.beside(draft) if each.listed and _state(each) != State.VOID]


def begin(workspace: Workspace) -> int:
    """A new tourney, under the rulebook that the last one named, unless that is still blank."""
    last = in_hand(workspace, None)
    if all(map(drafts.is_blank, drafts.beside(last))):
        return last.id
    workspace.undoable("Began a new tourney")
    named = {key: value for key, value in last.settings.items() if key == "rulebook"}
    return _new_tourney(workspace, settings=named).id


def add_event(workspace: Workspace, draft: int, game: str, instead: bool = False) -> int:
    """The tourney's event of that game, with any signups that were pasted for it before.

    With `instead`, it takes the place of the `draft` if that is blank.
    """
    row = drafts.numbered(draft)
    if found := next((each for each in held(row) if each.game == game), None):
        return found.id
    added = event_for(workspace, row, game)
    added.listed = True
    added.save()
    if instead and drafts.is_blank(row):
        unlist(row)
    workspace.undoable(f"Added the {drafts.game_of(workspace, added).noun}")
    return added.id


def remove_event(workspace: Workspace, draft: int) -> None:
    """Its roster is kept, and comes back if the event is added again."""
    row = drafts.unsealed(draft)
    if sum(each.listed for each in drafts.beside(row)) == 1:
        raise BadInput("A tourney needs at least one event. Add another first.")
    unlist(row)
    workspace.undoable(f"Took {drafts.name_of(workspace, row)} out of the tourney")


def unlist(draft: Draft) -> None:
    Draft.update_all({"listed": False}, id=draft.id)


def event_for(workspace: Workspace, draft: Draft, game: str) -> Draft:
    """The event of its tourney that takes a game's signups. A new one is not yet listed."""
    found = [e for e in drafts.beside(draft) if e.game == game and _state(e) != State.VOID]
    if draft in found:
        return draft
    return found[-1] if found else drafts.create_beside(workspace, draft, game, listed=False)


def turn_into(workspace: Workspace, draft: Draft, name: str) -> None:
    """Make it another event, with the roster that it has. The caller saves it."""
    game = drafts.game_of(workspace, draft, name)
    if any(each.game == name and each != draft for each in held(draft)):
        raise BadInput(f"This tourney has {game.a_noun} already.")
    for spare in drafts.beside(draft):
        if spare.game == name and not spare.listed:
            DraftRow.update_all({"draft": draft}, draft=spare)
            draft.unread = [*draft.unread, *(u for u in spare.unread if u not in draft.unread)]
            spare.delete_instance()
    draft.game = name
    grid.fold_duplicates(draft)


def restore(workspace: Workspace, draft: int) -> int:
    """A struck event's roster and settings, as a new event with fresh dice."""
    struck = drafts.numbered(draft)
    if not can_restore(struck):
        raise BadInput("This event's roster has been given back already.")
    own = ("settings", "rulebook", "asks_lady", "lady", "pasted")
    fresh = drafts.create_beside(
        workspace, struck, struck.game, **{column: getattr(struck, column) for column in own}
    )
    grid.add_rows(fresh, drafts.tourney_of(workspace, struck).entries())
    workspace.undoable("Gave the roster back")
    return fresh.id


def can_restore(draft: Draft) -> bool:
    others = (each for each in drafts.beside(draft) if _state(each) != State.VOID)
    return _state(draft) == State.VOID and all(each.game != draft.game for each in others)


def title_of(draft: Draft) -> str:
    """Of its tourney."""
    events = drafts.beside(draft)
    title = next(filter(None, (each.settings.get("title") for each in reversed(events))), None)
    earlier = Draft.select(Draft.thread).where(
        Draft.subreddit == draft.subreddit, Draft.id <= events[0].id
    )
    return title or f"Tourney {earlier.distinct().count()}"


def view(workspace: Workspace, shown: Draft, roster: Data | None) -> Data:
    """`roster` is the grid of the event that is shown, if it has one."""
    listed, due = _listed(workspace), to_post.due(workspace)
    ours = [each for each in listed if each.thread == shown.thread]
    counts = Counter(post.draft.thread for post in due)
    latest = {each.thread: each for each in listed} | {shown.thread: shown}
    taken = {each.game for each in held(shown)}
    games = drafts.games_of(workspace, shown)
    return {
        "title": title_of(shown),
        "tourneys": [[e.id, title_of(e), counts[e.thread]] for e in reversed(latest.values())],
        "events": [_glance(workspace, each, roster if each == shown else None) for each in ours],
        "games": [[name, game.title, name in taken] for name, game in games.items()],
        "to_post": [to_post.shown(post) for post in due if post.draft.thread == shown.thread],
    }


def _glance(workspace: Workspace, draft: Draft, roster: Data | None) -> Data:
    glance = {"id": draft.id, "game": draft.game, "name": drafts.name_of(workspace, draft)}
    if draft.event:
        tourney = drafts.tourney_of(workspace, draft)
        stands = draft.event.state != State.VOID
        riders = [[name, fate if stands else None] for name, fate in tourney.fates().items()]
        return glance | {"state": draft.event.state, "riders": riders, "to_check": 0}
    roster = roster or grid.view(workspace, draft)
    return glance | {
        "state": State.OPEN,
        "riders": [[row["who"], None if row["number"] else "left out"] for row in roster["rows"]],
        "to_check": roster["to_check"],
    }


def _state(draft: Draft) -> str:
    return draft.event.state if draft.event else State.OPEN


def _listed(workspace: Workspace) -> list[Draft]:
    return Draft.find_all(subreddit=workspace.subreddit, listed=True)


def _new_tourney(workspace: Workspace, **columns: object) -> Draft:
    key = f"desk {fingerprint(f'{workspace.entropy} {Draft.select().count()}')[:12]}"
    game = next(iter(contests(rulebooks.choose(workspace.scope).events)))
    model = Draft(id=0, subreddit=workspace.subreddit, thread=key, **columns)
    return drafts.create_beside(workspace, model, game)

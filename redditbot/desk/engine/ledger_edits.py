"""Correcting the ledger in place. Each edit can be undone."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from redditbot.desk.engine import running
from redditbot.desk.engine.workspace import Workspace
from redditbot.reading.careers import Amendment, Named
from redditbot.reading.entries.columns import whole_number
from redditbot.reading.names import check_name
from redditbot.referee import events
from redditbot.referee.by_hand import read_user
from redditbot.referee.careers import amending, seasons
from redditbot.referee.careers.conflicts import FLAG_WORDS
from redditbot.referee.careers.ledger import Ledger, publish
from redditbot.referee.event_rows import numbered
from redditbot.referee.scope import Refusal
from redditbot.store.characters import Character
from redditbot.store.desk import Draft
from redditbot.store.events import DECIDED, Seat
from rules.errors import BadInput

_CAUSES = {
    "careers.twin": "That player has another character of this name. Merge the two, or rename one.",
    "careers.other_player": "Another player's character has that name. If it is they, merge.",
    "careers.which": "Several characters have that name. Choose one under Merge.",
    "careers.has_results": "Only a character with no results can be deleted.",
    "careers.not_merged": "That name came with another merge. Separate the latest one first.",
    "seasons.name_taken": "There is a season of that name already.",
    "seasons.none_begun": "No season has been begun.",
}


def add(workspace: Workspace, name: str) -> int:
    """Returns the character's number. One of that name is not made again."""
    name = check_name(name)
    if not Ledger(workspace.subreddit, [name]).namesakes(name):
        _amend(workspace, Amendment(Named(name)))
        workspace.undoable(f"Added {name} to the ledger")
    return Ledger(workspace.subreddit, [name]).namesakes(name)[0].id


def edit(workspace: Workspace, character: int, field: str, value: str) -> None:
    wanted, value = Amendment(_named(character)), value.strip()
    label = f"Corrected {wanted.who.name}"
    if field == "name":
        wanted = replace(wanted, same_as=Named(check_name(value)), renamed=True, respelt=True)
        label = f"Renamed {wanted.who.name}"
    elif field == "owner":
        wanted = replace(wanted, owner=read_user(value) if value else None, disowned=not value)
    elif field in FLAG_WORDS:
        wanted = replace(wanted, flags={field: value == "on"})
    else:
        count = whole_number(value or "0")
        if count is None or count < 0:
            raise BadInput("That must be a whole number, 0 or more.")
        wanted = replace(wanted, figures={field: count})
    if other := _amend(workspace, wanted).get("other"):
        label = f"Made one character of {wanted.who.name} and {other.name}"
    workspace.undoable(label)


def merge(workspace: Workspace, character: int, other: int, add_pasts: bool) -> None:
    who, named = _named(character), _named(other)
    _amend(workspace, Amendment(who, same_as=named, respelt=not add_pasts))
    workspace.undoable(f"Merged {named.name} into {who.name}")


def separate(workspace: Workspace, character: int, name: str) -> None:
    _amend(workspace, Amendment(_named(character), unmerge=Named(name)))
    workspace.undoable(f"Separated {name}")


def delete(workspace: Workspace, character: int) -> None:
    who = _named(character)
    _amend(workspace, Amendment(who, delete=True))
    workspace.undoable(f"Deleted {who.name}")


def strike(workspace: Workspace, event: int, reason: str) -> None:
    """For an event that was run in the Tourney tab, the notice to post appears there."""
    numbered(event, *DECIDED)
    if draft := Draft.find(event=event):
        running.strike(workspace, draft.id, reason)
    else:
        events.void(workspace.scope, event, " ".join(reason.split()))
    workspace.undoable("Struck the result")


def unmask(workspace: Workspace, event: int, alias: str, name: str) -> None:
    """The `name` counts only if this desk was never told one."""
    seat = Seat.find(event=event, name=alias, masked=True)
    if seat is None:
        raise BadInput(f"{alias} has no mask to take off.")
    if draft := Draft.find(event=event):
        running.unmask(workspace, draft.id, alias, name)
    else:
        events.unmask(workspace.scope, event, alias, seat.true_name or check_name(name))
    workspace.undoable(f"Unmasked {alias}")


def begin_season(workspace: Workspace, name: str) -> None:
    with _without_commands():
        ended = seasons.begin(workspace.scope, name, workspace.now)
    publish(workspace.scope)
    workspace.undoable(f"Began {name}" if ended else "Renamed the season, which had no results")


def drop_season(workspace: Workspace) -> None:
    with _without_commands():
        name = seasons.take_back(workspace.scope)
    publish(workspace.scope)
    workspace.undoable(f"Made {name} part of the season before")


def _named(number: int) -> Named:
    if character := Character.find(id=number):
        return Named(character.name, number=number)
    raise BadInput("That character is no longer in the ledger.")


def _amend(workspace: Workspace, wanted: Amendment) -> dict[str, Any]:
    """Returns the facts that the bot's answer would have told."""
    told: dict[str, Any] = {}
    with _without_commands():
        ledger = Ledger(workspace.subreddit)
        amending.amend(workspace.scope, ledger, wanted, lambda _, **facts: told.update(facts))
    return told


@contextmanager
def _without_commands() -> Iterator[None]:
    """The bot's own refusals and examples advise its commands, which cannot be typed here."""
    try:
        yield
    except BadInput as error:
        raise BadInput(error.cause) from error
    except Refusal as refusal:
        if refusal.phrase not in _CAUSES:
            raise
        raise BadInput(_CAUSES[refusal.phrase]) from refusal

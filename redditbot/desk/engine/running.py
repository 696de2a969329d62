"""An event once it is sealed: the lady's ties, its result, and what follows that."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict

from redditbot.desk.engine import drafts, programme, to_post
from redditbot.desk.engine.drafts import Data
from redditbot.desk.engine.workspace import Workspace
from redditbot.referee.by_hand.tourney import Tourney
from redditbot.store.desk import Draft
from rules import amending
from rules.errors import BadInput
from rules.outcome import By


def go_on(workspace: Workspace, draft: int) -> None:
    with step(workspace, draft) as tourney:
        if not tourney.progress().at_the_draw:
            raise BadInput("The bouts have begun already.")
        tourney.go_on()


def favour(workspace: Workspace, draft: int, tie: list[str], rider: str | None) -> None:
    with step(workspace, draft) as tourney:
        if tuple(tie) not in tourney.ties()[:1]:
            raise BadInput("That bout has been decided already.")
        tourney.favour(rider)


def make_official(workspace: Workspace, draft: int) -> None:
    with step(workspace, draft) as tourney:
        tourney.make_official()
        workspace.undoable(f"Made the {tourney.game.noun} official")


def crown(workspace: Workspace, draft: int, name: str) -> None:
    with step(workspace, draft, "The crowning") as tourney:
        tourney.crown(name)
    workspace.undoable(f"Crowned {name}")


def unmask(workspace: Workspace, draft: int, alias: str, name: str) -> None:
    with step(workspace, draft, "The unmasking") as tourney:
        tourney.unmask(alias, name)
    workspace.undoable(f"Unmasked {alias}")


def amendable(workspace: Workspace, draft: int) -> list[Data]:
    """Each entrant, with the bouts that could be awarded to them."""
    outcome = drafts.tourney_of(workspace, drafts.numbered(draft)).outcome()
    not_won: dict[str, list[tuple[str, str]]] = {row.name: [] for row in outcome.standings}
    for bout in outcome.bouts:
        for name, other in ((bout.a, bout.b), (bout.b, bout.a)):
            if bout.by is not By.WALKOVER and bout.winner != name:
                not_won[name].append((bout.label, other))
    return [
        {"name": row.name, "disqualified": row.disqualified, "bouts": not_won[row.name]}
        for row in outcome.standings
    ]


def amend(workspace: Workspace, draft: int, name: str, ruling: str, reason: str) -> None:
    """Change a finished event without rolling it again.

    The `ruling` is "disqualify", "reinstate", "injury HARM" or "award LABEL OF THE BOUT".
    """
    kind, _, detail = ruling.partition(" ")
    with step(workspace, draft, "The amended result") as tourney:
        outcome = tourney.outcome()
        bout = next((bout for bout in outcome.bouts if bout.label == detail), None)
        if kind == "injury":
            made = amending.change_injury(outcome, name, detail, reason)
        elif kind != "award":
            made = amending.disqualify(outcome, name, reason, undo=kind == "reinstate")
        elif bout is None:
            raise BadInput("That bout is no longer in the result.")
        else:
            loser = bout.b if bout.a == name else bout.a
            made = amending.award(outcome, name, loser, reason, detail)
        tourney.amend(made)
    workspace.undoable(f"Amended the result for {name}")


def strike(workspace: Workspace, draft: int, reason: str) -> None:
    """Its roster comes back as a new event. Undo is refused for one that was still in play."""
    if not reason.strip():
        raise BadInput("Give a reason for striking the event.", "The roster left out a rider")
    with step(workspace, draft) as tourney:
        tourney.strike(reason)
    if programme.can_restore(drafts.numbered(draft)):
        programme.restore(workspace, draft)
    workspace.undoable(f"Struck the {tourney.game.noun}")


def bracket(workspace: Workspace, draft: int) -> str:
    return drafts.tourney_of(workspace, drafts.numbered(draft)).bracket()


def view(workspace: Workspace, draft: Draft) -> Data:
    tourney = drafts.tourney_of(workspace, draft)
    progress = tourney.progress()
    return asdict(progress) | {
        "seed": draft.chosen_seed or (draft.seed if progress.ended else None),
        "thread": draft.link or "",
        "tie": next(iter(tourney.ties()), None),
        "masks": list(progress.masks.items()),
        "injures": tourney.game.injures,
        "can_restore": programme.can_restore(draft),
        "slips": list(map(to_post.shown, to_post.of(draft))),
    }


@contextmanager
def step(workspace: Workspace, draft: int, post: str = "") -> Iterator[Tourney]:
    """The draft's event. Whatever there is to post afterwards is kept, under the name `post`."""
    row = drafts.numbered(draft)
    tourney = drafts.tourney_of(workspace, row)
    yield tourney
    at_the_draw = tourney.progress().at_the_draw
    to_post.keep(workspace, row, tourney.handed, "The draw" if at_the_draw else post)

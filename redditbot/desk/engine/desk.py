"""The one object that the page talks to. Requests and answers are JSON."""

import json
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from redditbot.desk.engine import (
    checking,
    game,
    grid,
    house_rules,
    ledger,
    ledger_edits,
    ledger_imports,
    pasting,
    preview,
    programme,
    refereeing,
    running,
    sealing,
    settings_form,
    slips,
    to_post,
    undo,
)
from redditbot.desk.engine.drafts import Data
from redditbot.desk.engine.workspace import Workspace
from redditbot.referee import erasure
from redditbot.referee.scope import Refusal
from redditbot.store import Store
from redditbot.store.desk import Draft, UndoStep
from redditbot.store.savefile import vetted
from rules.errors import BadInput

QUESTIONS: Mapping[str, Callable[..., object]] = {
    "amendable": running.amendable,
    "bracket": running.bracket,
    "foresee": refereeing.foresee,
    "history_preview": ledger_imports.preview,
    "ledger": ledger.view,
    "ledger_csv": ledger.as_csv,
    "ledger_json": ledger.as_json,
    "ledger_lost": ledger_imports.lost_by_replacing,
    "log": checking.log,
    "posted": slips.history,
    "preview": lambda workspace, text: preview.tree(text),
    "roll_preview": sealing.roll_preview,
    "roster": grid.comments,
    "rules": house_rules.view,
    "rules_odds": house_rules.odds,
    "seal_preview": sealing.seal_preview,
    "verify": checking.check,
}
"""Requests that change nothing."""

ORDERS: Mapping[str, Callable[..., object]] = {
    "add_event": programme.add_event,
    "amend": running.amend,
    "begin": programme.begin,
    "borrow": grid.borrow,
    "change": settings_form.change,
    "clear": grid.clear,
    "configure": game.configure,
    "copied": to_post.mark,
    "crown": running.crown,
    "discard": slips.discard,
    "dismiss": grid.dismiss,
    "edit": grid.edit,
    "enter": pasting.enter,
    "favour": running.favour,
    "forget": refereeing.forget,
    "go_on": running.go_on,
    "history": ledger_imports.bring_in,
    "house_rules": house_rules.open_file,
    "ledger_add": ledger_edits.add,
    "ledger_delete": ledger_edits.delete,
    "ledger_edit": ledger_edits.edit,
    "ledger_merge": ledger_edits.merge,
    "ledger_season": ledger_edits.begin_season,
    "ledger_season_undo": ledger_edits.drop_season,
    "ledger_separate": ledger_edits.separate,
    "ledger_strike": ledger_edits.strike,
    "ledger_unmask": ledger_edits.unmask,
    "let_pass": refereeing.let_pass,
    "official": running.make_official,
    "paste": pasting.paste,
    "remove": grid.remove,
    "remove_event": programme.remove_event,
    "restore": programme.restore,
    "rulebook": settings_form.load_rulebook,
    "rules_adopt": house_rules.adopt,
    "rules_change": house_rules.change,
    "rules_drop": house_rules.drop,
    "rules_start": house_rules.start_from,
    "rules_write": house_rules.write,
    "say": refereeing.say,
    "seal": sealing.seal,
    "sent": slips.mark_sent,
    "settle": refereeing.settle,
    "strike": running.strike,
    "take_over": refereeing.take_over,
    "tick": refereeing.tick,
    "unmask": running.unmask,
    "witness": sealing.witness,
}
"""Requests whose answer comes with a fresh view of all that the page shows.

So does that of "look", "undo" and "replace". `undo.py` says which orders can be undone.
The page does not send "discard" or "tick", which remain for programs of the first release.
"""


class Desk:
    """All its state is in one SQLite file, which the page saves whenever it has changed."""

    def __init__(self, path: str) -> None:
        self._path = Path(path)

    def load(self, data: bytes | None, now: int) -> str | None:
        """Take up the browser's saved work, or begin afresh. Returns the cause if it cannot."""
        try:
            self._replace(data, "The work saved in this browser", now)
        except BadInput as error:
            self._replace(None, "", now)
            return error.cause
        if data is not None and self._path.read_bytes() != bytes(data):
            self._forget_steps(now)  # It was migrated, and their rows have the old columns.
        return None

    def answer(self, request: str, data: bytes | None = None) -> str:
        """Do all that is asked or none of it. Gives `value` and perhaps `view`, or `error`."""
        before = self._path.read_bytes()
        missing = {}
        try:
            return json.dumps(self._answer(json.loads(request), bytes(data or b"")))
        except BadInput as error:
            fault = {"cause": error.cause, "example": error.example}
        except ModuleNotFoundError as error:
            # The page fetches some libraries only now, and then asks again.
            fault = {"cause": f"The desk lacks the library {error.name}.", "example": None}
            missing = {"missing": error.name}
        except Exception as error:
            traceback.print_exc()
            cause = f"The desk could not do that ({type(error).__name__}), and nothing was changed."
            fault = {"cause": cause, "example": None}
        self._path.write_bytes(before)
        return json.dumps({"error": fault, **missing})

    def _answer(self, request: Mapping[str, Any], data: bytes) -> Data:
        name, arguments = request["name"], request["arguments"]
        showing, value = request["showing"], None
        if name in QUESTIONS:
            with self._open(request, data) as workspace, workspace.undone():
                value = QUESTIONS[name](workspace, **arguments)
            return {"value": value}
        if name == "replace":
            origin = arguments["origin"]
            self._replace(data if origin else None, origin or "", request["now"])
            self._forget_steps(request["now"])
        elif name == "undo":
            with self._open(request, data) as workspace, workspace.store.transaction():
                showing = undo.take_back(workspace, **arguments)
        elif name != "look":
            with self._open(request, data) as workspace, undo.recording(workspace, showing):
                value = ORDERS[name](workspace, **arguments)
        # A new workspace, since the order may have changed what the first had looked up.
        with self._open(request, data) as workspace:
            with workspace.store.transaction():
                draft = programme.in_hand(workspace, showing)
                erasure.sweep(workspace.now)
            with workspace.undone():
                view = _view(workspace, draft)
        return {"value": value, "view": view}

    @contextmanager
    def _open(self, request: Mapping[str, Any], data: bytes) -> Iterator[Workspace]:
        with closing(Store.open(self._path, request["now"])) as store:
            workspace = Workspace(store, request["now"], request["entropy"], data)
            try:
                yield workspace
            except Refusal as refusal:
                with store.transaction():
                    cause = workspace.scope.sentence(refusal.phrase, **refusal.facts)
                raise BadInput(cause) from refusal

    def _replace(self, data: bytes | None, origin: str, now: int) -> None:
        if data is None:
            self._path.unlink(missing_ok=True)
            Store.open(self._path, now).close()
        else:
            self._path.write_bytes(vetted(bytes(data), origin, self._path.parent, now))

    def _forget_steps(self, now: int) -> None:
        with closing(Store.open(self._path, now)) as store, store.transaction():
            UndoStep.delete_all()


def _view(workspace: Workspace, draft: Draft) -> Data:
    roster = None if draft.event else grid.view(workspace, draft)
    return {
        "draft": draft.id,
        "tourney": programme.view(workspace, draft, roster),
        "form": None if draft.event else settings_form.form(workspace, draft),
        "roster": roster,
        "event": running.view(workspace, draft) if draft.event else None,
        "slips": slips.view(),
        "referee": refereeing.view(workspace),
        "game": game.view(workspace),
        "undo": undo.view(workspace),
    }

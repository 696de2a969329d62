"""What a player may settle in private before the start. None of it enters the seal's digest."""

from dataclasses import dataclass, replace
from typing import Any

from redditbot.proof.duel_record import Data
from redditbot.proof.plain import to_data
from redditbot.reading.challenges import take_auto
from redditbot.referee import events
from redditbot.referee.duels import admission, notes
from redditbot.referee.duels.games import Declared, TurnBased
from redditbot.referee.events import headline
from redditbot.referee.sitting import Call, Sitting
from redditbot.store.duels import Duelist
from redditbot.store.events import Event
from rules.errors import BadInput
from rules.systems import SYSTEMS


@dataclass(frozen=True)
class Preparation:
    sheet: Data
    automatic: bool


def has_turns(event: Event) -> bool:
    return event.game in SYSTEMS


def invite(sitting: Sitting, event: Event, duelist: Duelist) -> None:
    """Tell a player of their secret choices, if the game has any."""
    if has_turns(event) and not duelist.automatic and _choices(sitting, event, duelist):
        notes.tell(sitting, event, duelist, standing(sitting, event, duelist))


def standing(sitting: Sitting, event: Event, duelist: Duelist) -> str:
    """A player's own view of a duel that has not begun."""
    return sitting.press.phrase(
        "duels.preparing",
        event=headline(event),
        choices=notes.rendered(_choices(sitting, event, duelist)),
        automatic=duelist.automatic,
        must_accept=duelist.entered_at is None,
        links=notes.links(sitting, event, duelist),
    )


def read(sitting: Sitting, event: Event, duelist: Duelist, text: str) -> Preparation | None:
    """None unless the text changes only what no other player is shown."""
    game, current = _game(event), duelist.whole_sheet
    if text.lower().strip(" .") == "manual":
        return Preparation(current, automatic=False)
    automatic, text = take_auto(", ".join(text.splitlines()))
    if not text:
        return Preparation(current, automatic) if automatic else None
    character = game.grammar.character(text, game.rules, game.sheet(current))
    sheet = to_data(character.value.sheet)
    shown = sheet_line(sitting, event, sheet) != sheet_line(sitting, event, current)
    if character.value.name or shown or not (character.secret or sheet != current):
        return None
    return Preparation(sheet, automatic or duelist.automatic)


def adopt(event: Event, duelist: Duelist, preparation: Preparation) -> None:
    duelist.secret_sheet, duelist.automatic = preparation.sheet, preparation.automatic
    admission.save(event, duelist)


def secrets_of(event: Event, duelist: Duelist) -> dict[str, Any]:
    """The fields that a player has set in private."""
    if duelist.secret_sheet is None:
        return {}
    game = _game(event)
    public, secret = vars(game.sheet(duelist.sheet)), vars(game.sheet(duelist.secret_sheet))
    return {name: value for name, value in secret.items() if value != public[name]}


def restore(sitting: Sitting, event: Event, duelist: Duelist, secrets: dict[str, Any]) -> None:
    """Add secrets sent earlier to a new sheet. If they do not fit it, only their player learns."""
    if not secrets:
        return
    sheet = to_data(replace(_game(event).sheet(duelist.sheet), **secrets))
    try:
        adopt(event, duelist, Preparation(sheet, duelist.automatic))
    except BadInput as error:
        duelist.secret_sheet = None
        text = sitting.press.phrase("duels.secret_dropped", cause=error.cause)
        notes.tell(sitting, event, duelist, text)


def warn_if_public(call: Call, event: Event, duelist: Duelist, declared: Declared) -> None:
    if declared.secret:
        links = notes.links(call.sitting, event, duelist)
        call.say("duels.said_in_public", links=links)


def sheet_line(sitting: Sitting, event: Event, sheet: Data) -> str:
    game = _game(event)
    return sitting.press.phrase(f"{event.game}.sheet", sheet=game.sheet(sheet), rules=game.rules)


def _choices(sitting: Sitting, event: Event, duelist: Duelist) -> str:
    sheet = _game(event).sheet(duelist.whole_sheet)
    return sitting.press.phrase(f"{event.game}.secrets", sheet=sheet)


def _game(event: Event) -> TurnBased:
    return TurnBased(event.game, events.rulebook_of(event))

"""A moderator's word on a result: making it official, amending it or striking it."""

from collections.abc import Callable

from redditbot.reading.names import TITLES, same_user
from redditbot.reading.rulings import read_award, read_entrant, read_injury
from redditbot.referee import events, games
from redditbot.referee.event_rows import is_from_file, public, seats_of
from redditbot.referee.intake.request import Request
from redditbot.referee.intake.resolver import Prefer, in_state, resolve
from redditbot.referee.scope import Refusal
from redditbot.store.events import DECIDED, Event, State
from rules import amending
from rules.errors import BadInput
from rules.events import Outcome
from rules.terms import ResultRuling


def official(request: Request) -> None:
    request.require_moderator()
    event, rest = resolve(request, in_state(State.FINISHED))
    if (names := _dead_by_proxy(event)) and "anyway" not in rest.lower():
        raise Refusal("rulings.dead_by_proxy", event=public(event), names=names)
    honour = events.ratify(request.scope, event.id, request.comment.id)
    request.say("rulings.official", honour=honour)


def _dead_by_proxy(event: Event) -> list[str]:
    """Players' characters who died after somebody else had entered them."""
    dead = [] if is_from_file(event) else [seat for seat in seats_of(event) if seat.dead]
    others = (s for s in dead if s.owner and s.entered_by and not same_user(s.owner, s.entered_by))
    return [seat.name for seat in others if not seat.masked]


def void(request: Request) -> None:
    request.require_moderator()
    comment = request.comment
    is_sealed = in_state(State.SEALING, State.RUNNING, *DECIDED)
    event, reason = resolve(request, is_sealed, takes_reason=True)
    request.answers.append(events.void(request.scope, event.id, reason, comment.id, comment.parent))


def award(request: Request) -> None:
    def ruling(text: str, outcome: Outcome) -> ResultRuling:
        names = {name: None for bout in outcome.bouts for name in (bout.a, bout.b)}
        if not names:
            raise BadInput("This event has no bouts.", "!disqualify Ser Alyn Stone, REASON")
        return amending.award(outcome, *read_award(text, names))

    _amend(request, ruling)


def disqualify(request: Request) -> None:
    """`!reinstate` too."""
    undo = request.command.name == "reinstate"
    _amend(request, lambda text, o: amending.disqualify(o, *read_entrant(text, _names(o)), undo))


def injury(request: Request) -> None:
    _amend(request, lambda text, o: amending.change_injury(o, *read_injury(text, _names(o))))


def _amend(request: Request, ruling: Callable[[str, Outcome], ResultRuling]) -> None:
    request.require_moderator()
    scope = request.scope

    def read(request: Request, event: Event) -> ResultRuling:
        return ruling(request.text, games.runner(scope, event).outcome())

    def has_entrant(request: Request, event: Event) -> bool:
        words = set(request.text.partition(",")[0].casefold().split()) - TITLES
        return any(words & set(seat.name.casefold().split()) for seat in seats_of(event))

    finished = in_state(*DECIDED, phrase="rulings.unfinished")
    event, rest = resolve(request, Prefer(has_entrant), finished, read)
    asked = ruling(rest, games.runner(scope, event).outcome())
    request.answers.append(events.amend(scope, event.id, asked, request.comment.id))


def _names(outcome: Outcome) -> list[str]:
    return [row.name for row in outcome.standings]

"""Time in a duel: deadlines, the reminder, and pausing by agreement."""

import re

from markupsafe import Markup

from redditbot.reading.durations import read_duration
from redditbot.referee import deadlines, events
from redditbot.referee.deadlines import DAY, Due
from redditbot.referee.duels import moves
from redditbot.referee.event_rows import public
from redditbot.referee.games import notes, prompts
from redditbot.referee.games.interface import Move
from redditbot.referee.games.lineup import challenge_of, duelists, place_of
from redditbot.referee.games.turn_duel import TurnDuel
from redditbot.referee.intake.request import Request
from redditbot.referee.intake.resolver import Require
from redditbot.referee.outbox.posting import Purpose
from redditbot.referee.scope import Scope
from redditbot.store.duels import Duelist
from redditbot.store.events import Event
from redditbot.store.traffic import Deadline
from rules.errors import BadInput

PAUSE = 30 * DAY


def on_turn_time(scope: Scope, deadline: Deadline) -> None:
    events.decide(scope, deadline.event.id, Move(_timed(deadline).seat or 0))


def on_reminder_time(scope: Scope, deadline: Deadline) -> None:
    event, duelist = deadline.event, _timed(deadline)
    due = prompts.due(event, duelist)
    # After downtime the deadline itself may have passed too.
    if due is not None and due > scope.now:
        view = prompts.own_view(scope, event, TurnDuel(scope, event).duel, duelist)
        text = scope.press.phrase("duels.reminder", due=due, view=Markup(view))
        notes.tell(scope, event, duelist, text, purpose=Purpose.NOTICE, about=deadline.about)


def pause(request: Request) -> None:
    """One player of each side must ask, within a deadline's length of each other."""
    event, duelist, rest = _pick(request, paused=False)
    scope, moment = request.scope.within(event.subreddit), request.comment.created
    length = _length(rest)
    if duelist is None:
        _stop(request, event, length or PAUSE)
        return
    since = moment - challenge_of(event).wait
    foes = [each for each in duelists(event) if each.side != duelist.side]
    if asked := [foe for foe in foes if foe.pause_asked_at and foe.pause_asked_at >= since]:
        _stop(request, event, min(filter(None, (length, asked[0].pause_for)), default=PAUSE))
        return
    repeated = bool(duelist.pause_asked_at and duelist.pause_asked_at >= since)
    duelist.pause_asked_at, duelist.pause_for = moment, length
    duelist.save()
    facts = {"event": public(event), "name": duelist.name, "length": length or PAUSE}
    request.say("duels.pause_asked", **facts)
    for foe in [] if repeated else foes:
        notes.tell(scope, event, foe, scope.press.phrase("duels.pause_wanted", **facts))


def resume(request: Request) -> None:
    event, _, _ = _pick(request, paused=True)
    events.advance(request.scope.within(event.subreddit), event.id)
    _proclaim(request, event, request.scope.press.phrase("duels.resumed", event=public(event)))


def on_resume_time(scope: Scope, deadline: Deadline) -> None:
    event = deadline.event
    events.advance(scope, event.id)
    text = scope.press.phrase("duels.resumed", event=public(event))
    notes.announce(scope, event, Purpose.NOTICE, text)


def _pick(request: Request, paused: bool) -> tuple[Event, Duelist | None, str]:
    """A running duel, and the caller's place in it. Only a moderator has none."""
    phrase = "duels.not_paused" if paused else "duels.already_paused"
    fits = Require(lambda _, event: paused == (prompts.paused_until(event) is not None), phrase)
    event, rest = moves.own_running(request, fits, moderators_too=True)
    return event, place_of(request.user, event), rest


def _length(text: str) -> int | None:
    """Words with no number or unit in them are only a reason."""
    words = re.sub(r"(?i)^for ", "", re.split(r"[,;]|\. ", text)[0]).strip(" .!")
    try:
        return read_duration(words)
    except BadInput:
        if re.search(r"(?i)\d|\b(?:until|till|hours?|days?|weeks?|months?)\b", words):
            raise BadInput("Give the pause as a length of time.", "!pause 5 days") from None
        return None


def _stop(request: Request, event: Event, length: int) -> None:
    until = request.comment.created + length
    prompts.stop_clocks(event)
    deadlines.at(event, Due.RESUME, until)
    Duelist.update_all({"pause_asked_at": None, "pause_for": None}, event=event)
    text = request.scope.press.phrase("duels.paused", event=public(event), until=until)
    _proclaim(request, event, text)


def _proclaim(request: Request, event: Event, text: str) -> None:
    """The thread hears of it, even if the command came in private."""
    request.answers.append(text)
    if request.comment.private:
        notes.announce(request.scope.within(event.subreddit), event, Purpose.NOTICE, text)


def _timed(deadline: Deadline) -> Duelist:
    return next(d for d in duelists(deadline.event) if prompts.clock(d) == deadline.about)

"""Time in a duel: deadlines, the reminder, and pausing by agreement."""

import re

from redditbot.reading.durations import read_duration
from redditbot.referee import deadlines, events
from redditbot.referee.deadlines import DAY, Due
from redditbot.referee.duels import finding, notes, playing, prompts
from redditbot.referee.events import headline
from redditbot.referee.outbox import Purpose
from redditbot.referee.sitting import Call, Refusal, Sitting
from redditbot.store.duels import Duelist
from redditbot.store.events import Event, State
from redditbot.store.traffic import Deadline
from rules.errors import BadInput

PAUSE = 30 * DAY


def on_turn_time(sitting: Sitting, deadline: Deadline) -> None:
    playing.miss_deadline(sitting, deadline.event, _timed(deadline).seat or 0)


def on_reminder_time(sitting: Sitting, deadline: Deadline) -> None:
    event, duelist = deadline.event, _timed(deadline)
    due = prompts.due(event, duelist)
    # After downtime the deadline itself may have passed too.
    if due is not None and due > sitting.now:
        view = prompts.own_view(sitting, event, playing.duel_of(event), duelist)
        text = sitting.press.phrase("duels.reminder", due=due, view=notes.rendered(view))
        notes.tell(sitting, event, duelist, text, purpose=Purpose.NOTICE, about=deadline.about)


def pause(call: Call) -> None:
    """One player of each side must ask, within a deadline's length of each other."""
    event, duelist, rest = _pick(call, paused=False)
    sitting, moment = call.sitting.within(event.subreddit), call.comment.created
    length = _length(rest)
    if duelist is None:
        _stop(call, event, length or PAUSE)
        return
    since = moment - finding.challenge_of(event).wait
    foes = [each for each in finding.duelists(event) if each.side != duelist.side]
    if asked := [foe for foe in foes if foe.pause_asked_at and foe.pause_asked_at >= since]:
        _stop(call, event, min(filter(None, (length, asked[0].pause_for)), default=PAUSE))
        return
    repeated = bool(duelist.pause_asked_at and duelist.pause_asked_at >= since)
    duelist.pause_asked_at, duelist.pause_for = moment, length
    duelist.save()
    facts = {"event": headline(event), "name": duelist.name, "length": length or PAUSE}
    call.say("duels.pause_asked", **facts)
    for foe in [] if repeated else foes:
        notes.tell(sitting, event, foe, sitting.press.phrase("duels.pause_wanted", **facts))


def resume(call: Call) -> None:
    event, _, _ = _pick(call, paused=True)
    _restart(call.sitting.within(event.subreddit), event)
    _proclaim(call, event, call.sitting.press.phrase("duels.resumed", event=headline(event)))


def on_resume_time(sitting: Sitting, deadline: Deadline) -> None:
    event = deadline.event
    _restart(sitting, event)
    text = sitting.press.phrase("duels.resumed", event=headline(event))
    notes.announce(sitting, event, Purpose.NOTICE, text)


def _pick(call: Call, paused: bool) -> tuple[Event, Duelist | None, str]:
    """A running duel, and the caller's place in it. Only a moderator has none."""

    def fits(event: Event) -> bool:
        return paused == (prompts.paused_until(event) is not None)

    event, rest = finding.pick_own(call, events.is_in(State.RUNNING), fits)
    duelist, facts = finding.place_of(call.user, event), {"event": headline(event)}
    if duelist is None and not call.context.moderator:
        raise Refusal("duels.not_yours", command=call.command.name, **facts)
    if event.state != State.RUNNING:
        raise Refusal("duels.not_running", command=call.command.name, **facts)
    if not fits(event):
        raise Refusal("duels.not_paused" if paused else "duels.already_paused", **facts)
    return event, duelist, rest


def _length(text: str) -> int | None:
    """Words with no number or unit in them are only a reason."""
    words = re.sub(r"(?i)^for ", "", re.split(r"[,;]|\. ", text)[0]).strip(" .!")
    try:
        return read_duration(words)
    except BadInput:
        if re.search(r"(?i)\d|\b(?:until|till|hours?|days?|weeks?|months?)\b", words):
            raise BadInput("Give the pause as a length of time.", "!pause 5 days") from None
        return None


def _stop(call: Call, event: Event, length: int) -> None:
    until = call.comment.created + length
    prompts.stop_clocks(event)
    deadlines.at(event, Due.RESUME, until)
    Duelist.update(pause_asked_at=None, pause_for=None).where(Duelist.event == event).execute()
    text = call.sitting.press.phrase("duels.paused", event=headline(event), until=until)
    _proclaim(call, event, text)


def _restart(sitting: Sitting, event: Event) -> None:
    deadlines.cancel(event, Due.RESUME)
    events.touch(sitting, event)
    prompts.refresh(sitting, event, playing.duel_of(event))


def _proclaim(call: Call, event: Event, text: str) -> None:
    """The thread hears of it, even if the command came in private."""
    call.answers.append(text)
    if call.comment.private:
        notes.announce(call.sitting.within(event.subreddit), event, Purpose.NOTICE, text)


def _timed(deadline: Deadline) -> Duelist:
    return next(d for d in finding.duelists(deadline.event) if prompts.clock(d) == deadline.about)

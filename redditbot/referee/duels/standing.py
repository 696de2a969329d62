"""Where a duel stands: for the thread, and in private for one of its players."""

from redditbot.reading.letters import read_letter
from redditbot.referee import deadlines, events
from redditbot.referee.deadlines import DAY, Due
from redditbot.referee.duels import finding, notes, playing, preparing, prompts
from redditbot.referee.events import headline
from redditbot.referee.outbox import Purpose
from redditbot.referee.sitting import Call, Refusal, Sitting
from redditbot.store.events import Event, Seat, State

_MOST_SHOWN = 12
_LATELY = 2 * DAY


def in_public(sitting: Sitting, event: Event) -> str:
    duelists = finding.duelists(event)
    table, waits = "", []
    if event.state == State.RUNNING and preparing.has_turns(event):
        duel = playing.duel_of(event)
        table = sitting.press.phrase(f"{event.game}.status", view=duel.view())
        waits = [(duelists[s].name, prompts.due(event, duelists[s])) for s in duel.awaited]
    return sitting.press.phrase(
        "duels.status",
        event=headline(event),
        sides=[[each.name for each in duelists if each.side == side] for side in (0, 1)],
        expires=deadlines.when(event, Due.EXPIRY),
        paused=prompts.paused_until(event),
        table=notes.rendered(table),
        waits=waits,
        winners=[seat.name for seat in Seat.select().where(Seat.event == event, Seat.won)],
        result=events.post_link(event, Purpose.RESULT),
    )


def by_message(call: Call) -> None:
    """`!status` in private: each of the caller's duels, as they alone may see it."""
    duels = _asked_about(call, events.take_name(call.text)[0])
    if not duels:
        raise Refusal("duels.no_duel", name=None, private=True)
    for event in duels:
        call.answers.append(_own_view(call, event))


def on_puzzling_message(call: Call) -> None:
    """A duellist who writes is never left to wonder whether anything was heard."""
    everything = finding.own(call)
    recent = call.comment.created - _LATELY
    current = [duel for duel in everything if (duel.ended_at or recent) >= recent]
    duels = _asked_about(call, None)
    duelist = finding.place_of(call.user, current[-1]) if current else None
    if duelist is None or not notes.may_answer(call, duelist):
        return
    if duels:
        call.say("duels.puzzled", live=any(map(finding.is_live, duels)))
    else:
        call.say("duels.unknown_code", codes=[finding.code(duel) for duel in current])
    call.answers.extend(_own_view(call, duel) for duel in duels)


def _asked_about(call: Call, name: str | None) -> list[Event]:
    code = read_letter(call.comment.text, call.comment.subject, call.sitting.bot, (), True).code
    duels = events.named(name or (code and code.lower()), finding.own(call))
    return list(filter(finding.is_live, duels))[-_MOST_SHOWN:] or duels[-1:]


def _own_view(call: Call, event: Event) -> str:
    sitting, duelist = call.sitting.within(event.subreddit), finding.place_of(call.user, event)
    if not (duelist and finding.is_live(event) and preparing.has_turns(event)):
        return in_public(sitting, event)
    if event.state == State.RUNNING:
        return prompts.own_view(sitting, event, playing.duel_of(event), duelist)
    return preparing.standing(sitting, event, duelist)

"""`!status`: where a thread's events stand, and who is awaited."""

from redditbot.referee import deadlines, events, roster, summonses
from redditbot.referee.deadlines import Due
from redditbot.referee.duels import standing
from redditbot.referee.events import CONTESTS, headline
from redditbot.referee.outbox import Purpose
from redditbot.referee.sitting import Call, Refusal
from redditbot.referee.summonses import Awaits
from redditbot.store.events import UNSEALED, Event, Seat

_MOST_SHOWN = 12


def status(call: Call) -> None:
    if call.comment.private:
        standing.by_message(call)
        return
    name, _ = events.take_name(call.text)
    here = events.named(name, events.in_thread(call.comment.thread))
    if not here:
        raise Refusal("no_event", name=name)
    for event in (events.answered(call.comment.parent, here) or here)[-_MOST_SHOWN:]:
        if event.game in CONTESTS:
            _contest(call, event)
        else:
            call.answers.append(standing.in_public(call.sitting, event))


def _contest(call: Call, event: Event) -> None:
    seats = list(Seat.select().where(Seat.event == event))
    drawn = roster.draw_up(call.sitting, event) if event.state in UNSEALED else None
    waits = [
        (
            summons.awaits,
            summons.a,
            summons.b,
            deadlines.when(
                event, Due.FAVOUR if summons.awaits == Awaits.LADY else Due.BOUT, summons.bout
            ),
        )
        for summons in summonses.waiting(event)
    ]
    call.say(
        "status.contest",
        event=headline(event),
        entrants=len(drawn.lines if drawn else seats),
        unread=len(drawn.unread) if drawn else 0,
        closes=deadlines.when(event, Due.CLOSING),
        stage=event.stage,
        next_stage=deadlines.when(event, Due.NEXT_STAGE),
        waits=waits,
        winners=[seat.name for seat in seats if seat.won],
        roster=events.post_link(event, Purpose.ROSTER),
        result=events.post_link(event, Purpose.RESULT),
    )

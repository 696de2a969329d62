"""The end of an event: its result is stored, and then posted."""

from collections.abc import Iterable

from redditbot.posts.data import outcome_data
from redditbot.proof.publish import result_comments
from redditbot.proof.record import Record
from redditbot.referee import events, outbox
from redditbot.referee.outbox import Purpose
from redditbot.referee.sitting import Sitting
from redditbot.store.events import UNSEALED, Event, Seat, State
from rules.events import Outcome
from rules.outcome import Injury


def conclude(sitting: Sitting, event: Event, record: Record, outcome: Outcome) -> None:
    event.result = outcome_data(outcome)
    _update(event, outcome.champion, won=True)
    note_injuries(event, outcome.injuries)
    if any(bout.held_back for bout in outcome.bouts):
        Seat.update(earns=False).where(Seat.event == event).execute()
    events.end(sitting, event, State.FINISHED)
    post(sitting, event, record)


def note_injuries(event: Event, injuries: Iterable[Injury]) -> None:
    for injury in injuries:
        _update(
            event,
            injury.name,
            injury=injury.severity,
            wound=injury.wound,
            out=injury.out,
            dead=injury.dead,
        )
    redraw_rosters(event.subreddit)


def post(sitting: Sitting, event: Event, record: Record) -> None:
    struck = event.replaces
    replaces = struck and (
        events.post_link(struck, Purpose.RESULT) or events.post_link(struck, Purpose.SEAL)
    )
    outbox.announce(
        sitting, event, Purpose.RESULT, result_comments(sitting.press, record, replaces)
    )


def redraw_rosters(subreddit: str) -> None:
    """Open rosters depend on who has fallen, and on the ledger."""
    Event.update(stale=True).where(
        Event.subreddit == subreddit, Event.state.in_(UNSEALED)
    ).execute()


def _update(event: Event, name: str | None, **columns: object) -> None:
    Seat.update(**columns).where(Seat.event == event, Seat.name == name).execute()

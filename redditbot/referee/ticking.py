"""Deadlines as they fall due."""

from collections.abc import Callable, Collection

from redditbot.referee import opening, pacing, starting
from redditbot.referee.deadlines import JUDGE_SILENCE, Due
from redditbot.referee.duels import challenges, clocks, endings
from redditbot.referee.sitting import Sitting
from redditbot.store.events import Event
from redditbot.store.prepared import Query, prepared
from redditbot.store.traffic import Deadline

HANDLERS: dict[Due, Callable[[Sitting, Deadline], None]] = {
    Due.CLOSING: opening.on_closing_time,
    Due.STALL: opening.on_stall,
    Due.SEALED: starting.on_sealed,
    Due.NEXT_STAGE: pacing.on_stage_time,
    Due.BOUT: pacing.on_bout_time,
    Due.FAVOUR: pacing.on_favour_time,
    Due.EXPIRY: challenges.on_expiry,
    Due.TURN: clocks.on_turn_time,
    Due.REMINDER: clocks.on_reminder_time,
    Due.RESUME: clocks.on_resume_time,
    Due.CASUALTIES: endings.on_casualties,
}


def passed(now: int, kinds: Collection[Due] = tuple(Due)) -> list[Deadline]:
    if not any(deadline.kind in kinds for deadline in _kinds_due(now)):
        return []
    due = Deadline.select(Deadline, Event).join(Event)
    # Stalls come last, since after downtime the other deadlines may yet move their events on.
    order = (Deadline.kind == Due.STALL, Deadline.due, Deadline.id)
    return list(due.where(Deadline.due <= now, Deadline.kind.in_(list(kinds))).order_by(*order))


def thread_to_read(deadline: Deadline) -> str | None:
    if deadline.kind not in JUDGE_SILENCE:
        return None
    return deadline.event.thread if deadline.kind == Due.CLOSING else deadline.event.venue


def fire(sitting: Sitting, number: int) -> None:
    # An earlier deadline of this same tick may have cancelled it, and SQLite may reuse its id.
    deadline = Deadline.get_or_none(Deadline.id == number, Deadline.due <= sitting.now)
    if deadline:
        deadline.delete_instance()
        HANDLERS[Due(deadline.kind)](sitting.within(deadline.event.subreddit), deadline)


@prepared
def _kinds_due(now: int) -> Query:
    return Deadline.select(Deadline.kind).where(Deadline.due <= now).distinct()

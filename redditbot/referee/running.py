"""Revealing an event at its pace.

The outcome is a pure function of the record, so the pace changes no die. Each decision is added
to the record, and the event is replayed to see what may be shown next.
"""

from collections.abc import Iterable
from dataclasses import replace

from redditbot.proof.publish import bout_comments, stage_comments, standing_comments
from redditbot.proof.record import Record, from_data, replay, to_data
from redditbot.reading.settings import Pace
from redditbot.referee import casualties, deadlines, events, outbox, results, summonses
from redditbot.referee.deadlines import Due
from redditbot.referee.events import headline
from redditbot.referee.outbox import Purpose
from redditbot.referee.sitting import Sitting, same_user
from redditbot.referee.summonses import Awaits
from redditbot.store.events import Event, Seat, State, Summons
from rules.events import Favour, Outcome, Withdrawal
from rules.outcome import Bout, By, Injury, Phase, Stage
from rules.systems import SYSTEMS


def record_of(event: Event) -> Record:
    return from_data(event.record, Record)


def outcome_of(event: Event) -> Outcome:
    return replay(record_of(event), wait_for_lady=event.lady is not None)


def advance(sitting: Sitting, event: Event) -> None:
    """Play on until the event ends, or has to wait for somebody."""
    pace = events.settings_of(event).pace
    events.touch(sitting, event)
    outcome = outcome_of(event)
    while event.stage < len(outcome.stages):
        stage = outcome.stages[event.stage]
        if _draw_lots_for_lady(event, stage):
            outcome = outcome_of(event)
            continue
        if pace is Pace.PLAYERS:
            _ride_answered(sitting, event, outcome)
        else:
            _ask_lady(sitting, event, outcome)
        if summonses.waiting(event):
            break
        event.stage += 1
        if pace is Pace.STAGED and event.stage < len(outcome.stages):
            _show_stage(sitting, event, outcome)
            break
    else:
        results.conclude(sitting, event, record_of(event), outcome)
    event.save()
    if event.state == State.RUNNING:
        results.note_injuries(event, _shown_injuries(event, outcome))
    withdraw_casualties(sitting, event)


def decide(event: Event, favour: Favour) -> None:
    record = record_of(event)
    event.record = to_data(replace(record, favours=(*record.favours, favour)))


def withdraw(sitting: Sitting, event: Event, names: Iterable[str]) -> None:
    """From the first stage in which nothing of theirs has been shown."""
    record = record_of(event)
    absent = {withdrawal.name for withdrawal in record.withdrawals}
    waiting = summonses.waiting(event)
    leaving = []
    for name in (name for name in names if name not in absent):
        called = [s for s in waiting if name in (s.a, s.b) and s.awaits == Awaits.PLAYERS]
        leaving.append(Withdrawal(name, event.stage + (bool(waiting) and not called)))
        for summons in called:
            summons.a_ready = summons.b_ready = True
            summons.save()
    event.record = to_data(replace(record, withdrawals=(*record.withdrawals, *leaving)))
    event.save()
    if waiting and leaving:
        advance(sitting, event)


def _shown_injuries(event: Event, outcome: Outcome) -> list[Injury]:
    """Of the stages played, and of the bouts that have been ridden in the one that waits."""
    shown = [injury for stage in outcome.stages[: event.stage] for injury in stage.injuries]
    if summonses.waiting(event):
        unridden = {summons.bout for summons in summonses.waiting(event, Awaits.PLAYERS)}
        bouts = outcome.stages[event.stage].bouts
        shown += [bout.injury for bout in bouts if bout.injury and bout.label not in unridden]
    return shown


def _undecided(stage: Stage) -> list[Bout]:
    return [bout for bout in stage.bouts if stage.phase is Phase.KNOCKOUT and bout.by is By.DRAW]


def _draw_lots_for_lady(event: Event, stage: Stage) -> bool:
    """She may not judge her own player's rider."""
    hers = [
        bout
        for bout in _undecided(stage)
        if any(same_user(event.lady, owner) for owner in summonses.owners(event, bout.a, bout.b))
    ]
    # Under pace `players` a withdrawal may yet make it a walkover, which leaves the lot unused.
    for bout in hers:
        decide(event, Favour(bout.label, None))
    return bool(hers)


def _ask_lady(sitting: Sitting, event: Event, outcome: Outcome) -> None:
    ties = [b for b in _undecided(outcome.stages[event.stage]) if not summonses.of(event, b.label)]
    if ties:
        standing = standing_comments(sitting.press, record_of(event).sealed, outcome)
        outbox.announce(sitting, event, Purpose.STAGE, standing)
        summonses.call_lady(sitting, event, ties)


def _ride_answered(sitting: Sitting, event: Event, outcome: Outcome) -> None:
    stage = outcome.stages[event.stage]
    sealed, undecided = record_of(event).sealed, _undecided(stage)
    known = {summons.bout: summons for summons in Summons.filter(event=event)}
    for bout in stage.bouts:
        summons = known.get(bout.label)
        if summons is None and bout.by is not By.WALKOVER:
            summonses.call_players(sitting, event, bout, stage)
        elif summons and summons.awaits == Awaits.PLAYERS and summons.a_ready and summons.b_ready:
            text = bout_comments(sitting.press, sealed, outcome, bout.label)
            call = summonses.call_post(event, bout.label)
            outbox.announce(sitting, event, Purpose.STAGE, text, under=call)
            summonses.dismiss(summons)
            if bout in undecided:
                summonses.call_lady(sitting, event, [bout])


def _show_stage(sitting: Sitting, event: Event, outcome: Outcome) -> None:
    text = stage_comments(sitting.press, record_of(event).sealed, outcome, event.stage - 1)
    shown = outbox.announce(sitting, event, Purpose.STAGE, text)
    interval = events.settings_of(event).interval
    notice = sitting.press.phrase("pace.paused", event=headline(event), interval=interval)
    pause = outbox.announce(sitting, event, Purpose.NOTICE, notice, under=shown)
    if interval:
        deadlines.after(event, Due.NEXT_STAGE, pause, interval)


def withdraw_casualties(sitting: Sitting, source: Event) -> None:
    for listed in events.in_thread(source.thread):
        other = Event.get_by_id(listed.id)  # One withdrawal may have ended another event.
        if other.state == State.RUNNING and other.game in events.CONTESTS:
            fallen = casualties.Fallen(other)
            seats = Seat.select().where(Seat.event == other)
            if names := [
                seat.name for seat in seats if fallen.find(seat.owner, seat.name, seat.true_name)
            ]:
                withdraw(sitting, other, names)
        elif other.state == State.RUNNING and other.game in SYSTEMS and casualties.Fallen(other):
            deadlines.at(other, Due.CASUALTIES, sitting.now)

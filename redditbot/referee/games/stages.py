"""Showing a contest at its pace, which changes no die."""

from dataclasses import replace

from redditbot.proof.plain import from_data, to_data
from redditbot.proof.publish import bout_comments, stage_comments, standing_comments
from redditbot.proof.record import Record, replay
from redditbot.proof.seal import event_key
from redditbot.reading.names import same_user
from redditbot.reading.settings import Pace
from redditbot.referee import deadlines
from redditbot.referee.deadlines import Due
from redditbot.referee.event_rows import public, rulebook_of, settings_of
from redditbot.referee.games import bout_calls
from redditbot.referee.games.bout_calls import Awaits
from redditbot.referee.outbox import posting
from redditbot.referee.outbox.posting import Purpose
from redditbot.referee.scope import Scope
from redditbot.store.events import AwaitedBout, Event, State
from redditbot.store.traffic import Post
from rules.draws import prospects
from rules.events import Favour, Outcome, Withdrawal
from rules.outcome import Bout, By, Injury, Stage


def record_of(event: Event) -> Record:
    return from_data(event.record, Record)


def outcome_of(event: Event) -> Outcome:
    return replay(record_of(event), wait_for_lady=event.lady is not None)


def show_draw(scope: Scope, event: Event) -> None:
    record, outcome = record_of(event), outcome_of(event)
    sealed = record.sealed
    key = event_key(record.secret, sealed.digest, record.seal_id)
    pairs = [tuple(filter(None, (match.a, match.b))) for match in outcome.stages[0].matches]
    text = scope.press.phrase(
        "draw.drawn",
        event=public(event),
        lots=[group.riders for group in outcome.groups] or pairs,
        grouped=bool(outcome.groups),
        prospects=prospects(event.game, sealed.entrants, rulebook_of(event), sealed.options, key),
    )
    shown = posting.announce(scope, event, Purpose.STAGE, text)
    notice = scope.press.phrase("pace.paused", event=public(event), interval=None)
    posting.announce(scope, event, Purpose.NOTICE, notice, under=shown)


def is_at_the_draw(event: Event) -> bool:
    """Whether it has shown its draw, and waits for the host's word to begin."""
    has_begun = event.state != State.RUNNING or event.stage or bout_calls.waiting(event)
    return settings_of(event).draw_first and not has_begun


def reveal(scope: Scope, event: Event) -> Outcome:
    """Move `event.stage` on, until the stages run out or somebody must be waited for."""
    pace, outcome = settings_of(event).pace, outcome_of(event)
    while event.stage < len(outcome.stages):
        if _draw_lots_for_lady(event, outcome.stages[event.stage]):
            outcome = outcome_of(event)
            continue
        if pace is Pace.PLAYERS:
            _ride_answered(scope, event, outcome)
        else:
            _ask_lady(scope, event, outcome)
        if bout_calls.waiting(event):
            break
        stage = outcome.stages[event.stage]
        event.stage += 1
        only_byes = stage.matches and not (stage.bouts or stage.withdrawn)
        if pace is Pace.STAGED and event.stage < len(outcome.stages) and not only_byes:
            text = stage_comments(scope.press, record_of(event).sealed, outcome, event.stage - 1)
            shown = posting.announce(scope, event, Purpose.STAGE, text)
            announce_pause(scope, event, "pace.paused", under=shown)
            break
    return outcome


def announce_pause(scope: Scope, event: Event, phrase: str, under: Post | None = None) -> None:
    """The next stage waits for the host's word, or for the event's interval if it has one."""
    interval = settings_of(event).interval
    text = scope.press.phrase(phrase, event=public(event), interval=interval)
    pause = posting.announce(scope, event, Purpose.NOTICE, text, under=under)
    if interval:
        deadlines.after(event, Due.NEXT_STAGE, pause, interval)


def add_favour(event: Event, favour: Favour) -> None:
    record = record_of(event)
    event.record = to_data(replace(record, favours=(*record.favours, favour)))


def add_withdrawal(event: Event, name: str) -> None:
    """From the first stage in which nothing of theirs has been shown."""
    record, waiting = record_of(event), bout_calls.waiting(event)
    if any(withdrawal.name == name for withdrawal in record.withdrawals):
        return
    theirs = [
        each for each in waiting if name in (each.a, each.b) and each.awaits == Awaits.PLAYERS
    ]
    for called in theirs:
        called.a_ready = called.b_ready = True
        called.save()
    leaving = Withdrawal(name, event.stage + (bool(waiting) and not theirs))
    event.record = to_data(replace(record, withdrawals=(*record.withdrawals, leaving)))


def shown_injuries(event: Event, outcome: Outcome) -> list[Injury]:
    """Of the stages played, and of the bouts that have been ridden in the one that waits."""
    shown = [injury for stage in outcome.stages[: event.stage] for injury in stage.injuries]
    if bout_calls.waiting(event):
        unridden = {called.bout for called in bout_calls.waiting(event, Awaits.PLAYERS)}
        bouts = outcome.stages[event.stage].bouts
        shown += [bout.injury for bout in bouts if bout.injury and bout.label not in unridden]
    return shown


def _undecided(stage: Stage) -> list[Bout]:
    return [bout for bout in stage.bouts if bout.is_tied]


def _draw_lots_for_lady(event: Event, stage: Stage) -> bool:
    """She may not judge her own player's rider."""
    hers = [
        bout
        for bout in _undecided(stage)
        if any(same_user(event.lady, owner) for owner in bout_calls.owners(event, bout.a, bout.b))
    ]
    # Under pace `players` a withdrawal may yet make it a walkover, which leaves the lot unused.
    for bout in hers:
        add_favour(event, Favour(bout.label, None))
    return bool(hers)


def _ask_lady(scope: Scope, event: Event, outcome: Outcome) -> None:
    ties = [b for b in _undecided(outcome.stages[event.stage]) if not bout_calls.of(event, b.label)]
    if ties:
        standing = standing_comments(scope.press, record_of(event).sealed, outcome)
        posting.announce(scope, event, Purpose.STAGE, standing)
        bout_calls.call_lady(scope, event, ties)


def _ride_answered(scope: Scope, event: Event, outcome: Outcome) -> None:
    stage = outcome.stages[event.stage]
    sealed, undecided = record_of(event).sealed, _undecided(stage)
    known = {called.bout: called for called in AwaitedBout.find_all(event=event)}
    for bout in stage.bouts:
        called = known.get(bout.label)
        if called is None and bout.by is not By.WALKOVER:
            bout_calls.call_players(scope, event, bout, stage)
        elif called and called.awaits == Awaits.PLAYERS and called.a_ready and called.b_ready:
            text = bout_comments(scope.press, sealed, outcome, bout.label)
            call = bout_calls.call_post(event, bout.label)
            posting.announce(scope, event, Purpose.STAGE, text, under=call)
            bout_calls.dismiss(called)
            if bout in undecided:
                bout_calls.call_lady(scope, event, [bout])

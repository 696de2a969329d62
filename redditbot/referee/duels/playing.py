"""A turn-based duel from its first die to its result. Its state is replayed, never stored."""

from dataclasses import replace
from typing import Any

from redditbot.proof import duel_posts
from redditbot.proof.duel_record import Duel, DuelRecord, SealedDuel, replay_duel
from redditbot.proof.plain import from_data, to_data
from redditbot.proof.record import Anchor
from redditbot.referee import events, outbox, results, running
from redditbot.referee.duels import finding, notes, prompts
from redditbot.referee.events import headline
from redditbot.referee.outbox import Purpose
from redditbot.referee.sitting import Sitting
from redditbot.store.events import Event, Seat, State
from rules.errors import BadInput
from rules.turns import Ending, Fate, Fighter, IllegalMove


def duel_of(event: Event) -> Duel:
    return replay_duel(from_data(event.record, DuelRecord))


def seal_comments(sitting: Sitting, event: Event) -> list[str]:
    sealed = from_data(event.sealed, SealedDuel)
    return duel_posts.seal_comments(sitting.press, sealed, event.witness)


def begin(sitting: Sitting, event: Event, anchor: Anchor, seal_id: str, link: str | None) -> None:
    duelists = list(enumerate(finding.duelists(event)))
    secret_sheets = tuple(
        (seat, each.whole_sheet) for seat, each in duelists if each.whole_sheet != each.sheet
    )
    sealed = from_data(event.sealed, SealedDuel)
    duel = replay_duel(DuelRecord(sealed, event.secret, seal_id, anchor, link, secret_sheets))
    for seat in (seat for seat, each in duelists if each.automatic):
        try:
            duel = duel.after(seat, duel.system.automatic())
        except IllegalMove:
            continue  # The fight is already over for this seat.
    advance(sitting, event, duel, told=0)
    if duel.system.has_hands and not duel.ending:
        # Otherwise the first blow could end the duel before its victim had seen a card.
        for seat, each in duelists:
            if seat not in duel.awaited and not each.automatic:
                notes.tell(sitting, event, each, prompts.own_view(sitting, event, duel, each))


def advance(sitting: Sitting, event: Event, duel: Duel, told: int) -> None:
    """Store a duel's new state, post the reports after the first `told`, and ask for more."""
    event.record = to_data(duel.record)
    events.touch(sitting, event)
    for number in range(told + 1, len(duel.reports) + 1):
        text = duel_posts.round_comments(sitting.press, duel, number)
        notes.announce(sitting, event, Purpose.STAGE, text, about=str(number))
    prompts.refresh(sitting, event, duel)
    if duel.ending:
        _conclude(sitting, event, duel, duel.ending)


def miss_deadline(sitting: Sitting, event: Event, seat: int) -> None:
    duel = duel_of(event)
    if seat in duel.awaited:
        silence = duel.system.silence(duel.state, seat)
        advance(sitting, event, duel.after(seat, silence), len(duel.reports))


def post_result(sitting: Sitting, event: Event, duel: Duel) -> None:
    outbox.announce(sitting, event, Purpose.RESULT, duel_posts.result_comments(sitting.press, duel))


def _conclude(sitting: Sitting, event: Event, duel: Duel, ending: Ending) -> None:
    winners = duel.winners
    event.result = {"champion": next(iter(winners), None), "winners": winners, "by": ending.by}
    seats = Seat.select().where(Seat.event == event).order_by(Seat.id)
    for seat, fighter, fate in zip(seats, duel.record.sealed.lineup(), ending.fates, strict=True):
        seat.won, seat.earns = fighter.side == ending.winner, duel.record.ruling is None
        seat.dead = fate.dead
        seat.out = fate.dead or fate.out or not _can_fight_again(duel, fighter, fate)
        seat.injury, seat.fate = fate.condition or None, events.plain.unstructure(fate)
        seat.save()
    events.end(sitting, event, State.CANCELLED if ending.void else State.FINISHED)
    results.redraw_rosters(event.subreddit)
    post_result(sitting, event, duel)
    for duelist in finding.duelists(event):
        text = sitting.press.phrase(
            "duels.over",
            event=headline(event),
            ending=ending,
            winners=winners,
            links=notes.links(sitting, event, duelist),
        )
        notes.tell(sitting, event, duelist, text)
    running.withdraw_casualties(sitting, event)


def _can_fight_again(duel: Duel, fighter: Fighter[Any], fate: Fate) -> bool:
    """Whether the game's own rules would let them start another fight today."""
    sealed = duel.record.sealed
    hurt = duel.system.carried(sealed.rules, fate.wounds, 0, False)
    try:
        duel.system.check(sealed.rules, sealed.agreed, replace(fighter, hurt=hurt))
    except BadInput:
        return False
    return True

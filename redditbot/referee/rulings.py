"""A moderator's word on a result: `!official` and `!void`."""

from dataclasses import dataclass

from redditbot.referee import events, outbox
from redditbot.referee.careers import ledger
from redditbot.referee.events import Headline, headline
from redditbot.referee.outbox import Purpose
from redditbot.referee.outputs import Action
from redditbot.referee.sitting import Call, Refusal, Sitting
from redditbot.store.events import DECIDED, Event, Seat, State, Summons
from redditbot.store.traffic import Post


@dataclass(frozen=True)
class Honour:
    event: Headline
    winners: list[str]
    link: str | None


def official(call: Call) -> None:
    events.require_moderator(call)
    event, _ = events.pick(call, events.is_in(State.FINISHED))
    events.require(call, event, State.FINISHED)
    ratify(call.sitting, event)
    call.say("rulings.official", honour=_honour(event))
    _display(call, event)


def ratify(sitting: Sitting, event: Event) -> None:
    event.state, event.stale = State.OFFICIAL, True
    event.save()
    ledger.refresh(sitting, event)


def void(call: Call) -> None:
    events.require_moderator(call)
    strikable = (State.SEALING, State.RUNNING, *DECIDED)
    event, reason = events.pick(call, events.is_in(*strikable))
    events.require(call, event, *strikable)
    if not reason:
        raise Refusal("void_why")
    was_official = event.state == State.OFFICIAL
    events.end(call.sitting, event, State.VOID)
    Summons.update(awaits=None).where(Summons.event == event).execute()
    ledger.refresh(call.sitting, event)
    call.say("rulings.void", event=headline(event), reason=reason, secret=event.secret)
    result = outbox.first_post(event, Purpose.RESULT)
    if result and result.reddit_id and result.reddit_id != call.comment.parent:
        notice = call.sitting.press.phrase("rulings.struck", reason=reason)
        outbox.announce(call.sitting, event, Purpose.NOTICE, notice, under=result)
    if was_official:
        _display(call, event)


def _display(call: Call, event: Event) -> None:
    """Set the thread's one sticky comment and its flair to match its official results."""
    sitting, policy = call.sitting, call.sitting.policy
    ratified = [
        other
        for other in events.in_thread(event.venue)
        if other.venue == event.venue and other.state == State.OFFICIAL
    ]
    slot = f"summary {event.venue}"
    summarised = len(ratified) > 1 or outbox.kept(slot) is not None

    def rule(action: Action, to: str | Post, text: str = "", subject: str = "") -> None:
        columns = {"thread": event.venue, "event": event, "about": call.comment.id}
        outbox.queue(sitting, action, to, text, subject=subject, purpose=Purpose.RULING, **columns)

    if result := outbox.first_post(event, Purpose.RESULT):
        # Distinguishing a sticky comment again is also how Reddit unsticks it.
        rule(Action.STICKY if event in ratified and not summarised else Action.DISTINGUISH, result)
    if summarised:
        text = sitting.press.phrase("rulings.summary", honours=[_honour(e) for e in ratified])
        summary = outbox.keep(
            sitting, slot, event.venue, text, thread=event.venue, purpose=Purpose.NOTICE
        )
        rule(Action.STICKY if ratified else Action.DISTINGUISH, summary)
    if policy.official_flair or policy.official_flair_id:
        if event in ratified:
            rule(
                Action.FLAIR,
                event.venue,
                policy.official_flair or "",
                policy.official_flair_id or "",
            )
        elif not ratified:
            rule(Action.FLAIR, event.venue)


def _honour(event: Event) -> Honour:
    winners = [seat.name for seat in Seat.select().where(Seat.event == event, Seat.won)]
    return Honour(headline(event), winners, events.post_link(event, Purpose.RESULT))

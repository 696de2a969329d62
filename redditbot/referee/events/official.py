"""After the result: making it official, amending or striking it, crowning, and taking off masks.

`asked_in` is the comment with the moderator's word, under which any failure is reported. Without
one, the thread's sticky comment and flair are left alone.
"""

from dataclasses import dataclass

from redditbot.reading.candidates import Change
from redditbot.referee import deadlines, games
from redditbot.referee.careers import ledger
from redditbot.referee.deadlines import Due
from redditbot.referee.event_rows import (
    PublicEvent,
    end,
    in_thread,
    numbered,
    post_link,
    public,
    winners_of,
)
from redditbot.referee.events.playing import carry_casualties
from redditbot.referee.games import telling
from redditbot.referee.outbox import posting
from redditbot.referee.outbox.posting import Purpose
from redditbot.referee.outputs import Action
from redditbot.referee.roster import entries, masks
from redditbot.referee.scope import Refusal, Scope
from redditbot.store.events import DECIDED, AwaitedBout, Event, Seat, State
from redditbot.store.traffic import Deadline, Post
from rules.errors import BadInput
from rules.terms import ResultRuling


@dataclass(frozen=True)
class Honour:
    """An official result, as the thread's summary lists it."""

    event: PublicEvent
    winners: list[str]
    link: str | None
    crowned: str | None = None


def ratify(scope: Scope, number: int, asked_in: str | None = None) -> Honour:
    event = numbered(number, State.FINISHED)
    event.state, event.stale = State.OFFICIAL, True
    event.save()
    ledger.refresh(scope, event)
    if asked_in:
        display(scope, event, asked_in)
    return honour(event)


def amend(scope: Scope, number: int, ruling: ResultRuling, asked_in: str | None = None) -> str:
    """Queue the amended result. Returns the announcement. `rules.amending` makes a ruling."""
    event = numbered(number, *DECIDED)
    old, winners = posting.first_post(event, Purpose.RESULT), winners_of(event)
    # Several rulings in one comment get one amended result, and not one each.
    if asked_in and old and (event.record or {}).get("rulings") and posting.recall(scope, old):
        Deadline.delete_all(after=old)
        old = None
    games.runner(scope, event).amend(ruling)
    ledger.refresh(scope, event)
    carry_casualties(scope, event)
    if asked_in and old:
        notice = scope.press.phrase("rulings.superseded", ruling=ruling)
        posting.announce(scope, event, Purpose.NOTICE, notice, under=old)
    new = posting.first_post(event, Purpose.RESULT)
    if asked_in and new and event.state == State.OFFICIAL:
        # The sticky comment may be a summary, which needs the new result's link.
        deadlines.after(event, Due.AMENDED, new, about=asked_in)
    facts = {"winners": winners_of(event), "changed": winners_of(event) != winners}
    return scope.press.phrase("rulings.amended", event=public(event), ruling=ruling, **facts)


def void(
    scope: Scope, number: int, reason: str, asked_in: str | None = None, under: str | None = None
) -> str:
    """Returns the announcement. The result gets a notice too, unless that goes `under` it."""
    event = numbered(number, State.SEALING, State.RUNNING, *DECIDED)
    if not reason:
        raise Refusal("void_why")
    was_official = event.state == State.OFFICIAL
    end(scope, event, State.VOID)
    AwaitedBout.update_all({"awaits": None}, event=event)
    ledger.refresh(scope, event)
    result = posting.first_post(event, Purpose.RESULT)
    if asked_in and result and result.reddit_id not in (None, under):
        notice = scope.press.phrase("rulings.struck", reason=reason)
        posting.announce(scope, event, Purpose.NOTICE, notice, under=result)
    telling.retract(scope, event)
    if asked_in and was_official:
        display(scope, event, asked_in)
    return scope.press.phrase(
        "rulings.void", event=public(event), reason=reason, secret=event.secret
    )


def unmask(scope: Scope, number: int, alias: str, name: str) -> None:
    """Take a mask off, and give the career whatever waited for that."""
    event = numbered(number)
    knights = [knight for knight in masks.knights(event) if knight.name == alias]
    entries.store_change(knights, Change.UNMASK, name)
    Seat.update_all({"true_name": name, "masked": False}, event=event, name=alias)
    event.stale = True
    event.save()
    ledger.refresh(scope, event)


def crown(scope: Scope, number: int, name: str, asked_in: str | None = None) -> str:
    """The champion names the Queen of Love and Beauty. Returns the announcement."""
    event = numbered(number, *DECIDED)
    if not Seat.update_all({"crowned": name}, event=event, won=True):
        raise BadInput("This event has no champion to give a crown.")
    if asked_in and event.state == State.OFFICIAL and posting.kept(f"summary {event.venue}"):
        display(scope, event, asked_in)
    return scope.press.phrase("seasons.crowned", honour=honour(event))


def crowned(event: Event) -> str | None:
    return next((seat.crowned for seat in Seat.find_all(event=event, won=True)), None)


def honour(event: Event) -> Honour:
    return Honour(
        public(event), winners_of(event), post_link(event, Purpose.RESULT), crowned(event)
    )


def display(scope: Scope, event: Event, asked_in: str) -> None:
    """Set the thread's one sticky comment and its flair to match its official results."""
    ratified = [
        other
        for other in in_thread(event.venue)
        if other.venue == event.venue and other.state == State.OFFICIAL
    ]
    slot = f"summary {event.venue}"
    summarised = len(ratified) > 1 or posting.kept(slot) is not None

    def rule(action: Action, to: str | Post, text: str = "", subject: str = "") -> None:
        columns = {"thread": event.venue, "event": event, "about": asked_in}
        posting.queue(scope, action, to, text, subject=subject, purpose=Purpose.RULING, **columns)

    if result := posting.first_post(event, Purpose.RESULT):
        # Distinguishing a sticky comment again is also how Reddit unsticks it.
        rule(Action.STICKY if event in ratified and not summarised else Action.DISTINGUISH, result)
    if summarised:
        text = scope.press.phrase("rulings.summary", honours=[honour(e) for e in ratified])
        summary = posting.keep(
            scope, slot, event.venue, text, thread=event.venue, purpose=Purpose.NOTICE
        )
        rule(Action.STICKY if ratified else Action.DISTINGUISH, summary)
    flair, flair_id = scope.policy.official_flair or "", scope.policy.official_flair_id or ""
    if flair or flair_id:
        if event in ratified:
            rule(Action.FLAIR, event.venue, flair, flair_id)
        elif not ratified:
            rule(Action.FLAIR, event.venue)

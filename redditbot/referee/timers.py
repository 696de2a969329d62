"""Deadlines as they fall due."""

from collections.abc import Callable, Collection

from redditbot.posts.links import comment_link
from redditbot.proof.record import Anchor
from redditbot.referee import deadlines, events
from redditbot.referee.deadlines import JUDGE_SILENCE, Due
from redditbot.referee.duels import clocks
from redditbot.referee.event_rows import STALLED_AFTER, public
from redditbot.referee.events.official import display
from redditbot.referee.events.playing import carry_casualties
from redditbot.referee.games import telling
from redditbot.referee.games.interface import Ready
from redditbot.referee.outbox import posting
from redditbot.referee.outbox.posting import Purpose
from redditbot.referee.scope import Scope
from redditbot.store.events import AwaitedBout, Event
from redditbot.store.prepared import Query, prepared
from redditbot.store.traffic import Deadline
from rules.events import Favour


def _on_closing_time(scope: Scope, deadline: Deadline) -> None:
    event = deadline.event
    closed = events.close(scope, event.id, min(event.settings["closes"], scope.now) + 1)
    text = scope.press.phrase("signups.time_up", event=closed, host=event.host)
    posting.reply(scope, event, Purpose.NOTICE, event.opening, text)


def _on_expiry(scope: Scope, deadline: Deadline) -> None:
    event = deadline.event
    text = scope.press.phrase("duels.expired", event=events.cancel(scope, event.id))
    posting.reply(scope, event, Purpose.NOTICE, event.opening, text)


def _on_stall(scope: Scope, deadline: Deadline) -> None:
    event = deadline.event
    running = Deadline.due > scope.now - STALLED_AFTER
    if Deadline.select().where(Deadline.event == event, running).exists():
        # It waits for a clock, not a person. A clock is long overdue if its thread cannot be read.
        deadlines.at(event, Due.STALL, scope.now + STALLED_AFTER)
        return
    link = comment_link(event.thread, event.opening)
    text = scope.press.phrase("notices.stalled", event=public(event), link=link)
    posting.tell_moderators(scope, event.thread, text)


def _on_sealed(scope: Scope, deadline: Deadline) -> None:
    post = posting.first_post(deadline.event, Purpose.SEAL)
    if post and post.reddit_id and scope.door.from_reddit(post.reddit_id):
        events.fix_dice(scope, deadline.event.id, Anchor.SEAL, post.reddit_id)
    else:
        events.fix_dice(scope, deadline.event.id)


def _on_favour_time(scope: Scope, deadline: Deadline) -> None:
    event = deadline.event
    tie = AwaitedBout.find_one(event=event, bout=deadline.about)
    text = scope.press.phrase("pace.no_favour", a=tie.a, b=tie.b)
    posting.announce(scope, event, Purpose.NOTICE, text)
    events.decide(scope, event.id, Favour(tie.bout, None))


HANDLERS: dict[Due, Callable[[Scope, Deadline], object]] = {
    Due.CLOSING: _on_closing_time,
    Due.STALL: _on_stall,
    Due.SEALED: _on_sealed,
    Due.NEXT_STAGE: lambda scope, due: events.advance(scope, due.event.id),
    Due.BOUT: lambda scope, due: events.decide(scope, due.event.id, Ready(due.about)),
    Due.FAVOUR: _on_favour_time,
    Due.EXPIRY: _on_expiry,
    Due.TURN: clocks.on_turn_time,
    Due.REMINDER: clocks.on_reminder_time,
    Due.RESUME: clocks.on_resume_time,
    Due.FORTUNES: lambda scope, due: telling.tell(scope, due.event),
    Due.AMENDED: lambda scope, due: display(scope, due.event, due.about),
    Due.CASUALTIES: lambda scope, due: carry_casualties(scope, due.event),
}


def passed(now: int, kinds: Collection[Due] = tuple(Due)) -> list[Deadline]:
    due = [deadline for deadline in _due(now) if deadline.kind in kinds]
    for deadline in due:
        deadline.event = Event.find_one(id=deadline.event_id)
    return due


def thread_to_read(deadline: Deadline) -> str | None:
    if deadline.kind not in JUDGE_SILENCE:
        return None
    return deadline.event.thread if deadline.kind == Due.CLOSING else deadline.event.venue


def fire(scope: Scope, number: int) -> None:
    # An earlier deadline of this same tick may have cancelled it, and SQLite may reuse its id.
    deadline = Deadline.find(id=number)
    if deadline and deadline.due is not None and deadline.due <= scope.now:
        Deadline.delete_all(id=number)
        deadline.event = Event.find_one(id=deadline.event_id)
        HANDLERS[Due(deadline.kind)](scope.within(deadline.event.subreddit), deadline)


@prepared
def _due(now: int) -> Query:
    # Stalls come last, since after downtime the other deadlines may yet move their events on.
    order = (Deadline.kind == Due.STALL, Deadline.due, Deadline.id)
    return Deadline.select().where(Deadline.due <= now).order_by(*order)

"""One spell of work, as the worker's poll: read, then let deadlines pass, then deliver."""

from contextlib import suppress

from redditbot.devvit.engine import agenda, tray, upkeep
from redditbot.devvit.engine.asking import Asking
from redditbot.devvit.engine.listening import Listener, OutOfTime
from redditbot.devvit.engine.visit import Visit
from redditbot.referee.outputs import Action, Outgoing
from redditbot.unattended import notes
from redditbot.unattended.courier import Courier, ready_at
from redditbot.unattended.reddit import has_id

_BETWEEN_COMMENTS = 5
_NEXT_COMMENT_NOTE = "app.next_comment"
_LAST_SEND = 6
"""No write begins later than this many seconds into a request, unless it is the first."""
_RETRY = 60


def do_all(visit: Visit) -> Asking[None]:
    """Whatever does not fit in this request is left for the next, which is asked for."""
    started, unfinished = visit.clock(), True
    courier = Courier(visit.gateway, visit.referee, visit.problems, visit.clock)
    yield from visit.gateway.answering(courier.trace_unsure)
    with suppress(OutOfTime):
        yield from Listener(visit).hear_and_tick(started)
        unfinished = False
    unfinished |= yield from _deliver(visit, courier)
    if not unfinished:
        yield from upkeep.if_due(visit)
    notes.record_poll(visit.store, None, visit.problems.current)
    yield from visit.save(visit.clock() if unfinished else _next_moment(visit, started))


def _deliver(visit: Visit, courier: Courier) -> Asking[bool]:
    """Returns whether time ran out."""
    tried: set[tuple[int, str]] = set()

    def wanted(post: Outgoing) -> bool:
        return (post.number, post.target) not in tried and _paced(visit, post) <= visit.clock()

    while True:
        post = courier.next_post(wanted)
        # Last before sending, so that no message ever goes out with its own text.
        if tray.take_private_posts(visit):
            continue
        if post is None:
            return False
        if tried and visit.timer() - visit.began > _LAST_SEND:
            return True
        tried.add((post.number, post.target))
        if not (yield from _send(visit, courier, post)):
            return False


def _send(visit: Visit, courier: Courier, post: Outgoing) -> Asking[bool]:
    """False if Reddit gave no usable answer."""
    if (sent_at := courier.dispatch(post)) is None:
        return True
    if post.action is Action.COMMENT and has_id(post):
        # Times are whole seconds, so one more keeps the gap from falling short.
        visit.store.set_note(_NEXT_COMMENT_NOTE, str(sent_at + _BETWEEN_COMMENTS + 1))
    yield from visit.save()
    visit.gateway.forget()
    return (yield from visit.gateway.answering(lambda: courier.send(post, sent_at)))


def _paced(visit: Visit, post: Outgoing) -> int:
    is_comment = post.action is Action.COMMENT
    return int(visit.store.note(_NEXT_COMMENT_NOTE) or 0) if is_comment else 0


def _next_moment(visit: Visit, started: int) -> int:
    posts = [max(ready_at(post), _paced(visit, post)) for post in visit.referee.waiting()]
    with visit.store.transaction():
        deadline = agenda.next_deadline()
    moments = [*posts, upkeep.next_moment(visit), *([] if deadline is None else [deadline])]
    # What was due before this request, and still is, waits for Reddit to mend.
    return min(visit.clock() + _RETRY if moment < started else moment for moment in moments)

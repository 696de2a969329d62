"""An event from its seal to its result."""

from collections.abc import Iterable

from redditbot.desk.engine import drafts, grid, slips
from redditbot.desk.engine.drafts import Data
from redditbot.desk.engine.visit import Visit
from redditbot.proof.record import Anchor, Record, from_data
from redditbot.reading.names import check_name
from redditbot.referee import by_hand, mystery, outbox
from redditbot.referee.handouts import hand_out
from redditbot.referee.outbox import Purpose
from redditbot.referee.outputs import Action
from redditbot.referee.sitting import fingerprint
from redditbot.referee.tourney import Tourney
from redditbot.store.desk import Draft, Slip
from redditbot.store.events import DECIDED, Event, Seat, State
from redditbot.store.table import values
from redditbot.store.traffic import Post
from rules.errors import BadInput


def seal(visit: Visit, draft: int) -> None:
    row = drafts.unsealed(draft)
    tourney = drafts.open_event(visit, row)
    row.event = Event.get_by_id(tourney.number)
    _keep(visit, row, tourney.seal())
    grid.empty(row)


def witness(visit: Visit, draft: int, link: str | None) -> None:
    row = drafts.numbered(draft)
    # Any word would pass for a bare id, and the result would then claim a witness.
    if link is not None and "/" not in link:
        raise BadInput("Paste the whole link of the witness's reply, as it is in the address bar.")
    _keep(visit, row, _tourney(visit, row).witness(link))


def favour(visit: Visit, draft: int, tie: list[str], rider: str | None) -> None:
    row = drafts.numbered(draft)
    tourney = _tourney(visit, row)
    if tuple(tie) not in tourney.ties()[:1]:
        raise BadInput("That bout has been decided already.")
    _keep(visit, row, tourney.favour(rider))


def make_official(visit: Visit, draft: int) -> None:
    _tourney(visit, drafts.numbered(draft)).make_official()


def unmask(visit: Visit, draft: int, alias: str, name: str) -> None:
    """As `!unmask` does, which cannot reach an event that has no thread on Reddit.

    The `name` counts only if the roster gave none.
    """
    row, sitting = drafts.numbered(draft), visit.sitting
    event = _event(row)
    seat = next((seat for seat in _masked(event) if seat.name == alias), None)
    if seat is None:
        raise BadInput(f"{alias} has no mask to take off.")
    name = seat.true_name or check_name(name)
    mystery.reveal(sitting, event, alias, name)
    news = sitting.press.phrase("mystery.unmasked", alias=alias, name=name)
    outbox.announce(sitting, event, Purpose.NOTICE, news)
    handouts = hand_out(visit.referee(), visit.now, event)
    _keep(visit, row, (h.text for h in handouts if h.purpose == Purpose.NOTICE))


def strike(visit: Visit, draft: int, reason: str) -> None:
    """As a moderator's `!void` does."""
    if not reason.strip():
        raise BadInput("Give a reason for striking the event.", "The roster left out a rider")
    event = _event(drafts.numbered(draft))
    command = f"!void {event.game} {' '.join(reason.split())}"
    heard, handouts = by_hand.say(
        visit.referee(), "the-desk", command, visit.now, thread=event.thread, moderator=True
    )
    if Event.get_by_id(event.id).state != State.VOID:
        raise BadInput("A later event of the same kind shares this one's day, so it must stand.")
    answers = [h.text for h in handouts if h.purpose == Purpose.ANSWER and h.to == heard]
    _keep(visit, drafts.numbered(draft), answers, Purpose.RULING)
    # Whatever else was queued has been handed out too, and must not be lost.
    theirs = values(Post.select(Post.reddit_id).where(Post.event == event))
    slips.keep(visit, (h for h in handouts if h.to != heard and h.id not in theirs))


def bracket(visit: Visit, draft: int) -> str:
    return _tourney(visit, drafts.numbered(draft)).bracket()


def view(visit: Visit, draft: Draft) -> Data:
    event = _event(draft)
    anchor = from_data(event.record, Record).anchor if event.record else None
    waits = event.state == State.RUNNING
    return {
        "state": event.state,
        "entered": Seat.select().where(Seat.event == event).count(),
        "witness": event.witness,
        "witnessed": anchor is Anchor.WITNESS,
        "seed": draft.chosen_seed or (draft.seed if event.ended_at is not None else None),
        "tie": next(iter(_tourney(visit, draft).ties()), None) if waits else None,
        "champion": (event.result or {}).get("champion"),
        "has_bracket": bool((event.result or {}).get("seeds")) and event.state != State.VOID,
        "masks": [[seat.name, seat.true_name] for seat in _masked(event)],
        "slips": slips.view(draft),
    }


def _masked(event: Event) -> list[Seat]:
    """The mystery knights of a result that stands."""
    seats = Seat.select().where(Seat.event == event, Seat.masked).order_by(Seat.id)
    return list(seats) if event.state in DECIDED else []


def _event(draft: Draft) -> Event:
    if draft.event is None:
        raise BadInput("This event has not been sealed.")
    return draft.event


def _tourney(visit: Visit, draft: Draft) -> Tourney:
    return Tourney(visit.referee(), _event(draft).id, visit.now)


def _keep(
    visit: Visit, draft: Draft, comments: Iterable[str], purpose: Purpose | None = None
) -> None:
    for text in comments:
        post = Post.filter(fingerprint=fingerprint(text)).order_by(Post.id.desc()).get()
        Slip.create(
            draft=draft,
            event=draft.event,
            post=f"p{post.id}",
            action=Action.COMMENT,
            text=text,
            purpose=purpose or post.purpose,
            made_at=visit.now,
        )

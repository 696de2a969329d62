"""Sealing an event. Nothing rolls until the seal has an id that nobody could choose."""

import re
from collections.abc import Sequence

from redditbot.posts.links import bare, comment_link
from redditbot.proof.publish import seal_comments
from redditbot.proof.record import Anchor, Record, from_data, to_data
from redditbot.proof.seal import Sealed, commitment
from redditbot.reading.commands import thread_id
from redditbot.referee import deadlines, events, opening, outbox, roster, running, signups
from redditbot.referee.deadlines import Due
from redditbot.referee.duels import playing
from redditbot.referee.events import headline
from redditbot.referee.outbox import Purpose
from redditbot.referee.roster import Line
from redditbot.referee.sitting import Call, Refusal, Sitting, same_user
from redditbot.store.events import UNSEALED, Event, Seat, State
from redditbot.store.traffic import Deadline
from rules.errors import BadInput
from rules.events import Kind, Options, check_field
from rules.systems import SYSTEMS

NO_ID = "none"
"""Stands for the seal's id when Reddit has given none."""

_ANYWAY = re.compile(r"\banyways?\b[.!]*", re.IGNORECASE)


def start(call: Call) -> None:
    event, rest = events.pick_hosted(call, *UNSEALED)
    if venue := linked_thread(rest):
        if call.sitting.live and (call.context.linked_subreddit or "").lower() != event.subreddit:
            raise Refusal("foreign_thread")
        event.venue = venue
    elif events.take_name(_ANYWAY.sub("", rest).strip(" ,.!")) not in (
        (None, ""),
        (event.game, ""),
    ):
        raise Refusal("start_what", rest=rest)
    opening.freeze(call, event)
    drawn = roster.draw_up(call.sitting, event)
    try:
        check_field(Kind(event.game), len(drawn.lines))
    except BadInput as error:
        raise Refusal("too_few", event=headline(event), cause=error.cause) from error
    if drawn.unread and not _ANYWAY.search(rest):
        raise Refusal("unread_lines", event=headline(event), unread=drawn.unread, venue=venue)
    seal(call.sitting, event, drawn.lines)


def linked_thread(text: str) -> str | None:
    """The thread named after `!start`, if any."""
    link = re.search(r"\S*(?:redd\.it|reddit\.com|/comments/|\bt3_)\S*", text)
    return thread_id(link[0]) if link else None


def seal(
    sitting: Sitting, event: Event, lines: Sequence[Line], options: Options | None = None
) -> None:
    settings = events.settings_of(event)
    options = options or Options(settings.deaths, settings.injuries, settings.format)
    sealed = Sealed(
        kind=Kind(event.game),
        title=settings.title,
        entrants=tuple(line.entrant for line in lines),
        rulebook=events.rulebook_of(event).ref,
        options=options,
        commitment=commitment(event.secret),
    )
    Seat.bulk_create([_seat(event, line) for line in lines], batch_size=50)
    event.sealed, event.state = to_data(sealed), State.SEALING
    events.touch(sitting, event)
    signups.erase_texts(event)
    post_seal(sitting, event)


def post_seal(sitting: Sitting, event: Event) -> None:
    if event.game in SYSTEMS:
        text = playing.seal_comments(sitting, event)
    else:
        text = seal_comments(sitting.press, from_data(event.sealed, Sealed), event.witness)
    post = outbox.announce(sitting, event, Purpose.SEAL, text)
    if event.witness is None:
        deadlines.after(event, Due.SEALED, post)


def on_sealed(sitting: Sitting, deadline: Deadline) -> None:
    post = outbox.first_post(deadline.event, Purpose.SEAL)
    if post and post.reddit_id and post.reddit_id.startswith("t1_"):
        fix_dice(sitting, deadline.event, Anchor.SEAL, post.reddit_id)
    else:
        fix_dice(sitting, deadline.event, Anchor.NONE, NO_ID)


def on_reply(call: Call) -> None:
    """With no bot, the id of the witness's first reply to the seal takes the seal's place."""
    for event in events.in_thread(call.comment.thread):
        post = outbox.first_post(event, Purpose.SEAL) if event.state == State.SEALING else None
        if post and same_user(call.user, event.witness) and call.comment.parent == post.reddit_id:
            if not call.comment.id.startswith("t1_"):
                raise Refusal("witness_link")
            fix_dice(call.sitting, event, Anchor.WITNESS, call.comment.id)


def fix_dice(
    sitting: Sitting, event: Event, anchor: Anchor, seal_id: str, link: str | None = None
) -> None:
    if link is None and anchor is not Anchor.NONE and event.venue.startswith("t3_"):
        link = comment_link(event.venue, seal_id)
    event.state = State.RUNNING
    deadlines.cancel(event, Due.SEALED)
    if event.game in SYSTEMS:
        playing.begin(sitting, event, anchor, bare(seal_id), link)
        return
    sealed = from_data(event.sealed, Sealed)
    event.record = to_data(Record(sealed, event.secret, bare(seal_id), anchor, link))
    running.advance(sitting, event)


def _seat(event: Event, line: Line) -> Seat:
    entry = line.entry
    return Seat(
        event=event,
        name=entry.public_name,
        masked=entry.alias is not None,
        true_name=entry.name if entry.alias else None,
        owner=line.owner,
        age=entry.age,
        bonus=line.bonus,
    )

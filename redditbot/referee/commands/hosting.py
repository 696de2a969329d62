"""A host's commands, from `!open` to `!start`."""

import re
from dataclasses import replace

from redditbot.posts.links import comment_link
from redditbot.proof.record import Anchor
from redditbot.reading.arguments import take_user, thread_id
from redditbot.reading.event_names import take_event
from redditbot.reading.names import same_user
from redditbot.reading.settings import read_settings
from redditbot.referee import events, roster, rulebooks
from redditbot.referee.event_rows import (
    PublicEvent,
    game_of,
    in_thread,
    public,
    rulebook_of,
    settings_of,
)
from redditbot.referee.events import Origin
from redditbot.referee.intake import signups
from redditbot.referee.intake.request import Request
from redditbot.referee.intake.resolver import hosted, take_name
from redditbot.referee.outbox import posting
from redditbot.referee.outbox.posting import Purpose
from redditbot.referee.policy import Hosts
from redditbot.referee.scope import Refusal
from redditbot.store.events import LIVE, UNSEALED, Event, State
from rules.errors import BadInput
from rules.events import check_size
from rules.games import contests

_ANYWAY = re.compile(r"\banyways?\b[.!]*", re.IGNORECASE)


def open_(request: Request) -> None:
    scope, comment = request.scope, request.comment
    hosts = scope.policy.hosts
    wrote_post = hosts is Hosts.AUTHOR and same_user(request.user, request.context.post_author)
    if not (request.context.moderator or wrote_post or hosts is Hosts.ANYONE):
        raise Refusal("may_not_open", hosts=hosts)
    game, rest = take_event(request.text)
    if game not in (known := contests(rulebooks.choose(scope).events, in_a_thread=True)):
        raise Refusal("which_game", games=list(known))
    settings = read_settings(rest, comment.created)
    origin = replace(_origin(request, game), heading=_heading(request))
    event = events.open_event(
        scope, game, settings, rulebooks.choose(scope, settings.rulebook), origin
    )
    signups.reconcile(scope, event.number, request.context.thread, comment.created)


def change_settings(request: Request, event: Event, text: str) -> None:
    if not text:
        raise Refusal("set_what")
    earlier = settings_of(event)
    settings = read_settings(text, request.comment.created, earlier)
    same_rules = settings.rulebook == earlier.rulebook
    book = rulebook_of(event) if same_rules else rulebooks.choose(request.scope, settings.rulebook)
    now = events.configure(request.scope, event.id, settings, book)
    request.say("signups.settings_now", event=now, settings=settings, rulebook=book.title)


def close(request: Request) -> None:
    event, _ = hosted(request, State.OPEN)
    request.say("signups.closed", event=_freeze(request, event))


def reopen(request: Request) -> None:
    event, rest = hosted(request, State.CLOSED, State.VOID)
    moment, settings = request.comment.created, settings_of(event)
    if request.comment.thread != event.thread:
        raise Refusal("reopen_there", link=comment_link(event.thread))
    if (settings.closes or moment) < moment:
        settings = replace(settings, closes=None)
    settings = read_settings(rest, moment, settings)
    now = events.reopen(request.scope, event.id, settings, _origin(request, event.game))
    signups.reconcile(request.scope, now.number, request.context.thread, moment)
    request.concerns.clear()
    request.concerns.add(now.number)
    request.say("signups.reopened", event=now, closes=settings.closes)


def hand_over(request: Request) -> None:
    event, rest = hosted(request, *LIVE, State.VOID)
    host = take_user(rest)[0]
    request.say(
        "signups.new_host", event=events.hand_over(request.scope, event.id, host), host=host
    )


def start(request: Request) -> None:
    """Freeze the roster and seal it. The dice are rolled once the seal has been delivered."""
    event, rest = hosted(request, *UNSEALED)
    scope, venue = request.scope, linked_thread(rest)
    linked_subreddit = (request.context.linked_subreddit or "").lower()
    if venue and scope.door.reads_reddit and linked_subreddit != event.subreddit:
        raise Refusal("foreign_thread")
    name, other_words = take_name(_ANYWAY.sub("", rest).strip(" ,.!"))
    if not venue and (other_words or name not in (None, event.game)):
        raise Refusal("start_what", rest=rest)
    if same_user(request.user, event.witness):
        raise Refusal("own_witness")
    frozen = _freeze(request, event) if event.state == State.OPEN else public(event)
    drawn = roster.draw_up(scope, event)
    try:
        check_size(game_of(event), len(drawn.lines), settings_of(event).teams)
    except BadInput as error:
        raise Refusal("too_few", event=frozen, cause=error.cause) from error
    if drawn.unread and not _ANYWAY.search(rest):
        raise Refusal("unread_lines", event=frozen, unread=drawn.unread, venue=venue)
    events.seal(scope, event.id, venue)


def linked_thread(text: str) -> str | None:
    """The thread named after `!start`, if any."""
    link = re.search(r"\S*(?:redd\.it|reddit\.com|/comments/|\bt3_)\S*", text)
    return thread_id(link[0]) if link else None


def on_witness_reply(request: Request) -> None:
    """With no bot, the id of the witness's first reply to the seal takes the seal's place."""
    comment = request.comment
    for event in in_thread(comment.thread):
        waits = event.state == State.SEALING and same_user(request.user, event.witness)
        seal = posting.first_post(event, Purpose.SEAL) if waits else None
        if seal and comment.parent == seal.reddit_id:
            if not request.scope.door.from_reddit(comment.id):
                raise Refusal("witness_link")
            events.fix_dice(request.scope, event.id, Anchor.WITNESS, comment.id)
            request.concerns.add(event.id)


def _origin(request: Request, game: str) -> Origin:
    comment = request.comment
    label = ("event", comment.id, game)
    return Origin(comment.thread, comment.created, label, comment.id, request.user)


def _freeze(request: Request, event: Event) -> PublicEvent:
    """Stop signups as of this comment, or of the closing time if that came first."""
    moment = min(request.comment.created, event.settings.get("closes") or request.comment.created)
    signups.reconcile(request.scope, event.id, request.context.thread, moment)
    return events.close(request.scope, event.id, moment)


def _heading(request: Request) -> str | None:
    """The comment replied to, if the host wrote it and it is not another event's already."""
    parent = request.comment.parent
    thread = signups.whole_thread(request.comment.thread, request.context.thread)
    author = next((comment.author for comment in thread if comment.id == parent), None)
    for_author = request.context.moderator and same_user(author, request.context.post_author)
    if parent == request.comment.thread or not (same_user(author, request.user) or for_author):
        return None
    others = (e for e in in_thread(request.comment.thread) if e.opening != request.comment.id)
    is_taken = any(parent in (e.opening, e.heading) and e.state in LIVE for e in others)
    return None if is_taken else parent

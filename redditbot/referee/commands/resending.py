"""`!resend`: another try at what Reddit refused, once the obstacle is gone."""

from dataclasses import replace

from redditbot.referee import events, games
from redditbot.referee.commands import hosting
from redditbot.referee.event_rows import is_contest, is_live, public
from redditbot.referee.intake.request import Request
from redditbot.referee.intake.resolver import Prefer, resolve
from redditbot.referee.outbox import delivery, posting
from redditbot.referee.outbox.posting import Purpose
from redditbot.referee.outputs import Action, Obstacle
from redditbot.referee.scope import Refusal
from redditbot.store.events import Event, State
from redditbot.store.traffic import Delivery, Post


def resend(request: Request) -> None:
    """With a link, it brings an event here from a thread that is lost for good."""
    origin = hosting.linked_thread(request.text)
    asked = replace(request, comment=replace(request.comment, thread=origin)) if origin else request

    def has_failed(_: Request, event: Event) -> None:
        if not _failed(event) and not (origin and request.context.moderator):
            raise Refusal("nothing_failed", event=public(event))

    def may_ask(_: Request, event: Event) -> None:
        if (is_contest(event) or origin) and not request.may_host(event):
            raise request.refusal("host_only", event)

    failing, live = Prefer(lambda _, e: _failed(e)), Prefer(lambda _, e: is_live(e))
    event, _ = resolve(asked, failing, may_ask, has_failed, live)
    if origin:
        _move_here(request, event)
    failed = _failed(event)
    # These are set afresh, in case the operator has lowered the comment limit since.
    too_long = {post.purpose for post in failed if post.obstacle == Obstacle.TOO_LONG}
    unsealed = event.state == State.SEALING
    afresh = too_long & (
        {Purpose.SEAL} if unsealed else {Purpose.RESULT} if event.sealed else set()
    )
    for post in failed:
        if (post.text == "" and post.purpose != Purpose.RULING) or post.purpose in afresh:
            posting.drop(post)
        else:
            delivery.retry(post)
    redrawn = Post.purpose.in_((Purpose.ROSTER, Purpose.BRACKET))
    Post.update(shows=None).where(Post.event == event, redrawn).execute()
    event.stale = True
    event.save()
    if Purpose.SEAL in afresh:
        events.post_seal(request.scope, event.id)
    if Purpose.RESULT in afresh:
        games.runner(request.scope, event).post_result()
    if origin:
        request.say("notices.moved", event=public(event))
    if failed:
        request.say("notices.resending", count=len(failed))


def _move_here(request: Request, event: Event) -> None:
    if event.subreddit != request.scope.subreddit:
        raise Refusal("foreign_thread")
    event.venue = request.comment.thread
    for post in _failed(event):
        if post.action != Action.COMMENT or post.purpose in (Purpose.ANSWER, Purpose.ROSTER):
            continue
        if post.purpose == Purpose.FORTUNE:  # The signup that it answers stays behind.
            posting.drop(post)
            continue
        post.thread, post.target = event.venue, post.target and event.venue
        post.save()


def _failed(event: Event) -> list[Post]:
    return Post.find_all(event=event, state=Delivery.FAILED)

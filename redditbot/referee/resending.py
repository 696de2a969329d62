"""`!resend`: another try at what Reddit refused, once the obstacle is gone."""

from dataclasses import replace

from redditbot.referee import delivery, events, outbox, results, running, starting
from redditbot.referee.duels import playing
from redditbot.referee.events import CONTESTS, headline
from redditbot.referee.outbox import Purpose
from redditbot.referee.outputs import Action, Obstacle
from redditbot.referee.sitting import Call, Refusal
from redditbot.store.events import LIVE, Event, State
from redditbot.store.traffic import Delivery, Post
from rules.systems import SYSTEMS


def resend(call: Call) -> None:
    """With a link, it brings an event here from a thread that is lost for good."""
    origin = starting.linked_thread(call.text)
    asked = replace(call, comment=replace(call.comment, thread=origin)) if origin else call
    event, _ = events.pick(asked, lambda event: bool(_failed(event)), events.is_in(*LIVE))
    if (event.game in CONTESTS or origin) and not events.may_host(call, event):
        raise Refusal("host_only", command="resend", event=headline(event))
    if not _failed(event) and not (origin and call.context.moderator):
        raise Refusal("nothing_failed", event=headline(event))
    if origin:
        _move_here(call, event)
    failed = _failed(event)
    # These are set afresh, in case the operator has lowered the comment limit since.
    too_long = {post.purpose for post in failed if post.obstacle == Obstacle.TOO_LONG}
    unsealed = event.state == State.SEALING
    afresh = too_long & (
        {Purpose.SEAL} if unsealed else {Purpose.RESULT} if event.sealed else set()
    )
    for post in failed:
        if (post.text == "" and post.purpose != Purpose.RULING) or post.purpose in afresh:
            outbox.drop(post)
        else:
            delivery.retry(post)
    Post.update(shows=None).where(Post.event == event, Post.purpose == Purpose.ROSTER).execute()
    event.stale = True
    event.save()
    if Purpose.SEAL in afresh:
        starting.post_seal(call.sitting, event)
    if Purpose.RESULT in afresh and event.game in SYSTEMS:
        playing.post_result(call.sitting, event, playing.duel_of(event))
    elif Purpose.RESULT in afresh:
        results.post(call.sitting, event, running.record_of(event))
    if origin:
        call.say("notices.moved", event=headline(event))
    if failed:
        call.say("notices.resending", count=len(failed))


def _move_here(call: Call, event: Event) -> None:
    if event.subreddit != call.sitting.subreddit:
        raise Refusal("foreign_thread")
    event.venue = call.comment.thread
    unposted = Post.select().where(
        Post.event == event,
        Post.action == Action.COMMENT,
        Post.purpose.not_in((Purpose.ANSWER, Purpose.ROSTER)),
        Post.state == Delivery.FAILED,
    )
    for post in unposted:
        post.thread, post.target = event.venue, post.target and event.venue
        post.save()


def _failed(event: Event) -> list[Post]:
    return list(Post.select().where(Post.event == event, Post.state == Delivery.FAILED))

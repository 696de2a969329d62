"""What moves a running contest on: `!next`, a bare `!roll`, and `!favour`."""

from redditbot.reading.names import find_name, same_user
from redditbot.reading.settings import Pace
from redditbot.referee import deadlines, events
from redditbot.referee.deadlines import Due
from redditbot.referee.event_rows import in_thread, public, settings_of
from redditbot.referee.games import bout_calls, stages
from redditbot.referee.games.bout_calls import Awaits
from redditbot.referee.games.interface import Ready
from redditbot.referee.intake.request import Request
from redditbot.referee.intake.resolver import Prefer, Require, hosted, resolve
from redditbot.referee.scope import Refusal
from redditbot.store.events import AwaitedBout, Event, State
from redditbot.store.traffic import Post
from rules.events import Favour


def next_stage(request: Request) -> None:
    event, _ = hosted(request, State.RUNNING)
    if ties := bout_calls.waiting(event, Awaits.LADY):
        raise Refusal("awaits_lady", ties=_pairs(ties))
    if settings_of(event).pace is not Pace.STAGED and not stages.is_at_the_draw(event):
        raise Refusal("not_staged", event=public(event))
    if unfinished := bout_calls.waiting(event):
        raise Refusal("brackets.unfinished", bouts=_pairs(unfinished))
    events.advance(request.scope, event.id)


def answer_call(request: Request, only_under_it: bool = False) -> bool:
    """A bare `!roll`: for the bout whose call it answers, or else for all the player's bouts."""
    post = Post.get_or_none(Post.reddit_id == (request.comment.parent or ""), Post.about != "")
    if only_under_it and post is None:
        return False
    answered = False
    for event in in_thread(request.comment.thread):
        theirs = [
            ready
            for called in bout_calls.waiting(event, Awaits.PLAYERS)
            if post is None or (post.event, post.about) == (event, called.bout)
            if (ready := _ready(request, event, called))
        ]
        if theirs:
            answered = True
            events.decide(request.scope, event.id, *theirs)
    return answered


def favour(request: Request) -> None:
    has_tie = Prefer(lambda _, event: bout_calls.waiting(event, Awaits.LADY))
    event, query = resolve(request, has_tie, Require(has_tie.fits, "no_tie"), takes_name=True)
    ties = bout_calls.waiting(event, Awaits.LADY)
    if not same_user(request.user, event.lady):
        raise Refusal("lady_only")
    name = find_name(query, (name for pair in _pairs(ties) for name in pair))
    tie = next(tie for tie in ties if name in (tie.a, tie.b))
    if request.is_late(event, Due.FAVOUR, tie.bout):
        raise Refusal("favour_late")
    request.say("pace.favoured", name=name, others=_pairs([each for each in ties if each != tie]))
    events.decide(request.scope, event.id, Favour(tie.bout, name))


def _ready(request: Request, event: Event, called: AwaitedBout) -> Ready | None:
    """None if neither rider is the user's. The host answers for one whom nobody plays."""
    owners = bout_calls.owners(event, called.a, called.b)
    a, b = (same_user(request.user, owner or event.host) for owner in owners)
    if not (a or b):
        return None
    if not ((a or called.a_ready) and (b or called.b_ready)):
        ready, other = (called.a, called.b) if a else (called.b, called.a)
        due = deadlines.when(event, Due.BOUT, called.bout)
        request.say("pace.ready", name=ready, other=other, due=due)
    return Ready(called.bout, a, b)


def _pairs(ties: list[AwaitedBout]) -> list[tuple[str, str]]:
    return [(tie.a, tie.b) for tie in ties]

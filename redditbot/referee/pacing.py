"""What moves a running event on: `!next`, `!roll`, `!favour`, and their deadlines."""

from redditbot.reading.names import find_name
from redditbot.reading.settings import Pace
from redditbot.referee import deadlines, events, outbox, running, summonses
from redditbot.referee.deadlines import Due
from redditbot.referee.events import headline
from redditbot.referee.outbox import Purpose
from redditbot.referee.sitting import Call, Refusal, Sitting, same_user
from redditbot.referee.summonses import Awaits
from redditbot.store.events import Event, State, Summons
from redditbot.store.traffic import Deadline, Post
from rules.events import Favour


def next_stage(call: Call) -> None:
    event, _ = events.pick_hosted(call, State.RUNNING)
    if ties := summonses.waiting(event, Awaits.LADY):
        raise Refusal("awaits_lady", ties=_pairs(ties))
    if events.settings_of(event).pace is not Pace.STAGED:
        raise Refusal("not_staged", event=headline(event))
    deadlines.cancel(event, Due.NEXT_STAGE)
    running.advance(call.sitting, event)


def on_stage_time(sitting: Sitting, deadline: Deadline) -> None:
    running.advance(sitting, deadline.event)


def answer_call(call: Call, only_under_it: bool = False) -> bool:
    """A bare `!roll`: for the bout whose call it answers, or else for all the player's bouts."""
    post = Post.get_or_none(Post.reddit_id == (call.comment.parent or ""), Post.about != "")
    if only_under_it and post is None:
        return False
    answered = False
    for event in filter(events.is_in(State.RUNNING), events.in_thread(call.comment.thread)):
        theirs = [
            summons
            for summons in summonses.waiting(event, Awaits.PLAYERS)
            if (post is None or (post.event, post.about) == (event, summons.bout))
            and _make_ready(call, event, summons)
        ]
        if theirs:
            answered = True
            running.advance(call.sitting, event)
    return answered


def on_bout_time(sitting: Sitting, deadline: Deadline) -> None:
    Summons.update(a_ready=True, b_ready=True).where(
        Summons.event == deadline.event, Summons.bout == deadline.about
    ).execute()
    running.advance(sitting, deadline.event)


def favour(call: Call) -> None:
    event, query = events.pick(call, lambda event: bool(summonses.waiting(event, Awaits.LADY)))
    ties = summonses.waiting(event, Awaits.LADY) if event.state == State.RUNNING else []
    if not ties:
        raise Refusal("no_tie", event=headline(event))
    if not same_user(call.user, event.lady):
        raise Refusal("lady_only")
    name = find_name(query, (name for pair in _pairs(ties) for name in pair))
    tie = next(tie for tie in ties if name in (tie.a, tie.b))
    if deadlines.missed(event, Due.FAVOUR, call.comment.created, tie.bout):
        raise Refusal("favour_late")
    call.say("pace.favoured", name=name, others=_pairs([other for other in ties if other != tie]))
    settle(call.sitting, event, tie, name)


def on_favour_time(sitting: Sitting, deadline: Deadline) -> None:
    event = deadline.event
    tie = Summons.get(event=event, bout=deadline.about)
    text = sitting.press.phrase("pace.no_favour", a=tie.a, b=tie.b)
    outbox.announce(sitting, event, Purpose.NOTICE, text)
    settle(sitting, event, tie, None)


def settle(sitting: Sitting, event: Event, tie: Summons, rider: str | None) -> None:
    running.decide(event, Favour(tie.bout, rider))
    summonses.dismiss(tie)
    running.advance(sitting, event)


def _make_ready(call: Call, event: Event, summons: Summons) -> bool:
    """The host answers for a rider whom nobody plays."""
    a, b = (
        same_user(call.user, o or event.host) for o in summonses.owners(event, summons.a, summons.b)
    )
    if not (a or b):
        return False
    summons.a_ready, summons.b_ready = summons.a_ready or a, summons.b_ready or b
    summons.save()
    if not (summons.a_ready and summons.b_ready):
        ready, other = (summons.a, summons.b) if a else (summons.b, summons.a)
        due = deadlines.when(event, Due.BOUT, summons.bout)
        call.say("pace.ready", name=ready, other=other, due=due)
    return True


def _pairs(ties: list[Summons]) -> list[tuple[str, str]]:
    return [(tie.a, tie.b) for tie in ties]

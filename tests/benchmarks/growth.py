"""Ten times the riders or the comments, from reading to Markdown."""

import json
from functools import partial

from redditbot.proof.verify import verify
from redditbot.sandbox import views
from redditbot.sandbox.wire import listing
from tests.benchmarks.figures import cpu_time, least, megabytes, peak_memory, ratio, seconds
from tests.benchmarks.stages import started
from tests.support import shell
from tests.support.crowd import chatter, knight, open_jousts, settle, signup
from tests.support.stage import HOME, new_sandbox


def measure():
    for what, scenario, size in (
        ("1,000 pasted riders against 100", pasted, 100),
        ("10,000 comments of a saved thread against 1,000", saved, 1000),
        ("1,000 live signups against 100", live, 100),
        ("1,000 live rolls against 100", rolls, 100),
    ):
        sizes = (10 * size, size)
        times = least(3, *(partial(scenario, count, cpu_time) for count in sizes))
        yield ratio(f"{what}: time", *times, 12, seconds)
        peaks = (scenario(count, peak_memory) for count in sizes)
        yield ratio(f"{what}: memory", *peaks, 12, megabytes)
    # Every fighter rolls in every round, so the rules themselves ask for 100 times the dice.
    times = least(3, *(partial(pasted, count, cpu_time, "melee") for count in (250, 25)))
    yield ratio("A melee of 250 against 25: time", *times, None, seconds)


def pasted(riders, meter, event="joust"):
    return _tourney("\n".join(map(signup, range(riders))), riders, meter, event)


def saved(comments, meter):
    """One comment in ten is a signup, and the rest answer it."""
    with new_sandbox() as reddit:
        post = reddit.post(HOME, "host", "The tourney at Ashford")
        heading = reddit.reply(post, "host", "**Joust signups**")
        for number in range(comments):
            if number % 10 == 0:
                entry = reddit.reply(heading, f"player{number}", signup(number // 10))
            else:
                reddit.reply(entry, f"player{number}", chatter(number))
        thread = [listing([views.show(reddit, post)]), _tree(reddit, post.replies)]
    return _tourney(json.dumps(thread), comments // 10, meter)


def live(riders, meter):
    """The worker hears the signups between two polls, and later `!start`."""
    with started("most_entrants = 1024") as stage:
        (roster,) = open_jousts(stage, [HOME], 1)
        for number in range(riders):
            stage.reddit.reply(roster, f"player{number}", signup(number))

        def referee():
            settle(stage)
            stage.reddit.reply(roster.post, roster.post.author, "!start")
            settle(stage)

        reading = meter(referee)
        assert verify(stage.bot_text(roster.post)).holds
        _check_riders(stage.bot_text(roster.post), riders)
    return reading


def rolls(comments, meter):
    """Each needs an answer of its own, so a long queue forms behind the rate limit."""
    with started() as stage:
        post = stage.thread()
        asked = [stage.reddit.reply(post, f"player{n}", "!roll 1d20") for n in range(comments)]
        reading = meter(partial(settle, stage))
        assert all(len(comment.replies) == 1 for comment in asked)
    return reading


def _tourney(signups, riders, meter, event="joust"):
    runs = []
    words = ("tourney", "-", "--event", event, "--seed", "bench")
    reading = meter(lambda: runs.append(shell.run(*words, stdin=signups)))
    _check_riders(runs[0].out, riders)
    return reading


def _check_riders(text, riders):
    assert all(knight(number) in text for number in range(riders))


def _tree(reddit, replies):
    things = [views.show(reddit, reply) for reply in replies]
    for thing, reply in zip(things, replies, strict=True):
        thing["data"]["replies"] = _tree(reddit, reply.replies) if reply.replies else ""
    return listing(things)

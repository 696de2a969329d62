"""Ten times the riders or the comments, from reading to Markdown."""

import json
from functools import partial
from statistics import fmean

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
        ("5,000 comments of a saved thread against 500", saved, 500),
        ("1,000 live signups against 100", live, 100),
        ("1,000 live rolls against 100", rolls, 100),
    ):
        yield ratio(f"{what}: time", *_times(scenario, size), 12, seconds)
        peaks = (scenario(count, peak_memory) for count in (10 * size, size))
        yield ratio(f"{what}: memory", *peaks, 12, megabytes)
    # These two are quadratic by their nature. docs/performance.md says why.
    for what, scenario, size in (
        ("A melee of 250 against 25", partial(pasted, event="melee"), 25),
        ("120 live signups by `!enter` against 12", partial(live, wording="!enter Ser {}"), 12),
    ):
        yield ratio(f"{what}: time", *_times(scenario, size), None, seconds)


def _times(scenario, size):
    """The small side is a mean of ten, or it alone could fit into a quiet moment."""
    return least(
        2,
        lambda: scenario(10 * size, cpu_time),
        lambda: fmean(scenario(size, cpu_time) for _ in range(10)),
    )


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


def live(riders, meter, wording=None):
    """The worker hears the signups between two polls, and later `!start`."""
    with started("most_entrants = 1024") as stage:
        (roster,) = open_jousts(stage, [HOME], 1)
        for number in range(riders):
            text = wording.format(knight(number)) if wording else signup(number)
            stage.reddit.reply(roster, f"player{number}", text)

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

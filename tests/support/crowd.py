"""Many players at once, before the real worker."""

from dataclasses import dataclass

from redditbot.proof.verify import verify

_GIVEN = "Alyn Brynden Corlys Davos Edric Florian Gwayne Harrold Lyonel Myles Osric"
_ROOTS = "Ash Black Cold Dark Elm Fair Grey High Iron Long"
_ENDINGS = "wood ford mont well bury wick stone field more holt"
_HOUSES = [root + ending for root in _ROOTS.split() for ending in _ENDINGS.split()]
_SIGNUPS = (
    "Ser {name}",
    "Ser {name} ({age}) +1",
    "**Lord {name}**, age {age}",
    "Ser {name} will ride.",
)


def knight(number):
    """A different name for every number below 1,100."""
    return f"{_GIVEN.split()[number % 11]} {_HOUSES[number % 100]}"


def signup(number):
    return _SIGNUPS[number % len(_SIGNUPS)].format(name=knight(number), age=18 + number % 30)


def chatter(number):
    return f"The crowd roars from row {number}, and the wine is *still* cold. Good luck, everyone!"


def open_jousts(stage, subreddits, events):
    """Returns the roster comments."""
    openings = []
    for number in range(events):
        host = f"host{number}"
        thread = stage.reddit.post(subreddits[number % len(subreddits)], host, "A tourney")
        openings.append(stage.reddit.reply(thread, host, "!open joust"))
    settle(stage)
    return [roster for opening in openings for roster in stage.answers(opening)]


def settle(stage):
    """Polls until nothing is left to hear or to post. Returns the requests."""
    requests = []
    for _ in range(100):
        poll = stage.poll()
        requests += stage.reddit.requests
        idle = poll.good and not (poll.heard or poll.delivered or poll.problems)
        if idle and not stage.worker.referee.due(stage.reddit.clock()):
            return requests
    raise AssertionError("The worker never caught up.")


@dataclass(frozen=True)
class Rush:
    lost: int
    """Signups that did not ride, rolls not answered exactly once, and results that do not hold."""
    busiest_minute: int
    most_edits: int
    """Of any one roster, for all its signups."""


def rush(stage):
    """50 open jousts get 900 signups and 100 rolls between two polls. Then all start at once."""
    reddit = stage.reddit
    subreddits = [reddit.add_subreddit(f"Realm{number}").name for number in range(5)]
    stage.start()
    stage.poll()
    rosters = open_jousts(stage, subreddits, 50)
    for number in range(900):
        reddit.reply(rosters[number % 50], f"player{number}", signup(number))
    rolls = [reddit.reply(rosters[n % 50].post, f"player{n}", "!roll 1d20") for n in range(100)]
    requests = settle(stage)
    edited = [request["thing_id"] for request in requests if request.path == "/api/editusertext"]

    for roster in rosters:
        reddit.reply(roster.post, roster.post.author, "!start")
    requests += settle(stage)

    results = [
        "\n\n".join(
            comment.text
            for top in roster.post.replies
            if top.author == reddit.bot
            for comment in (top, *top.replies)
        )
        for roster in rosters
    ]
    times = [request.at for request in requests]
    return Rush(
        lost=sum(knight(number) not in results[number % 50] for number in range(900))
        + sum(len(stage.answers(roll)) != 1 for roll in rolls)
        + sum(not verify(result).holds for result in results),
        busiest_minute=max(sum(0 <= time - start < 60 for time in times) for start in set(times)),
        most_edits=max(edited.count(roster.id) for roster in rosters),
    )

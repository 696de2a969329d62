"""Comments that the listings have not shown yet, though replies to them have been."""

from collections.abc import Sequence

from redditbot.reddit.gateway import Gateway
from redditbot.referee import Referee
from redditbot.referee.inputs import Comment
from redditbot.worker.listings import Reading


def unlisted_parents(
    gateway: Gateway, referee: Referee, reading: Reading, news: Sequence[Comment], now: int
) -> list[Comment]:
    """Their parents too, and so on, at a request for each generation. Usually there are none."""
    seen = {comment.id for comment in news}
    found: list[Comment] = []
    while wanted := referee.unheard({c.parent for c in news if c.parent} - seen):
        seen |= wanted
        parents = gateway.look_up(sorted(wanted))
        referee.pass_over([parent for parent in parents if not reading.is_recent(parent)], now)
        news = [parent for parent in parents if reading.is_recent(parent)]
        found += news
    return found

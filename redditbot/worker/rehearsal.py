"""A dry run's deliveries: shown, and sent nowhere."""

from collections.abc import Callable

from redditbot.referee import Referee
from redditbot.referee.outputs import Action


def rehearse(referee: Referee, now: int, show: Callable[[str], object]) -> int:
    """Returns how many posts were shown. The referee must be working on a copy of the store."""
    shown = 0
    while due := referee.due(now):
        for post in due:
            # A made-up id lets what follows this post be shown too.
            created = f"t1_dryrun{post.number}" if post.action is Action.COMMENT else None
            heading = f"--- would send {post.action} to {post.target}"
            details = [
                f" as {created}" if created else "",
                f": {post.subject}" if post.subject else "",
            ]
            show(f"{heading}{''.join(details)}\n{post.text}".rstrip() + "\n")
            referee.sending(post.number, now)
            referee.delivered(post.number, created, now)
            shown += 1
    return shown

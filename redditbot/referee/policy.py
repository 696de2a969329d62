"""An operator's choices for one subreddit."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from redditbot.posts.press import REDDIT_COMMENT_LIMIT


class Hosts(StrEnum):
    """Who may open an event. Moderators always may."""

    AUTHOR = "author"
    ANYONE = "anyone"
    MODERATORS = "moderators"


class Bonuses(StrEnum):
    DECLARED = "declared"
    LEDGER = "ledger"


@dataclass(frozen=True)
class Policy:
    hosts: Hosts = Hosts.AUTHOR
    rulebook: str = "aegons-conquest"
    """A shipped rulebook: the default until the subreddit offers one of its own."""
    bonuses: Bonuses = Bonuses.DECLARED
    official_flair: str | None = None
    official_flair_id: str | None = None
    hall_of_fame_page: str | None = None
    comment_limit: int = REDDIT_COMMENT_LIMIT
    templates: Path | None = None
    desk_url: str | None = None
    most_entrants: int = 128
    entries_per_player: int = 20
    commands_per_ten_minutes: int = 30

"""The config file that `redditbot init` writes."""

import json
from collections.abc import Sequence

_STARTER = """\
# Secrets are read from the environment, never from this file: REDDITBOT_CLIENT_SECRET,
# and REDDITBOT_PASSWORD or REDDITBOT_REFRESH_TOKEN. Paths start from this file's folder.

database = {database}
subreddits = {subreddits}

# poll_seconds = 30
# edit_check_seconds = 120

# Defaults for every subreddit.
# hosts = "author"                 # who opens events: "author", "anyone" or "moderators"
# rulebook = "aegons-conquest"     # a shipped rulebook, or a .toml file
# rulebook_page = "bot/rulebook"   # a wiki page, used in its place while the page exists
# bonuses = "declared"             # or "ledger"
# official_flair = "Official result"
# hall_of_fame_page = "bot/fame"
# comment_limit = 10000

[reddit]
username = {username}
client_id = {client_id}

# One subreddit's own choices.
# [subreddit.{first}]
# hosts = "moderators"
"""


def starter_config(
    username: str = "HeraldBot",
    client_id: str = "your-client-id",
    subreddits: Sequence[str] = ("YourSubreddit",),
    database: str = "bot.sqlite3",
) -> str:
    def toml(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    return _STARTER.format(
        database=toml(database),
        subreddits=toml(list(subreddits)),
        username=toml(username),
        client_id=toml(client_id),
        first=subreddits[0].rpartition("r/")[2],
    )

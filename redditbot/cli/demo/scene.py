"""The sandbox and the worker that the demo's scripts play on."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import indent

from redditbot.cli.demo.screen import Screen
from redditbot.config import parse_config, read_secrets
from redditbot.proof.marks import find_comments
from redditbot.proof.verify import Finding, verify
from redditbot.sandbox import Reply, Sandbox, Submission
from redditbot.sandbox.site import walk
from redditbot.sandbox.things import Public
from redditbot.worker.polling import Worker
from rules.errors import BadInput

SUBREDDIT = "Tourneys"
MODERATOR = "old_maester"
RULES_PAGE = "bot/rulebook"

START = 1_800_000_000
_BETWEEN_POLLS = 300
_EXCERPT = 20
_TURN = re.compile(r"D\d+ turn")
_MOVE = re.compile(r"`(D\d+ turn \d+: [^`]+)`")


@dataclass(frozen=True)
class Prompt:
    player: str
    subject: str
    moves: list[str]


class Scene:
    """Lets players act, and shows whatever has been written since it last showed anything."""

    def __init__(self, reddit: Sandbox, worker: Worker | None, full: bool) -> None:
        self.reddit = reddit
        self.screen = Screen()
        self._worker = worker
        self._full = full
        self._shown: set[str] = set()

    def post(self, author: str, title: str, text: str) -> Submission:
        return self.reddit.post(SUBREDDIT, author, title, text)

    def reply(self, parent: Public, author: str, text: str) -> Reply:
        self.reddit.clock.advance(1)
        return self.reddit.reply(parent, author, text)

    def command(self, parent: Public, author: str, text: str) -> Reply:
        """A comment that the bot reads at once."""
        comment = self.reply(parent, author, text)
        self.poll()
        return comment

    def poll(self) -> None:
        self.reddit.clock.advance(_BETWEEN_POLLS)
        assert self._worker is not None
        poll = self._worker.poll()
        if not poll.good:
            cause = " ".join(poll.problems)
            raise BadInput(f"The demo's worker cannot use {self.reddit.url}. {cause}")

    def set_house_rules(self, toml: str) -> None:
        self.reddit.subreddits[SUBREDDIT.lower()].wiki[RULES_PAGE] = indent(toml, "    ")
        byline = f"r/{SUBREDDIT} · wiki page {RULES_PAGE}"
        self.screen.comment(byline, indent(toml, "    "), 0, "white")

    def tell(self, user: str, subject: str, text: str) -> None:
        """Writes to the referee in private."""
        self.reddit.message(user, subject, text)

    def prompts(self, players: Sequence[str]) -> list[Prompt]:
        """Each player's latest."""
        latest: dict[str, Prompt] = {}
        for message in self.reddit.messages:
            earlier = latest.get(message.to)
            # Later notes under the same subject only confirm the player's orders.
            confirming = earlier and earlier.subject == message.subject
            if _TURN.match(message.subject) and not confirming:
                moves = _MOVE.findall(message.text)
                latest[message.to] = Prompt(message.to, message.subject, moves)
        return [prompt for prompt in latest.values() if prompt.player in players]

    def ratify(self, post: Submission) -> Finding:
        """Check the dice of the bot's newest top-level comment, make it official, and show it."""
        result = [reply for reply in post.replies if reply.author == self.reddit.bot][-1]
        parts = [result, *self.reddit.bot_comments(result)]
        (finding,) = verify("\n\n".join(part.text for part in parts)).findings
        self.command(result, MODERATOR, "!official")
        self.show(post)
        verdict = finding.report.partition("\n")[0]
        self.screen.narrate(f"`redditbot verify` replays that from its record. {verdict}")
        return finding

    def show(self, post: Submission) -> None:
        if self._is_new(post.id):
            byline = f"r/{SUBREDDIT} · u/{post.author}"
            self.screen.comment(byline, f"# {post.title}\n\n{post.text}", 0, "white")
        for depth, reply in walk(post):
            if self._is_new(reply.id):
                colour = "green" if reply.author == self.reddit.bot else "cyan"
                self.screen.comment(_byline(reply), self._abridged(reply), depth + 1, colour)

    def show_messages(self) -> None:
        for message in self.reddit.messages:
            if self._is_new(message.id):
                byline = f"Private · u/{message.author} to u/{message.to}"
                self.screen.comment(byline, message.text, 0, "magenta")

    def _is_new(self, id: str) -> bool:
        is_new = id not in self._shown
        self._shown.add(id)
        return is_new

    def _abridged(self, reply: Reply) -> str:
        lines = reply.text.splitlines()
        is_log = any(found.mark.number > 1 for found in find_comments(reply.text))
        if self._full or not is_log or len(lines) <= 2 * _EXCERPT:
            return reply.text
        excerpt = "\n".join(lines[:_EXCERPT]).rpartition("\n\n")[0]
        return f"{excerpt}\n\n*(The log goes on. `redditbot demo --full` shows all of it.)*"


@contextmanager
def set_up(seed: str, full: bool) -> Iterator[Scene]:
    with TemporaryDirectory() as folder, Sandbox(seed=seed, now=START) as reddit:
        reddit.add_subreddit(SUBREDDIT, moderators=[MODERATOR])
        settings = reddit.config_text(f'rulebook_page = "{RULES_PAGE}"')
        config = parse_config(settings, Path(folder, "redditbot.toml"))
        secrets = read_secrets(reddit.environment)
        # The worker would take an empty seed for none.
        with Worker(config, secrets, clock=reddit.clock, seed=f"demo {seed}") as worker:
            scene = Scene(reddit, worker, full)
            scene.poll()  # A first start leaves earlier comments alone.
            scene.screen.narrate(
                "The players are scripted and Reddit is a stand-in on this computer. "
                "The bot is the real one, with PRAW and SQLite."
            )
            yield scene


def _byline(reply: Reply) -> str:
    answers_another = reply.parent is not reply.post and reply.parent.author != reply.author
    answering = f" to u/{reply.parent.author}" if answers_another else ""
    marks = {" · MOD": reply.distinguished, " · pinned": reply.stickied, " · edited": reply.edited}
    return f"u/{reply.author}{answering}{''.join(mark for mark, has in marks.items() if has)}"

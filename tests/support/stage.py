"""A real worker, with real PRAW and a real SQLite file, facing the sandbox."""

from redditbot.config import load_config, read_secrets
from redditbot.sandbox import Sandbox
from redditbot.worker.polling import Worker

NOW = 1_800_000_000
HOME = "Tourneys"


def new_sandbox(seed="sandbox"):
    reddit = Sandbox(seed=seed, now=NOW)
    reddit.add_subreddit(HOME, moderators=["maester"])
    return reddit


def write_config(reddit, folder, settings=""):
    path = folder / "redditbot.toml"
    path.write_text(reddit.config_text(settings) + "timeout_seconds = 5\n", encoding="utf-8")
    return path


class Stage:
    def __init__(self, reddit, folder):
        self.reddit = reddit
        self.folder = folder
        self.worker = None
        self._starts = 0

    def start(self, settings="", **options):
        """Stops any worker and starts another on the same database, without polling."""
        self.stop()
        self._starts += 1
        self.config = load_config(write_config(self.reddit, self.folder, settings))
        secrets = read_secrets(self.reddit.environment)
        self.worker = Worker(
            self.config, secrets, clock=self.reddit.clock, seed=f"start {self._starts}", **options
        )

    def stop(self):
        if self.worker:
            self.worker.close()
            self.worker = None

    def poll(self, after=30, full=False):
        """Lets time pass, then polls. The sandbox's request log then holds this poll alone."""
        self.reddit.clock.advance(after)
        self.reddit.requests.clear()
        return self.worker.poll(full)

    def paths(self):
        return [request.path for request in self.reddit.requests]

    def thread(self, subreddit=HOME):
        return self.reddit.post(subreddit, "host", "The tourney at Ashford")

    def open_joust(self, riders=4, settings="", subreddit=HOME):
        """A thread with an open joust and its signups, all heard. Returns it and the roster."""
        post = self.thread(subreddit)
        opening = self.reddit.reply(post, "host", f"!open joust {settings}")
        self.poll()
        (roster,) = self.reddit.bot_comments(opening)
        for number in range(riders):
            self.reddit.reply(roster, f"player{number}", rider(number))
        self.poll()
        return post, roster

    def answers(self, comment):
        return [reply for reply in self.reddit.bot_comments(comment) if reply.parent is comment]

    def bot_text(self, post):
        return "\n\n".join(reply.text for reply in self.reddit.bot_comments(post))


def rider(number):
    """A different name for every number up to 63."""
    first = ["Alyn", "Bryce", "Cedric", "Dunk", "Edmure", "Gawen", "Harys", "Jon"]
    house = ["Arryn", "Blackwood", "Connington", "Dayne", "Florent", "Grafton", "Royce", "Tarly"]
    return f"{first[number % 8]} {house[number // 8]}"

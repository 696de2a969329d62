"""`init`, `check` and `run`: setting up the worker, and running it."""

import logging
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Option

from redditbot.cli import console, options
from redditbot.cli.options import DEFAULT_CONFIG
from redditbot.config import Config, load_config, parse_config, starter_config
from redditbot.posts.press import BrokenTemplate, Press
from redditbot.proof.wording import passed_over
from rules.errors import BadInput

_Config = Annotated[Path, Option("--config", metavar="FILE", help="The config file.")]


def init(
    config: _Config = DEFAULT_CONFIG,
    username: Annotated[str, Option(metavar="USER", help="The bot's account.")] = "HeraldBot",
    client_id: Annotated[str, Option(metavar="ID", help="Its Reddit app.")] = "your-client-id",
    subreddit: Annotated[
        list[str] | None, Option(metavar="NAME", help="One to serve. Repeat it for several.")
    ] = None,
) -> None:
    """Write a config file, unless there is one."""
    text = starter_config(username, client_id, subreddit or ["YourSubreddit"])
    parse_config(text, config)
    console.write_file(config, text, overwrite=False)
    console.show(
        f"Wrote {config}. Fill it in, set the secrets that it names in the environment, "
        "and run `redditbot check`."
    )


def check(config: _Config = DEFAULT_CONFIG, as_json: options.Json = False) -> None:
    """Check the config, the login and the bot's permissions."""
    loaded = load_config(config)
    from redditbot.worker import checks  # PRAW is slow to import.

    findings = checks.check(loaded)
    findings += (checks.Finding(checks.Level.WARNING, text) for text in _unfaithful(loaded))
    errors = [finding.text for finding in findings if finding.blocks]
    if as_json:
        console.show_data({"ok": not errors, "findings": [asdict(one) for one in findings]})
    else:
        console.show("\n".join(f"{finding.level:<8}{finding.text}" for finding in findings))
    if errors:
        raise BadInput(f"The bot cannot run yet. {errors[0]}")


def run(
    config: _Config = DEFAULT_CONFIG,
    once: Annotated[bool, Option("--once", help="Poll once. Exits 1 if the poll fails.")] = False,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Print what would be posted, and change nothing.")
    ] = False,
    verbose: Annotated[bool, Option("--verbose", help="Log idle polls too.")] = False,
) -> int:
    """Run the worker, until it is stopped."""
    loaded = load_config(config)
    from redditbot.worker import service

    if verbose:
        logging.getLogger("redditbot").setLevel(logging.DEBUG)
    return 0 if service.run(loaded, once, dry_run) else 1


def _unfaithful(config: Config) -> Iterator[str]:
    """Trial results show which of the operator's templates would not be used."""
    for folder in dict.fromkeys(policy.templates for policy in config.policies.values()):
        try:
            macros = passed_over(Press(folder)) if folder else []
        except BrokenTemplate as error:
            yield f"A trial result could not be written. {error.cause}"
        else:
            for macro in macros:
                yield f"{macro} drops or reorders names or numbers, so the shipped one is used."

"""The operator's settings: a TOML file, and secrets from the environment."""

from redditbot.config.loading import load_config, parse_config
from redditbot.config.settings import Account, Config, Secrets, Subreddit, read_secrets
from redditbot.config.starter import starter_config

__all__ = [
    "Account",
    "Config",
    "Secrets",
    "Subreddit",
    "load_config",
    "parse_config",
    "read_secrets",
    "starter_config",
]

"""From the config file to a `Config`, or to one plain message."""

import re
import tomllib
from collections.abc import Mapping
from os.path import expanduser
from pathlib import Path
from typing import Any, get_type_hints

from redditbot.config.settings import Account, Config, Subreddit
from redditbot.config.values import check_keys, read_table
from redditbot.reading.encoding import read_toml_text
from redditbot.referee.policy import Policy
from rules.errors import BadInput
from rules.rulebook import shipped_names
from rules.rulebook.strict import suggestion

_ACCOUNT = get_type_hints(Account)
_CHOICES = get_type_hints(Policy) | {"rulebook_page": str}
_TIMING = {"poll_seconds": int, "edit_check_seconds": int}
_TOP = {"database": Path, "subreddits": list, "reddit": dict, "subreddit": dict} | _TIMING
_HOMES = dict.fromkeys(_TOP | _CHOICES, "at the top, above the first [heading]") | dict.fromkeys(
    _ACCOUNT, "under [reddit]"
)
_EXAMPLES = {
    "database": 'database = "bot.sqlite3"',
    "subreddits": 'subreddits = ["AegonsConquestRP"]',
    "username": '[reddit]\nusername = "HeraldBot"',
    "client_id": '[reddit]\nclient_id = "p-jcoLKBynTLew"',
}
_SYNTAX_HINTS = {
    "\\": "Put a Windows path in single quotes.",
    "[subreddits.": "One subreddit's heading is [subreddit.NAME], with no s.",
}


def load_config(path: Path) -> Config:
    """Needs no secrets and no network."""
    try:
        data = path.read_bytes()
    except FileNotFoundError:
        raise BadInput(f"There is no config file {path}. `redditbot init` writes one.") from None
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    return parse_config(read_toml_text(data, str(path)), path)


def parse_config(text: str, path: Path) -> Config:
    """`path` names the file in errors, and relative paths start from its folder."""
    try:
        return _config(tomllib.loads(text), path.absolute().parent)
    except tomllib.TOMLDecodeError as error:
        hints = "".join(f" {hint}" for sign, hint in _SYNTAX_HINTS.items() if sign in text)
        raise BadInput(f"{path} is not valid TOML: {error}.{hints}") from None
    except BadInput as error:
        raise BadInput(f"{path}: {error.cause}", error.example) from None


def _config(table: dict[str, Any], folder: Path) -> Config:
    if isinstance(table.get("subreddit"), str | list):
        raise BadInput("subreddit should be subreddits, with a list.", _EXAMPLES["subreddits"])
    top = _read(table, _TOP | _CHOICES)
    account = _read(top.get("reddit", {}), _ACCOUNT, "reddit")
    given = top | account
    for key, example in _EXAMPLES.items():
        if key not in given:
            raise BadInput(f"{key} is missing.", example)
    defaults = {key: top[key] for key in _CHOICES if key in top}
    names = _subreddit_names(top["subreddits"])
    own = _own_choices(top.get("subreddit", {}), names)
    return Config(
        database=_beside(folder, top["database"]),
        subreddits=tuple(
            _subreddit(name, defaults | own.get(key, {}), folder) for key, name in names.items()
        ),
        reddit=_account(account),
        **{key: top[key] for key in _TIMING if key in top},
    )


def _read(table: Mapping[str, object], types: Mapping[str, Any], place: str = "") -> dict[str, Any]:
    check_keys(table, types, f"under [{place}]" if place else "at the top", _HOMES)
    return read_table(table, types, place)


def _account(values: dict[str, Any]) -> Account:
    urls = {key: values[key].rstrip("/") for key in ("oauth_url", "reddit_url") if key in values}
    if len(urls) == 1:
        raise BadInput(
            "Give both oauth_url and reddit_url, or neither. With only one, the bot would talk to "
            "a stand-in and to Reddit itself."
        )
    return Account(**values | urls | {"username": values["username"].rpartition("/")[2]})


def _subreddit_names(listed: list[str]) -> dict[str, str]:
    """Each as the operator spells it, by its lower case."""
    names: dict[str, str] = {}
    for name in map(_bare_name, listed):
        if not re.fullmatch(r"\w{2,24}", name, re.ASCII) or name.lower() in ("all", "popular"):
            raise BadInput(f'"{name}" is not the name of a subreddit.', _EXAMPLES["subreddits"])
        if name.lower() in names:
            raise BadInput(f"subreddits names {name} twice.")
        names[name.lower()] = name
    return names


def _bare_name(text: str) -> str:
    return re.sub(r"^/?r/|/$", "", text, flags=re.IGNORECASE)


def _own_choices(tables: dict[str, Any], names: Mapping[str, str]) -> dict[str, dict[str, Any]]:
    choices: dict[str, dict[str, Any]] = {}
    for name, table in tables.items():
        key = _bare_name(name).lower()
        if not isinstance(table, dict):
            raise BadInput(f"{name} needs a heading that names its subreddit: [subreddit.NAME].")
        if key not in names:
            hint = suggestion(name, names.values())
            raise BadInput(f"[subreddit.{name}] is for none of the listed subreddits. {hint}")
        if key in choices:
            raise BadInput(f"{names[key]} has two [subreddit.NAME] headings.")
        choices[key] = _read(table, _CHOICES, f"subreddit.{name}")
    return choices


def _subreddit(name: str, choices: dict[str, Any], folder: Path) -> Subreddit:
    page, file = choices.pop("rulebook_page", None), None
    if "templates" in choices:
        choices["templates"] = _beside(folder, choices["templates"])
    if "rulebook" in choices and choices["rulebook"] not in shipped_names():
        given = choices.pop("rulebook")
        file = _beside(folder, given)
        if not file.suffix and not file.is_file():
            raise BadInput(
                f'rulebook "{given}" is neither a shipped rulebook nor a file. '
                + suggestion(given, shipped_names())
            )
    return Subreddit(name, Policy(**choices), file, page)


def _beside(folder: Path, path: Path | str) -> Path:
    # Unlike Path.expanduser, this leaves alone a "~name" that is nobody's home.
    return folder / expanduser(path)  # noqa: PTH111

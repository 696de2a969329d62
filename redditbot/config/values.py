"""One table of the config file, checked: its keys, their types and their limits."""

import re
from collections.abc import Callable, Collection, Mapping
from enum import StrEnum
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from cattrs import Converter

from redditbot.config.settings import SECRET_VARIABLES, is_loopback
from redditbot.posts.press import REDDIT_COMMENT_LIMIT
from rules.errors import BadInput
from rules.rulebook.strict import suggestion

_RANGES = {
    "poll_seconds": (1, 3600),
    "edit_check_seconds": (1, 86_400),
    "timeout_seconds": (0.1, 120),
    "comment_limit": (1000, REDDIT_COMMENT_LIMIT),
    "most_entrants": (2, 1024),
    "entries_per_player": (1, 1024),
    "commands_per_ten_minutes": (1, 100_000),
}
_PAGE = (r"[\w-]+(/[\w-]+)*", 'the name of a wiki page, such as "rules/jousts"')
_PATTERNS = {
    "username": (r"(/?u/)?[\w-]{3,20}", 'a Reddit user\'s name, such as "HeraldBot"'),
    "client_id": (r"[\w-]+", "the id of the Reddit app: letters, digits, - and _"),
    "official_flair": (r".{1,64}", "at most 64 characters"),
    "hall_of_fame_page": _PAGE,
    "rulebook_page": _PAGE,
    "desk_url": (r"https?://\S+", "an address that begins with https://"),
}


def read_table(
    table: Mapping[str, object], types: Mapping[str, Any], place: str = ""
) -> dict[str, Any]:
    """The table's values as their types. `place` is its name, or nothing for the top level."""
    values = {}
    for key, value in table.items():
        name = f"{place}.{key}" if place else key
        try:
            values[key] = _CONVERTER.structure(value, types[key])
            _check_limits(key, values[key])
        except BadInput as error:
            raise BadInput(f"{name} must be {error.cause}.") from None
    return values


def check_keys(
    table: Collection[str], known: Collection[str], place: str, homes: Mapping[str, str]
) -> None:
    """`homes` says where each setting belongs, for one that is spelled right but misplaced."""
    for key in table:
        if key in known:
            continue
        plain = key.lower().replace("-", "_").removeprefix("redditbot_")
        if variable := SECRET_VARIABLES.get(plain):
            raise BadInput(
                f"{key} is a secret. Remove it from the file and set {variable} in the environment."
            )
        if key in homes:
            raise BadInput(f"{key} is {place}, but it belongs {homes[key]}.")
        raise BadInput(f"{key}, {place}, is not a setting. {suggestion(plain, known)}")


def _check_limits(key: str, value: Any) -> None:
    if key in _RANGES and not _RANGES[key][0] <= value <= _RANGES[key][1]:
        raise BadInput("from {:,} to {:,}".format(*_RANGES[key]))
    if key in _PATTERNS and not re.fullmatch(_PATTERNS[key][0], value, re.ASCII):
        raise BadInput(_PATTERNS[key][1])
    if key in ("oauth_url", "reddit_url") and not _is_safe_server(value):
        raise BadInput("an address with no path: https, or http on this machine (127.0.0.1)")


def _is_safe_server(url: str) -> bool:
    """The password is sent there."""
    try:
        parts = urlsplit(url)
        whole = bool(parts.hostname) and parts.port != 0 and parts.path in ("", "/")
    except ValueError:
        return False
    return whole and (parts.scheme == "https" or (parts.scheme == "http" and is_loopback(url)))


def _exactly(wanted: str, *kinds: type) -> Callable[[Any, Any], Any]:
    """By default cattrs would turn "5" into 5, and 5 into "5"."""

    def hook(value: Any, _: Any) -> Any:
        if type(value) not in kinds:
            raise BadInput(wanted)
        return value

    return hook


def _text(value: object, _: object = None) -> str:
    if not isinstance(value, str) or not value.strip() or "\0" in value:
        raise BadInput("text in quotes, and not empty")
    return value.strip()


def _choice(value: object, choices: type[StrEnum]) -> StrEnum:
    try:
        return choices(_text(value).lower())
    except ValueError:
        raise BadInput("one of " + ", ".join(f'"{choice}"' for choice in choices)) from None


def _texts(value: object, _: object) -> list[str]:
    if not isinstance(value, list) or not value or not all(isinstance(v, str) for v in value):
        raise BadInput('a list of one or more names, such as ["AegonsConquestRP"]')
    return [item.strip() for item in value]


_CONVERTER = Converter(detailed_validation=False)
_CONVERTER.register_structure_hook(str, _text)
_CONVERTER.register_structure_hook(int, _exactly("a whole number, without quotes", int))
_CONVERTER.register_structure_hook(float, _exactly("a number, without quotes", int, float))
_CONVERTER.register_structure_hook(dict, _exactly("a table, with a heading in brackets", dict))
_CONVERTER.register_structure_hook(Path, lambda value, _: Path(_text(value)))
_CONVERTER.register_structure_hook(StrEnum, _choice)
_CONVERTER.register_structure_hook(list, _texts)

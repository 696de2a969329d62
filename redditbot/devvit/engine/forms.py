"""Devvit's forms and toasts. They show plain text, and their words are in `templates/app.md`."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from redditbot.devvit.engine.asking import Json
from redditbot.posts.press import Press
from redditbot.reading.markup import Style, read_lines

_TALLEST = 16
_WIDTH = 60
_CODE = re.compile(r"(?<![\\`])`[^`\n]+`(?!`)")


def plain(markdown: str) -> str:
    """What to type is code in Markdown, and stands in quotation marks here."""
    lines, last = [], None
    for line in read_lines(_CODE.sub(r"“\g<0>”", markdown), inline_code=True):
        apart = last is not None and line.number > last + 1 and line.style is not Style.ROW
        lines.append("\n" * apart + "• " * (line.style is Style.ITEM) + line.text)
        last = line.number
    return "\n".join(lines)


def words(macro: str, /, **facts: object) -> str:
    return plain(Press(by_form=True).phrase(f"app.{macro}", **facts))


def label(key: str) -> str:
    return words("label", key=key)


def hint(key: str) -> str:
    return words("hint", key=key)


def toast(macro: str, /, **facts: object) -> Json:
    return {"showToast": {"text": words(macro, **facts)}}


def form(name: str, *fields: Json, title: str = "", saying: str = "") -> Json:
    """`name` is the form that receives the values. `saying` replaces the usual description."""
    title = title or name
    shown = {
        "title": label(title),
        "description": saying or hint(title),
        "fields": list(fields),
        "acceptLabel": label(f"{name} button"),
    }
    return {"showForm": {"name": name, "form": shown}}


def report(title: str, text: str) -> Json:
    return form("close", shown("report", text, copyable=True), title=title)


def field(kind: str, name: str, value: object = None, **more: object) -> Json:
    given = {"defaultValue": value, "helpText": hint(name) or None, **more}
    present = {key: item for key, item in given.items() if item is not None}
    return {"type": kind, "name": name, "label": label(name), **present}


def shown(name: str, text: str, copyable: bool = False) -> Json:
    """A text to read. A form's description may not keep its lines."""
    height = sum(len(line) // _WIDTH + 1 for line in text.split("\n"))
    return field("paragraph", name, text, disabled=not copyable, lineHeight=min(height, _TALLEST))


def select(name: str, choices: Iterable[str], value: str = "", **more: object) -> Json:
    return field("select", name, [value] if value else None, options=options(choices), **more)


def options(choices: Iterable[str]) -> list[Json]:
    """A mapping gives each choice its label. Otherwise the choice is its own."""
    labels = choices if isinstance(choices, Mapping) else {choice: choice for choice in choices}
    return [{"label": text, "value": value} for value, text in labels.items()]


def chosen(value: Any) -> str:
    """A field's value as text. A select gives a list, and an empty field nothing."""
    one = next(iter(value), None) if isinstance(value, list) else value
    return "" if one is None else str(one).strip()

"""The templates, and the one way to turn them into Markdown."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

import jinja2
from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup

from redditbot.posts import escaping
from rules.errors import BadInput

REDDIT_COMMENT_LIMIT = 10_000

_PACKAGE = Path(__file__).parents[1]
# A wheel holds the templates inside the package; a checkout holds them beside it.
SHIPPED = next(p for p in (_PACKAGE / "templates", _PACKAGE.parent / "templates") if p.is_dir())


class BrokenTemplate(BadInput):
    """A template that cannot be read or filled in: the operator's to mend, not a player's."""


class Press:
    """Renders the shipped templates, or an operator's files of the same names.

    Every value is escaped as Markdown unless it is `Markup`, which macros and the filters
    `code`, `url` and `mention` return.
    """

    def __init__(
        self,
        overrides: Path | None = None,
        comment_limit: int = REDDIT_COMMENT_LIMIT,
        desk_url: str | None = None,
    ) -> None:
        self.overrides = overrides
        self.comment_limit = comment_limit
        self.desk_url = desk_url
        self._environment = _environment(overrides)

    def render(self, template: str, /, **values: object) -> str:
        """A whole template, such as "roster.md"."""
        with _blaming(template):
            return _tidy(self._environment.get_template(template).render(values))

    def phrase(self, name: str, /, **values: object) -> str:
        """One macro: "signups.late" is the macro `late` of "signups.md"."""
        stem, macro = name.rsplit(".", 1)
        with _blaming(f"{stem}.md"):
            return _tidy(
                getattr(self._environment.get_template(f"{stem}.md").module, macro)(**values)
            )

    def macros(self, template: str) -> set[str]:
        """The macros that a template defines. Compiles it without rendering it."""
        environment = self._environment
        with _blaming(template):
            file = Path(environment.get_template(template).filename or template)
            tree = environment.parse(file.read_text("utf-8-sig"))
        return {node.name for node in tree.body if isinstance(node, nodes.Macro)}


def _markdown(value: object) -> Markup:
    if isinstance(value, Markup):
        return value
    if isinstance(value, int):
        return Markup(value)
    return escaping.escape(str(value))


def _join(values: Iterable[object], separator: str = "", attribute: str | None = None) -> Markup:
    items = values if attribute is None else (getattr(value, attribute) for value in values)
    return Markup(separator).join(map(_markdown, items))


def _signed(number: int) -> Markup:
    return Markup(f"{number:+d}")


def _utc(moment: int) -> Markup:
    when = datetime.fromtimestamp(moment, UTC)
    return Markup(f"{when.day} {when:%b %Y, %H:%M} UTC")


class _Generator(CodeGenerator):
    def visit_Concat(self, node: nodes.Concat, frame: Frame) -> None:  # noqa: N802
        # Jinja's own `~` would escape users' text as HTML whenever it meets Markup.
        self.fail("`~` cannot escape Markdown; write the parts side by side", node.lineno)


@cache
def _environment(overrides: Path | None) -> jinja2.Environment:
    folders = [overrides, SHIPPED] if overrides else [SHIPPED]
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(folders, encoding="utf-8-sig"),
        # With autoescape on, macros return Markup; `finalize` then escapes all else as Markdown.
        autoescape=True,
        finalize=_markdown,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=overrides is not None,
    )
    environment.code_generator_class = _Generator
    environment.filters.update(
        code=escaping.code,
        join=_join,
        mention=escaping.mention,
        signed=_signed,
        url=escaping.url,
        utc=_utc,
    )
    return environment


@contextmanager
def _blaming(template: str) -> Iterator[None]:
    try:
        yield
    except jinja2.TemplateSyntaxError as error:
        place = f"{error.name or template}, line {error.lineno}"
        raise BrokenTemplate(f"Template {place}: {error.message}") from error
    except Exception as error:  # A template is a program, and may fail in any way.
        raise BrokenTemplate(f"Template {template}: {error}") from error


def _tidy(text: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", str(text)).strip()

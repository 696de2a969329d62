"""The templates, and the one way to turn them into Markdown.

Jinja is imported on first use, so that a worker with nothing to say does not hold it in memory.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Self

from rules.errors import BadInput

if TYPE_CHECKING:
    import jinja2

REDDIT_COMMENT_LIMIT = 10_000
EDITION = 2
"""Of a result's layout. The first had no story, wider tables, and its proof near the top."""

_PACKAGE = Path(__file__).parents[1]
# A wheel holds the templates inside the package; a checkout holds them beside it.
SHIPPED = next(p for p in (_PACKAGE / "templates", _PACKAGE.parent / "templates") if p.is_dir())
BUNDLED = SHIPPED.with_name("compiled")
"""Where the desk's bundle and the app's hold the shipped templates, compiled ahead of time."""


class BrokenTemplate(BadInput):
    """A template that cannot be read or filled in: the operator's to mend, not a player's."""


class Press:
    """Renders the shipped templates, under an operator's files of the same names.

    Every value is escaped as Markdown unless it is `Markup`, which macros and the filters
    `code`, `url` and `mention` return.
    """

    compiled: ClassVar[Path | None] = None
    """A folder in which a door lets the shipped templates stay compiled between processes."""

    def __init__(
        self,
        overrides: Path | None = None,
        comment_limit: int = REDDIT_COMMENT_LIMIT,
        desk_url: str | None = None,
        by_form: bool = False,
    ) -> None:
        self.overrides = overrides
        self.comment_limit = comment_limit
        self.desk_url = desk_url
        self.by_form = by_form
        self._edition = EDITION

    def in_edition(self, edition: int) -> Self:
        """With the words that an earlier edition had, wherever the shipped ones have changed."""
        press = copy(self)
        press._edition = edition
        return press

    def without_overrides(self) -> "Press":
        return Press().in_edition(self._edition)

    @property
    def _environment(self) -> "jinja2.Environment":
        from redditbot.posts.dialect import environment_for

        earlier = None if self._edition == EDITION else SHIPPED / f"edition{self._edition}"
        return environment_for(SHIPPED, self.overrides, self.by_form, earlier, self.compiled)

    def render(self, template: str, /, **values: object) -> str:
        """A whole template, such as "roster.md"."""
        with _naming_errors(template):
            return _tidy(self._environment.get_template(template).render(values))

    def phrase(self, name: str, /, **values: object) -> str:
        """One macro: "signups.late" is the macro `late` of "signups.md".

        It is given only the values that it declares, since an override may predate the others.
        """
        stem, macro_name = name.rsplit(".", 1)
        with _naming_errors(f"{stem}.md"):
            macro = getattr(self._environment.get_template(f"{stem}.md").module, macro_name)
            declared = values if macro.catch_kwargs else values.keys() & macro.arguments
            return _tidy(macro(**{key: values[key] for key in declared}))

    def compile_all(self) -> None:
        for name in self._environment.list_templates():
            if not name.startswith("edition"):  # These are only ever laid over the others.
                self._environment.get_template(name)

    def macros(self, template: str) -> set[str]:
        """The macros that a template's own file defines. Compiles it without rendering it."""
        from jinja2 import nodes

        environment = self._environment
        with _naming_errors(template):
            file = Path(environment.get_template(template).filename or template)
            tree = environment.parse(file.read_text("utf-8-sig"))
        return {node.name for node in tree.body if isinstance(node, nodes.Macro)}


@contextmanager
def _naming_errors(template: str) -> Iterator[None]:
    from jinja2 import TemplateSyntaxError

    try:
        yield
    except TemplateSyntaxError as error:
        place = f"{error.name or template}, line {error.lineno}"
        raise BrokenTemplate(f"Template {place}: {error.message}") from error
    except Exception as error:  # A template is a program, and may fail in any way.
        raise BrokenTemplate(f"Template {template}: {error}") from error


def _tidy(text: str) -> str:
    return re.sub(r"\n\n\n+", "\n\n", str(text)).strip()

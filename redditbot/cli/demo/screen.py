"""Comments as a reader sees them: in colour on a terminal, and as plain text anywhere else."""

import sys

from rich import box
from rich.console import Console, RenderableType
from rich.markdown import Markdown
from rich.padding import Padding
from rich.panel import Panel
from rich.rule import Rule
from rich.text import Text

from redditbot.cli import console

_WIDTH = 100
_DEEPEST = 3


class Screen:
    def __init__(self) -> None:
        self._console = Console(width=None if sys.stdout.isatty() else _WIDTH, emoji=False)
        self._console.width = min(self._console.width, _WIDTH)

    def chapter(self, title: str) -> None:
        self._print(Padding(Rule(Text(title, "bold yellow"), style="yellow"), (1, 0, 0, 0)))

    def narrate(self, text: str) -> None:
        self._print(Padding(Text(text, "yellow"), (1, 0)))

    def comment(self, byline: str, markdown: str, depth: int, colour: str) -> None:
        panel = Panel(
            Markdown(markdown, code_theme="ansi_dark"),
            box.ROUNDED,
            title=Text(byline, f"bold {colour}"),
            title_align="left",
            border_style=colour,
        )
        self._print(Padding(panel, (0, 0, 0, 2 * min(depth, _DEEPEST))))

    def _print(self, shown: RenderableType) -> None:
        with self._console.capture() as capture:
            self._console.print(shown)
        console.show("".join(f"{line.rstrip()}\n" for line in capture.get().splitlines()))

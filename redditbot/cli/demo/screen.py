"""Comments as a reader sees them: in colour on a terminal, and as plain text anywhere else."""

import re
import sys
from itertools import groupby

from rich.console import Console, RenderableType
from rich.markdown import Markdown
from rich.padding import Padding
from rich.rule import Rule
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Text

from redditbot.cli import console

_WIDTH = 100
_DEEPEST = 3
_LINK = re.compile(r"\[([^\]]*)\]\(https?:[^)]*\)")


class Screen:
    def __init__(self) -> None:
        self._console = Console(width=None if sys.stdout.isatty() else _WIDTH, emoji=False)
        self._console.width = min(self._console.width, _WIDTH)

    def chapter(self, title: str) -> None:
        self._print(Padding(Rule(Text(title, "bold yellow"), style="yellow"), (1, 0)))

    def narrate(self, text: str) -> None:
        self._print(Padding(Text(text, "yellow"), (0, 0, 1, 0)))

    def comment(self, byline: str, markdown: str, depth: int, colour: str) -> None:
        """Indented under what it answers, with a bar down its side as on Reddit."""
        bar = Segment(f"{'  ' * min(depth, _DEEPEST)}│ ", Style(color=colour))
        # A terminal would make them clickable, but they lead to Reddit itself.
        markdown = _LINK.sub(r"\1", markdown)
        if not self._console.is_terminal:
            markdown = markdown.replace("~~", r"\~\~")  # Plain text cannot be struck out.
        room = self._console.options.update_width(self._console.width - bar.cell_length)
        body = self._console.render_lines(Markdown(markdown, "ansi_dark"), room, pad=False)
        lines = [[Segment(byline, Style(color=colour, bold=True))], *_tight(body)]
        self._print(Segments([part for line in lines for part in (bar, *line, Segment.line())]))
        console.show("")

    def _print(self, shown: RenderableType) -> None:
        with self._console.capture() as capture:
            self._console.print(shown)
        console.show("".join(f"{line.rstrip()}\n" for line in capture.get().splitlines()))


def _tight(lines: list[list[Segment]]) -> list[list[Segment]]:
    """With one blank line between blocks, and none around them."""
    runs = groupby(lines, lambda line: any(part.text.strip() for part in line))
    blocks = [list(run) for has_text, run in runs if has_text]
    return [line for block in blocks for line in ([], *block)][1:]

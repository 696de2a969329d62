"""A bracket as a picture, with room for whole names."""

from collections.abc import Iterator
from html import escape

from redditbot.posts.abbreviations import short_names, width
from redditbot.posts.bracket import Place, places
from redditbot.posts.escaping import one_line
from rules.errors import BadInput
from rules.outcome import Outcome

_LONGEST_NAME = 32
_LETTER = 8.5
_ROW = 34
_MARGIN = 24
_TOP = 64
_INK, _FAINT, _GOLD, _PAPER = "#26211c", "#756c61", "#8f5f00", "#fdfaf3"


def bracket_svg(outcome: Outcome, title: str) -> str:
    if not outcome.bracket:
        raise BadInput("This event has no bracket to draw.")
    columns = places(outcome)
    names = short_names(outcome.seeds, _LONGEST_NAME)
    labels = {name: f"{seed}  {names[name]}" for seed, name in enumerate(outcome.seeds, 1)}
    step = round(_LETTER * max(map(width, labels.values()))) + 20
    wide = 2 * _MARGIN + max(step * len(columns), round(1.4 * _LETTER * width(one_line(title))))
    high = _TOP + _ROW * len(columns[0]) + _MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {wide} {high}" width="{wide}" '
            f'height="{high}" role="img" font-family="Georgia, serif" font-size="14">',
            f"<title>{_xml(title)}</title>",
            f'<rect width="100%" height="100%" fill="{_PAPER}"/>',
            f'<text x="{_MARGIN}" y="40" font-size="20" fill="{_INK}">{_xml(title)}</text>',
            *_shapes(columns, labels, step),
            "</svg>",
        ]
    )


def _shapes(columns: list[list[Place]], labels: dict[str, str], step: int) -> Iterator[str]:
    for depth, column in enumerate(columns):
        last, span = depth == len(columns) - 1, _ROW * 2**depth
        for number, place in enumerate(column):
            x, y = _MARGIN + depth * step, _TOP + span * number + span // 2 + _ROW // 4
            # Each line turns towards its opponent's, and they meet where the winner's begins.
            turn = "" if last else f"v{span // 2 * (-1 if number % 2 else 1)}"
            yield f'<path d="M{x} {y}h{step}{turn}" fill="none" stroke="{_FAINT}"/>'
            if place.rider:
                won = last or columns[depth + 1][number // 2].rider == place.rider
                colour = _GOLD if last else _INK if won else _FAINT
                style = f'fill="{colour}" font-weight="{"bold" if won else "normal"}"'
                yield f'<text x="{x + 8}" y="{y - 7}" {style}>{_xml(labels[place.rider])}</text>'


def _xml(text: str) -> str:
    return escape(one_line(text).replace("\ufffe", "").replace("\uffff", ""))

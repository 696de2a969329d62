"""The reply to a comment's rolls, as Markdown and as data."""

from collections.abc import Sequence

from redditbot.posts.press import Press
from rules.expressions import Rolled


def roll_text(press: Press, rolled: Sequence[Rolled]) -> str:
    """What was asked and every die. Hundreds of rolls may need `splitting.split`."""
    return press.render("rolls.md", rolled=rolled)


def roll_data(rolled: Sequence[Rolled]) -> dict[str, object]:
    """Each repeat is a roll of its own. `dice` has every face, those in `dropped` too."""
    rolls = [
        {
            "expression": each.request.expression,
            "label": each.request.label,
            "dice": [face for throw in roll.throws for face in throw.faces],
            "dropped": [face for throw in roll.throws for face in throw.dropped],
            "modifier": each.request.modifier,
            "total": roll.total,
        }
        for each in rolled
        for roll in each.rolls
    ]
    return {"rolls": rolls}

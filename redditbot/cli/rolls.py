"""`roll`."""

from typing import Annotated

from typer import Argument

from redditbot.cli import console, options
from redditbot.cli.bouts import fight_by_seed
from redditbot.posts.press import Press
from redditbot.posts.rolls import roll_data, roll_text
from redditbot.reading.bouts import BoutRequest
from redditbot.reading.rolls import read_rolls
from rules.dice import Key
from rules.errors import BadInput
from rules.expressions import roll_all


def roll(
    text: Annotated[
        list[str], Argument(metavar="TEXT", help='Such as "2d6+1", a whole comment, or -.')
    ],
    rulebook: options.Rules = None,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Roll an expression, or all the dice in a comment."""
    asked = read_rolls(console.read_text(text), bot="HeraldBot", addressed=True)
    if not asked:
        raise BadInput("The text asks for no dice.", 'redditbot roll "2d6+1 damage"')
    if isinstance(asked, BoutRequest):
        fight_by_seed(asked, rulebook, seed, as_json)
        return
    settled = options.settle_seed(seed)
    rolled = roll_all(asked, Key.of(settled).dice("roll"))
    if as_json:
        console.show_data({**roll_data(rolled), "seed": settled})
    else:
        console.show(roll_text(Press(), rolled))
    options.tell_seed(seed, settled)

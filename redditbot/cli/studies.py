"""`odds`, `simulate` and `rulebook`: what the rules are, and how they play."""

from dataclasses import asdict
from typing import Annotated

from typer import Argument, Option

from redditbot.cli import console, options
from redditbot.posts.odds import odds_data, odds_text
from redditbot.posts.press import Press
from redditbot.posts.rulebook import rulebook_text
from redditbot.reading.bouts import bout_between, read_fighter, read_odds
from redditbot.reading.event_names import event_key
from rules.dice import Key
from rules.errors import BadInput
from rules.games import knowing
from rules.odds import margin, odds_of_sides
from rules.rulebook import shipped, shipped_names
from rules.simulation import Simulation
from rules.simulation import simulate as play_games
from rules.systems import SYSTEMS


def odds(
    event: options.Fight,
    bonus: Annotated[tuple[int, int], Option(metavar="A B", help="Each side's bonus.")] = (0, 0),
    terms: options.Terms = "",
    rulebook: options.Rules = None,
    seed: options.Seed = None,
    as_json: options.Json = False,
    sides: Annotated[
        str | None,
        Option(metavar="TEXT", help='In place of --bonus, such as "+6, morale +5 vs +0 and +0".'),
    ] = None,
) -> None:
    """Work out the chances of one side against another, in any event that dice decide."""
    if sides and any(bonus):
        raise BadInput("Give --bonus or --sides, not both.")
    book = options.choose_rulebook(rulebook)
    with knowing(lambda: book.events):
        kind = book.game(event_key(event)).name
        a, b = (read_fighter(f"{name} {n:+d}") for name, n in zip("AB", bonus, strict=True))
        asked = read_odds(f"{kind} {sides}, {terms}") if sides else bout_between(kind, a, b, terms)
    book = options.choose_rulebook(rulebook, asked.rulebook, book)
    settled = options.settle_seed(seed)
    chances = odds_of_sides(kind, asked.sides, book, asked.options, Key.of(settled))
    rolled = chances.error is not None
    if as_json:
        console.show_data({**odds_data(chances), "seed": settled if rolled else None})
    else:
        console.show(odds_text(Press(), chances))
    if rolled:
        options.tell_seed(seed, settled)


def simulate(
    system: Annotated[str, Argument(metavar="|".join(SYSTEMS))],
    games: Annotated[int, Option(metavar="N", max=1_000_000, help="How many to play.")] = 1000,
    rulebook: options.Rules = None,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Play many turn-based duels on default sheets and orders."""
    name, settled = system.lower(), options.settle_seed(seed)
    rules = options.choose_rulebook(rulebook).system(name)
    played = play_games(SYSTEMS[name], rules, games, Key.of(settled))
    if as_json:
        console.show_data({**asdict(played), "system": name, "seed": settled})
    else:
        console.show(_simulation_text(name, played))
    options.tell_seed(seed, settled)


def rulebook(
    name: Annotated[
        str | None, Argument(metavar="[NAME_OR_PATH]", help="Without it, lists the shipped ones.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Check a rulebook, and print it as Markdown for a wiki."""
    if name is None:
        titles = {known: shipped(known).title for known in shipped_names()}
        if as_json:
            console.show_data({"rulebooks": titles})
        else:
            console.show("\n".join(f"- `{known}`: {title}" for known, title in titles.items()))
        return
    book = options.load_rulebook(name)
    if as_json:
        header = {"name": book.name, "title": book.title, "version": book.version}
        console.show_data({**header, "tables": book.tables})
    else:
        console.show(rulebook_text(Press(), book))


def _simulation_text(system: str, played: Simulation) -> str:
    counts = (played.wins[0], played.draws, played.wins[1])
    cells = " | ".join(f"{count:,} ({count / played.games:.1%})" for count in counts)
    error = max(margin(count / played.games, played.games) for count in counts)
    return (
        f"**Balance of {system}, on default sheets and orders**\n\n"
        f"| Challenger wins | Draw | Opponent wins |\n|:-:|:-:|:-:|\n| {cells} |\n\n"
        f"Games played: {played.games:,}. Each share is good to {100 * error:.1f} percentage "
        "points either way, 19 times in 20."
    )

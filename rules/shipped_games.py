"""The games that come with the referee. docs/architecture.md says how to add one."""

import tomllib
from dataclasses import replace
from functools import partial
from importlib.resources import files
from typing import Any

from rules.archery import play_contest
from rules.battle import wage
from rules.bout_odds import battle_odds, bout_odds
from rules.duel import run_duel
from rules.field_odds import contest_odds, melee_odds
from rules.games import Experience, Game
from rules.melee import play_melee
from rules.opposed import meet
from rules.rulebook import Rulebook
from rules.rulebook.bout_rules import BattleRules, BoutRules, DuelRules, JoustRules
from rules.rulebook.field_rules import ArcheryRules, MeleeRules
from rules.terms import Format, Kind
from rules.tournament import run_tournament

_MELEE = r"m[eêé]l[eé]e?e?s?"
_MOST_IN_A_TOURNAMENT = 1024


def _numbers(rules: BoutRules, rulebook: Rulebook) -> tuple[str, ...]:
    skilled = any(
        table.adds_skills
        for name, table in rulebook.injuries.items()
        if name in rules.injury_tables
    )
    return ("morale", "damage", "threshold") * bool(rules.morale) + ("skills",) * skilled


def _fit_bouts(game: Game, rules: BoutRules, rulebook: Rulebook) -> Game:
    game = replace(game, bout=partial(meet, kind=game.name), numbers=_numbers(rules, rulebook))
    if rules.words.by_unhorsing or rules.words.by_knockout:
        game = replace(game, falls=("Outr.", "bouts won outright"))
    if rules.format is None:
        return game
    return replace(
        game,
        play=run_tournament,
        most_entrants=_MOST_IN_A_TOURNAMENT,
        has_formats=True,
        format=rules.format,
        by_challenge=False,
        takes_sides=False,
        in_all_events=rules.in_all_events is not False,
    )


def _fit_battle(game: Game, rules: BattleRules, rulebook: Rulebook) -> Game:
    numbers = (*_numbers(rules, rulebook), "strength")
    return replace(game, bout=partial(wage, kind=game.name), numbers=numbers)


def _fit_melee(game: Game, rules: MeleeRules, rulebook: Rulebook) -> Game:
    closing = rulebook.event(rules.closing_duel) if rules.closing_duel else None
    return replace(game, numbers=_numbers(closing, rulebook) if closing else ())


def _fit_contest(game: Game, rules: ArcheryRules, _: Rulebook) -> Game:
    return replace(game, injures=bool(rules.mishap and rules.mishap.injuries))


def _tables(name: str) -> dict[str, Any]:
    file = files("rules") / "rulebooks" / "events" / f"{name}.toml"
    tables: dict[str, Any] = tomllib.loads(file.read_text("utf-8"))[name]
    return tables


_melee = partial(
    Game,
    most_entrants=256,
    play=play_melee,
    exact_odds=melee_odds,
    fit=_fit_melee,
    rules_type=MeleeRules,
    takes_teams=True,
    all_against_all=True,
)
_contest = partial(
    Game,
    most_entrants=1024,
    play=play_contest,
    exact_odds=contest_odds,
    fit=_fit_contest,
    rules_type=ArcheryRules,
)

SHIPPED = (
    Game(
        name=Kind.JOUST,
        title="Joust",
        noun="joust",
        spellings=r"joust(?:s|ing)?|tilt(?:s|ing)?",
        entrants="riders",
        falls=("Unh.", "unhorsings dealt"),
        most_entrants=_MOST_IN_A_TOURNAMENT,
        play=run_tournament,
        bout=meet,
        exact_odds=bout_odds,
        fit=_fit_bouts,
        rules_type=JoustRules,
        has_formats=True,
        in_all_events=True,
        experience=Experience.TOURNAMENTS,
    ),
    _melee(
        name=Kind.SQUIRES,
        title="Squires' melee",
        noun="squires' melee",
        # "Squire" alone begins many a name, and "squires to Lord Ash" is no event either.
        spellings=r"(?:squire'?s?'?|youth|junior|children'?s|kids'?)[ -]"
        rf"(?:{_MELEE}|tourney|tournament|event)"
        r"|squires'?(?! (?:to|for|of|joust)\b)|squire(?= ?:)",
        entrants="squires",
        example="Tom Waters (13)",
        tables={"greatest_age": 21},
        needs_age=True,
    ),
    _melee(
        name=Kind.MELEE,
        title="Melee",
        noun="melee",
        spellings=rf"(?:(?:grand|adult|main) )?{_MELEE}",
        in_all_events=True,
    ),
    _contest(
        name=Kind.ARCHERY,
        title="Archery",
        noun="archery contest",
        entrants="archers",
        injures=False,
        in_all_events=True,
    ),
    Game(
        name=Kind.DUEL,
        title="Duel",
        noun="duel",
        spellings=r"duel(?:s|l?ing)?",
        falls=("KO", "knockouts dealt"),
        example="Ser Bryce Hill (34) +1",
        play=run_duel,
        bout=partial(meet, kind=Kind.DUEL),
        exact_odds=bout_odds,
        fit=_fit_bouts,
        rules_type=DuelRules,
        by_challenge=True,
        takes_terms=True,
        takes_sides=True,
        experience=Experience.DUELS,
    ),
    _contest(
        name="race",
        title="Horse race",
        noun="horse race",
        spellings=r"\b(?:horse[ -]?)?rac(?:es?|ing)",
        entrants="riders",
        tables=_tables("race"),
        source="r/IronThroneMechanics, with house rulings",
        in_all_events=True,
    ),
    Game(
        name="battle",
        title="Battle",
        noun="battle",
        entrants="armies",
        example="The North 5000 +2",
        play=run_duel,
        bout=wage,
        exact_odds=battle_odds,
        fit=_fit_battle,
        rules_type=BattleRules,
        tables=_tables("battle"),
        source="r/FireAndBlood's bot, with house rulings",
        numbers=("strength",),
        by_challenge=True,
        injures=False,
    ),
    Game(
        name="bracket",
        title="Bracket",
        noun="bracket",
        entrants="players",
        most_entrants=256,
        example="in",
        play=run_tournament,
        has_formats=True,
        format=Format.KNOCKOUT_ONLY,
        injures=False,
    ),
    Game(name="fudge", title="FUDGE duel", noun="FUDGE duel", by_challenge=True),
    Game(name="skirmish", title="Skirmish", noun="skirmish", by_challenge=True),
    Game(name="tarot", title="Tarot duel", noun="tarot duel", by_challenge=True),
)

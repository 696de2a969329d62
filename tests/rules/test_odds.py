import json
from collections import Counter

import pytest

from redditbot.posts.odds import forecast_data, forecast_text, odds_data, odds_text
from redditbot.posts.press import Press
from rules.bouts import single_bout
from rules.dice import Key
from rules.duel import DuelEnding, DuelTerms
from rules.errors import BadInput
from rules.events import Entrant, Kind, Options
from rules.forecast import forecast
from rules.odds import margin, odds, odds_of_sides
from tests.support.fields import AEGON, FIRE, field, house
from tests.support.renderers import RENDERERS, copied_text, tags

KEY = Key.of("forecast")


def test_an_even_joust():
    even = odds(Kind.JOUST, 0, 0, AEGON)
    assert [round(100 * share, 2) for share in (even.win, even.draw, even.loss)] == [
        44.06,
        11.88,
        44.06,
    ]
    assert "| 44.06% | 11.88% | 44.06% |\n\nExact" in odds_text(Press(), even)
    assert json.loads(json.dumps(odds_data(even)))["exact"] is True


@pytest.mark.parametrize(("book", "a", "b"), [(AEGON, 0, 0), (AEGON, 3, -1), (FIRE, 0, 4)])
def test_exact_odds_agree_with_the_engine(book, a, b):
    runs, dice = 6000, KEY.dice("bouts")
    riders = Entrant("A", bonus=a), Entrant("B", bonus=b)
    winners = Counter(
        single_bout(Kind.JOUST, *riders, book, Options(), dice).winner for _ in range(runs)
    )
    exact = odds(Kind.JOUST, a, b, book)
    assert exact.error is None
    assert exact.win + exact.draw + exact.loss == pytest.approx(1)
    for name, share in (("A", exact.win), (None, exact.draw), ("B", exact.loss)):
        assert winners[name] / runs == pytest.approx(share, abs=2 * margin(share, runs))


def test_a_duel_is_estimated_within_its_error():
    estimate = odds(Kind.DUEL, 2, 0, AEGON, Options(terms=DuelTerms(ending=DuelEnding.FIRST_BLOOD)))
    # Of 400 pairs of dice, 171 put the first side 4 or more ahead, and 105 the second.
    assert estimate.win == pytest.approx(171 / 276, abs=2 * estimate.error)
    text = odds_text(Press(), estimate)
    assert "+2 against +0, to first blood" in text
    assert "Estimated from 20,000 bouts" in text


@pytest.mark.parametrize(
    "rules",
    [
        "joust.totals_stop_at_zero = true",
        """[joust]
        passes = 50
        lances_to_win = "none"
        strong_hits_to_retire = "none"
        hits_to_retire = "none"
        bands = [
            { gap = "0-3", name = "a", effect = "nothing" },
            { gap = "4-6", name = "b", effect = "hit", loser = 1 },
            { gap = "7-9", name = "c", effect = "strong hit", striker = -2 },
            { gap = "10+", name = "d", effect = "lance", loser = 3 },
        ]""",
    ],
    ids=["floor", "too many states"],
)
def test_a_joust_that_cannot_be_worked_out_quickly_is_estimated(rules):
    estimate = odds(Kind.JOUST, 0, 0, house(rules))
    assert estimate.win == pytest.approx(estimate.loss, abs=4 * estimate.error)


def test_rounding_never_shows_the_unlikely_as_impossible():
    assert "| over 99.99% | under 0.01% |" in odds_text(Press(), odds(Kind.JOUST, 18, 0, AEGON))


def test_a_forecast_finds_the_favourite_and_the_toll():
    done = []
    entrants = [*field(5), Entrant("Star", bonus=12)]
    result = forecast(Kind.JOUST, entrants, AEGON, Options(), KEY, 200, done.append)
    assert done == list(range(1, 201))
    assert result.prospects[0].name == "Star"
    assert sum(each.win for each in result.prospects) == pytest.approx(1)
    assert sum(each.death for each in result.prospects) == pytest.approx(result.deaths)
    assert result.injuries["minor"] > result.injuries["critical"] > 0
    assert json.loads(json.dumps(forecast_data(result)))["entrants"][0]["name"] == "Star"


def test_a_forecast_follows_the_settings():
    result = forecast(Kind.SQUIRES, field(6), AEGON, Options(injuries=False), KEY, 50)
    assert (sum(result.injuries.values()), result.any_death) == (0, 0)
    with pytest.raises(BadInput, match="from 1 to"):
        forecast(Kind.SQUIRES, field(6), AEGON, Options(), KEY, 0)


@pytest.mark.parametrize("render", RENDERERS)
@pytest.mark.parametrize(("kind", "tables"), [(Kind.MELEE, 2), (Kind.ARCHERY, 1)])
def test_a_forecast_renders_as_tables_whatever_the_names(render, kind, tables):
    result = forecast(kind, [Entrant("*A* | u/b"), Entrant("C")], AEGON, Options(), KEY, 20)
    html = render(forecast_text(Press(), result))
    assert tags(html).count("table") == tables
    assert "*A* | u/b\t" in copied_text(html)


@pytest.mark.parametrize(("morale", "options"), [(0, Options()), (100, Options(injuries=False))])
def test_an_even_morale_duel_is_worked_out_exactly(morale, options):
    side = [Entrant("Alyn", morale=morale)], [Entrant("Bryce", morale=morale)]

    even = odds_of_sides(Kind.DUEL, side, FIRE, options)

    assert even.runs is None
    assert even.win == pytest.approx(even.loss)

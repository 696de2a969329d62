import re
from dataclasses import replace

import pytest

from redditbot.posts.press import Press
from redditbot.reading.moves.tarot import GRAMMAR
from rules.tarot import SYSTEM
from rules.tarot.tables import Sheet, Stakes, Terms
from tests.support.renderers import RENDERERS, copied_text, tags
from tests.support.tarot import dealt, played_with_extras, say
from tests.support.turns import default_rules

PRESS = Press()
RULES = default_rules(SYSTEM)


def prompt(state):
    (seat,) = SYSTEM.awaited(state)
    moves = [GRAMMAR.spell(move, state, seat) for move in SYSTEM.legal(state, seat)]
    return PRESS.phrase("tarot.prompt", view=SYSTEM.view(state, seat), moves=moves)


@pytest.mark.parametrize("render", RENDERERS)
@pytest.mark.parametrize("seed", range(3))
def test_every_post_of_a_duel_renders_with_its_table_and_every_card(render, seed):
    duel = played_with_extras(seed)
    posts = [prompt(state) for state in duel.states[:-1]]
    posts += [PRESS.phrase("tarot.status", view=SYSTEM.view(state, None)) for state in duel.states]
    for report in duel.reports:
        posts.append(PRESS.phrase("tarot.report", report=report))
        for blow in report.view.blows:
            played = [*blow.cards, *([blow.answer.card] if blow.answer else [])]
            assert all(str(card) in posts[-1] for card in played if card)
    for post in posts:
        html = render(post)
        assert tags(html).count("td") == 10
        assert not re.search(r"[*|`\\]|None|  |\.[A-Z]", copied_text(html))


@pytest.mark.parametrize("render", RENDERERS)
@pytest.mark.parametrize("name", ["*Al|an* [x](y) u/bob", "!yield", "_Alan_."])
def test_a_name_stays_text(render, name):
    def html(name):
        duel = dealt("9 of coins", "2 of swords", stakes=Stakes.FIRST_BLOOD)
        duel.states[-1] = duel.state.seating(0, replace(duel.state.duelists[0], name=name))
        return render(PRESS.phrase("tarot.report", report=say(duel, 0, "9 of coins")[0]))

    assert tags(html(name)) == tags(html("Alan"))


def test_the_defender_is_told_the_attack_the_hand_and_what_each_move_does():
    duel = dealt("knight of staves, 9 of coins", "2 of coins, 10 of coins, fool, 3 of swords")
    say(duel, 0, "knight + 9")
    text = prompt(duel.state)
    for part in (
        "Knight of Staves + 9 of Coins, a lunge in prime (Coins, low right), strength 9.",
        "**the Fool** (looks left), **3 of Swords**.",
        "- `parry 10 of Coins`: safe, and earns a riposte\n",
        "- `parry 2 of Coins`: you take 2 wounds\n",
        "- `no defense`: you take 3 wounds\n",
    ):
        assert part in text


def test_orders_are_echoed():
    duel = dealt("9 of coins", "jack of coins, 3 of swords, fool")
    say(duel, 1, "discard the fool, next jack + 3 as cups, auto")
    text = PRESS.phrase("tarot.noted", view=duel.view(1))
    assert "you discard the Fool. Your next attack is Jack of Coins + 3 of Swords as Chal" in text
    assert "until you send `manual`" in text


@pytest.mark.parametrize(
    ("text", "details", "ending"),
    [
        ("yield", {}, "**Victory to Brienne:** Alan concedes."),
        ("end the duel", {}, "**No winner:** Alan is satisfied, and ends the duel."),
        ("pass", {"most_exchanges": 1}, "neither is worse hurt."),
        ("9 coins", {"most_exchanges": 1}, "Brienne is the worse hurt after the last exchange."),
        ("king + 9", {}, "**Victory to Alan:** Brienne is slain."),
        ("king + 9", {"stakes": Stakes.FIRST_BLOOD}, "first to bleed. The wound is mortal."),
        ("knight + 9", {"stakes": Stakes.DISABLED}, "Brienne can fight no more."),
    ],
)
def test_the_last_report_tells_how_the_duel_ended(text, details, ending):
    duel = dealt("9 of coins, king of coins, knight of coins", "2 of swords", **details)
    assert PRESS.phrase("tarot.report", report=say(duel, 0, text)[0]).endswith(ending)


def test_a_forfeit_is_told():
    duel = dealt(missed_deadlines=1)
    text = PRESS.phrase("tarot.report", report=duel.move(0, SYSTEM.silence(duel.state, 0))[0])
    assert "Deadline missed by Alan" in text
    assert text.endswith("Alan forfeits by silence.")


@pytest.mark.parametrize("stakes", Stakes)
def test_the_terms_are_a_line_that_says_how_long_a_duel_runs(stakes):
    line = PRESS.phrase("tarot.terms", terms=Terms(stakes), rules=RULES)
    assert re.fullmatch(rf"Tarot fencing .*{stakes}.* usually takes \d+ to \d+ exchanges.*", line)


def test_a_sheet_is_a_line_with_no_secrets():
    sheet = Sheet(6, 4, "rapier")
    line = PRESS.phrase("tarot.sheet", sheet=sheet, rules=RULES)
    assert line == "Fencing 6, Endurance 4, weapon: rapier"
    assert PRESS.phrase("tarot.secrets", sheet=sheet) == ""

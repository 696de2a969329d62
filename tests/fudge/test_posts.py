import pytest
from hypothesis import given, settings

from redditbot.posts.press import Press
from redditbot.reading.moves.fudge import GRAMMAR
from rules.fudge import SYSTEM
from rules.fudge.moves import Move
from rules.fudge.sheets import Sheet, Terms
from rules.turns import Fighter
from tests.support.fudge import DUELS, RULES, SCRIPTS, TERMS, attempt, duel, fight, say
from tests.support.renderers import RENDERERS, copied_text, tags
from tests.support.turns import begin, play_automatically, play_silently

PRESS = Press()


def told(report):
    return PRESS.phrase("fudge.report", report=report)


def prompt(state, seat):
    moves = [GRAMMAR.spell(move, state, seat) for move in SYSTEM.legal(state, seat)]
    return PRESS.phrase("fudge.prompt", view=SYSTEM.view(state, seat), moves=moves)


def tabled_posts(played):
    yield from map(told, played.reports)
    for state in (played.states[0], played.state):
        yield PRESS.phrase("fudge.status", view=SYSTEM.view(state, None))
    yield prompt(played.states[0], 0)


def test_a_round_shows_every_die_and_the_state():
    report = fight(duel(rolls=(1, -1)), "3 attack", "1 attack 2 defend")
    assert told(report).splitlines() == [
        "**Round 1**",
        "",
        "- Orders of Alan: 3 Attacks, 0 Defenses, 1 Rest.",
        "- Orders of Brienne: 1 Attack, 2 Defenses, 1 Rest. Defenses funded: 2.",
        "- Blow by Alan: 3 Attacks - 2 Defenses + dice (0, +1) = 2. "
        "Brienne takes 2 damage: **Scratch**.",
        "- Blow by Brienne: 1 Attack - 0 Defenses + dice (-1, 0) = 0. No wound.",
        "- Resting gives Alan 1 AP.",
        "- Resting gives Brienne 1 DP.",
        "",
        "|Fighter|AP|DP|FP|Wounds|",
        "|:-|-:|-:|-:|:-|",
        "|Alan|6|8|0|none|",
        "|Brienne|7|7|0|Scratch (2 damage)|",
    ]


@pytest.mark.parametrize(
    ("a", "b", "words"),
    [
        ("refuse yield", "yield", "recorded against Alan"),
        ("auto", "yield", "**Winner: Alan**, as Brienne yields. Each fighter loses 1 Fatigue."),
        ("4 attack, every round", "rest, every round", "**Winner: Alan**, as Brienne is out."),
        ("rest, every round", "rest, every round", "**A draw** after 20 rounds"),
    ],
)
def test_the_last_post_tells_what_came_of_it(a, b, words):
    played = duel()
    fight(played, a, b)
    assert words in told(played.reports[-1])


def test_forfeits_are_told():
    assert "The duel is void" in told(play_silently(duel()).reports[-1])
    played = duel()
    say(played, 0, "rest, every round")
    played.play(lambda _: (1, Move(missed=True)))
    assert "by forfeit: Brienne missed 3 deadlines" in told(played.reports[-1])


@settings(max_examples=25)
@given(DUELS, SCRIPTS)
def test_posts_render_on_old_and_new_reddit(played, script):
    attempt(played, script)
    note = PRESS.phrase("fudge.noted", view=played.view(0))
    for render in RENDERERS:
        assert set(tags(render(note))) <= {"p", "code"}
        for post in tabled_posts(play_automatically(played)):
            html = render(post)
            assert tags(html).count("td") == 10
            assert "pre" not in tags(html)
            assert not set("|*\\`") & set(copied_text(html))


@pytest.mark.parametrize("render", RENDERERS)
def test_a_name_stays_text(render):
    name = "!yield | *Bob* u/bob"
    lineup = [Fighter(name, 0, Sheet()), Fighter("# Ann", 1, Sheet())]
    for post in tabled_posts(play_automatically(begin(SYSTEM, lineup=lineup))):
        assert not {"a", "em", "h1"} & set(tags(render(post)))
        assert "yield | *Bob* u/bob" in copied_text(render(post))


def test_everything_that_a_prompt_offers_can_be_sent():
    played = duel(Terms(), points=2)
    state = played.state
    for offer in prompt(state, 0).split("`")[1::2]:
        text = f"1 attack, {offer}" if offer.startswith(("buy", "every")) else offer
        move = GRAMMAR.move(text, state, 0).value
        assert SYSTEM.step(state, 0, move, played.key).state.fought == 0


@given(TERMS)
def test_terms_are_one_line_that_gives_the_usual_length(terms):
    (line,) = PRESS.phrase("fudge.terms", terms=terms, rules=RULES).splitlines()
    assert "usually runs" in line


def test_a_sheet_is_one_line():
    sheet = Sheet(weapon=5, shield=0, reach=True, armor=True)
    assert PRESS.phrase("fudge.sheet", sheet=sheet, rules=RULES) == (
        "Weapon Good, no shield, Dodge Fair, Strength Fair, Agility Fair, longer reach, "
        "armor (no effect): 5 dice, 10 AP, 0 DP, 2 FP."
    )
    assert "You have 2 on it" in PRESS.phrase("fudge.secrets", sheet=Sheet(tie_break=2))

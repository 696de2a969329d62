import pytest

from redditbot.posts.press import Press
from redditbot.reading.moves.skirmish import GRAMMAR
from rules.skirmish import SYSTEM
from rules.turns import Fighter
from tests.support.renderers import RENDERERS, copied_text, tags
from tests.support.skirmishes import HIT, RULES, say, sheet, skirmish
from tests.support.turns import begin, play_randomly, play_silently

PRESS = Press()


def post(macro, **values):
    return PRESS.phrase(f"skirmish.{macro}", **values)


def notes(state, seat):
    view = SYSTEM.view(state, seat)
    moves = [GRAMMAR.spell(move, state, seat) for move in SYSTEM.legal(state, seat)]
    return [post("noted", view=view), *([post("prompt", view=view, moves=moves)] if moves else [])]


def seen_by_others(duel, keeper):
    """Everything, at every step so far, that anyone but one seat is given."""
    seen = [duel.reports, [post("report", report=report) for report in duel.reports]]
    seen.append(post("sheet", sheet=duel.state[keeper].sheet, rules=RULES))
    for state in duel.states:
        public = SYSTEM.view(state, None)
        seen += [SYSTEM.awaited(state), SYSTEM.ending(state), public, post("status", view=public)]
        for seat in set(state.order) - {keeper}:
            seen += [SYSTEM.view(state, seat), notes(state, seat)]
    return seen


@pytest.mark.parametrize(
    "secrets",
    [
        ("standing: attack Alan", "standing: defend, retreat at 2 health"),
        ("standing: attack Alan", "auto"),
        ("refuse surrender", "accept surrender"),
        ("no pursuit", "retreat at 3 health"),
    ],
)
def test_standing_orders_are_hidden_until_they_act(secrets):
    duels = [skirmish("Alan", "Bob / Carl") for _ in secrets]
    for duel, secret in zip(duels, secrets, strict=True):
        say(duel, Bob=secret, Carl="defend")
    assert seen_by_others(duels[0], 1) == seen_by_others(duels[1], 1)
    assert notes(duels[0].state, 1) != notes(duels[1].state, 1)


@pytest.mark.parametrize("seed", range(5))
def test_a_refused_false_surrender_looks_true_to_the_very_end(seed):
    seen = []
    for offer in ("surrender", "false surrender"):
        duel = skirmish("Alan, fighting 7", seed=seed)
        say(duel, Alan="standing: attack, refuse surrender", Bob=f"{offer}, standing: defend")
        seen.append(seen_by_others(play_silently(duel), 1))
    assert seen[0] == seen[1]


def test_an_opening_ambush_that_is_never_rolled_is_never_told():
    duels = [skirmish("Alan, ambush", bob, dice=HIT * 2) for bob in ("Bob", "Bob, ambush")]
    assert seen_by_others(duels[0], 1) == seen_by_others(duels[1], 1)


def test_a_report_shows_every_die_and_the_state():
    duel = skirmish("Alan, castle-forged", "Bob, dog", "first strike, mud", [12, 11])
    say(duel, Alan="attack", Bob="defend")
    assert post("report", report=duel.reports[-1]).split("\n\n") == [
        "**Round 1**",
        "**Attack** by Alan on Bob: **15** (die 12, Fighting +3, weapon +1, terrain -1) against "
        "**14** (die 11, Fighting +3, warbeast +1, terrain -1). **A hit**, leaving 2 health.",
        "**Pure Defense** by Bob: +1 until their next turn.",
        "| Fighter | Health | State |\n|:-|:-|:-|\n| Alan | 3 of 3 | fighting |\n"
        "| Bob | 2 of 3 | fighting, in Pure Defense; dog at 2 health |",
        "Round 2 of at most 30 waits for Alan, Bob.",
    ]


@pytest.mark.parametrize(
    ("text", "veteran"), [("", False), ("fighting 4", True), ("stealth 3, tactics 3", False)]
)
def test_the_sheet_line_notes_a_veteran(text, veteran):
    assert ("veteran" in post("sheet", sheet=sheet(text), rules=RULES)) is veteran


def test_terms_sheets_and_secrets_are_one_line_each():
    text = "mud, cover, prepared, first strike, fighting vs tactics, marksmanship 4, dog, ambush Bo"
    for terms, said in (GRAMMAR.challenge(each, RULES) for each in ("", text)):
        lines = [
            post("terms", terms=terms, rules=RULES),
            post("sheet", sheet=said.value.sheet, rules=RULES),
            post("secrets", sheet=said.value.sheet),
        ]
        assert [line.count("\n") for line in lines] == [0, 0, 0]


@pytest.mark.parametrize("render", RENDERERS)
@pytest.mark.parametrize("seed", range(4))
def test_posts_render_with_any_names(render, seed):
    names = ["!yield", "A | *B*", "u/someone", "1. [x](y)"]
    gear = sheet("bow, foresight, ambush, beast: Grey_Wind_")
    lineup = [Fighter(name, seat % 2, gear) for seat, name in enumerate(names)]
    terms, _ = GRAMMAR.challenge("mud, cover", RULES)
    duel = play_randomly(begin(SYSTEM, terms=terms, lineup=lineup, seed=seed), seed, silence=0.1)
    for report in duel.reports:
        html = render(post("report", report=report))
        columns = 7 if report is duel.reports[0] else 4
        assert tags(html).count("td") == columns * len(names)
        assert not {"a", "em", "pre"} & set(tags(html))
        assert "**" not in copied_text(html)
        assert "<p>! yield" not in html
        assert all(name in copied_text(html) for name in names[1:])
    table = {"table", "thead", "tbody", "tr", "th", "td"}
    for state in duel.states[::5]:
        for note in notes(state, 0):
            assert set(tags(render(note))) <= {"p", "strong", "code", "ul", "li"} | table

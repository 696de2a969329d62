from dataclasses import replace

import cattrs
from hypothesis import given
from hypothesis import strategies as st

from redditbot.posts.press import Press
from rules.fudge import SYSTEM
from rules.fudge.moves import Move
from rules.fudge.sheets import Sheet
from rules.turns import IllegalMove
from tests.support.fudge import DUELS, RULES, SCRIPTS, SECRET_MOVES, attempt
from tests.support.turns import begin, fighters, play_randomly


@given(DUELS, SCRIPTS, st.integers())
def test_every_duel_ends_and_no_pool_goes_negative(played, script, seed):
    play_randomly(attempt(played, script), seed, silence=0.1)
    assert played.state.fought <= RULES.round_cap
    for state in played.states:
        assert bool(SYSTEM.awaited(state)) != bool(state.ending)
        assert all(min(d.ap, d.dp, d.fp) >= 0 for d in state.duelists)


@given(DUELS, SCRIPTS)
def test_stored_moves_replay_to_the_same_state(played, script):
    converter = cattrs.Converter(omit_if_default=True)
    state = played.state
    for seat, move in attempt(played, script).moves:
        stored = converter.structure(converter.unstructure(move), Move)
        state = SYSTEM.step(state, seat, stored, played.key).state
    assert state == played.state


def seen_by_others(state, seat):
    press, public, foe = Press(), SYSTEM.view(state, None), SYSTEM.view(state, 1 - seat)
    return (
        public,
        foe,
        SYSTEM.awaited(state),
        SYSTEM.legal(state, 1 - seat),
        press.phrase("fudge.status", view=public),
        press.phrase("fudge.prompt", view=foe, moves=[]),
        press.phrase("fudge.noted", view=foe),
    )


@given(DUELS, st.integers(0, 1), st.lists(SECRET_MOVES, min_size=1, max_size=4))
def test_a_secret_order_changes_nothing_that_others_see(played, seat, secrets):
    played.move(seat, SYSTEM.legal(played.state, seat)[0])
    before = seen_by_others(played.state, seat)
    for secret in secrets:
        try:
            assert played.move(seat, secret) == ()
        except IllegalMove:
            continue
        assert seen_by_others(played.state, seat) == before


def test_an_unused_tie_break_is_never_shown():
    def shown(sheet):
        played = begin(SYSTEM, lineup=fighters(sheet, Sheet(reach=True)))
        line = Press().phrase("fudge.sheet", sheet=sheet, rules=RULES)
        return line, played.reports, seen_by_others(played.state, 0)

    assert shown(Sheet()) == shown(replace(Sheet(), tie_break=2))

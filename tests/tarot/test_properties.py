import json
from collections import Counter
from dataclasses import replace

import cattrs
from hypothesis import given, settings
from hypothesis import strategies as st

from redditbot.posts.press import Press
from redditbot.reading.moves.tarot import GRAMMAR
from rules.tarot import SYSTEM
from rules.tarot.cards import DECK
from rules.tarot.moves import PASS, Move
from rules.tarot.tables import Stakes
from rules.turns import Step
from tests.support.tarot import dealt, played_with_extras, say

PRESS = Press()
duels = st.builds(
    played_with_extras,
    seed=st.integers(0, 10**6),
    fencing=st.tuples(st.integers(0, 10), st.integers(0, 10)),
    endurance=st.tuples(st.integers(1, 10), st.integers(1, 10)),
    stakes=st.sampled_from(Stakes),
)


def every_card(state):
    hands = (card for duelist in state.duelists for card in duelist.hand)
    return Counter((*hands, *state.piles.deck, *state.piles.discarded))


@given(duels)
def test_random_play_ends_with_one_report_an_exchange_and_no_card_lost(duel):
    assert [report.view.exchange for report in duel.reports] == [*range(1, duel.state.exchange + 1)]
    assert duel.state.exchange <= 40
    assert all(every_card(state) == Counter(DECK) for state in duel.states)


def test_no_card_is_lost_in_reshuffles():
    duel = dealt()
    while duel.awaited:
        (seat,) = duel.awaited
        say(duel, seat, "pass, discard all")
        assert every_card(duel.state) == Counter(DECK)
    assert duel.state.piles.shuffles > 3


@settings(max_examples=20)
@given(duels)
def test_stored_moves_replay_the_duel(duel):
    converter = cattrs.Converter(omit_if_default=True)
    state = duel.states[0]
    for seat, move in duel.moves:
        stored = json.loads(json.dumps(converter.unstructure(move)))
        state = SYSTEM.step(state, seat, converter.structure(stored, Move), duel.key).state
    assert state == duel.state


@settings(max_examples=20)
@given(duels)
def test_every_move_reads_back_as_it_is_spelled(duel):
    for state, (seat, made) in zip(duel.states, duel.moves, strict=False):
        for move in (*SYSTEM.legal(state, seat), *([] if made.missed else [made])):
            said = GRAMMAR.move(GRAMMAR.spell(move, state, seat), state, seat)
            assert said.value == move
            assert said.secret == (move.discards is not None or move.plan is not None)


def told(step, seat):
    """All that the public and one seat get."""
    public, own = SYSTEM.view(step.state, None), SYSTEM.view(step.state, seat)
    moves = [GRAMMAR.spell(move, step.state, seat) for move in SYSTEM.legal(step.state, seat)]
    return (
        (step.reports, public, own, SYSTEM.awaited(step.state)),
        [PRESS.phrase("tarot.report", report=report) for report in step.reports],
        PRESS.phrase("tarot.status", view=public),
        PRESS.phrase("tarot.prompt", view=own, moves=moves),
        PRESS.phrase("tarot.noted", view=own),
    )


@settings(max_examples=15)
@given(duels, st.sampled_from([0, 1]))
def test_nobody_else_can_tell_one_hand_or_order_from_another(duel, seat):
    for state in duel.states[:12]:
        duelist, deck = state.duelists[seat], state.piles.deck
        size = len(duelist.hand)
        other = replace(duelist, hand=deck[:size], discards=deck[:1], plan=PASS)
        piles = replace(state.piles, deck=(*deck[size:], *duelist.hand))
        changed = replace(state.seating(seat, other), piles=piles)
        assert told(Step(changed), 1 - seat) == told(Step(state), 1 - seat)


@settings(max_examples=15)
@given(duels)
def test_discards_change_nothing_for_anyone_else_even_after_the_refill(duel):
    for state, (seat, _) in zip(duel.states[:6], duel.moves, strict=False):
        move = SYSTEM.legal(state, seat)[0]
        spare = tuple(card for card in state.duelists[seat].hand if card not in move.cards)
        keeping, discarding = (
            SYSTEM.step(state, seat, replace(move, discards=discards), duel.key)
            for discards in ((), spare)
        )
        # An attack planned by the opponent would be played at once against the new hand.
        if state.duelists[1 - seat].plan is None and discarding.state.piles.shuffles == 1:
            assert told(keeping, 1 - seat) == told(discarding, 1 - seat)


def test_a_planned_attack_shows_nowhere_until_it_is_played():
    steps = []
    for plan in ("", ", next 7 of swords", ", next pass"):
        duel = dealt("5 of coins, 7 of swords", "2 of coins, 3 of staves")
        reports = say(duel, 0, "5 of coins" + plan) + say(duel, 1, "parry 2 of coins")
        steps.append(told(Step(duel.state, reports), 1))
    assert steps[0] == steps[1] == steps[2]

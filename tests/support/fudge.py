"""FUDGE duels with chosen dice, and strategies for their moves."""

from dataclasses import dataclass, replace

from hypothesis import strategies as st

from redditbot.reading.moves.fudge import GRAMMAR
from rules.dice import GivenDice
from rules.fudge import SYSTEM
from rules.fudge.moves import Cancel, Funding, Move, Order, Plan, Pool
from rules.fudge.sheets import Sheet, Terms
from rules.turns import IllegalMove
from tests.support.turns import begin, default_rules, fighters

RULES = default_rules(SYSTEM)
DEATH = Terms(to_the_death=True)


@dataclass(frozen=True)
class Rolls:
    """In place of a Key: each seat's 2dF always total the same."""

    totals: tuple

    def dice(self, label):
        total = self.totals[int(label[-1])]
        return GivenDice([total // 2 + 2, total - total // 2 + 2])


def duel(terms=DEATH, a=None, b=None, rolls=(0, 0), rules=RULES, **sheet):
    """Fair fighters with no FP, of whom seat 0 strikes first. `a` and `b` change a Duelist."""
    sheet = Sheet(**{"points": 0} | sheet)
    lineup = fighters(replace(sheet, reach=True), sheet)
    played = begin(SYSTEM, rules=rules, terms=terms, lineup=lineup, key=Rolls(rolls))
    played.states.append(played.state.changed(0, **a or {}).changed(1, **b or {}))
    return played


def say(played, seat, text):
    return played.move(seat, GRAMMAR.move(text, played.state, seat).value)


def fight(played, a, b):
    """One round, and its report."""
    say(played, 0, a)
    return say(played, 1, b)[0]


def pools(played):
    return [(duelist.ap, duelist.dp) for duelist in played.state.duelists]


def attempt(played, script):
    """Make those moves of a script that are legal."""
    for seat, move in script:
        try:
            played.move(seat, move)
        except IllegalMove:
            continue
    return played


def _maybe(strategy):
    return st.none() | strategy


_FEW = st.sampled_from([0, 0, 0, 1, 2])
_LEVELS = st.integers(2, 7)
TERMS = st.builds(Terms, even=st.booleans(), deadly=st.booleans()) | st.builds(
    Terms, to_the_death=st.just(True), deadly=st.booleans()
)
SHEETS = st.builds(
    Sheet,
    weapon=_LEVELS,
    shield=st.integers(0, 7),
    dodge=_LEVELS,
    strength=_LEVELS,
    agility=_LEVELS,
    reach=st.booleans(),
    armor=st.booleans(),
    points=_maybe(st.integers(2, 14)),
    tie_break=_FEW,
)
ORDERS = st.builds(
    Order,
    attacks=st.integers(0, 3),
    defenses=st.integers(0, 2),
    gain=_maybe(st.sampled_from(Pool)),
    **dict.fromkeys(["rests", "ap_rests", "dp_rests", "buy_dice", "buy_ap", "buy_dp"], _FEW),
)
SECRET_MOVES = st.builds(
    Move,
    order=_maybe(ORDERS),
    plan=_maybe(st.sampled_from(Plan)),
    funding=_maybe(st.sampled_from(Funding)),
    fund_cap=_maybe(st.integers(0, 4)),
    cancel=_maybe(st.sampled_from(Cancel)),
    **dict.fromkeys(["fund_with_ap", "refuse_first_blood", "accept_yield"], _maybe(st.booleans())),
).filter(lambda move: move != Move())
SCRIPTS = st.lists(
    st.tuples(
        st.integers(0, 1), SECRET_MOVES | st.sampled_from([Move(missed=True), Move(yields=True)])
    ),
    max_size=12,
)
DUELS = st.builds(
    lambda terms, a, b, seed: begin(SYSTEM, terms=terms, lineup=fighters(a, b), seed=seed),
    TERMS,
    SHEETS,
    SHEETS,
    st.integers(0, 10**6),
)

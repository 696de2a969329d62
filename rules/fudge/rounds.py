"""One round, from the reveal to the Rests."""

from dataclasses import replace

from rules.dice import Key
from rules.fudge.blows import strike
from rules.fudge.moves import Funding, Order, Policies, Pool
from rules.fudge.orders import standing_order
from rules.fudge.reports import Gain, Play, Round, board
from rules.fudge.state import SEATS, By, Duelist, State, foe_of
from rules.fudge.tables import Rules


def fight(state: State, orders: tuple[Order, Order], key: Key) -> tuple[State, Round]:
    rules = state.rules
    duelists, plays = zip(
        *(
            _pay(rules, state.duelists[seat], orders[seat], orders[foe_of(seat)].attacks)
            for seat in SEATS
        ),
        strict=True,
    )
    state, blows = strike(replace(state, duelists=duelists, fought=state.round), plays, key)
    gains: tuple[Gain, ...] = ()
    if state.ending is None:
        gains = tuple(_gain(rules, state.duelists[seat], plays[seat]) for seat in SEATS)
        rested = tuple(_rested(rules, state.duelists[seat], gains[seat]) for seat in SEATS)
        state = _capped(replace(state, duelists=rested))
    return state, Round(board(state), plays, blows, gains)


def _pay(rules: Rules, duelist: Duelist, order: Order, incoming: int) -> tuple[Duelist, Play]:
    """Purchases first, then Attacks, then Defenses: from DP, and from AP once those are gone."""
    pools, policies = rules.pools, duelist.policies
    ap = duelist.ap + order.buy_ap - order.attacks * pools.attack_ap
    dp = duelist.dp + order.buy_dp
    wanted = min(order.defenses, _worth_funding(rules, policies, incoming))
    by_dp = min(wanted, dp // pools.defense_dp)
    by_ap = min(wanted - by_dp, ap // pools.defense_ap) if policies.fund_with_ap else 0
    paid = replace(
        duelist,
        ap=ap - by_ap * pools.defense_ap,
        dp=dp - by_dp * pools.defense_dp,
        fp=duelist.fp - order.price,
    )
    rests = duelist.dice + order.buy_dice - order.attacks - order.defenses
    return paid, Play(order, rests, by_dp, by_ap, duelist.late)


def _worth_funding(rules: Rules, policies: Policies, incoming: int) -> int:
    if not incoming or policies.funding is Funding.NONE:
        return 0
    worth = incoming + (rules.damage_dice if policies.funding is Funding.SAFE else 0)
    return worth if policies.fund_cap is None else min(worth, policies.fund_cap)


def _gain(rules: Rules, duelist: Duelist, play: Play) -> Gain:
    order, each = play.order, rules.pools.rest_gain
    ap, dp = order.ap_rests * each, order.dp_rests * each
    for _ in range(play.rests - order.ap_rests - order.dp_rests):
        lower = Pool.AP if duelist.ap + ap <= duelist.dp + dp else Pool.DP
        if (order.gain or lower) is Pool.AP:
            ap += each
        else:
            dp += each
    return Gain(ap, dp)


def _rested(rules: Rules, duelist: Duelist, gain: Gain) -> Duelist:
    """The duelist as the next round opens."""
    rested = replace(
        duelist,
        ap=duelist.ap + gain.ap,
        dp=duelist.dp + gain.dp,
        missed=duelist.missed if duelist.late else 0,
        late=False,
        offered=False,
    )
    return replace(rested, order=standing_order(rules, rested))


def _capped(state: State) -> State:
    if state.fought < state.rules.round_cap:
        return state
    taken = [duelist.wounds.damage for duelist in state.duelists]
    if taken[0] == taken[1]:
        return state.ended(None, By.DRAW)
    return state.ended(taken.index(min(taken)), By.DAMAGE)

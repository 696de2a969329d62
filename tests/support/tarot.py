"""Tarot duels with chosen hands."""

import random
from dataclasses import replace

from redditbot.reading.moves.tarot import GRAMMAR
from rules.tarot import SYSTEM
from rules.tarot.cards import DECK
from rules.tarot.moves import Attack
from rules.tarot.piles import Piles
from rules.tarot.tables import Sheet, Stakes, Terms
from tests.support.turns import begin, default_rules, fighters

_BY_NAME = {str(card).lower().removeprefix("the "): card for card in DECK}


def card(name):
    return _BY_NAME[name.lower()]


def cards(names):
    return tuple(card(name) for name in names.split(", ") if name)


def attack(names, feint=None):
    return Attack(cards(names), feint)


def dealt(first="", second="", fencing=(5, 5), endurance=(5, 5), stakes=Stakes.DEATH, **changes):
    """A new duel in which the fencers hold just these cards. The rest lie in order in the deck."""
    duel = begin(
        SYSTEM,
        rules=default_rules(SYSTEM, **changes),
        terms=Terms(stakes),
        lineup=fighters(*map(Sheet, fencing, endurance)),
    )
    hands = cards(first), cards(second)
    deck = tuple(card for card in DECK if card not in hands[0] + hands[1])
    duelists = tuple(
        replace(duelist, hand=hand)
        for duelist, hand in zip(duel.state.duelists, hands, strict=True)
    )
    duel.states[-1] = replace(duel.state, duelists=duelists, piles=Piles(deck, (), 1))
    return duel


def say(duel, seat, text):
    """Make the move that the text spells, and return its reports."""
    return duel.move(seat, GRAMMAR.move(text, duel.state, seat).value)


def played_with_extras(seed, fencing=(5, 5), endurance=(10, 10), stakes=Stakes.DEATH):
    """A whole duel of random legal moves, with random discards, plans and missed deadlines."""
    source = random.Random(seed)

    def choose(duel):
        (seat,) = duel.awaited
        if source.random() < 0.05:
            return seat, SYSTEM.silence(duel.state, seat)
        move = source.choice(SYSTEM.legal(duel.state, seat))
        spare = [card for card in duel.view(seat).hand if card not in move.cards]
        source.shuffle(spare)
        if spare and spare[-1].is_number and fencing[seat] and source.random() < 0.3:
            move = replace(move, plan=Attack((spare.pop(),)))
        if source.random() < 0.7:
            move = replace(move, discards=tuple(spare[: source.randint(0, len(spare))]))
        return seat, move

    lineup = fighters(*map(Sheet, fencing, endurance))
    return begin(SYSTEM, terms=Terms(stakes), lineup=lineup, seed=seed).play(choose)

"""What a bout may have beyond its passes: morale, injuries on the way, sides and armies."""

from collections.abc import Iterator, Sequence

from redditbot.posts.blocks import (
    Block,
    Detail,
    Fact,
    flat,
    injury_dice_facts,
    named_roll_facts,
    roll_facts,
    signed,
)
from rules.outcome import Bout, Strike
from rules.terms import Entrant


def is_eventful(bout: Bout) -> bool:
    """Whether a plain table of passes would leave something out."""
    return bool(bout.morale or bout.armies or any(one.strike for one in bout.passes))


def declared_blocks(entrants: Sequence[Entrant]) -> list[Block]:
    """For a seal: whatever its entrants bring beside an age and a bonus."""
    listed = [each for each in entrants if each != Entrant(each.name, each.age, each.bonus)]
    facts = flat(map(_declared_facts, listed))
    block = Block("results/seal.declared", {"entrants": listed}, "the roster", facts)
    return [block] if listed else []


def _declared_facts(entrant: Entrant) -> Iterator[Fact]:
    yield from (entrant.name, entrant.side, entrant.strength, signed(entrant.morale))
    yield from (signed(entrant.damage), entrant.skills or None, signed(-entrant.threshold))


def wide_facts(bout: Bout) -> Iterator[Fact]:
    """The first edition's table."""
    for one in bout.passes:
        yield from (one.number, *roll_facts(one.a), *roll_facts(one.b), one.gap, one.result)


def dice_facts(bout: Bout) -> Iterator[Fact]:
    """The line that holds what the table has no room for."""
    for one in bout.passes:
        if len(one.a.faces) > 1:
            yield from (*one.a.faces, signed(one.a.modifier), *one.b.faces, signed(one.b.modifier))
        if one.morale:
            yield one.result
            yield from one.strike.damage_dice if one.strike else ()


def blow_facts(bout: Bout) -> Iterator[Fact]:
    """A bout's table, and the notes under it. The first edition's table shows all these too."""
    for one in bout.passes:
        yield one.number
        for roll in (one.a, one.b):
            yield from roll_facts(roll) if len(roll.faces) == 1 else (roll.total,)
        if one.morale:
            yield from (one.strike.damage if one.strike else None, *one.morale)
        else:
            yield one.result
    for one in bout.passes:
        if one.strike and one.strike.injury_dice and not one.strike.beaten:
            yield from (one.strike.struck, *injury_dice_facts(one.strike.injury_dice))


def clash_blocks(bout: Bout, detail: Detail) -> Iterator[Block]:
    """In brief, a round is only the blows that beat or injured somebody."""
    for clash in bout.clashes:
        full = detail == Detail.FULL
        rolls = clash.rolls if full else ()
        strikes = [strike for strike in clash.strikes if full or strike.beaten or strike.injury]
        if rolls or strikes:
            facts = (clash.number, *named_roll_facts(rolls), *flat(map(_strike_facts, strikes)))
            values = {"bout": bout, "number": clash.number, "rolls": rolls, "strikes": strikes}
            yield Block("results/fights.clash", values, f"round {clash.number}", facts)


def _strike_facts(strike: Strike) -> Iterator[Fact]:
    yield from (strike.striker, strike.struck, strike.result, strike.damage, *strike.damage_dice)
    yield from (strike.morale, *injury_dice_facts(strike.injury_dice))

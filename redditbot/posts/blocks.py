"""The pieces of a result, between which it may be split into comments."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import chain

from redditbot.posts.press import Press
from rules.outcome import InjuryDie, Roll

Fact = str | int | None


@dataclass(frozen=True)
class Block:
    """A macro and its values, not yet rendered."""

    macro: str
    values: Mapping[str, object]
    place: str
    """What `verify` calls it: "the standings"."""
    facts: tuple[Fact, ...] = ()
    """The names and numbers that any wording must show, in order. None stands for nothing.

    Results that were published in other words are checked against these, so they never change.
    """
    heading: "Block | None" = None
    """Shown first, in the same comment. It has no facts."""
    footer: "Block | None" = None
    """Shown last, in the same comment. Its facts are the last of this block's."""
    story: str | None = None
    """The macro, of the same values, for the lines in which it only tells a story."""

    def story_lines(self, press: Press) -> frozenset[str]:
        """They repeat names, so `verify` must not take them for a showing of the facts."""
        return frozenset(press.phrase(self.story, **self.values).split("\n") if self.story else ())

    def text(self, press: Press) -> str:
        # Press strips a text's ends, so no macro can begin with an indented code block.
        body = press.phrase(self.macro, **self.values)
        if self.footer:
            body = f"{body}\n\n{self.footer.text(press)}".strip()
        return f"{self.heading.text(press)}\n\n{body}".strip() if self.heading else body


class Detail(StrEnum):
    """How much of a log is shown, from most to least."""

    FULL = "full"
    BRIEF = "brief"
    NONE = "none"


@dataclass(frozen=True)
class Log:
    """The dice of one phase of an event, such as its groups."""

    phase: str
    entries: Callable[[Detail], Iterable[Block]]
    heading: str = "results/words.log_heading"

    def blocks(self, detail: Detail) -> Iterator[Block]:
        values = {"phase": self.phase, "detail": detail}
        heading = Block(self.heading, values, "a heading")
        if detail == Detail.NONE:
            yield heading
            return
        for number, block in enumerate(self.entries(detail)):
            yield block if number else replace(block, heading=heading)


def flat(rows: Iterable[Iterable[Fact]]) -> tuple[Fact, ...]:
    return tuple(chain.from_iterable(rows))


def signed(modifier: int) -> str | None:
    """A modifier as a fact. One of zero is not shown."""
    return f"{modifier:+d}" if modifier else None


def roll_facts(roll: Roll) -> tuple[Fact, ...]:
    """The faces, modifier and total. A single die with no modifier shows no separate total."""
    summed = roll.modifier or len(roll.faces) > 1
    return (*roll.faces, signed(roll.modifier), roll.total if summed else None)


def named_roll_facts(
    rolls: Iterable[Roll], short: Mapping[str, str] | None = None
) -> tuple[Fact, ...]:
    """Each roll after its roller's name, or with `short`, after the short form of that."""
    return flat((short[roll.name] if short else roll.name, *roll_facts(roll)) for roll in rolls)


def injury_dice_facts(dice: Iterable[InjuryDie]) -> tuple[Fact, ...]:
    return flat((f"d{die.sides}", die.face, signed(die.modifier), die.result) for die in dice)


def rank_fact(rank: int, place: int | None) -> int | None:
    """A table shows places, but an older template shows ranks. If they differ, either will do."""
    return rank if place in (None, rank) else None

"""Dice that anyone can recompute from a key and a label.

Published results depend on every byte of this: see docs/dice.md before changing it.
"""

import hashlib
import struct
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Protocol, Self, TypeVar

from rules.errors import BadInput

T = TypeVar("T")

_WORDS = 2**32
MOST_SIDES = 1_000_000


class Dice(Protocol):
    def roll(self, sides: int) -> int:
        """The next face, from 1 to `sides`."""
        ...


@dataclass(frozen=True)
class Key:
    """The source of all an event's dice. Each label opens an independent stream."""

    digest: bytes

    @classmethod
    def of(cls, *parts: str) -> Self:
        """The SHA-256 of the parts, joined by line feeds."""
        return cls(hashlib.sha256("\n".join(parts).encode()).digest())

    def dice(self, label: str) -> "SeededDice":
        return SeededDice(self.digest + label.encode())


class SeededDice:
    """Faces cut from SHAKE-256 output, 32 bits at a time."""

    def __init__(self, seed: bytes) -> None:
        self._words = _words(seed)

    def roll(self, sides: int) -> int:
        if not 1 <= sides <= MOST_SIDES:
            raise BadInput(f"A die has from 1 to {MOST_SIDES:,} sides, not {sides:,}.")
        # Words past the last whole multiple of `sides` would favour the low faces.
        fair = _WORDS - _WORDS % sides
        word = next(self._words)
        while word >= fair:
            word = next(self._words)
        return word % sides + 1


def _words(seed: bytes) -> Iterator[int]:
    # hashlib cannot resume a SHAKE stream, so ask for four times as much whenever it runs out.
    shake = hashlib.shake_256(seed)
    used, size = 0, 128
    while True:
        yield from struct.unpack_from(f">{(size - used) // 4}I", shake.digest(size), used)
        used, size = size, size * 4


class GivenDice:
    """Faces that were rolled elsewhere, handed out in order."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = tuple(faces)
        self._used = 0

    @property
    def spare(self) -> tuple[int, ...]:
        return self._faces[self._used :]

    def roll(self, sides: int) -> int:
        if self._used == len(self._faces):
            raise BadInput(f"Too few dice: after the {self._used} given, a d{sides} is needed.")
        face = self._faces[self._used]
        self._used += 1
        if not 1 <= face <= sides:
            raise BadInput(f"Die {self._used} is a d{sides}, which cannot show {face}.")
        return face


def fudge_die(dice: Dice) -> int:
    """A dF: -1, 0 or +1."""
    return dice.roll(3) - 2


def shuffled(items: Iterable[T], dice: Dice) -> list[T]:
    """Fisher-Yates, from the last place down."""
    order = list(items)
    for last in range(len(order) - 1, 0, -1):
        chosen = dice.roll(last + 1) - 1
        order[last], order[chosen] = order[chosen], order[last]
    return order

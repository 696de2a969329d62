"""The turn-based systems, by the name that a challenge uses."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from rules.turns import System

T = TypeVar("T")


class OnDemand(Mapping[str, T]):
    """Makes each value when it is first asked for, so that a joust loads no duel system."""

    def __init__(self, names: Collection[str], make: Callable[[str], T]) -> None:
        self._names, self._make = names, cache(make)

    def __getitem__(self, name: str) -> T:
        if name not in self._names:
            raise KeyError(name)
        return self._make(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


SYSTEMS: Mapping[str, "System[Any, Any, Any, Any, Any]"] = OnDemand(
    ("fudge", "skirmish", "tarot"), lambda name: import_module(f"rules.{name}").SYSTEM
)

"""The rows of a ledger's own CSV. Their figures are totals, which include that ledger's results."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from redditbot.reading.files.history import Past
from redditbot.reading.names import name_key
from redditbot.referee.careers import hearsay
from redditbot.referee.careers.career_record import FIGURES, CareerRecord, career_of, past_of
from redditbot.referee.careers.conflicts import Umpire
from redditbot.referee.careers.ledger import Ledger, may_own
from redditbot.referee.careers.official_results import OfficialResults, Participation
from redditbot.store.characters import Character
from redditbot.store.events import State


def is_exported(row: Past) -> bool:
    return row.number is not None or bool(row.counted)


class ExportedRows:
    """Such a row may be another moderator's, or out of date, so by itself it takes nothing away."""

    def __init__(self, ledger: Ledger, umpire: Umpire) -> None:
        self._ledger, self._umpire = ledger, umpire
        self.left_dead: list[str] = []

    def respelt(self, rows: Sequence[Past], taken: Iterable[Character]) -> dict[int, Character]:
        """By line, the characters whose rows have a name that this ledger does not know."""
        found, used = {}, set(taken)
        by_number = {str(n): record.character for n, record in self._ledger.records.items()}
        for row in filter(is_exported, rows):
            possible = [c for name in row.other_names for c in self._ledger.namesakes(name)]
            numbered = by_number.get(row.number or "")
            if numbered and not self._ledger.namesakes(row.name) and self._is_own(row, numbered):
                possible.append(numbered)
            free = [each for each in possible if each not in used and may_own(row.owner, each)]
            if free:
                found[row.line] = free[0]
                used.add(free[0])
        return found

    def apply(self, row: Past, record: CareerRecord) -> None:
        character, counted = record.character, hearsay.read(row.counted)
        heard = {key: s for key, s in counted.items() if s is not None and key not in self._known}
        character.hearsay = hearsay.united(hearsay.of(character), heard) or None
        added = [self._added(key, row, record) if s is None else s for key, s in counted.items()]
        earned, ours = hearsay.total(added), past_of(character)
        past: dict[str, Any] = {
            name: max(0, total - getattr(earned, name)) for name, total in row.figures.items()
        }
        theirs = replace(ours, **past)
        grows = all(getattr(theirs, name) >= getattr(ours, name) for name in FIGURES)
        if grows or self._umpire.takes_their_past(character.name, ours, theirs):
            for name, figure in past.items():
                setattr(character, f"past_{name}", figure)
        for flag, usual in (("primary", True), ("healer", False)):
            said = row.flags.get(flag, getattr(character, flag))
            if said != getattr(character, flag) and (
                said != usual or self._umpire.takes_their_flag(character.name, flag, said)
            ):
                setattr(character, flag, said)
        # A death in a result stays that result's, so that a strike can take it back.
        if row.flags.get("dead") and not record.dead and hearsay.DEATH not in "".join(added):
            character.dead = True
        elif row.flags.get("dead") is False and record.dead:
            self.left_dead.append(character.name)

    def _is_own(self, row: Past, character: Character) -> bool:
        """Whether the row is this ledger's export of the character, to judge by its results."""
        parts = self._ledger.records[character.id].parts
        ours = {key for part in parts for key in (part.event.identity, part.event.mark)}
        return bool(row.counted) and hearsay.read(row.counted).keys() <= ours

    def _added(self, mark: str, row: Past, record: CareerRecord) -> str:
        """The first release did not write what a result added, but this ledger may know."""
        keys = set(map(name_key, (row.name, *row.other_names)))
        parts = [part for part in record.parts if part.event.mark == mark]
        parts = parts or [p for p in self._struck_parts.get(mark, ()) if name_key(p.name) in keys]
        return hearsay.spell(career_of(parts), any(part.dead for part in parts))

    @cached_property
    def _struck(self) -> OfficialResults:
        return OfficialResults(self._ledger.subreddit, State.VOID)

    @cached_property
    def _known(self) -> set[str]:
        events = (*self._ledger.results.events.values(), *self._struck.events.values())
        return {event.identity for event in events}

    @cached_property
    def _struck_parts(self) -> dict[str, list[Participation]]:
        return {event.mark: parts for event, parts in self._struck.entrants().items()}

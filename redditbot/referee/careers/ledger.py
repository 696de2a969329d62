"""Recognising characters, and crediting official results to them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, reduce
from operator import or_
from typing import Self

from redditbot.reading.names import TITLES, find_name, matching_names, name_key, same_user
from redditbot.referee.careers import hall, hearsay
from redditbot.referee.careers.career_record import CareerRecord, LastFate, career_records
from redditbot.referee.careers.official_results import OfficialResults, identity
from redditbot.referee.event_rows import redraw_rosters
from redditbot.referee.scope import Scope
from redditbot.store.characters import Character, Spelling
from redditbot.store.events import Event, Seat, State
from redditbot.store.prepared import Query, batches, prepared
from redditbot.store.table import values

_MOST_ALIKE, _MOST_WORDS = 20, 6


class Ledger:
    """What one subreddit knows of the characters with certain names, or with None, of all.

    Results are read once, when first asked for.
    """

    def __init__(self, subreddit: str, names: Iterable[str] | None = None) -> None:
        self.subreddit = subreddit
        self._characters: dict[int, Character] = {}
        self._by_key: dict[str, list[Character]] = defaultdict(list)
        self._by_untitled: dict[str, list[Character]] = defaultdict(list)
        self._names: dict[int, list[str]] = defaultdict(list)
        for spelling in _spellings(subreddit, names):
            self._index(spelling)

    @classmethod
    def around(cls, subreddit: str, *queries: str) -> Self:
        """Of the characters whom those names, or parts of names, might mean."""
        spelled = Spelling.select(Spelling.name).join(Character).limit(_MOST_ALIKE)
        known = spelled.where(Character.subreddit == subreddit)
        names = list(queries)
        for query in filter(None, queries):
            words = [word for word in query.split() if word.casefold() not in TITLES] or [query]
            parts = [Spelling.key.contains(name_key(word)) for word in words[:_MOST_WORDS]]
            fitting = values(known.where(*parts))
            names += fitting or values(known.where(reduce(or_, parts))) or values(known.limit(8))
        return cls(subreddit, names)

    def namesakes(self, name: str) -> list[Character]:
        """Everyone who goes by that name, oldest first."""
        return sorted(self._by_key.get(name_key(name), ()), key=lambda known: known.id)

    def called(self, query: str) -> list[Character]:
        """The namesakes meant by a name or by part of one. It may fit several names of theirs."""
        if namesakes := self.namesakes(query):
            return namesakes
        groups = [self.namesakes(name) for name in matching_names(query, self.names())]
        if groups and all(group == groups[0] for group in groups):
            return groups[0]
        return self.namesakes(find_name(query, self.names()))

    def numbered(self, number: int) -> Character | None:
        return self._characters.get(number)

    def find(self, name: str, owner: str | None, entered_by: str | None = None) -> Character | None:
        """The player's own character of that name, or else the only one that may be theirs.

        Whoever enters a name with no player cannot mean somebody else's character by it.
        """
        namesakes = self.namesakes(name)
        if own := [known for known in namesakes if same_user(known.owner, owner)]:
            return own[0]
        unowned = [known for known in namesakes if known.owner is None]
        if owner is None and unowned:
            # Or else every entry with no player would found yet another namesake.
            return unowned[-1]
        possible = unowned if owner else [each for each in namesakes if may_own(entered_by, each)]
        return possible[0] if len(possible) == 1 else None

    def is_ambiguous(self, name: str, owner: str | None) -> bool:
        """Whether several namesakes may be this player's, and none surely is."""
        possible = [known for known in self.namesakes(name) if may_own(owner, known)]
        return len(possible) > 1 and not any(same_user(owner, c.owner) for c in possible)

    def retitled(self, name: str, owner: str | None) -> list[Character]:
        """Who else this may be: Lord Alan may be Ser Alan, but Lady Stark is not Lord Stark."""
        namesakes = self.namesakes(name)
        alike = self._by_untitled.get(_untitled(name), ())
        return [known for known in alike if known not in namesakes and may_own(owner, known)]

    def names(self) -> list[str]:
        return [name for names in self._names.values() for name in names]

    def other_names(self, character: Character) -> list[str]:
        key = name_key(character.name)
        return [name for name in self._names[character.id] if name_key(name) != key]

    @cached_property
    def results(self) -> OfficialResults:
        return OfficialResults(self.subreddit)

    @cached_property
    def records(self) -> dict[int, CareerRecord]:
        """By the character's number."""
        return career_records(self.results, self._characters.values()) if self._characters else {}

    def record(
        self, name: str, owner: str | None, entered_by: str | None = None
    ) -> CareerRecord | None:
        character = self.find(name, owner, entered_by)
        return self.records[character.id] if character else None

    # The first release's names for those three.
    annals = property(lambda self: self.results)
    standings = property(lambda self: self.records)
    standing = record

    def last_fate(self, name: str, owner: str | None, game: str) -> LastFate | None:
        """How the character left their latest official duel of a turn-based system."""
        record = self.record(name, owner)
        return record.last_fate(game) if record else None

    def create(self, name: str, owner: str | None = None) -> Character:
        character: Character = Character.create(subreddit=self.subreddit, name=name, owner=owner)
        self.add_name(character, name)
        return character

    def add_name(self, character: Character, name: str) -> bool:
        """Let that name find the character. Returns whether it did not before."""
        if character in self.namesakes(name):
            return False
        keys = {"key": name_key(name), "untitled": _untitled(name)}
        self._index(Spelling.create(character=character, name=name, **keys))
        return True

    def enrol(self, name: str, owner: str | None, entered_by: str | None = None) -> Character:
        character = self.find(name, owner, entered_by) or self.create(name)
        if owner and character.owner is None:
            character.owner, character.claimed = owner, True
            character.save()
        return character

    def _index(self, spelling: Spelling) -> None:
        character = self._characters.setdefault(spelling.character.id, spelling.character)
        self._names[character.id].append(spelling.name)
        for group in (self._by_key[spelling.key], self._by_untitled[spelling.untitled]):
            if character not in group:
                group.append(character)


def likeliest_for(player: str | None, namesakes: Sequence[Character]) -> list[Character]:
    """The player's own, or else those that may be theirs."""
    own = [known for known in namesakes if same_user(known.owner, player)]
    return own or [known for known in namesakes if may_own(player, known)]


def may_own(user: str | None, character: Character) -> bool:
    return user is None or character.owner is None or same_user(user, character.owner)


def refresh(scope: Scope, event: Event) -> None:
    """Bring the ledger in line with an event that was ratified or struck, or lost a mask."""
    if event.state == State.OFFICIAL:
        credit(event)
    elif event.state == State.VOID:
        Seat.update_all({"character": None}, event=event)
        forget_strangers(event.subreddit)
    else:
        return
    hearsay.replace_with_results(event.subreddit, {identity(event.secret, event.record)})
    publish(scope.within(event.subreddit))


def publish(scope: Scope) -> None:
    """Bring up to date all that shows the ledger."""
    redraw_rosters(scope.subreddit)
    hall.refresh(scope)


def credit(event: Event) -> None:
    """Give each seat that has no mask and no character its character."""
    waiting = Seat.select().where(Seat.event == event, ~Seat.masked, Seat.character.is_null())
    seats = list(waiting.order_by(Seat.id))
    ledger = Ledger(event.subreddit, (seat.true_name or seat.name for seat in seats))
    for seat in seats:
        seat.character = ledger.enrol(seat.true_name or seat.name, seat.owner, seat.entered_by)
        seat.save()


def forget_strangers(subreddit: str) -> None:
    """Forget the characters, and the owners, whom neither a result nor a moderator makes known."""
    here = Character.subreddit == subreddit
    seated = Seat.select(Seat.character).where(Seat.character.is_null(False))
    strangers = Character.select(Character.id).where(
        here, ~Character.curated, Character.id.not_in(seated)
    )
    Spelling.delete().where(Spelling.character.in_(strangers)).execute()
    Character.delete().where(Character.id.in_(strangers)).execute()
    played = seated.where(Seat.owner.is_null(False))
    Character.update(owner=None, claimed=False).where(
        here, Character.claimed, Character.id.not_in(played)
    ).execute()


def _spellings(subreddit: str, names: Iterable[str] | None) -> list[Spelling]:
    """Every name of each character who bears one of those."""
    if names is None:
        characters = Character.find_all(subreddit=subreddit)
    else:
        keys = {key for name in names for key in (name_key(name), _untitled(name))}
        characters = [each for batch in batches(keys) for each in _bearers(subreddit, *batch)]
    by_number = {character.id: character for character in characters}
    spellings = [each for batch in batches(by_number) for each in _spellings_of(*batch)]
    for spelling in spellings:
        spelling.character = by_number[spelling.character_id]
    return sorted(spellings, key=lambda spelling: spelling.id)


@prepared
def _bearers(subreddit: str, *keys: str) -> Query:
    named = Spelling.key.in_(keys) | Spelling.untitled.in_(keys)
    bearers = Spelling.select(Spelling.character).where(named)
    return Character.select().where(Character.subreddit == subreddit, Character.id.in_(bearers))


@prepared
def _spellings_of(*characters: int) -> Query:
    return Spelling.select().where(Spelling.character.in_(characters))


def _untitled(name: str) -> str:
    words = name.split()
    while words[1:] and words[0].casefold().rstrip(".") in TITLES and not words[1].isdigit():
        del words[0]
    return name_key(" ".join(words))

"""The characters' part of a merge, once the results are united."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from redditbot.reading.names import name_key, same_user
from redditbot.referee.careers import hearsay, merging
from redditbot.referee.careers.career_record import FIGURES
from redditbot.referee.careers.conflicts import FLAG_WORDS, Keep, Umpire, figures, player
from redditbot.referee.careers.ledger import Ledger
from redditbot.referee.careers.pairing import Group, keys_of, pair_up
from redditbot.referee.careers.snapshot import SharedCharacter, shared_characters
from redditbot.store.characters import Character, Merge, Spelling
from redditbot.store.events import Event, Seat
from redditbot.store.table import Table
from rules.modifiers import Career


class CharacterUnion:
    """`credits` gives a place in `theirs` for a seat's id, and `numbers` each identity's event."""

    def __init__(
        self,
        subreddit: str,
        theirs: Sequence[SharedCharacter],
        credits: Mapping[int, int],
        numbers: Mapping[str, int],
        umpire: Umpire,
    ) -> None:
        self._numbers, self._umpire, self._ledger = numbers, umpire, Ledger(subreddit)
        self._rows = {row.id: row for row in Character.find_all(subreddit=subreddit)}
        identities = {number: identity for identity, number in numbers.items()}
        self._ours = shared_characters(subreddit, self._rows.values(), identities)
        self._our_seats: dict[int | None, list[Seat]] = defaultdict(list)
        self._their_seats: dict[int, list[Seat]] = defaultdict(list)
        seats = Seat.select().join(Event).where(Event.subreddit == subreddit)
        self._seats = list(seats.order_by(Event.ended_at, Seat.name))
        for seat in self._seats:
            self._our_seats[seat.character_id].append(seat)
            if seat.id in credits:
                self._their_seats[credits[seat.id]].append(seat)
        self._theirs = {
            place: _as_far_as_known(character, self._their_seats[place])
            for place, character in enumerate(theirs)
            if character.curated or self._their_seats[place]
        }

    def make(self) -> None:
        seated_alike = (
            (seat.character_id, place)
            for place, seats in self._their_seats.items()
            for seat in seats
            if seat.character_id
        )
        for group in pair_up(self._ours, self._theirs, seated_alike):
            if not group.ours:
                self._add(min(group.theirs))
            elif len(group.ours) == len(group.theirs) == 1:
                self._join(min(group.ours), min(group.theirs), group.sure)
            else:
                self._regroup(group)

    def _add(self, place: int) -> Character:
        theirs = self._theirs[place]
        row = self._ledger.create(theirs.names[0])
        self._write(row, theirs)
        _credit(self._their_seats[place], row)
        return row

    def _join(self, number: int, place: int, sure: bool) -> None:
        ours, theirs = self._ours[number], self._theirs[place]
        owner = ours.owner or theirs.owner
        vouched = [each for each in (ours, theirs) if each.owner]
        if len(vouched) == 2 and not same_user(ours.owner, theirs.owner):
            apart = None if sure else "two characters, one for each"
            question = f"Who plays {ours.name}?"
            keep = self._umpire.ask(question, player(ours.owner), player(theirs.owner), apart)
            if keep is Keep.BOTH:
                self._add(place)
                return
            vouched = [theirs if keep is Keep.THEIRS else ours]
            owner = vouched[0].owner
        seats = {*self._our_seats[number], *self._their_seats[place]}
        takes_past = self._umpire.takes_their_past(ours.name, ours.past, theirs.past)
        united = SharedCharacter(
            self._name(ours, theirs, seats),
            (*ours.names, *theirs.names),
            owner,
            bool(vouched) and all(each.claimed for each in vouched),
            ours.curated or theirs.curated,
            theirs.past if takes_past else ours.past,
            survived=(*ours.survived, *theirs.survived),
            hearsay=hearsay.united(ours.hearsay, theirs.hearsay),
            **{flag: self._flag(flag, ours, theirs) for flag in FLAG_WORDS},
        )
        self._write(self._rows[number], united)
        _credit(self._their_seats[place], self._rows[number])

    def _name(self, ours: SharedCharacter, theirs: SharedCharacter, seats: set[Seat]) -> str:
        if ours.name == theirs.name:
            return ours.name
        if ours.curated != theirs.curated:
            return ours.name if ours.curated else theirs.name
        if not ours.curated:
            # As in a ledger that had every result from the start.
            first = next(seat for seat in self._seats if seat in seats)
            return first.true_name or first.name
        we_renamed = name_key(theirs.name) in keys_of(ours)
        they_renamed = name_key(ours.name) in keys_of(theirs)
        if we_renamed == they_renamed:
            question = f"What is {ours.name} called?"
            they_renamed = self._umpire.takes_theirs(question, ours.name, theirs.name)
        return theirs.name if they_renamed else ours.name

    def _flag(self, flag: str, ours: SharedCharacter, theirs: SharedCharacter) -> bool:
        """Only a moderator sets one, so a character whom none has touched has no say."""
        our_word: bool = getattr(ours, flag)
        their_word: bool = getattr(theirs, flag)
        if our_word == their_word or not theirs.curated:
            return our_word
        if not ours.curated or self._umpire.takes_their_flag(ours.name, flag, their_word):
            return their_word
        return our_word

    def _regroup(self, group: Group) -> None:
        """One ledger has merged what the other keeps apart. The chosen one's facts stand."""
        numbers, places = sorted(group.ours), sorted(group.theirs)
        ours, theirs = [self._ours[n] for n in numbers], [self._theirs[p] for p in places]
        question = f"The ledgers divide the career of {ours[0].name} differently. Which is right?"
        rows = [self._rows[number] for number in numbers]
        if not self._umpire.takes_theirs(question, _listed(ours), _listed(theirs)):
            new = (s for place in places for s in self._their_seats[place] if not s.character_id)
            _credit_by_name(new, rows, ours)
            return
        first = rows[0]
        for other in rows[1:]:
            merging.absorb(first, other, add_pasts=True)
        if len(theirs) > 1:
            Merge.delete_all(into=first)
            elsewhere = set().union(*map(keys_of, theirs[1:])) - keys_of(theirs[0])
            Spelling.delete().where(
                Spelling.character == first, Spelling.key.in_(elsewhere)
            ).execute()
        self._ledger = Ledger(first.subreddit)
        self._write(first, theirs[0])
        rows = [first, *map(self._add, places[1:])]
        _credit_by_name((s for number in numbers for s in self._our_seats[number]), rows, theirs)
        for row, place in zip(rows, places, strict=True):
            _credit(self._their_seats[place], row)

    def _write(self, row: Character, facts: SharedCharacter) -> None:
        survived = {self._numbers[key] for key in facts.survived if key in self._numbers}
        set_changed(
            row,
            **{name: getattr(facts, name) for name in ("name", "owner", "claimed", "curated")},
            **{flag: getattr(facts, flag) for flag in FLAG_WORDS},
            **{f"past_{name}": getattr(facts.past, name) for name in FIGURES},
            survived=sorted(survived),
            hearsay=facts.hearsay or None,
        )
        row.save()
        for name in facts.names:
            self._ledger.add_name(row, name)


def set_changed(row: Table, **columns: object) -> None:
    """Only what differs, so that a merge with nothing new writes nothing."""
    for column, value in columns.items():
        if getattr(row, column) != value:
            setattr(row, column, value)


def _as_far_as_known(character: SharedCharacter, seats: list[Seat]) -> SharedCharacter:
    """Without a player who was known only from results that are now struck."""
    if character.claimed and not any(seat.owner for seat in seats):
        return replace(character, owner=None, claimed=False)
    return character


def _credit(seats: Iterable[Seat], row: Character) -> None:
    for seat in seats:
        if seat.character_id != row.id:
            seat.character = row
            seat.save()


def _credit_by_name(
    seats: Iterable[Seat], rows: Sequence[Character], facts: Sequence[SharedCharacter]
) -> None:
    for seat in list(seats):
        key = name_key(seat.true_name or seat.name)
        fits = [(key in keys_of(each), same_user(each.owner, seat.owner)) for each in facts]
        _credit([seat], rows[fits.index(max(fits))])


def _listed(characters: Sequence[SharedCharacter]) -> str:
    def one(character: SharedCharacter) -> str:
        past = "" if character.past == Career() else f", with a past of {figures(character.past)}"
        return f"{character.name} ({player(character.owner)}{past})"

    count = "one character" if len(characters) == 1 else f"{len(characters)} characters"
    return f"{count}: {' and '.join(map(one, characters))}"

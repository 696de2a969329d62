"""Recognising characters, and what official results say of them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from redditbot.reading.names import name_key
from redditbot.referee.events import rulebook_of
from redditbot.referee.sitting import Sitting, same_user
from redditbot.store.characters import Character
from redditbot.store.events import Event, Seat, State
from rules.events import Kind
from rules.modifiers import Career, counts_as_win


@dataclass(frozen=True)
class Standing:
    career: Career
    dead: bool


class Ledger:
    """What one subreddit knows of the characters with certain names."""

    def __init__(self, subreddit: str, names: Iterable[str]) -> None:
        self._subreddit = subreddit
        self._namesakes: dict[str, list[Character]] = defaultdict(list)
        keys = list({name_key(name) for name in names})
        for character in Character.select().where(
            Character.subreddit == subreddit, Character.key.in_(keys)
        ):
            self._namesakes[character.key].append(character)

    def find(self, name: str, owner: str | None) -> Character | None:
        """The player's own character of that name, or else the only one that may be theirs."""
        namesakes = self._namesakes[name_key(name)]
        own = [known for known in namesakes if same_user(known.owner, owner)]
        possible = own or [known for known in namesakes if not (owner and known.owner)]
        return possible[0] if own or len(possible) == 1 else None

    def standing(self, name: str, owner: str | None) -> Standing | None:
        character = self.find(name, owner)
        return _standing(character) if character else None

    def enrol(self, name: str, owner: str | None) -> Character:
        character = self.find(name, owner)
        if character is None:
            character = Character.create(subreddit=self._subreddit, name=name, key=name_key(name))
            self._namesakes[character.key].append(character)
        character.owner = character.owner or owner
        character.save()
        return character


def refresh(sitting: Sitting, event: Event) -> None:
    """Bring the ledger in line with an event that was ratified or struck, or lost a mask."""
    if event.state != State.OFFICIAL:
        return
    seats = list(Seat.select().where(Seat.event == event, ~Seat.masked, Seat.character.is_null()))
    ledger = Ledger(sitting.subreddit, (seat.true_name or seat.name for seat in seats))
    for seat in seats:
        seat.character = ledger.enrol(seat.true_name or seat.name, seat.owner)
        seat.save()


def _standing(character: Character) -> Standing:
    seats = list(
        Seat.select(Seat, Event)
        .join(Event)
        .where(Seat.character == character, Event.state == State.OFFICIAL)
    )
    jousts = [seat for seat in seats if seat.event.game == Kind.JOUST]
    duels = [seat for seat in seats if seat.event.game == Kind.DUEL and seat.earns]
    career = Career(
        ridden=len(jousts),
        won=sum(seat.won and _counts(seat.event) for seat in jousts),
        duels=len(duels),
        duels_won=sum(seat.won for seat in duels),
    )
    return Standing(career, dead=any(seat.dead for seat in seats))


def _counts(event: Event) -> bool:
    return counts_as_win(Seat.select().where(Seat.event == event).count(), rulebook_of(event))

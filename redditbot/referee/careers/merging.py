"""Making one career of two, parting them again, and deleting one."""

from dataclasses import asdict

from redditbot.reading.names import name_key, same_user
from redditbot.referee.careers import hearsay
from redditbot.referee.careers.career_record import FIGURES, past_of
from redditbot.referee.careers.ledger import Ledger
from redditbot.referee.scope import Refusal
from redditbot.store.characters import Character, Merge, Spelling
from redditbot.store.events import Seat
from redditbot.store.table import values

_FLAGS = ("primary", "healer", "dead")
_COLUMNS = (
    *(f"past_{name}" for name in FIGURES),
    *(*_FLAGS, "survived", "claimed", "curated", "hearsay"),
)


def absorb(character: Character, other: Character, add_pasts: bool) -> None:
    """Without `add_pasts`, each past figure is the larger of the two. The caller saves."""
    ours, theirs = asdict(past_of(character)), asdict(past_of(other))
    gained = {n: theirs[n] if add_pasts else max(0, theirs[n] - ours[n]) for n in FIGURES}
    own_keys = name_keys(character)
    before = {
        "theirs": {column: getattr(other, column) for column in _COLUMNS},
        "ours": {column: getattr(character, column) for column in ("name", *_FLAGS)},
        "gained": gained,
        "own_hearsay": list(hearsay.of(character)),
        "took_owner": character.owner is None,
        "names": values(Spelling.select(Spelling.name).where(Spelling.character == other)),
        "own_keys": own_keys,
        "seats": values(Seat.select(Seat.id).where(Seat.character == other)),
        "own_seats": values(Seat.select(Seat.id).where(Seat.character == character)),
        "merges": values(Merge.select(Merge.id).where(Merge.into == other)),
    }
    for name in FIGURES:
        setattr(character, f"past_{name}", ours[name] + gained[name])
    if character.owner is None:
        character.owner, character.claimed = other.owner, other.claimed
    character.primary = character.primary and other.primary
    character.healer = character.healer or other.healer
    character.dead = character.dead or other.dead
    character.survived = [*character.survived, *other.survived]
    character.hearsay = hearsay.of(other) | hearsay.of(character) or None
    Spelling.delete().where(Spelling.character == other, Spelling.key.in_(own_keys)).execute()
    Spelling.update_all({"character": character}, character=other)
    Seat.update_all({"character": character}, character=other)
    Merge.update_all({"into": character}, into=other)
    Merge.create(into=character, name=other.name, owner=other.owner, before=before)
    other.delete_instance()


def part(character: Character, query: str) -> Character | None:
    """Undo a merge: the named one, or the latest. None if it had only given them another name."""
    merges = Merge.find_all(into=character)
    inner = {number for merge in merges for number in merge.before["merges"]}
    key = name_key(query)
    fitting = [
        merge
        for merge in merges
        if merge.id not in inner
        and (
            not query
            or key in map(name_key, (*merge.before["names"], merge.before["ours"]["name"]))
        )
    ]
    if fitting:
        return _restore(character, fitting[-1])
    names = Spelling.find_all(character=character)
    others = [each for each in names if each.key != name_key(character.name)]
    if not (spellings := [each for each in others if not query or each.key == key]):
        raise Refusal("careers.not_merged", character=character, name=query)
    spellings[-1].delete_instance()
    return None


def delete(character: Character) -> None:
    if Seat.find(character=character):
        raise Refusal("careers.has_results", character=character)
    Merge.delete_all(into=character)
    Spelling.delete_all(character=character)
    character.delete_instance()


def name_keys(character: Character) -> list[str]:
    return [spelling.key for spelling in Spelling.find_all(character=character)]


def _restore(character: Character, merge: Merge) -> Character:
    """Each gets back their own results, and those entered under their names since."""
    before, ledger = merge.before, Ledger(character.subreddit, ())
    other: Character = Character.create(
        subreddit=character.subreddit, name=merge.name, owner=merge.owner, **before["theirs"]
    )
    for name in before["names"]:
        ledger.add_name(other, name)
    keys = set(map(name_key, before["names"])) - set(before["own_keys"])
    Spelling.delete().where(Spelling.character == character, Spelling.key.in_(keys)).execute()
    for seat in Seat.find_all(character=character):
        is_theirs = name_key(seat.true_name or seat.name) in keys
        if seat.id in before["seats"] or (is_theirs and seat.id not in before["own_seats"]):
            seat.character = other
            seat.save()
    for name, gained in before["gained"].items():
        setattr(character, f"past_{name}", max(0, getattr(character, f"past_{name}") - gained))
    # What has become a result of this ledger since is hearsay for neither.
    heard = hearsay.of(character)
    other.hearsay = {key: heard[key] for key in hearsay.of(other) if key in heard} or None
    other.save()
    hearsay.drop(character, hearsay.of(other).keys() - set(before.get("own_hearsay", ())))
    for flag in _FLAGS:
        # What a moderator has said of the character since stays, unless it came from the other.
        if getattr(character, flag) == before["theirs"][flag]:
            setattr(character, flag, before["ours"][flag])
    if name_key(character.name) in keys:
        character.name = before["ours"]["name"]
    if before["took_owner"] and same_user(character.owner, merge.owner):
        character.owner, character.claimed = None, False
    character.save()
    Merge.update(into=other).where(Merge.id.in_(before["merges"])).execute()
    merge.delete_instance()
    return other

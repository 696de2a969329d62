"""A moderator's corrections to the ledger. Giving one again changes nothing."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from redditbot.reading.careers import Amendment, Named
from redditbot.reading.names import name_key, same_user
from redditbot.referee import rulebooks
from redditbot.referee.careers import hearsay, merging
from redditbot.referee.careers.career_record import CareerRecord, career_records, set_past
from redditbot.referee.careers.ledger import Ledger, likeliest_for, may_own, publish
from redditbot.referee.careers.official_results import OfficialResults
from redditbot.referee.scope import Refusal, Scope
from redditbot.store.characters import Character, Spelling
from redditbot.store.events import Event, Seat, State
from rules.errors import BadInput

Say = Callable[..., None]
"""Takes a macro's name and its facts."""


def amend(scope: Scope, ledger: Ledger, wanted: Amendment, say: Say) -> None:
    if not (wanted.unmerge or wanted.delete):
        _correct(scope, ledger, wanted, say)
    elif (character := _pick(ledger, wanted.who)) is None:
        raise Refusal("careers.not_known", name=wanted.who.name)
    elif wanted.unmerge:
        other = merging.part(character, wanted.unmerge.name)
        say("careers.parted", character=character, other=other)
    else:
        merging.delete(character)
        say("careers.deleted", character=character)
    publish(scope)


def _correct(scope: Scope, ledger: Ledger, wanted: Amendment, say: Say) -> None:
    character = _subject(say, ledger, wanted)
    character.curated = True
    if wanted.same_as:
        _join(say, ledger, character, wanted)
    if wanted.owner or wanted.disowned:
        _hand_over(character, wanted.owner)
    set_past(character, wanted.figures)
    parts = career_records(OfficialResults(character.subreddit), [character])[character.id].parts
    for name, flag in wanted.flags.items():
        setattr(character, name, flag)
    if wanted.flags.get("dead") is False:
        character.survived = [part.event.id for part in parts if part.dead]
        hearsay.pardon(character)
    character.save()
    _check_distinct(character)
    say(
        "careers.amended",
        standing=CareerRecord(character, parts),
        wanted=wanted,
        rulebook=rulebooks.choose(scope),
    )


def _subject(say: Say, ledger: Ledger, wanted: Amendment) -> Character:
    who = wanted.who
    character = _pick(ledger, who)
    if character is None and wanted.owner:
        # The same hand-over, given again.
        character = _pick(ledger, replace(who, player=wanted.owner))
    if character is None and wanted.same_as and not ledger.namesakes(who.name):
        character = _pick(
            ledger, replace(wanted.same_as, player=wanted.same_as.player or who.player)
        )
        if character:
            ledger.add_name(character, who.name)
    if character is None:
        similar = None if wanted.same_as else _similar(ledger, who)
        character = ledger.create(who.name)
        namesakes = len(ledger.namesakes(who.name)) - 1
        say("careers.created", character=character, similar=similar, namesakes=namesakes)
    if who.player and may_own(who.player, character) and not wanted.disowned:
        # It now stands on a moderator's word, so no `!void` takes it back.
        character.owner, character.claimed = character.owner or who.player, False
    return character


def _pick(ledger: Ledger, who: Named) -> Character | None:
    namesakes = ledger.namesakes(who.name)
    if who.number is not None:
        numbered = [known for known in namesakes if known.id == who.number]
        if not numbered:
            raise Refusal("careers.no_number", who=who)
        return numbered[0]
    return _only(namesakes, who.player, who)


def _only(namesakes: Sequence[Character], player: str | None, who: Named) -> Character | None:
    """The player's own, or else one that may be theirs. Several are refused."""
    possible = likeliest_for(player, namesakes)
    if len(possible) > 1:
        raise Refusal("careers.which", name=who.name, namesakes=possible)
    return possible[0] if possible else None


def _similar(ledger: Ledger, who: Named) -> Character | None:
    """Whom the moderator may have meant."""
    if retitled := ledger.retitled(who.name, who.player):
        return retitled[0]
    try:
        alike = ledger.called(who.name)
    except BadInput:
        return None
    return next((known for known in alike if may_own(who.player, known)), None)


def _join(say: Say, ledger: Ledger, character: Character, wanted: Amendment) -> None:
    named = wanted.same_as or wanted.who
    if other := _other(ledger, character, named):
        phrase = "careers.respelt" if wanted.respelt else "careers.merged"
        say(phrase, character=character, other=other)
        merging.absorb(character, other, add_pasts=not wanted.respelt)
    else:
        ledger.add_name(character, named.name)
    if wanted.renamed:
        character.name = other.name if other else named.name


def _other(ledger: Ledger, character: Character, named: Named) -> Character | None:
    """The character to merge in, unless the name is new or the merge is already made."""
    namesakes = ledger.namesakes(named.name)
    if character in namesakes or not namesakes:
        others = (known for known in namesakes if known != character)
        picked = (c for c in others if c.id == named.number or same_user(c.owner, named.player))
        return next(picked, None)
    if named.player or named.number is not None:
        if other := _pick(ledger, named):
            return other
        raise Refusal("careers.no_number", who=named)
    if other := _only(namesakes, character.owner, named):
        return other
    raise Refusal("careers.other_player", character=character, other=namesakes[0])


def _hand_over(character: Character, owner: str | None) -> None:
    # What they have ridden for the old player, and is not yet official, must still find them.
    pending = (
        Seat.select()
        .join(Event)
        .where(
            Event.subreddit == character.subreddit,
            Event.state.in_((State.SEALING, State.RUNNING, State.FINISHED)),
            Seat.owner == (character.owner or ""),
            ~Seat.masked,
        )
    )
    keys = merging.name_keys(character)
    for seat in list(pending):
        if name_key(seat.true_name or seat.name) in keys:
            seat.character = character
            seat.save()
    character.owner, character.claimed = owner, False


def _check_distinct(character: Character) -> None:
    """One player's two characters of one name could not be told apart on a roster."""
    twins = (
        Character.select()
        .join(Spelling)
        .where(
            Character.subreddit == character.subreddit,
            Character.owner == (character.owner or ""),
            Character.id != character.id,
            Spelling.key.in_(merging.name_keys(character)),
        )
    )
    if twin := twins.get_or_none():
        raise Refusal("careers.twin", character=character, twin=twin)

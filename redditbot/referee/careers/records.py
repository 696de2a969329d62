"""`!record`: a character's career, for anyone who asks."""

from redditbot.reading.careers import Named, read_named
from redditbot.referee import rulebooks
from redditbot.referee.careers.ledger import Ledger, may_own
from redditbot.referee.careers.standing import past_of, standings
from redditbot.referee.sitting import Call, Refusal, same_user
from redditbot.store.characters import Character
from rules.errors import BadInput
from rules.events import Kind
from rules.systems import SYSTEMS

_MOST_RECORDS = 3


def record(call: Call) -> None:
    who = read_named(call.text)
    if not who.name and who.number is None:
        _list_characters(call, who.player or call.user)
        return
    ledger = Ledger(call.sitting.subreddit)
    found = _meant(ledger, who)
    rulebook = rulebooks.choose(call.sitting)
    if len(found) > 1:
        call.say("careers.namesakes", namesakes=found, most=_MOST_RECORDS)
    for standing in standings(ledger.annals, found[:_MOST_RECORDS]).values():
        character = standing.character
        call.say(
            "careers.record",
            standing=standing,
            past=past_of(character),
            other_names=ledger.other_names(character),
            numbered=len(ledger.namesakes(character.name)) > 1,
            retitled=ledger.retitled(character.name, character.owner),
            games=(Kind.MELEE, Kind.SQUIRES, Kind.ARCHERY, *SYSTEMS),
            healing=standing.healing(rulebook, call.sitting.now),
            rulebook=rulebook,
        )


def _meant(ledger: Ledger, who: Named) -> list[Character]:
    if not who.name and who.number is not None:
        if character := ledger.numbered(who.number):
            return [character]
        raise Refusal("careers.no_number", who=who)
    try:
        namesakes = ledger.called(who.name)
    except BadInput as error:
        raise Refusal("careers.unknown", cause=error.cause) from error
    own = [known for known in namesakes if same_user(known.owner, who.player)]
    possible = own or [known for known in namesakes if may_own(who.player, known)]
    found = [known for known in possible if who.number in (None, known.id)]
    if not found:
        raise Refusal("careers.no_number", who=who)
    return found


def _list_characters(call: Call, player: str) -> None:
    theirs = Character.select().where(
        Character.subreddit == call.sitting.subreddit, Character.owner == player
    )
    names = [character.name for character in theirs.order_by(Character.name)]
    call.say("careers.played_by", player=player, names=names)

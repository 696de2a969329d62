"""`!record`, which shows anyone a character's career, and a moderator's `!career`."""

from redditbot.reading.careers import Named, read_amendment, read_named
from redditbot.referee import rulebooks
from redditbot.referee.careers import amending
from redditbot.referee.careers.career_record import career_records, other_games, past_of
from redditbot.referee.careers.ledger import Ledger, likeliest_for
from redditbot.referee.intake.request import Request
from redditbot.referee.scope import Refusal
from redditbot.store.characters import Character
from redditbot.store.table import values
from rules.errors import BadInput

_MOST_RECORDS = 3


def look_up(request: Request) -> None:
    who = read_named(request.text)
    if not who.name and who.number is None:
        _list_characters(request, who.player or request.user)
        return
    numbered = Character.select(Character.name).where(Character.id == (who.number or 0))
    ledger = Ledger.around(request.scope.subreddit, *([who.name] if who.name else values(numbered)))
    found = _meant(ledger, who)
    rulebook = rulebooks.choose(request.scope)
    if len(found) > 1:
        request.say("careers.namesakes", namesakes=found, most=_MOST_RECORDS)
    for record in career_records(ledger.results, found[:_MOST_RECORDS]).values():
        character = record.character
        request.say(
            "careers.record",
            standing=record,
            past=past_of(character),
            other_names=ledger.other_names(character),
            numbered=len(ledger.namesakes(character.name)) > 1,
            retitled=Ledger(character.subreddit, [character.name]).retitled(
                character.name, character.owner
            ),
            games=other_games(rulebook, (part.event for part in record.parts)),
            healing=record.healing(rulebook, request.scope.now),
            rulebook=rulebook,
        )


def career(request: Request) -> None:
    request.require_moderator()
    ledger = Ledger(request.scope.subreddit)
    wanted = read_amendment(request.text, lambda name: bool(ledger.namesakes(name)))
    amending.amend(request.scope, ledger, wanted, request.say)


def _meant(ledger: Ledger, who: Named) -> list[Character]:
    if not who.name and who.number is not None:
        if character := ledger.numbered(who.number):
            return [character]
        raise Refusal("careers.no_number", who=who)
    try:
        namesakes = ledger.called(who.name)
    except BadInput as error:
        raise Refusal("careers.unknown", cause=error.cause) from error
    possible = likeliest_for(who.player, namesakes)
    found = [known for known in possible if who.number in (None, known.id)]
    if not found:
        raise Refusal("careers.no_number", who=who)
    return found


def _list_characters(request: Request, player: str) -> None:
    theirs = Character.find_all(subreddit=request.scope.subreddit, owner=player)
    names = sorted(character.name for character in theirs)
    request.say("careers.played_by", player=player, names=names)

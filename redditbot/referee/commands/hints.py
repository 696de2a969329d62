"""The one answer to a comment that calls on the bot, and was not understood as anything."""

from redditbot.reading.summons import BotSummons
from redditbot.referee.intake.request import Request
from redditbot.referee.intake.routing import signups_in
from rules.games import known_games


def summons_in(request: Request) -> BotSummons | None:
    """None in a post's body, which speaks to its readers, and none from a bot, lest two loop."""
    comment, summons = request.comment, request.parsed.summons
    if summons is None or comment.id == comment.thread:
        return None
    return None if request.is_from_bot else summons


def was_understood(request: Request) -> bool:
    entered = any(row.entries for row in signups_in(request.comment.id))
    return bool(request.answers or request.concerns or entered)


def answer(request: Request, summons: BotSummons) -> None:
    game = known_games().get(summons.event or "")
    if summons.travel:
        request.say("summons.travel")
    elif game is None:
        request.say("summons.puzzled")
    else:
        request.say("summons.no_fighters" if game.bout else "summons.not_one_off", game=game)

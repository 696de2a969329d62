"""What follows a result: `!crown`, and the season's `!standings` and `!season`."""

import re

from redditbot.reading.names import check_name, find_name, same_user
from redditbot.referee import events
from redditbot.referee.careers import seasons
from redditbot.referee.careers.ledger import publish
from redditbot.referee.careers.official_results import OfficialResults
from redditbot.referee.intake.request import Request
from redditbot.referee.intake.resolver import Among, Prefer, Require, in_state, resolve
from redditbot.referee.scope import Refusal
from redditbot.store.events import DECIDED, Event, Seat
from rules.errors import BadInput

_MOST_ROWS = 30
_MOST_NAMED = 10
_QUEEN = re.compile(r"(?i),? (?:as )?(?:my |the )?queen of love (?:and|&) beauty\b.*|[.!]+$")


def crown(request: Request) -> None:
    is_decided = in_state(*DECIDED, phrase="seasons.no_champion_yet")
    checks = (is_decided, Require(_plays_a_champion, "seasons.champion_only"))
    uncrowned = Prefer(lambda _, event: not events.crowned(event))
    event, rest = resolve(request, *checks, uncrowned, among=Among.CONTESTS, takes_name=True)
    name = check_name(_QUEEN.sub("", rest))
    if (earlier := events.crowned(event)) not in (None, name) and not request.context.moderator:
        raise Refusal("seasons.crowned_already", name=earlier)
    request.answers.append(events.crown(request.scope, event.id, name, request.comment.id))


def standings(request: Request) -> None:
    every = seasons.every(request.scope.subreddit)
    named = {season.name: season for season in every if season.name}
    if request.text and not named:
        raise Refusal("seasons.none_begun")
    try:
        season = named[find_name(request.text, named)] if request.text else every[-1]
    except BadInput as error:
        raise Refusal("seasons.which", names=list(named)[-_MOST_NAMED:]) from error
    rows = season.table(OfficialResults(request.scope.subreddit))
    others = [name for name in named if name != season.name]
    request.say("seasons.standings", season=season, rows=rows, most=_MOST_ROWS, others=others)


def season(request: Request) -> None:
    request.require_moderator()
    scope, name = request.scope, request.text.strip('"“” ')
    if request.text.lower().strip(".") == "undo":
        request.say("seasons.taken_back", name=seasons.take_back(scope))
    else:
        ended = seasons.begin(scope, name, request.comment.created)
        rows = ended.table(OfficialResults(scope.subreddit)) if ended else []
        leaders = [row for row in rows if row.rank == 1]
        request.say("seasons.begun", name=name, ended=ended, leaders=leaders)
    publish(scope)


def _plays_a_champion(request: Request, event: Event) -> bool:
    """The host speaks for a champion whom nobody plays."""
    players = (seat.owner or event.host for seat in Seat.find_all(event=event, won=True))
    return any(request.context.moderator or same_user(request.user, each) for each in players)

"""The rulebooks in force in a subreddit."""

from collections.abc import Mapping
from contextlib import AbstractContextManager

from redditbot.referee.event_rows import game_of, plain
from redditbot.referee.outbox import posting
from redditbot.referee.scope import Refusal, Scope, fingerprint
from redditbot.store.events import LIVE, Event, HouseRulebook, State
from redditbot.store.prepared import Query, prepared
from rules.errors import BadInput
from rules.games import Game, games, knowing
from rules.rulebook import Rulebook, RulebookRef, from_ref, parse_rulebook, shipped, shipped_names


def choose(scope: Scope, name: str | None = None) -> Rulebook:
    """By name, or else the subreddit's own. A comment can never name a file."""
    row = HouseRulebook.find(subreddit=scope.subreddit)
    own = from_ref(RulebookRef(**row.rulebook)) if row and row.rulebook else None
    if own and (name is None or _spelled(name) == _spelled(own.name)):
        return own
    wanted, at, version = (name or scope.policy.rulebook).partition("@")
    for known in shipped_names():
        if _spelled(wanted) == _spelled(known):
            return shipped(known + at + version)
    raise Refusal("no_rulebook", name=name, names=[*shipped_names(), *([own.name] if own else [])])


def in_force(scope: Scope) -> AbstractContextManager[None]:
    """Within it, readers and templates know the subreddit's own events."""

    def find() -> Mapping[str, Game]:
        # An event that is under way keeps its name, even if the rulebook has since dropped it.
        ours = (event for event in _own_events() if scope.subreddit in ("", event.subreddit))
        known = dict(choose(scope).events)
        for event in ours:
            known.setdefault(event.game, game_of(event))
        return known

    return knowing(find)


def offer(scope: Scope, text: str | None, origin: str) -> str | None:
    """Put a subreddit's own rulebook in force, or keep the last good one and say why."""
    row = HouseRulebook.find(subreddit=scope.subreddit)
    if text is None:
        if row:
            row.delete_instance()
        return None
    offered = fingerprint(repr(text))
    if row and row.offered == offered:
        return row.problem
    rulebook, problem = row.rulebook if row else None, None
    try:
        rulebook = plain.unstructure(parse_rulebook(text, origin).ref)
    except BadInput as error:
        problem = error.cause
        notice = scope.press.phrase("notices.bad_rulebook", cause=problem)
        posting.tell_moderators(scope, "", notice)
    HouseRulebook.replace(
        subreddit=scope.subreddit, rulebook=rulebook, offered=offered, problem=problem
    ).execute()
    return problem


def _spelled(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


@prepared
def _own_events() -> Query:
    unsettled = Event.state.in_((*LIVE, State.FINISHED))
    rows = Event.select(Event.subreddit, Event.game, Event.rulebook)
    return rows.where(unsettled, Event.game.not_in(list(games()))).distinct()

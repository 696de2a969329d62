"""Which event a command means: the one that it names or replies to, or the only one that fits."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from enum import Enum, auto

from redditbot.reading.event_names import take_event
from redditbot.reading.letters import read_letter
from redditbot.referee.event_rows import in_thread, is_contest, is_duel, public
from redditbot.referee.games.lineup import duelists, duels_of
from redditbot.referee.intake.request import Request
from redditbot.referee.roster import entries
from redditbot.referee.scope import Refusal
from redditbot.store.events import Event, Signup, State
from redditbot.store.prepared import Query, prepared
from redditbot.store.traffic import Post
from rules.errors import BadInput
from rules.games import contests, games, known_games

Check = Callable[[Request, Event], object]
"""Raises if the command cannot be for that event. The request's text has lost any event's name."""

_NUMBER = re.compile(r"([d#]\d{1,9})\b[\s,:]*", re.IGNORECASE)
_DIE = re.compile(r"d(?:4|6|8|10|12|20|100)\b")


class Among(Enum):
    CONTESTS = auto()
    DUELS = auto()
    ALL = auto()


@dataclass(frozen=True)
class Prefer:
    """Narrows the choice, unless that would leave nothing."""

    fits: Callable[[Request, Event], object]


@dataclass(frozen=True)
class Require:
    """A `Check` that refuses, in the words of a macro, any event that does not fit."""

    fits: Callable[[Request, Event], object]
    phrase: str

    def __call__(self, request: Request, event: Event) -> None:
        if not self.fits(request, event):
            raise request.refusal(self.phrase, event)


_IS_HOST = Require(Request.may_host, "host_only")
_IS_CONTEST = Require(lambda _, event: is_contest(event), "not_for_duels")


def resolve(
    request: Request,
    *checks: Check | Prefer,
    among: Among = Among.ALL,
    takes_name: bool = False,
    takes_reason: bool = False,
) -> tuple[Event, str]:
    """The event, and the rest of the command. If several pass every check, the user is asked.

    `takes_name` says that the rest begins with a character's name, and `takes_reason` that it
    is free text, which may speak of any event.
    """
    events, name, rest = in_question(request, among, takes_name)
    if takes_name and name is None:
        events, rest = _by_last_words(events, rest)
    events = replied_to(request.comment.parent, events) or events
    asked = replace(request, command=replace(request.command, text=rest))
    for check in (_IS_CONTEST, *checks) if among is Among.CONTESTS else checks:
        if isinstance(check, Prefer):
            events = [event for event in events if check.fits(asked, event)] or events
        else:
            events = _passing(asked, check, events)
    if len(events) > 1 and name is None:
        events, rest = _by_last_words(events, rest, after_comma=takes_reason)
    if len(events) > 1:
        raise _which(request, events, rest)
    request.concerns.add(events[0].id)
    return events[0], rest


def in_question(
    request: Request, among: Among = Among.ALL, takes_name: bool = False
) -> tuple[list[Event], str | None, str]:
    """The events that the command's first words allow, those words if any, and the rest."""
    comment = request.comment
    events = duels_of(request.user, None) if comment.private else in_thread(comment.thread)
    if among is Among.DUELS:
        events = list(filter(is_duel, events))
    name, rest = take_name(request.text)
    if name and _is_no_name(request.text, name, rest, events, among, takes_name):
        name, rest = None, request.text
    if comment.private and name is None:
        code = read_letter(comment.text, comment.subject, request.scope.bot, (), True).code
        name = code and code.lower()
    if found := _bearing(name, events) or _run_from_a_file(request, name):
        return found, name, rest
    if among is Among.DUELS or comment.private:
        raise Refusal("duels.no_duel", name=name, private=comment.private)
    if name is None and not request.scope.door.reads_reddit:
        filed = Event.select(Event.id).filter(opening="", subreddit=request.scope.subreddit)
        if latest := filed.order_by(Event.id.desc()).get_or_none():
            command = request.command.name
            raise Refusal("needs_number", command=command, number=latest.id, rest=rest)
    raise Refusal("no_event", name=name)


def take_name(text: str) -> tuple[str | None, str]:
    """A leading game, duel's code or event's number, such as "#12", and the rest."""
    turn_based = "|".join(name for name, game in games().items() if game.has_turns)
    if found := _NUMBER.match(text) or re.match(rf"(?i)({turn_based})\b[\s,:]*", text):
        return found[1].lower(), text[found.end() :]
    return take_event(text)


def replied_to(parent: str | None, events: Collection[Event]) -> list[Event]:
    """The events to which a comment belongs, so that a reply to it needs no event's name."""
    if parent is None or not events:
        return []
    ids = [row.event_id for row in _posted(parent) + _signed(parent)]
    return [e for e in events if e.id in ids or parent in (e.opening, e.heading)]


def in_state(*states: State, phrase: str = "wrong_state") -> Check:
    return Require(lambda _, event: event.state in states, phrase)


def duel_in(*states: State) -> Check:
    phrase = "duels.not_open" if states == (State.OPEN,) else "duels.not_running"
    return in_state(*states, phrase=phrase)


def host_checks(*states: State) -> tuple[Check | Prefer, ...]:
    return Prefer(lambda _, event: event.state in states), _IS_HOST, in_state(*states)


def hosted(request: Request, *states: State, check: Check | None = None) -> tuple[Event, str]:
    """A contest that the user may run, in one of the states. A `check` is of an entrant's name."""
    checks = (*host_checks(*states), *filter(None, [check]))
    return resolve(request, *checks, among=Among.CONTESTS, takes_name=check is not None)


def _passing(request: Request, check: Check, events: list[Event]) -> list[Event]:
    """If none passes, the latest event's cause is the answer."""
    passed = []
    for event in events:
        try:
            check(request, event)
            passed.append(event)
        except (Refusal, BadInput):
            if not passed and event is events[-1]:
                raise
    return passed


def _bearing(name: str | None, events: list[Event]) -> list[Event]:
    found = [e for e in events if name in (None, e.game, f"#{e.id}", public(e).handle.lower())]
    # "The duel" is any duel, in a thread that has none of the game of that name.
    return found or [event for event in events if name == "duel" and is_duel(event)]


def _is_no_name(
    text: str, name: str, rest: str, events: list[Event], among: Among, takes_name: bool
) -> bool:
    """Whether the word only begins a name or a reason: "Fudge Tarly", "d20 bonus was wrong"."""
    game, borne = known_games().get(name), bool(_bearing(name, events))
    if game is None:
        # A duel's code is written with a capital, and a mistyped one must not mean another duel.
        a_die = _DIE.match(text if any(map(is_duel, events)) else text.lower())
        return bool(a_die and rest and not borne)
    if among is Among.DUELS and not game.by_challenge:
        return True
    capitals = all(word[0].isupper() for word in text.split()[:2]) and bool(rest)
    no_contest = game.has_turns or (capitals and name not in contests(known_games()))
    if no_contest and takes_name and among is Among.CONTESTS:
        return True
    if game.has_turns and not borne and (takes_name or capitals):
        return True
    return bool(rest) and (capitals or not borne) and _begins_with_entrant(text, events)


def _begins_with_entrant(text: str, events: list[Event]) -> bool:
    words = text.casefold().replace(",", " ").split()
    for event in events:
        entrants = duelists(event) if is_duel(event) else entries.remaining(event)
        names = (entrant.name.casefold().split() for entrant in entrants)
        if any(len(name) > 1 and words[: len(name)] == name for name in names):
            return True
    return False


def _by_last_words(
    events: list[Event], text: str, after_comma: bool = False
) -> tuple[list[Event], str]:
    """For those who write "!withdraw Ser Alyn from the melee"."""
    for gap in list(re.finditer(", " if after_comma else ",? (?:from )?", text))[-5:]:
        name, after = take_name(text[gap.end() :])
        if name and not after and (bearers := _bearing(name, events)):
            return bearers, text[: gap.start()]
    return events, text


def _run_from_a_file(request: Request, name: str | None) -> list[Event]:
    """Such an event is in no thread, so its number reaches it from any."""
    if not (name and name.startswith("#")):
        return []
    return Event.find_all(id=int(name[1:]), opening="", subreddit=request.scope.subreddit)


def _which(request: Request, events: list[Event], rest: str) -> Refusal:
    command, shown = request.command.name, [public(event) for event in events]
    if all(map(is_duel, events)):
        names = ([each.name for each in duelists(event)] for event in events)
        duels = list(zip(shown, names, strict=True))
        return Refusal("duels.which", command=command, rest=rest, choices=duels)
    # Two of one game go by their numbers.
    counts = Counter(each.handle for each in shown)
    choices = [(e.handle if counts[e.handle] == 1 else f"#{e.number}", e.title) for e in shown]
    return Refusal("which_event", command=command, rest=rest, choices=choices)


@prepared
def _posted(comment: str) -> Query:
    return Post.select(Post.event).where(Post.reddit_id == comment)


@prepared
def _signed(comment: str) -> Query:
    return Signup.select(Signup.event).where(Signup.comment == comment)

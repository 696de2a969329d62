"""Which duel is meant, and who is in it."""

from collections.abc import Callable

from redditbot.reading.challenges import GAMES
from redditbot.reading.letters import read_letter
from redditbot.referee import events
from redditbot.referee.events import CONTESTS, headline
from redditbot.referee.sitting import Call, Refusal, same_user
from redditbot.store.duels import Challenge, Duelist
from redditbot.store.events import LIVE, Event
from redditbot.store.prepared import Query, prepared

CHALLENGER, CHALLENGED = 0, 1
"""Their sides, their seats, and their places among the `duelists`."""


def code(event: Event) -> str:
    return headline(event).handle


def challenge_of(event: Event) -> Challenge:
    challenge: Challenge = Challenge.get(Challenge.event == event)
    return challenge


def duelists(event: Event) -> list[Duelist]:
    """In the order of their seats."""
    return _duelists(event.id)


def place_of(user: str, event: Event) -> Duelist | None:
    return next((each for each in duelists(event) if same_user(user, each.player)), None)


def own(call: Call) -> list[Event]:
    """The caller's duels, oldest first: for a comment, only those of its thread."""
    return (
        _played(call.user) if call.comment.private else _played_in(call.user, call.comment.thread)
    )


def is_live(event: Event) -> bool:
    return event.state in LIVE


def pick(call: Call, *preferences: Callable[[Event], bool]) -> tuple[Event, str]:
    """As `events.pick`, among duels alone. In a message, the subject may give the code."""
    name, rest = _take_name(call.text)
    if call.comment.private:
        letter = read_letter(call.comment.text, call.comment.subject, call.sitting.bot, (), True)
        name, duels = name or (letter.code and letter.code.lower()), own(call)
    else:
        duels = _in_thread(call)
    duels = events.named(name, duels)
    if not duels:
        raise Refusal("duels.no_duel", name=name, private=call.comment.private)
    duels = events.answered(call.comment.parent, duels) or duels
    for prefers in preferences:
        duels = [duel for duel in duels if prefers(duel)] or duels
    if len(duels) > 1 and any(map(is_live, duels)):
        choices = [(headline(duel), [each.name for each in duelists(duel)]) for duel in duels]
        raise Refusal("duels.which", command=call.command.name, rest=rest, choices=choices)
    return duels[-1], rest


def pick_own(call: Call, *preferences: Callable[[Event], bool]) -> tuple[Event, str]:
    return pick(call, is_live, lambda event: bool(place_of(call.user, event)), *preferences)


def means_duel(call: Call) -> bool:
    """Whether a command that contests have too is meant for a duel."""
    here = events.in_thread(call.comment.thread)
    name, rest = events.take_name(call.text)
    meant = events.named(name, here)
    meant = events.answered(call.comment.parent, meant) or list(filter(is_live, meant)) or meant
    duels = [event for event in meant if event.game not in CONTESTS]
    if not duels or len(duels) == len(meant):
        return bool(duels)
    if not rest and any(place_of(call.user, duel) for duel in duels):
        raise Refusal(
            "which_event", command=call.command.name, rest=rest, choices=events.choices(meant)
        )
    return False


def _in_thread(call: Call) -> list[Event]:
    return [event for event in events.in_thread(call.comment.thread) if event.game not in CONTESTS]


def _take_name(text: str) -> tuple[str | None, str]:
    name, rest = events.take_name(text)
    # A character may well be called the Melee Champion.
    return (None, text) if name in CONTESTS and name not in GAMES else (name, rest)


@prepared
def _duelists(event: int) -> Query:
    return Duelist.select().where(Duelist.event == event).order_by(Duelist.id)


@prepared
def _played(user: str) -> Query:
    return Event.select().join(Duelist).where(Duelist.player == user).order_by(Event.id)


@prepared
def _played_in(user: str, thread: str) -> Query:
    theirs = Event.select().join(Duelist).where(Duelist.player == user, Event.thread == thread)
    return theirs.order_by(Event.id)

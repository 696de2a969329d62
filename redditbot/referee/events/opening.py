"""An event before its start: opening, settings, closing, reopening and handing over."""

from dataclasses import dataclass
from itertools import chain, count

from redditbot.reading.names import same_user
from redditbot.reading.settings import Pace, Settings
from redditbot.referee import deadlines
from redditbot.referee.deadlines import Due
from redditbot.referee.event_rows import (
    PublicEvent,
    end,
    game_of,
    in_thread,
    is_contest,
    is_live,
    numbered,
    plain,
    public,
    rulebook_of,
    set_settings,
    settings_of,
    touch,
)
from redditbot.referee.roster import entries
from redditbot.referee.scope import Refusal, Scope
from redditbot.store.events import DECIDED, LIVE, UNSEALED, Barred, Event, Signup, State
from redditbot.store.table import values
from rules.errors import BadInput
from rules.rulebook import Rulebook
from rules.terms import check_third_place
from rules.tournament import format_of


@dataclass(frozen=True)
class Origin:
    """Where an event comes from."""

    thread: str
    moment: int
    label: tuple[str, ...]
    """With the referee's seed, it makes the event's secret."""
    comment: str = ""
    """Empty for an event that is run from a file."""
    host: str | None = None
    heading: str | None = None


def open_event(
    scope: Scope, game: str, settings: Settings, rulebook: Rulebook, origin: Origin
) -> PublicEvent:
    event = Event(
        subreddit=scope.subreddit,
        thread=origin.thread,
        venue=origin.thread,
        game=game,
        state=State.OPEN,
        host=origin.host,
        opening=origin.comment,
        heading=origin.heading,
        opened_at=origin.moment,
        rulebook=plain.unstructure(rulebook.ref),
        secret=_secret(scope, origin),
    )
    for other in in_thread(origin.thread) if origin.comment and is_contest(event) else ():
        if other.game == game and is_live(other):
            raise Refusal("already_open", event=public(other))
        taken = origin.heading in (other.opening, other.heading) and origin.heading
        if other.game == game and other.state in DECIDED and taken:
            raise Refusal("played_already", event=public(other))
    _apply(scope, event, settings)
    return public(event)


def configure(scope: Scope, number: int, settings: Settings, rulebook: Rulebook) -> PublicEvent:
    event = numbered(number, *UNSEALED)
    if event.state == State.CLOSED and settings.closes != settings_of(event).closes:
        raise Refusal("closed_already", event=public(event))
    event.rulebook = plain.unstructure(rulebook.ref)
    _apply(scope, event, settings)
    return public(event)


def close(scope: Scope, number: int, moment: int) -> PublicEvent:
    """Take no signup that was written at that moment or later."""
    event = numbered(number, State.OPEN)
    event.state, event.closed_at = State.CLOSED, moment
    deadlines.cancel(event, Due.CLOSING)
    touch(scope, event)
    return public(event)


def reopen(scope: Scope, number: int, settings: Settings, origin: Origin) -> PublicEvent:
    """A struck event's secret is public, so a new event takes over its signups."""
    event = numbered(number, State.CLOSED, State.VOID)
    if event.state == State.VOID:
        host = event.host or origin.host
        origin = Origin(
            event.thread, event.opened_at, origin.label, event.opening, host, event.heading
        )
        fresh = open_event(scope, event.game, settings, rulebook_of(event), origin)
        Event.update_all({"replaces": event}, id=fresh.number)
        for table in (Signup, Barred):
            table.update_all({"event": fresh.number}, event=event)
        return fresh
    event.state, event.closed_at = State.OPEN, None
    _apply(scope, event, settings)
    return public(event)


def cancel(scope: Scope, number: int) -> PublicEvent:
    """Only while no die is fixed. After that it takes a `Ruling`, or `void`."""
    event = numbered(number, *UNSEALED, State.SEALING)
    end(scope, event, State.CANCELLED)
    entries.erase_texts(event)
    return public(event)


def hand_over(scope: Scope, number: int, host: str) -> PublicEvent:
    event = numbered(number, *LIVE, State.VOID)
    if same_user(host, event.witness):
        raise Refusal("own_witness")
    if same_user(host, scope.bot):
        raise Refusal("bot_as_host")
    event.host = host
    event.save()
    return public(event)


def _apply(scope: Scope, event: Event, settings: Settings) -> None:
    needing_bouts = {
        "pace players": settings.pace is Pace.PLAYERS,
        "lady": settings.lady is not None,
        str(settings.format): settings.format is not None,
        "third place": settings.third_place,
        "draw first": settings.draw_first,
        "points per bout": settings.points_per_bout,
    }
    for setting, is_set in needing_bouts.items():
        if is_set and not game_of(event).has_formats:
            raise Refusal("jousts_only", setting=setting)
    if settings.lady and game_of(event).is_reported:
        raise Refusal("brackets.no_lady")
    if settings.third_place:
        check_third_place(format_of(event.game, rulebook_of(event), settings.format))
    if settings.draw_first and game_of(event).is_reported:
        raise BadInput("A bracket shows its draw as it starts, and no dice give it chances.")
    if settings.teams and not game_of(event).takes_teams:
        raise Refusal("melees_only")
    if settings.witness and scope.door.anchors_seals:
        raise Refusal("no_witness_needed")
    if same_user(settings.witness, event.host):
        raise Refusal("own_witness")
    set_settings(event, settings)
    touch(scope, event)
    deadlines.cancel(event, Due.CLOSING)
    if settings.closes is not None and event.state == State.OPEN:
        deadlines.at(event, Due.CLOSING, settings.closes)


def _secret(scope: Scope, origin: Origin) -> str:
    """One comment can open a game twice, and the first one's secret may be public by then.

    From a file, the same seed must give the same dice each time.
    """
    used = values(Event.select(Event.secret).where(Event.thread == origin.thread))
    labels = chain([origin.label], ((*origin.label, str(again)) for again in count(2)))
    secrets = (scope.secret(*label) for label in labels)
    return next(secret for secret in secrets if secret not in used or not origin.comment)

"""Ending a duel by a word rather than a blow: withdrawal, cancellation, ruling, walkover."""

import re

from redditbot.proof.duel_record import Ruling
from redditbot.reading.arguments import take_user
from redditbot.reading.names import find_name
from redditbot.referee import casualties, events
from redditbot.referee.duels import finding, joining, playing, preparing
from redditbot.referee.events import headline
from redditbot.referee.sitting import Call, Refusal, Sitting
from redditbot.store.duels import Duelist
from redditbot.store.events import Event, State
from redditbot.store.traffic import Deadline

_DRAW = re.compile(r"(?i)(?:it is |it's )?(?:a )?(?:draw|tie|no winner)\b[ ,;:.–—-]*(?P<why>.*)")
_WIN = re.compile(
    r"(?i)(?:for |winner:? )?(?P<who>.+?)(?: (?P<verb>wins?|forfeits|loses)\b|(?=[,;:])|$)"
    r"[ ,;:.–—-]*(?P<why>.*)"
)


def call_off(call: Call) -> None:
    """`!cancel` or `!withdraw`. Once a duel is sealed, only a moderator can."""
    event, reason = finding.pick_own(call)
    if event.state == State.OPEN:
        joining.back_out(call, event)
    elif not finding.is_live(event):
        raise Refusal("duels.not_running", command=call.command.name, event=headline(event))
    elif not call.context.moderator or call.command.name != "cancel":
        raise Refusal("duels.under_way", event=headline(event))
    else:
        call.say("duels.cancelled", event=headline(event), reason=reason)
        if event.state == State.RUNNING:
            _rule(call.sitting, event, Ruling(None, cancelled=True))
        else:
            events.end(call.sitting, event, State.CANCELLED)


def ruling(call: Call) -> None:
    events.require_moderator(call)
    event, rest = finding.pick(call, events.is_in(State.RUNNING))
    if event.state != State.RUNNING or not preparing.has_turns(event):
        raise Refusal("duels.not_running", command="ruling", event=headline(event))
    found = _DRAW.fullmatch(rest) or _WIN.fullmatch(rest)
    if found is None:
        raise Refusal("duels.ruling_what")
    side = _winning_side(event, found) if found.re is _WIN else None
    winners = [each.name for each in finding.duelists(event) if each.side == side]
    call.say("duels.ruled", event=headline(event), winners=winners, reason=found["why"])
    _rule(call.sitting, event, Ruling(side))


def on_casualties(sitting: Sitting, deadline: Deadline) -> None:
    """A side loses by walkover once all of it is dead or out after the thread's other events."""
    event = deadline.event
    fallen, duelists = casualties.Fallen(event), finding.duelists(event)
    accepted = duelists[finding.CHALLENGED].entered_at or 0

    def has_fallen(duelist: Duelist) -> bool:
        """Whoever fell before the duel was accepted has been found fit since."""
        seat = fallen.find(duelist.player, duelist.name) if duelist.named else None
        return seat is not None and (seat.event.ended_at or accepted) >= accepted

    fit = {each.side for each in duelists if not has_fallen(each)}
    if len(fit) < 2:
        _rule(sitting, event, Ruling(next(iter(fit), None), walkover=True))


def _winning_side(event: Event, found: re.Match[str]) -> int:
    if re.match(r"(?i)/?u/", found["who"]):
        duelist = finding.place_of(take_user(found["who"])[0], event)
        if duelist is None:
            raise Refusal("duels.ruling_what")
        side = duelist.side
    else:
        sides = {each.name: each.side for each in finding.duelists(event)}
        side = sides[find_name(found["who"], sides)]
    return int(1 - side if (found["verb"] or "").lower() in ("forfeits", "loses") else side)


def _rule(sitting: Sitting, event: Event, ruling: Ruling) -> None:
    duel = playing.duel_of(event)
    playing.advance(sitting, event, duel.ruled(ruling), len(duel.reports))

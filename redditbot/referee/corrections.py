"""Commands that change a roster: `!withdraw`, `!add`, `!remove`, `!set`, `!bar` and `!unbar`."""

import re
from collections.abc import Callable
from dataclasses import replace

from redditbot.reading.commands import take_user
from redditbot.reading.corrections import read_correction
from redditbot.reading.entries import Signups
from redditbot.reading.names import find_name
from redditbot.referee import candidates, events, opening, running, signup_forms, signups
from redditbot.referee.candidates import Candidate, Change
from redditbot.referee.events import CONTESTS, headline
from redditbot.referee.sitting import Call, Refusal, same_user
from redditbot.store.events import UNSEALED, Barred, Event, Seat, State
from rules.errors import BadInput


def withdraw(call: Call) -> None:
    event, query = events.pick(
        call,
        lambda event: event.game in CONTESTS,
        events.is_in(*UNSEALED, State.SEALING, State.RUNNING),
        _has_entrant(call),
    )
    if event.game not in CONTESTS:
        raise Refusal("not_for_duels", command="withdraw")
    events.require(call, event, *UNSEALED, State.RUNNING)
    if event.state == State.RUNNING:
        _withdraw_seated(call, event, query)
        return
    standing = candidates.standing(event)
    own = [c for c in standing if same_user(c.owner, call.user)]
    meant = (
        own if not query and len({c.name for c in own}) == 1 else candidates.called(query, standing)
    )
    allowed = [c for c in meant if c in own] or (meant if events.may_host(call, event) else [])
    if not allowed:
        raise Refusal("not_your_character", name=meant[0].name)
    candidates.correct(allowed, Change.WITHDRAW)
    events.touch(call.sitting, event)
    call.say("signups.withdrawn", event=headline(event), name=allowed[0].name, started=False)


def add(call: Call) -> None:
    event, _ = events.pick_hosted(call, *UNSEALED)
    reading = signup_forms.entries_of(call.command, event)
    if reading.unread or not reading.entries:
        raise Refusal("no_entries", command="add", unread=reading.unread)
    if len(users := re.findall(r"\bu/[\w-]+", call.text)) == 1 and not call.command.following:
        player = take_user(users[0])[0]
        reading = Signups(tuple(replace(entry, player=player) for entry in reading.entries))
    signups.add_listed(call.sitting, event, reading, by_host=True)
    signups.acknowledge(call, event, reading)


def remove(call: Call) -> None:
    event, query = events.pick_hosted(call, *UNSEALED, prefer=_has_entrant(call))
    meant = candidates.called(query, candidates.standing(event))
    later = _of_one_player(meant, meant[-1])
    candidates.correct(later, Change.REMOVE)
    events.touch(call.sitting, event)
    call.say("signups.removed", event=headline(event), name=later[0].name, namesake=later != meant)


def set_(call: Call) -> None:
    """`!set NAME age 17` corrects an entry. Anything else is a setting."""
    asked = read_correction(events.take_name(call.text)[1])
    prefer = _has_entrant(call, asked.who) if asked else bool
    event, rest = events.pick_hosted(call, *UNSEALED, prefer=prefer)
    if asked is None:
        opening.change_settings(call, event, rest)
        return
    meant = candidates.called(asked.who, candidates.standing(event))
    change, value = Change(asked.field), asked.value
    # Of two players' namesakes it is the later, who is not yet entered, that needs another name.
    last = meant[-1] if change is Change.NAME else meant[0]
    candidates.correct(_of_one_player(meant, last), change, value)
    events.touch(call.sitting, event)
    call.say("signups.corrected", name=last.name, field=change, value=value)


def bar(call: Call) -> None:
    event, user = _event_and_user(call)
    if same_user(user, event.host):
        raise Refusal("bar_host")
    Barred.get_or_create(event=event, user=user)
    call.say("signups.barred", event=headline(event), user=user)


def unbar(call: Call) -> None:
    event, user = _event_and_user(call)
    Barred.delete().where(Barred.event == event, Barred.user == user).execute()
    call.say("signups.unbarred", event=headline(event), user=user)


def _event_and_user(call: Call) -> tuple[Event, str]:
    event, rest = events.pick_hosted(call, *UNSEALED)
    events.touch(call.sitting, event)
    return event, take_user(rest)[0]


def _withdraw_seated(call: Call, event: Event, query: str) -> None:
    seats = list(Seat.select().where(Seat.event == event))
    own = [seat.name for seat in seats if same_user(seat.owner, call.user)]
    name = own[0] if not query and len(own) == 1 else find_name(query, (s.name for s in seats))
    unowned = any(seat.name == name and seat.owner is None for seat in seats)
    # After the start a host may not thin the field, except of riders whom nobody else plays.
    if not (name in own or call.context.moderator or (unowned and events.may_host(call, event))):
        raise Refusal("not_your_character", name=name)
    call.say("signups.withdrawn", event=headline(event), name=name, started=True)
    running.withdraw(call.sitting, event, [name])


def _of_one_player(namesakes: list[Candidate], chosen: Candidate) -> list[Candidate]:
    """The entries that the roster takes for the same character as the chosen one."""
    return [
        each
        for each in namesakes
        if not (each.owner and chosen.owner) or same_user(each.owner, chosen.owner)
    ]


def _has_entrant(call: Call, name: str | None = None) -> Callable[[Event], bool]:
    query = name or events.take_last_name(events.take_name(call.text)[1])[1]

    def has(event: Event) -> bool:
        standing = candidates.standing(event)
        if not query:
            return any(same_user(candidate.owner, call.user) for candidate in standing)
        try:
            return bool(candidates.called(query, standing))
        except BadInput:
            return False

    return has

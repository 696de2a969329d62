"""Commands that change a roster: `!enter`, `!add`, `!remove`, `!set`, `!bar` and `!unbar`."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace

from redditbot.posts.links import comment_link
from redditbot.reading import candidates
from redditbot.reading.arguments import take_user
from redditbot.reading.candidates import Candidate, Change, NotTheirs, called
from redditbot.reading.corrections import read_correction
from redditbot.reading.entries import Signups, Unread
from redditbot.reading.entries.signups import joined
from redditbot.reading.names import same_user
from redditbot.referee import events, roster
from redditbot.referee.commands import hosting
from redditbot.referee.event_rows import post_link, public, touch
from redditbot.referee.intake import routing, signups
from redditbot.referee.intake.request import Request, Route
from redditbot.referee.intake.resolver import host_checks, hosted
from redditbot.referee.outbox.posting import Purpose
from redditbot.referee.roster import entries
from redditbot.referee.roster.roster_post import summed_up
from redditbot.referee.scope import Refusal
from redditbot.store.events import UNSEALED, Barred, Event

_MOST_EXPLAINED = 10


def enter(request: Request) -> None:
    def store(request: Request, event: Event, reading: Signups) -> Signups:
        if Barred.find(event=event, user=request.user):
            raise Refusal("barred", event=public(event))
        if not signups.takes(request.scope, event, request.comment):
            raise Refusal("signups.late", events=[public(event)])
        if not reading.entries:
            raise Refusal("no_entries", command="enter", unread=reading.unread)
        signups.update(request, event)
        if (row := routing.signup_of(event, request.comment)) and row.turned_away:
            raise Refusal("no_room", event=public(event))
        return reading

    _enter_each(request, routing.entered, store)


def add(request: Request) -> None:
    def store(request: Request, event: Event, reading: Signups) -> Signups:
        if reading.unread or not reading.entries:
            raise Refusal("no_entries", command="add", unread=reading.unread)
        users = re.findall(r"\bu/[\w-]+", request.text)
        assigned = any(entry.player for entry in reading.entries)
        if len(users) == 1 and not (request.command.following or assigned):
            player = take_user(users[0])[0]
            reading = Signups(tuple(replace(entry, player=player) for entry in reading.entries))
        events.add(request.scope, event.id, reading, request.user, request.context.moderator)
        return reading

    _enter_each(request, lambda line: routing.listed(line, *host_checks(*UNSEALED)), store)


def remove(request: Request) -> None:
    event, query = hosted(request, *UNSEALED, check=has_entrant)
    meant = change(request, event, Change.REMOVE, query)
    others = [each for each in entries.remaining(event) if each.name == meant[0].name]
    request.say("signups.removed", event=public(event), name=meant[0].name, namesake=bool(others))


def set_(request: Request) -> None:
    """`!set NAME age 17` corrects an entry. Anything else is a setting."""

    def has_subject(request: Request, event: Event) -> None:
        if asked := read_correction(request.text):
            called(asked.who, entries.remaining(event))

    corrects = read_correction(request.text) is not None
    event, rest = hosted(request, *UNSEALED, check=has_subject if corrects else None)
    if asked := read_correction(rest):
        meant = change(request, event, Change(asked.field), asked.who, asked.value)
        request.say("signups.corrected", name=meant[0].name, field=asked.field, value=asked.value)
    else:
        hosting.change_settings(request, event, rest)


def bar(request: Request) -> None:
    event, user = _event_and_user(request)
    if same_user(user, event.host):
        raise Refusal("bar_host")
    Barred.get_or_create(event=event, user=user)
    request.say("signups.barred", event=public(event), user=user)


def unbar(request: Request) -> None:
    event, user = _event_and_user(request)
    Barred.delete_all(event=event, user=user)
    request.say("signups.unbarred", event=public(event), user=user)


def has_entrant(request: Request, event: Event) -> None:
    """The one who is named, or with no name, one of the user's own."""
    remaining = entries.remaining(event)
    if request.text or not any(same_user(each.owner, request.user) for each in remaining):
        called(request.text, remaining)


def change(
    request: Request, event: Event, kind: Change, query: str, value: int | str | None = None
) -> list[Candidate]:
    remaining, is_host = entries.remaining(event), request.may_host(event)
    try:
        meant = candidates.meant(kind, query, remaining, request.user, is_host)
    except NotTheirs as error:
        raise Refusal("not_your_character", name=error.name) from error
    events.correct(request.scope, event.id, meant, kind, value)
    return meant


def _event_and_user(request: Request) -> tuple[Event, str]:
    event, rest = hosted(request, *UNSEALED)
    touch(request.scope, event)
    return event, take_user(rest)[0]


def _enter_each(
    request: Request,
    route: Callable[[Request], Iterable[Route]],
    store: Callable[[Request, Event, Signups], Signups],
) -> None:
    """Each line is entered wherever it can be, and the rest is explained."""
    refusals: list[Refusal] = []
    stored: dict[Event, list[Signups]] = defaultdict(list)
    for line in (replace(request, command=command) for command in request.run):
        for found in route(line):
            try:
                if isinstance(found, Refusal):
                    raise found
                reading = store(line, *found)
                stored[found[0]].append(reading)
            except Refusal as refusal:
                refusals.append(refusal)
    for event, readings in stored.items():
        _acknowledge(request, event, joined(readings))
    if not stored and len(refusals) < 2:
        raise refusals[0] if refusals else Refusal("no_entries", command="enter", unread=())
    for each in refusals[:_MOST_EXPLAINED]:
        request.say(each.phrase, **each.facts)


def _acknowledge(request: Request, event: Event, reading: Signups) -> None:
    drawn = roster.draw_up(request.scope, event)
    names = [entry.public_name for entry in reading.entries]
    removed = request.scope.sentence("flags.removed")
    held = [*drawn.refused, *drawn.unread, *(Unread(name, removed) for name in drawn.withdrawn)]
    own_link = comment_link(event.thread, request.comment.id)
    held = [line for line in held if line.text in names and line.link in (None, own_link)]
    left_out = {line.text for line in held}
    request.say(
        "signups.read",
        event=public(event),
        names=[name for name in names if name not in left_out],
        others=summed_up(request.scope, [replace(e, link=None) for e in (*held, *reading.unread)]),
        roster=post_link(event, Purpose.ROSTER),
    )

"""What a comment says for each of a thread's contests: by its place, its words, or `!enter`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from redditbot.reading import players
from redditbot.reading.entries import Signups, Unread, named_events, read_entries, read_signups
from redditbot.reading.entries.comments import events_all_named
from redditbot.reading.entries.signups import joined
from redditbot.reading.event_names import event_names
from redditbot.referee.careers.ledger import Ledger, may_own
from redditbot.referee.event_rows import game_of, public
from redditbot.referee.inputs import Comment
from redditbot.referee.intake.request import Request, Route
from redditbot.referee.intake.resolver import Among, Check, Prefer, resolve, take_name
from redditbot.referee.outbox.posting import Purpose
from redditbot.referee.scope import Refusal, Scope
from redditbot.store.events import Event, Signup
from redditbot.store.prepared import Query, prepared
from redditbot.store.traffic import Post

MOST_ENTER_LINES = 50


def as_reply(request: Request, event: Event, contests: Sequence[Event]) -> Signups | None:
    """What a comment says for an event without a command. None if it is no signup for it."""
    comment, game = request.comment, event.game
    under = _headed(comment.parent, contests)
    if not under or comment.id == event.opening or request.is_from_bot:
        return None
    text = comment.text
    for command in request.parsed.given("enter", "add") if "!" in text else ():
        text = text.replace(command.markdown, "")
    read = partial(read_signups, text, game, recognise=partial(_known, request))
    if under == [event]:
        is_reported = game_of(event).is_reported
        return players.read_reply(text, request.user, read()) if is_reported else read()
    named = read(under=next(e.game for e in under if e != event))
    if event not in under:
        return named if named.entries or named.unread else None
    # Several events share this heading, so a name with no event might be meant for any of them.
    bare = [e for e in read().entries if e not in named.entries]
    reason = request.scope.sentence("flags.which_event")
    return Signups(named.entries, (*named.unread, *(Unread(e.public_name, reason) for e in bare)))


def listed(request: Request, *checks: Check | Prefer) -> Iterator[Route]:
    """Where one `!enter` or `!add` goes."""
    command, done = request.command, list[str]()
    mentioned = sorted(named_events(command.markdown))
    # "All events" asks for those that there are.
    is_all = event_names().meant_by("all events").issubset(mentioned)
    for words in (command.text, *mentioned):
        if words in done:
            continue
        asked = replace(request, command=replace(command, text=words))
        try:
            event, _ = resolve(asked, *checks, among=Among.CONTESTS, takes_name=True)
        except Refusal as refusal:
            if words not in mentioned and not events_all_named(command.markdown):
                yield refusal
                return
            if words in mentioned and not (is_all and refusal.phrase == "refusals.no_event"):
                yield refusal
            continue
        if done:
            # The names that have no event beside them went to the first event.
            read = read_signups if command.following else read_entries
            reading = read(command.markdown, event.game, under=done[0])
        else:
            reading = _argument(request, event, several=len(mentioned) > 1)
        done.append(event.game)
        if reading.entries or reading.unread or not mentioned:
            yield event, reading


def entered(request: Request) -> list[Route]:
    """The same for `!enter`, judged as the thread stood when the comment was written.

    A comment that is read again must go to the same events as it did the first time.
    """
    if request.command not in request.routes:
        written = request.comment.created
        lone = len(request.parsed.given("enter")) == 1
        found = listed(
            request,
            _was_not_closed,
            Prefer(lambda _, event: event.opened_at <= written),
            Prefer(lambda _, event: lone and signup_of(event, request.comment)),
        )
        request.routes[request.command] = list(found)
    return request.routes[request.command]


def by_command(request: Request, event: Event) -> list[Signups]:
    """What all of a comment's `!enter` lines say for one event."""
    # A whole thread is read again when its roster freezes, and most of it need not be parsed.
    if "enter" not in request.comment.text.lower() or request.is_from_bot:
        return []
    readings = []
    obeyed = [] if request.parsed.excess else request.parsed.given("enter")[:MOST_ENTER_LINES]
    for command in obeyed:
        # Written before the event opened, it must name the event.
        if request.comment.created >= event.opened_at or take_name(command.text)[0] == event.game:
            found = entered(replace(request, command=command))
            readings += [each[1] for each in found if isinstance(each, tuple) and each[0] == event]
    return readings


def closing_time(scope: Scope, event: Event) -> int | None:
    """When signups stop by themselves."""
    return event.settings.get("closes") if scope.door.keeps_time else None


def is_on_time(scope: Scope, event: Event, moment: int) -> bool:
    closes = closing_time(scope, event)
    stops = (event.closed_at, event.ended_at, None if closes is None else closes + 1)
    return all(moment < stop for stop in stops if stop is not None)


def signup_of(event: Event, comment: Comment) -> Signup | None:
    return next((row for row in signups_in(comment.id) if row.event_id == event.id), None)


@prepared
def signups_in(comment: str) -> Query:
    return Signup.filter(comment=comment)


def _known(request: Request, names: Sequence[str]) -> list[str]:
    """The names of characters in the ledger who may be the author's."""
    ledger = Ledger(request.scope.subreddit, names)
    return [n for n in names if any(may_own(request.user, each) for each in ledger.namesakes(n))]


def _was_not_closed(request: Request, event: Event) -> None:
    if not is_on_time(request.scope, event, request.comment.created):
        raise Refusal("signups.late", events=[public(event)])


def _argument(request: Request, event: Event, several: bool) -> Signups:
    """The command's own line is surely meant as entries. Below it may be more, or role-play."""
    command, game = request.command, event.game
    line, _, below = command.markdown.partition("\n")
    name, rest = take_name(line)
    if name in (game, f"#{event.id}") and not several:
        line = rest
    if game_of(event).is_reported:
        own = take_name(command.text)[1] if name in (game, f"#{event.id}") else command.text
        if command.name == "add":
            return players.read_listed("\n".join([own, *command.following]), request.user, True)
        return players.read_listed(own, request.user, False)
    if not command.text:
        return read_entries(command.markdown, game)
    if not take_name(command.text)[1] and name in (None, game, f"#{event.id}"):
        return read_entries(below, game)
    return joined([read_entries(line, game), read_signups(below, game)])


def _headed(parent: str | None, contests: Iterable[Event]) -> list[Event]:
    """The contests whose signups are replies to that comment."""
    if parent is None:
        return []
    rostered = [event.game for event in _with_roster(parent)]
    return [e for e in contests if parent in (e.opening, e.heading) or e.game in rostered]


@prepared
def _with_roster(comment: str) -> Query:
    rostered = Event.select(Event.game).join(Post).where(Post.purpose == Purpose.ROSTER)
    return rostered.where(Post.reddit_id == comment)

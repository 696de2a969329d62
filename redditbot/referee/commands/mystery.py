"""`!mystery`, which confides a masked knight's true name, and `!unmask`, which reveals it."""

import re

from redditbot.reading.candidates import Candidate, Change, called
from redditbot.reading.entries import read_signups
from redditbot.reading.markup import plain_lines
from redditbot.reading.names import check_name, find_name, same_user
from redditbot.referee import events
from redditbot.referee.event_rows import is_from_file, public
from redditbot.referee.intake.request import Request
from redditbot.referee.intake.resolver import Prefer, resolve
from redditbot.referee.roster import entries, masks
from redditbot.referee.scope import Refusal
from redditbot.store.events import UNSEALED, Event, Seat, State

_Knights = list[tuple[Event, Candidate]]

_MOST_HINTS = 8
_AS = re.compile(r" (?:as|is) ")
_JOINING_WORDS = re.compile(
    r"^(?:[\s:=,\-–—]|(?:is|was|really|actually|(?:my |the )?(?:true|real) name)\b)+", re.IGNORECASE
)


def confide(request: Request) -> None:
    """`!mystery ALIAS is NAME`, in a private message."""
    text = " ".join((request.text, *request.command.following))
    knights = masks.played_by(request.user)
    if not (_confided(request, text, knights) or _confided_bare(request, text, _nameless(knights))):
        raise Refusal("mystery.not_yours")


def on_message(request: Request) -> bool:
    """A message with no command may give a true name, but cannot change one.

    Returns whether it gave one. If not, a player who still owes one is told how to send it.
    """
    text = " ".join(plain_lines(request.comment.text))
    nameless = _nameless(masks.played_by(request.user))
    meant = [(event, knight) for event, knight in nameless if _says_who(text, knight.name)]
    if _confided(request, text, meant) or _confided_bare(request, text, nameless):
        return True
    if owed := sorted({k.name for event, k in nameless if event.state != State.OFFICIAL}):
        request.say("mystery.how", aliases=owed[:_MOST_HINTS])
    return False


def unmask(request: Request) -> None:
    """`!unmask ALIAS`, or `!unmask ALIAS as NAME` if the name was never sent."""

    def has_knight(request: Request, event: Event) -> None:
        if not (aliases := [knight.name for knight in masks.knights(event)]):
            raise Refusal("mystery.nobody", event=public(event))
        find_name(_AS.split(request.text)[0], aliases)

    has_any = Prefer(lambda _, event: masks.knights(event))
    event, rest = resolve(request, has_any, has_knight, takes_name=True)
    query, *given = _AS.split(rest, maxsplit=1)
    knight = called(query, masks.knights(event))[0]
    alias = knight.name
    if not request.may_host(event) and not same_user(request.user, knight.owner):
        raise Refusal("not_your_character", name=alias)
    if not (request.context.moderator or _is_proven(event, alias)):
        raise Refusal("mystery.needs_moderator", alias=alias)
    name = knight.entry.name or (check_name(given[0]) if given else None)
    if name is None:
        raise Refusal("mystery.unknown", alias=alias)
    events.unmask(request.scope, event.id, alias, name)
    request.say("mystery.unmasked", alias=alias, name=name)


def _is_proven(event: Event, alias: str) -> bool:
    """Whether the name was fixed before any die, by the only person whom it can harm or help."""
    seat = Seat.find(event=event, name=alias)
    if seat is None or is_from_file(event):
        return True
    return bool(seat.true_name) and (seat.owner is None or same_user(seat.owner, seat.entered_by))


def _says_who(text: str, alias: str) -> bool:
    """Whether it is "ALIAS is ..." or the like, or has no alias and so is just the name."""
    before, *after = re.split(re.escape(alias), text, maxsplit=1, flags=re.IGNORECASE)
    return not after or (not before and _JOINING_WORDS.sub("", after[0]) != after[0].lstrip())


def _nameless(knights: _Knights) -> _Knights:
    return [(event, knight) for event, knight in knights if knight.entry.name is None]


def _confided_bare(request: Request, text: str, nameless: _Knights) -> bool:
    """A name alone, as typed in a chat: if one knight can be meant, and it can still be changed."""
    if len({knight.name for _, knight in nameless}) != 1 or _AS.search(_bare(text)):
        return False
    event, knight = nameless[-1]
    read = read_signups(_bare(text), event.game)
    if event.state not in UNSEALED or read.unread or len(read.entries) != 1:
        return False
    name = read.entries[0].name
    if not name or read.entries[0].warnings or knight.name.casefold() in text.casefold():
        return False
    return _confided(request, f"{knight.name} is {name}", nameless)


def _bare(text: str) -> str:
    return _JOINING_WORDS.sub("", text.replace(">!", "").replace("!<", "")).strip(" .")


def _confided(request: Request, text: str, knights: _Knights) -> bool:
    said = f"{request.comment.subject}\n{text}".casefold()
    theirs = [(e, k) for e, k in knights if k.name.casefold() in said]
    if not theirs:
        return False
    # One alias may hold another, as "The Red Knight's Bane" does "The Red Knight".
    alias = max((knight.name for _, knight in theirs), key=len)
    after = re.split(re.escape(alias), text, flags=re.IGNORECASE)[-1]
    name = _bare(after)
    if not name:
        raise Refusal("mystery.no_name", alias=alias)
    name = check_name(name)
    chosen = [(event, knight) for event, knight in theirs if knight.name == alias]
    # An alias used again in a later tourney may hide somebody else.
    latest = max(chosen, key=lambda pair: pair[0].id)[0].thread
    for event, knight in chosen:
        if event.thread == latest and knight.entry.name != name:
            # Otherwise a death could be handed to a stand-in, or a win to a favourite.
            if knight.entry.name and event.state not in UNSEALED:
                raise Refusal("mystery.fixed", alias=alias)
            entries.store_change([knight], Change.TRUE_NAME, name)
            Event.update_all({"stale": True}, id=event.id)
            masks.tell_host(request.scope.within(event.subreddit), event, alias, name)
    late = any(e.thread == latest and not _is_proven(e, alias) for e, _ in chosen)
    request.say("mystery.noted_late" if late else "mystery.noted", alias=alias, name=name)
    return True

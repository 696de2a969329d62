"""Mystery knights, whose true names only the host learns until they are unmasked."""

import re

from redditbot.reading.markup import plain_lines
from redditbot.reading.names import check_name, find_name, name_key
from redditbot.referee import candidates, events, outbox
from redditbot.referee.candidates import Candidate, Change
from redditbot.referee.careers import ledger
from redditbot.referee.events import headline
from redditbot.referee.sitting import Call, Refusal, Sitting, same_user
from redditbot.store.events import DECIDED, LIVE, Correction, Event, Seat, Signup

_JOINING_WORDS = re.compile(
    r"^(?:[\s:=,\-–—]|(?:is|was|really|actually|(?:my |the )?(?:true|real) name)\b)+", re.IGNORECASE
)


def true_names(signup: Signup) -> set[tuple[str, str]]:
    """The aliases of a signup that gives the names behind them."""
    entries = signup.entries or ()
    return {(e["alias"], e["name"]) for e in entries if e.get("alias") and e.get("name")}


def tell_host(sitting: Sitting, event: Event, alias: str, name: str) -> None:
    if event.host:
        outbox.message(
            sitting,
            event.host,
            sitting.sentence("mystery.subject", alias=alias),
            sitting.press.phrase("mystery.for_host", event=headline(event), alias=alias, name=name),
            event=event,
        )


def confide(call: Call) -> None:
    """`!mystery ALIAS is NAME`, in a private message."""
    if not _confided(call, " ".join((call.text, *call.command.following))):
        raise Refusal("mystery.not_yours")


def on_message(call: Call) -> bool:
    """The same without the command, as when a player types over the filled-in message."""
    return _confided(call, " ".join(plain_lines(call.comment.text)))


def unmask(call: Call) -> None:
    """`!unmask ALIAS`, or `!unmask ALIAS as NAME` if the name was never sent."""

    def has_knight(event: Event) -> bool:
        return any(name_key(c.name) in name_key(call.text) for c in _knights(event))

    event, rest = events.pick(call, lambda event: bool(_knights(event)), has_knight)
    if not _knights(event):
        raise Refusal("mystery.nobody", event=headline(event))
    query, *given = re.split(r" (?:as|is) ", rest, maxsplit=1)
    alias = find_name(query, (knight.name for knight in _knights(event)))
    knights = [knight for knight in _knights(event) if knight.name == alias]
    if not events.may_host(call, event) and not same_user(call.user, knights[0].owner):
        raise Refusal("not_your_character", name=alias)
    name = knights[0].entry.name or (check_name(given[0]) if given else None)
    if name is None:
        raise Refusal("mystery.unknown", alias=alias)
    candidates.correct(knights, Change.UNMASK, name)
    _seats(event, alias, true_name=name, masked=False)
    ledger.refresh(call.sitting, event)
    call.say("mystery.unmasked", alias=alias, name=name)


def _confided(call: Call, text: str) -> bool:
    said = f"{call.comment.subject}\n{text}".casefold()
    theirs = [(e, k) for e, k in _played_by(call.user) if k.name.casefold() in said]
    if not theirs:
        return False
    # One alias may hold another, as "The Red Knight's Bane" does "The Red Knight".
    alias = max((knight.name for _, knight in theirs), key=len)
    after = re.split(re.escape(alias), text, flags=re.IGNORECASE)[-1]
    name = _JOINING_WORDS.sub("", after.replace(">!", "").replace("!<", "")).strip(" .")
    if not name:
        raise Refusal("mystery.no_name", alias=alias)
    name = check_name(name)
    chosen = [(event, knight) for event, knight in theirs if knight.name == alias]
    # An alias used again in a later tourney may hide somebody else.
    latest = max(chosen, key=lambda pair: pair[0].id)[0].thread
    for event, knight in chosen:
        if event.thread == latest:
            candidates.correct([knight], Change.TRUE_NAME, name)
            _seats(event, alias, true_name=name)
            tell_host(call.sitting.within(event.subreddit), event, alias, name)
    call.say("mystery.noted", alias=alias, name=name)
    return True


def _knights(event: Event) -> list[Candidate]:
    return [candidate for candidate in candidates.standing(event) if candidate.entry.alias]


def _played_by(user: str) -> list[tuple[Event, Candidate]]:
    handed_over = Correction.select(Correction.signup).where(Correction.player == user)
    entered = Signup.select(Signup.event).where(
        (Signup.author == user) | Signup.id.in_(handed_over),
        Signup.entries.cast("TEXT") % '*"alias"*',
    )
    current = Event.select().where(Event.id.in_(entered), Event.state.in_((*LIVE, *DECIDED)))
    return [(e, k) for e in current for k in _knights(e) if same_user(k.owner, user)]


def _seats(event: Event, alias: str, **columns: object) -> None:
    Seat.update(**columns).where(Seat.event == event, Seat.name == alias).execute()
    event.stale = True
    event.save()

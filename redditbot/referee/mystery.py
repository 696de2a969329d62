"""Mystery knights, whose true names only the host learns until they are unmasked."""

import re
from collections import Counter
from collections.abc import Sequence

from redditbot.reading.entries import Entry
from redditbot.reading.markup import plain_lines
from redditbot.reading.names import check_name, find_name, name_key
from redditbot.referee import candidates, events, outbox
from redditbot.referee.candidates import Candidate, Change
from redditbot.referee.careers import ledger
from redditbot.referee.events import headline
from redditbot.referee.sitting import Call, Refusal, Sitting, same_user
from redditbot.store.events import DECIDED, LIVE, UNSEALED, Correction, Event, Seat, Signup
from redditbot.store.traffic import Post

_AS = re.compile(r" (?:as|is) ")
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


def warn_of_doubles(sitting: Sitting, event: Event, entries: Sequence[Entry]) -> None:
    """Tell the host, once, of a character who is entered both masked and otherwise."""
    names = Counter(name_key(entry.name) for entry in entries if entry.name)
    for entry in entries:
        if not (event.host and entry.alias and entry.name and names[name_key(entry.name)] > 1):
            continue
        about = f"double {entry.alias}"
        if not Post.select().where(Post.event == event, Post.about == about).exists():
            subject = sitting.sentence("mystery.subject", alias=entry.alias)
            text = sitting.press.phrase("mystery.double", alias=entry.alias, name=entry.name)
            outbox.message(sitting, event.host, subject, text, event=event, about=about)


def confide(call: Call) -> None:
    """`!mystery ALIAS is NAME`, in a private message."""
    if not _confided(call, " ".join((call.text, *call.command.following)), _played_by(call.user)):
        raise Refusal("mystery.not_yours")


def on_message(call: Call) -> bool:
    """The same typed over the filled-in message. That can give a name, but not change one."""
    text = " ".join(plain_lines(call.comment.text))
    nameless = [
        (event, knight)
        for event, knight in _played_by(call.user)
        if knight.entry.name is None and _says_who(text, knight.name)
    ]
    return _confided(call, text, nameless)


def unmask(call: Call) -> None:
    """`!unmask ALIAS`, or `!unmask ALIAS as NAME` if the name was never sent."""

    def has_knight(event: Event) -> bool:
        asked = name_key(_AS.split(events.take_name(call.text)[1])[0])
        return any(asked in name_key(knight.name) for knight in _knights(event))

    event, rest = events.pick(call, lambda event: bool(_knights(event)), has_knight)
    if not _knights(event):
        raise Refusal("mystery.nobody", event=headline(event))
    query, *given = _AS.split(rest, maxsplit=1)
    alias = find_name(query, (knight.name for knight in _knights(event)))
    knights = [knight for knight in _knights(event) if knight.name == alias]
    if not events.may_host(call, event) and not same_user(call.user, knights[0].owner):
        raise Refusal("not_your_character", name=alias)
    name = knights[0].entry.name or (check_name(given[0]) if given else None)
    if name is None:
        raise Refusal("mystery.unknown", alias=alias)
    reveal(call.sitting, event, alias, name)
    call.say("mystery.unmasked", alias=alias, name=name)


def reveal(sitting: Sitting, event: Event, alias: str, name: str) -> None:
    """Take a mask off, and give the career whatever waited for that."""
    candidates.correct([k for k in _knights(event) if k.name == alias], Change.UNMASK, name)
    _seats(event, alias, true_name=name, masked=False)
    ledger.refresh(sitting, event)


def _says_who(text: str, alias: str) -> bool:
    """Whether it is "ALIAS is ..." or the like, or has no alias and so is just the name."""
    before, *after = re.split(re.escape(alias), text, maxsplit=1, flags=re.IGNORECASE)
    return not after or (not before and _JOINING_WORDS.sub("", after[0]) != after[0].lstrip())


def _confided(call: Call, text: str, knights: list[tuple[Event, Candidate]]) -> bool:
    said = f"{call.comment.subject}\n{text}".casefold()
    theirs = [(e, k) for e, k in knights if k.name.casefold() in said]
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
        if event.thread == latest and knight.entry.name != name:
            # Otherwise a death could be handed to a stand-in, or a win to a favourite.
            if knight.entry.name and event.state not in UNSEALED:
                raise Refusal("mystery.fixed", alias=alias)
            candidates.correct([knight], Change.TRUE_NAME, name)
            _seats(event, alias, true_name=name)
            tell_host(call.sitting.within(event.subreddit), event, alias, name)
    call.say("mystery.noted", alias=alias, name=name)
    return True


def _knights(event: Event) -> list[Candidate]:
    """Of two players' knights with one alias, only the earlier is entered."""
    masked = [candidate for candidate in candidates.standing(event) if candidate.entry.alias]
    first = {knight.name.casefold(): knight.owner for knight in reversed(masked)}
    return [knight for knight in masked if knight.owner == first[knight.name.casefold()]]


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

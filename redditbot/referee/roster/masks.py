"""Mystery knights, whose true names only the host learns until they are unmasked."""

from collections import Counter
from collections.abc import Sequence

from redditbot.reading.candidates import Candidate
from redditbot.reading.entries import Entry
from redditbot.reading.names import name_key, same_user
from redditbot.referee.event_rows import public
from redditbot.referee.outbox import posting
from redditbot.referee.roster import entries
from redditbot.referee.scope import Scope
from redditbot.store.events import DECIDED, LIVE, Correction, Event, Signup


def true_names(signup: Signup) -> set[tuple[str, str]]:
    """The aliases of a signup that gives the names behind them."""
    listed = signup.entries or ()
    return {(e["alias"], e["name"]) for e in listed if e.get("alias") and e.get("name")}


def tell_host(scope: Scope, event: Event, alias: str, name: str) -> None:
    if event.host:
        subject = scope.sentence("mystery.subject", alias=alias)
        text = scope.press.phrase("mystery.for_host", event=public(event), alias=alias, name=name)
        posting.message(scope, event.host, subject, text, event=event)


def warn_of_doubles(scope: Scope, event: Event, entered: Sequence[Entry]) -> None:
    """Tell the host, once, of a character who is entered both masked and otherwise."""
    names = Counter(name_key(entry.name) for entry in entered if entry.name)
    for entry in entered:
        if not (event.host and entry.alias and entry.name and names[name_key(entry.name)] > 1):
            continue
        about = f"double {entry.alias}"
        if not posting.has_said(event, about):
            subject = scope.sentence("mystery.subject", alias=entry.alias)
            text = scope.press.phrase("mystery.double", alias=entry.alias, name=entry.name)
            posting.message(scope, event.host, subject, text, event=event, about=about)


def knights(event: Event) -> list[Candidate]:
    """Of two players' knights with one alias, only the earlier is entered."""
    masked = [candidate for candidate in entries.remaining(event) if candidate.entry.alias]
    first = {knight.name.casefold(): knight.owner for knight in reversed(masked)}
    return [knight for knight in masked if knight.owner == first[knight.name.casefold()]]


def played_by(user: str) -> list[tuple[Event, Candidate]]:
    handed_over = Correction.select(Correction.signup).where(Correction.player == user)
    entered = Signup.select(Signup.event).where(
        (Signup.author == user) | Signup.id.in_(handed_over),
        Signup.entries.cast("TEXT") % '*"alias"*',
    )
    current = Event.select().where(Event.id.in_(entered), Event.state.in_((*LIVE, *DECIDED)))
    return [(e, k) for e in current for k in knights(e) if same_user(k.owner, user)]

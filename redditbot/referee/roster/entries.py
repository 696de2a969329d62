"""An event's stored signups, and the corrections that players and hosts have made since."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches

from peewee import Case, fn

from redditbot.posts.links import comment_link
from redditbot.reading.candidates import Candidate, Change, changed
from redditbot.reading.entries import Entry
from redditbot.reading.names import name_key, same_user
from redditbot.referee.event_rows import game_of, plain
from redditbot.referee.scope import Scope
from redditbot.store.events import Barred, Correction, Event, Signup
from redditbot.store.prepared import Query, prepared

SPARE_LINES = 200
_HOSTS = (Change.REMOVE, Change.AGE, Change.BONUS)


def load(event: Event) -> list[Candidate]:
    """In the order of signing up, the withdrawn included."""
    by_name: dict[str, list[Correction]] = defaultdict(list)
    by_signup: dict[int, list[Correction]] = defaultdict(list)
    authors = {signup.id: signup for signup in _corrected(event.id)}
    for correction in _corrections(event.id):
        correction.signup = authors[correction.signup_id]
        by_signup[correction.signup.id].append(correction)
        by_name[name_key(correction.entry)].append(correction)
    candidates = []
    for signup in signups_of(event):
        beside = [plain.structure(entry, Entry) for entry in signup.entries]
        for entry in beside:
            candidate = _as_read(event, signup, entry)
            for correction in by_name.get(name_key(candidate.name), ()):
                if _applies(correction, signup, entry, beside):
                    value = correction.player or correction.value
                    candidate = changed(candidate, Change(correction.change), value)
            candidates.append(_compared(candidate, by_signup.get(signup.id, ()), beside))
    return candidates


def remaining(event: Event) -> list[Candidate]:
    return [candidate for candidate in load(event) if not candidate.withdrawn]


def signups_of(event: Event) -> list[Signup]:
    """Those that say anything. A reply that was only chatter has a row too, to show an edit."""
    return _saying_anything(event.id)


def has_room(scope: Scope, event: Event, author: str | None) -> bool:
    """Whether to store more of a user's lines. Without a limit, each would slow every redrawing."""
    ((in_all, own),) = _lines(event.id, author or "")
    most = min(scope.policy.most_entrants, game_of(event).most_entrants)
    each = event.settings.get("limit") or scope.policy.entries_per_player
    is_within = same_user(author, event.host) or own < max(each, SPARE_LINES)
    return bool(is_within and in_all < 2 * most + SPARE_LINES)


def count_turned_away(event: Event) -> int:
    return int(_turned_away(event.id)[0][0])


def link_to(event: Event, signup: Signup) -> str | None:
    return comment_link(event.thread, signup.comment) if signup.comment else None


def storable(entry: Entry) -> object:
    # The player goes in a column, from which the name can be erased.
    return plain.unstructure(replace(entry, player=None))


def store_change(
    candidates: Sequence[Candidate], change: Change, value: int | str | None = None
) -> None:
    column = "player" if change is Change.PLAYER else "value"
    for candidate in candidates:
        Correction.create(
            signup=candidate.signup, entry=candidate.read_as, change=change, **{column: value}
        )


def erase_texts(event: Event) -> None:
    for row in signups_of(event):
        erase_text(row)


def erase_text(row: Signup) -> None:
    """Keep the characters, and drop all that quotes the comment."""
    entries = [{k: v for k, v in entry.items() if k != "warnings"} for entry in row.entries]
    if row.unread or entries != row.entries:
        row.entries, row.unread = entries, []
        row.save()
        Event.update_all({"stale": True}, id=row.event)


def _as_read(event: Event, signup: Signup, entry: Entry) -> Candidate:
    return Candidate(
        entry,
        owner=signup.author,
        signup=signup.id,
        read_as=entry.public_name,
        entered_by=signup.author if signup.comment else signup.entered_by,
        link=link_to(event, signup),
        added=signup.by_host,
        edited_late=signup.edited_late,
    )


def _applies(correction: Correction, signup: Signup, entry: Entry, beside: Sequence[Entry]) -> bool:
    """A correction outlasts a respelling. All but a withdrawal outlast a fresh comment too."""
    if correction.entry != entry.public_name and any(
        other.public_name == correction.entry for other in beside
    ):
        return False
    if correction.signup == signup:
        return True
    return (
        correction.change != Change.WITHDRAW
        and not signup.by_host
        and same_user(correction.signup.author, signup.author)
    )


def _compared(
    candidate: Candidate, made: Sequence[Correction], beside: Sequence[Entry]
) -> Candidate:
    """Flag an entry that may be one which the host corrected, respelled by an edit."""
    by_host = [correction for correction in made if correction.change in _HOSTS]
    if not by_host or candidate.corrected:
        return candidate
    listed = [name_key(entry.public_name) for entry in beside]
    for correction in by_host:
        old = name_key(correction.entry)
        lost = old not in listed
        if lost and get_close_matches(old, listed, 1, 0.5) == [name_key(candidate.read_as)]:
            return replace(candidate, resembles=correction.entry)
    return candidate


@prepared
def _corrections(event: int) -> Query:
    return Correction.select().join(Signup).where(Signup.event == event).order_by(Correction.id)


@prepared
def _corrected(event: int) -> Query:
    corrected = Signup.select(Signup.id, Signup.author).join(Correction).distinct()
    return corrected.where(Signup.event == event)


@prepared
def _lines(event: int, author: str) -> Query:
    """How many are stored in all, and how many of them are that user's."""
    barred = Barred.select(Barred.user).where(Barred.event == event, Barred.user.is_null(False))
    theirs = Case(None, [(Signup.author == author, Signup.lines)], 0)
    stored = Signup.select(fn.TOTAL(Signup.lines), fn.TOTAL(theirs)).where(Signup.event == event)
    return stored.where(fn.IFNULL(Signup.author, "").not_in(barred))


@prepared
def _turned_away(event: int) -> Query:
    return Signup.select(fn.COUNT(Signup.id)).where(Signup.event == event, Signup.turned_away)


@prepared
def _saying_anything(event: int) -> Query:
    lists = (Signup.entries, Signup.unread, Signup.elsewhere)
    longest = fn.MAX(*map(fn.LENGTH, lists))
    return Signup.select().where(Signup.event == event, longest > len("[]")).order_by(Signup.id)

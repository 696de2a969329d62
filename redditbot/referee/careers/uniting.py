"""Taking another ledger's snapshot into this one.

Each fact only moves one way: a result is added, amended, then struck; a mask comes off; a blank is
filled. So a second merge changes nothing, and the order of merges does not matter. Where two facts
contradict each other, the `Umpire` is asked.
"""

import json
from dataclasses import replace
from typing import Any

from redditbot.reading.names import name_key
from redditbot.referee.careers import forgotten, hearsay, ledger, seasons
from redditbot.referee.careers.conflicts import Umpire
from redditbot.referee.careers.official_results import identity, link_of
from redditbot.referee.careers.snapshot import ROLLED, SharedResult, SharedSeat, Snapshot, on_reddit
from redditbot.referee.careers.uniting_characters import CharacterUnion, set_changed
from redditbot.referee.event_rows import seats_of
from redditbot.referee.scope import Scope
from redditbot.store.events import DECIDED, LIVE, Event, Seat, State
from redditbot.store.table import values
from rules.errors import BadInput


def unite(scope: Scope, theirs: Snapshot, umpire: Umpire) -> list[str]:
    """Returns a note on each result that was left out."""
    subreddit = scope.subreddit
    forgotten.learn(subreddit, theirs.forgotten)
    theirs = _without_forgotten(subreddit, theirs)
    here = Event.select().where(Event.subreddit == subreddit)
    in_play = set(values(here.select(Event.secret).where(Event.state.in_(LIVE))))
    ended = here.where(Event.state.in_((*DECIDED, State.VOID))).order_by(Event.id)
    rows = [(identity(event.secret, event.record), event) for event in ended]
    struck = {key for key, event in rows if event.state == State.VOID}
    known = dict(sorted(rows, key=lambda row: row[1].state != State.VOID))
    notes, arrived = [], []
    credits: dict[int, int] = {}
    for result in theirs.results:
        if result.secret in in_play:
            notes.append(f"{result.title} is left out, because it is still in play here.")
        elif not (result.struck and result.identity in struck):
            event = known[result.identity] = known.get(result.identity) or _add(scope, result)
            credits |= _unite_result(event, result, umpire)
            arrived.append(event)
    ledger.forget_strangers(subreddit)
    numbers = {key: event.id for key, event in known.items() if event.state != State.FINISHED}
    CharacterUnion(subreddit, theirs.characters, credits, numbers, umpire).make()
    for event in arrived:
        if event.state == State.OFFICIAL:
            ledger.credit(event)
    ledger.forget_strangers(subreddit)
    hearsay.replace_with_results(subreddit, numbers)
    seasons.unite(subreddit, theirs.seasons, umpire)
    return notes


def _without_forgotten(subreddit: str, theirs: Snapshot) -> Snapshot:
    erased = forgotten.Erased(subreddit)

    def cleared(result: SharedResult) -> SharedResult:
        seats = (replace(s, owner=erased.in_result(s.owner, result.ended_at)) for s in result.seats)
        return replace(result, seats=tuple(seats))

    results = tuple(map(cleared, theirs.results))
    characters = tuple(replace(c, owner=erased.as_player(c.owner)) for c in theirs.characters)
    return replace(theirs, results=results, characters=characters)


def _add(scope: Scope, result: SharedResult) -> Event:
    """It is in a thread of its own, so that its casualties and notices reach no event here."""
    thread = f"shared {result.identity}"
    event: Event = Event.create(
        subreddit=scope.subreddit,
        thread=thread,
        venue=thread,
        game=result.game,
        state=State.FINISHED,
        opening="",
        settings=result.settings,
        rulebook=result.rulebook,
        secret=result.secret,
        sealed=result.record and result.record["sealed"],
        record=result.record,
        result=result.result,
        opened_at=result.ended_at,
        ended_at=result.ended_at,
    )
    columns = ("name", "masked", "true_name", "owner", "age", "bonus", *ROLLED)
    seats = [Seat(event=event, **{c: getattr(seat, c) for c in columns}) for seat in result.seats]
    Seat.bulk_create(seats, batch_size=40)
    return event


def _unite_result(event: Event, theirs: SharedResult, umpire: Umpire) -> dict[int, int]:
    """Returns the place of their character for each seat whose credit they may speak for."""
    seats = seats_of(event)
    if [seat.name for seat in seats] != [seat.name for seat in theirs.seats]:
        raise BadInput(f"The file is damaged: {theirs.title} has other entrants than its record.")
    pairs = list(zip(seats, theirs.seats, strict=True))
    is_struck = theirs.struck or event.state == State.VOID
    set_changed(event, state=State.VOID if is_struck else State.OFFICIAL)
    # A pasted result has only the day of its pasting, and the rulebook less its seasons.
    set_changed(event, ended_at=min(event.ended_at or theirs.ended_at, theirs.ended_at))
    set_changed(event, rulebook=max(event.rulebook, theirs.rulebook, key=_fullness))
    if _fullness(link := on_reddit(theirs.link)) > _fullness(link_of(event)):
        event.link = link
    if not is_struck and _takes_their_record(event, seats, theirs, umpire):
        set_changed(event, record=theirs.record, result=theirs.result)
        for seat, their_seat in pairs:
            set_changed(seat, **{column: getattr(their_seat, column) for column in ROLLED})
    event.save()
    credits = {}
    for seat, their_seat in pairs:
        if is_struck:
            set_changed(seat, character_id=None)
        elif _unite_seat(seat, their_seat, theirs.title, umpire):
            credits[seat.id] = their_seat.character
        seat.save()
    return {seat: place for seat, place in credits.items() if place is not None}


def _takes_their_record(
    event: Event, seats: list[Seat], theirs: SharedResult, umpire: Umpire
) -> bool:
    """A record whose rulings extend the other's supersedes it."""
    our_play, our_rulings = _split(event.record)
    their_play, their_rulings = _split(theirs.record)
    shared = min(len(our_rulings), len(their_rulings))
    if our_play == their_play and our_rulings[:shared] == their_rulings[:shared]:
        return len(their_rulings) > shared
    question = f"{theirs.title} was decided or amended in two ways. Which stands?"
    return umpire.takes_theirs(
        question, _version(seats, our_rulings), _version(theirs.seats, their_rulings)
    )


def _split(record: dict[str, Any] | None) -> tuple[dict[str, Any], list[Any]]:
    play = dict(record or {})
    play.pop("seal_link", None)
    return play, play.pop("rulings", [])


def _version(seats: list[Seat] | tuple[SharedSeat, ...], rulings: list[Any]) -> str:
    winners = ", ".join(seat.name for seat in seats if seat.won) or "nobody"
    reasons = "; ".join(f"“{ruling['reason']}”" for ruling in rulings)
    return f"won by {winners}, " + (f"with the rulings {reasons}" if rulings else "with no ruling")


def _unite_seat(seat: Seat, theirs: SharedSeat, title: str, umpire: Umpire) -> bool:
    """Returns whether their ledger knows as well as ours who sat there."""
    if theirs.crowned and seat.crowned != theirs.crowned:
        question = f"Whom did the champion of {title} crown?"
        if not seat.crowned or (
            seat.won and umpire.takes_theirs(question, seat.crowned, theirs.crowned)
        ):
            seat.crowned = theirs.crowned
    our_grasp, their_grasp = _grasp(seat), _grasp(theirs)
    ours, other = seat.true_name, theirs.true_name
    if ours and other and not seat.masked and name_key(ours) != name_key(other):
        if not umpire.takes_theirs(f"Who was {seat.name} in {title}?", ours, other):
            return False
        our_grasp = (0, False)
    if their_grasp > our_grasp:
        set_changed(seat, masked=theirs.masked, true_name=theirs.true_name, character_id=None)
        set_changed(seat, owner=theirs.owner or seat.owner)
    return their_grasp >= our_grasp


def _grasp(seat: Seat | SharedSeat) -> tuple[int, bool]:
    """How much is known of a seat. A pasted result tells neither of masks nor of players."""
    if seat.masked:
        return 1, False
    return 2 if seat.true_name else 0, seat.owner is not None


def _fullness(value: object) -> tuple[int, str]:
    text = json.dumps(value, sort_keys=True)
    return len(text), text

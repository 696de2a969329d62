"""The seal and the result of an event that dice alone decide, as posts to publish or to check."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from redditbot.posts import fights, results
from redditbot.posts.blocks import Block, Detail, flat
from redditbot.proof.budget import Budget
from redditbot.proof.codec import DamagedRecord, Encoded
from redditbot.proof.layout import CheckablePost, bounded, known_edition
from redditbot.proof.marks import Role
from redditbot.proof.plain import from_data
from redditbot.proof.record import Record, replay
from redditbot.proof.replayed import Replayed, seal_post_id
from redditbot.proof.seal import Sealed
from rules.outcome import Outcome
from rules.rulebook import from_ref
from rules.sides import by_side

GAME = "tourney"

WITNESS_ROOM = 200
"""Characters kept free above a seal, for the line that asks the witness to reply."""
LONGEST_NAME = 500
"""Far above what a signup may have. A record with a longer name is refused."""


@dataclass(frozen=True)
class Published:
    """The payload of a result's record: the event, and how it was shown."""

    game: str
    record: Record
    comment_limit: int
    details: tuple[Detail, ...]
    """One for each log."""
    desk_url: str | None = None
    replaces: str | None = None
    earlier: tuple[results.Earlier, ...] = ()
    edition: int = 1
    """See `press.EDITION`. The first showed no places either."""


def event_of(sealed: Sealed) -> results.Event:
    roster = tuple(entrant.name for entrant in sealed.entrants)
    rulebook = from_ref(sealed.rulebook).under(sealed.options)
    sides = tuple(by_side(sealed.entrants))
    return results.Event(sealed.kind, sealed.title, roster, rulebook, sealed.options, sides)


def seal_post(sealed: Sealed) -> CheckablePost:
    event = event_of(sealed)
    hashes = (sealed.title, sealed.commitment, sealed.digest)
    blocks = [
        Block("results/seal.hashes", {"event": event, "sealed": sealed}, "the hashes", hashes)
    ]
    if event.rulebook.events[event.kind].is_reported:
        blocks += [Block("results/formats.players", {"event": event}, "the roster", event.roster)]
    else:
        numbered = enumerate(sealed.entrants, 1)
        roster = flat((n, each.name, each.age, f"{each.bonus:+d}") for n, each in numbered)
        blocks += [
            Block("results/seal.rules", {"event": event}, "the rules", (event.rulebook.name,)),
            Block("results/seal.roster", {"entrants": sealed.entrants}, "the roster", roster),
            *fights.declared_blocks(sealed.entrants),
        ]
    post_id = seal_post_id(sealed.commitment, sealed.digest)
    return CheckablePost(Role.SEAL, post_id, blocks, spare=WITNESS_ROOM)


def result_post(published: Published, encoded: Encoded, outcome: Outcome) -> CheckablePost:
    record = published.record
    event = event_of(record.sealed)
    if known_edition(published.edition) == 1:
        without_places = tuple(replace(row, place=None) for row in outcome.standings)
        event, outcome = replace(event, told=False), replace(outcome, standings=without_places)
    values = {"event": event, "record": record, "desk_url": published.desk_url}
    logs, details = results.logs(event, outcome, outcome.stages), published.details
    if len(logs) != len(details):
        raise DamagedRecord("The record describes other stages than its replay has.")
    checking = Block(
        "results/seal.checking", values, "the note on checking", (event.rulebook.name,)
    )
    pointer = Block("results/seal.pointer", values, "the note on checking")
    if event.rulebook.events[event.kind].is_reported:
        checking = replace(checking, macro="results/formats.checking", facts=())
        pointer = replace(pointer, macro="results/formats.pointer")
    return CheckablePost(
        Role.RESULT,
        encoded.id,
        list(results.summary(event, outcome, published.replaces, published.earlier)),
        [checking],
        encoded,
        [bounded(log.blocks(detail)) for log, detail in zip(logs, details, strict=True)],
        pointer=[pointer],
        edition=published.edition,
    )


def replay_payload(
    payload: Mapping[str, object], encoded: Encoded, budget: Budget | None = None
) -> Replayed:
    published = from_data(payload, Published)
    record, sealed = published.record, published.record.sealed
    names = [
        *(each.name for each in sealed.entrants),
        *(each.side or "" for each in sealed.entrants),
        *(each.name for each in record.withdrawals),
        *(each.rider or "" for each in record.favours),
    ]
    if any(len(name) > LONGEST_NAME for name in names):
        raise DamagedRecord("The record has a longer name than any roster takes.")
    if sealed.kind not in from_ref(sealed.rulebook).events:
        raise DamagedRecord("The record is of an event that its rulebook does not have.")
    outcome = replay(record, budget=budget)
    if outcome.awaited:
        raise DamagedRecord("The record lacks the result of a bout.")
    result = result_post(published, encoded, outcome)

    def in_full() -> Iterator[Block]:
        yield from result.summary
        for log in results.logs(event_of(sealed), outcome, outcome.stages):
            yield from log.blocks(Detail.FULL)

    name = sealed.kind.replace("-", " ")
    return Replayed(
        title=f"{sealed.title} ({name})" if sealed.title else name.capitalize(),
        winner=outcome.champion,
        secret=record.secret,
        commitment=sealed.commitment,
        digest=sealed.digest,
        seal_id=record.seal_id,
        anchor=record.anchor,
        seal_link=record.seal_link,
        comment_limit=published.comment_limit,
        seal=seal_post(sealed),
        result=result,
        in_full=in_full,
    )

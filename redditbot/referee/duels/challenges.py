"""A challenge and its answer. Nobody fights without consent, unless a moderator orders it."""

import re
from collections.abc import Callable
from dataclasses import replace

from redditbot.proof.seal import commitment
from redditbot.reading.challenges import Offer, read_offer, read_order, take_auto, without_courtesy
from redditbot.reading.settings import Settings
from redditbot.referee import deadlines, events, outbox, rulebooks
from redditbot.referee.deadlines import DAY, HOUR, Due
from redditbot.referee.duels import admission, finding, notes, preparing
from redditbot.referee.duels.finding import CHALLENGED, CHALLENGER
from redditbot.referee.duels.games import game_of
from redditbot.referee.events import headline, plain
from redditbot.referee.outbox import Purpose
from redditbot.referee.sitting import Call, Refusal, Sitting, same_user
from redditbot.store.duels import Challenge, Duelist
from redditbot.store.events import Event, State
from redditbot.store.traffic import Deadline
from rules.errors import BadInput
from rules.systems import SYSTEMS

WAIT = 48 * HOUR
EXPIRY = 3 * DAY

_FROM_USER = re.compile(r"(?i)(?:from )?/?u/([\w-]+)(?:['’]s(?: challenge)?)?[ ,.:!]*")


def challenge(call: Call) -> None:
    offer = read_offer(call.text)
    try:
        event = _issue(call, offer, call.user, following=True)
    except BadInput as error:
        if offer.game not in SYSTEMS:
            raise
        character = call.sitting.sentence(f"{offer.game}.example")
        raise BadInput(error.cause, f"!challenge u/NAME {offer.game} {character}") from error
    expires = call.comment.created + (offer.expiry or EXPIRY)
    deadlines.at(event, Due.EXPIRY, expires)
    game, duelists = game_of(event), finding.duelists(event)
    text = call.sitting.press.phrase(
        "duels.challenge",
        event=headline(event),
        challenged=offer.user,
        challenger=duelists[CHALLENGER].name,
        joinable=game.most_a_side > 1,
        expires=expires,
        **_particulars(call.sitting, event),
    )
    notes.reply(call, event, text)
    for duelist in duelists:
        preparing.invite(call.sitting, event, duelist)


def accept(call: Call) -> None:
    event, rest = _pick_answered(call)
    if deadlines.missed(event, Due.EXPIRY, call.comment.created):
        raise Refusal("duels.too_late", event=headline(event))
    left_out = _complete(call, event, without_courtesy(rest))
    text = call.sitting.press.phrase(
        "duels.accepted",
        event=headline(event),
        challenger=finding.duelists(event)[CHALLENGER].player,
        left_out=left_out,
        **_particulars(call.sitting, event),
    )
    notes.reply(call, event, text)
    game_of(event).seal(call.sitting, event)


def decline(call: Call) -> None:
    event, _ = _pick_answered(call)
    events.end(call.sitting, event, State.CANCELLED)
    challenger = finding.duelists(event)[CHALLENGER].player
    text = call.sitting.press.phrase("duels.declined", event=headline(event), challenger=challenger)
    notes.reply(call, event, text)


def order(call: Call) -> None:
    """A moderator starts a duel between two players, or one that has had its challenge."""
    events.require_moderator(call)
    if re.search(r"(?i)\bu/", call.text):
        offer, challenged, rest = read_order(call.text)
        event = _issue(call, replace(offer, user=challenged), offer.user, following=False)
    else:
        event, rest = finding.pick(call, events.is_in(State.OPEN))
        require_open(call, event)
    left_out = _complete(call, event, rest)
    text = call.sitting.press.phrase(
        "duels.ordered",
        event=headline(event),
        players=[each.player for each in finding.duelists(event)[:2]],
        left_out=left_out,
        **_particulars(call.sitting, event),
    )
    notes.reply(call, event, text)
    game_of(event).seal(call.sitting, event)


def on_expiry(sitting: Sitting, deadline: Deadline) -> None:
    event = deadline.event
    events.end(sitting, event, State.CANCELLED)
    text = sitting.press.phrase("duels.expired", event=headline(event))
    outbox.comment(
        sitting, event.opening, text, thread=event.thread, event=event, purpose=Purpose.NOTICE
    )


def require_open(call: Call, event: Event) -> None:
    if event.state != State.OPEN:
        raise Refusal("duels.not_open", command=call.command.name, event=headline(event))


def _issue(call: Call, offer: Offer, challenger: str, following: bool) -> Event:
    sitting = call.sitting
    _check_players(sitting, offer, challenger)
    event = Event(
        subreddit=sitting.subreddit,
        thread=call.comment.thread,
        venue=call.comment.thread,
        game=offer.game,
        state=State.OPEN,
        opening=call.comment.id,
        rulebook=plain.unstructure(rulebooks.choose(sitting, offer.rulebook).ref),
        # One comment may hold several challenges, and each reveals its secret in its own time.
        secret=sitting.secret("duel", call.comment.id, str(_issued_by(call))),
        opened_at=sitting.now,
    )
    events.set_settings(event, Settings(witness=offer.witness))
    event.save()
    game = game_of(event)
    automatic, text = take_auto(offer.text)
    terms, declared = (
        admission.with_following(call, text, game.read_challenge, lambda read: read[1].name)
        if following
        else game.read_challenge(text)
    )
    Challenge.create(event=event, terms=terms, wait=offer.wait or WAIT)
    first = Duelist(event=event, player=challenger, side=CHALLENGER, automatic=automatic)
    first.entered_at = call.comment.created
    admission.enter(sitting, event, first, declared)
    second = Duelist(event=event, player=offer.user, side=CHALLENGED)
    admission.enter(sitting, event, second, game.read_fighter("", terms))
    preparing.warn_if_public(call, event, first, declared)
    return event


def _issued_by(call: Call) -> int:
    return int(Event.select().where(Event.opening == call.comment.id).count())


def _check_players(sitting: Sitting, offer: Offer, challenger: str) -> None:
    players = (offer.user, challenger)
    if same_user(*players):
        raise Refusal("duels.oneself")
    if any(same_user(sitting.bot, player) for player in players):
        raise Refusal("duels.the_bot")
    if offer.witness and sitting.live:
        raise Refusal("no_witness_needed")
    if any(same_user(offer.witness, player) for player in players):
        raise Refusal("duels.own_witness")


def _pick_answered(call: Call) -> tuple[Event, str]:
    """An open challenge to the caller, which may be named by its challenger."""
    by = _FROM_USER.match(call.text)

    def has(side: int, user: str) -> Callable[[Event], bool]:
        return lambda event: same_user(user, finding.duelists(event)[side].player)

    preferences = [has(CHALLENGED, call.user), events.is_in(State.OPEN)]
    event, rest = finding.pick(call, *([has(CHALLENGER, by[1])] if by else []), *preferences)
    if by and not has(CHALLENGER, by[1])(event):
        raise Refusal("duels.no_such_challenger")
    if not has(CHALLENGED, call.user)(event):
        raise Refusal("duels.not_challenged", command=call.command.name, event=headline(event))
    require_open(call, event)
    return event, call.text[by.end() :] if by else rest


def _complete(call: Call, event: Event, text: str) -> list[str]:
    """Enter the challenged, and look again at the others. Returns who is left out."""
    sitting, moment = call.sitting, call.comment.created
    challenger, challenged, *joiners = finding.duelists(event)
    game, terms = game_of(event), finding.challenge_of(event).terms
    automatic, text = take_auto(text)
    declared = admission.with_following(
        call, text, lambda text: game.read_fighter(text, terms), lambda read: read.name
    )
    admission.examine(sitting, event, challenger)
    left_out = [each for each in joiners if not _still_fights(call, event, each)]
    for joiner in left_out:
        joiner.delete_instance()
    secrets = preparing.secrets_of(event, challenged)
    challenged.entered_at, challenged.automatic = moment, challenged.automatic or automatic
    admission.enter(sitting, event, challenged, declared)
    preparing.restore(sitting, event, challenged, secrets)
    preparing.warn_if_public(call, event, challenged, declared)
    deadlines.cancel(event, Due.EXPIRY)
    return [joiner.name for joiner in left_out]


def _still_fights(call: Call, event: Event, joiner: Duelist) -> bool:
    """The acceptance agrees only to those who had joined when it was written."""
    try:
        admission.examine(call.sitting, event, joiner)
    except (Refusal, BadInput):
        return False
    return (joiner.entered_at or 0) <= call.comment.created


def _particulars(sitting: Sitting, event: Event) -> dict[str, object]:
    return {
        "description": notes.rendered(game_of(event).describe(sitting, event)),
        "rulebook": events.rulebook_of(event).title,
        "wait": finding.challenge_of(event).wait if preparing.has_turns(event) else None,
        "commitment": commitment(event.secret),
    }

"""A challenge and its answer. Nobody fights without consent, unless a moderator orders it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from operator import itemgetter

from markupsafe import Markup

from redditbot.proof.seal import commitment
from redditbot.reading.challenges import (
    Offer,
    divide_lines,
    is_new_order,
    read_offer,
    read_order,
    take_auto,
    without_courtesy,
)
from redditbot.reading.names import same_user
from redditbot.reading.settings import Settings
from redditbot.referee import deadlines, events, rulebooks
from redditbot.referee.deadlines import DAY, HOUR, Due
from redditbot.referee.duels import admission, answers, moves, preparing
from redditbot.referee.event_rows import game_of, numbered, public
from redditbot.referee.events import Origin
from redditbot.referee.games import duel_runner, notes
from redditbot.referee.games.interface import Declared, DuelRunner
from redditbot.referee.games.lineup import CHALLENGED, CHALLENGER, challenge_of, duelists, place_of
from redditbot.referee.intake.request import Request
from redditbot.referee.intake.resolver import Among, Require, duel_in, resolve
from redditbot.referee.scope import Refusal, Scope
from redditbot.store.duels import Challenge, Duelist
from redditbot.store.events import Event, State
from rules.errors import BadInput
from rules.games import known_games

WAIT = 48 * HOUR
EXPIRY = 3 * DAY
MOST_MENTIONS = 3
"""Reddit tells nobody of a comment that mentions more."""

_FROM_USER = re.compile(r"(?i)(?:from )?/?u/([\w-]+)(?:['’]s(?: challenge)?)?[ ,.:!]*")


def challenge(request: Request) -> None:
    offer = read_offer(request.text)
    with admission.with_example(request.scope, offer.game, f"!challenge u/NAME {offer.game} {{}}"):
        event = _issue(request, offer, request.user, request.command.following)
    expires = request.comment.created + (offer.expiry or EXPIRY)
    deadlines.at(event, Due.EXPIRY, expires)
    everyone = duelists(event)
    names = {"challenged": offer.user, "challenger": everyone[CHALLENGER].name}
    joinable = duel_runner(request.scope, event).most_a_side > 1
    _state_terms(request, event, "duels.challenge", joinable=joinable, expires=expires, **names)
    for duelist in everyone:
        preparing.invite(request.scope, event, duelist)


def accept(request: Request) -> None:
    if moves.answers_an_offer(request):
        return
    event, rest = _pick_answered(request)
    if request.is_late(event, Due.EXPIRY):
        raise Refusal("duels.too_late", event=public(event))
    with admission.with_example(request.scope, event.game, "!accept {}"):
        left_out = _complete(request, event, without_courtesy(rest), request.command.following)
    challenger = duelists(event)[CHALLENGER].player
    _state_terms(request, event, "duels.accepted", challenger=challenger, left_out=left_out)
    events.seal(request.scope, event.id)


def decline(request: Request) -> None:
    if moves.answers_an_offer(request):
        return
    event, _ = _pick_answered(request)
    declined = events.cancel(request.scope, event.id)
    challenger = duelists(event)[CHALLENGER].player
    text = request.scope.press.phrase("duels.declined", event=declined, challenger=challenger)
    answers.reply(request, event, text)


def order(request: Request) -> None:
    """A moderator starts a fight between two sides, or one that has had its challenge."""
    request.require_moderator()
    scope = request.scope
    following: Sequence[str] = request.command.following
    if is_new_order(request.text, following):
        event, rest, following = _issue_order(request)
        form = f"!order u/NAME {event.game} {{}} vs u/OTHER"
    else:
        event, rest = resolve(request, duel_in(State.OPEN), among=Among.DUELS, takes_name=True)
        form = f"!order {public(event).handle} {{}}"
    with admission.with_example(scope, event.game, form):
        left_out = _complete(request, event, rest, following, ordered=True)
    everyone = duelists(event)
    for duelist in everyone:
        _check_player(scope, duelist.player, event.witness)
    ordered = [each for each in everyone if each.entered_at == request.comment.created]
    duel_runner(scope, event).check_ordered(ordered)
    told = everyone[:2] if game_of(event).has_turns else everyone
    players = [each for each in told if each.player and place_of(each.player, event) == each]
    mentioned = players if len(players) <= MOST_MENTIONS else []
    mentions = [each.player if each in mentioned else None for each in told]
    _state_terms(request, event, "duels.ordered", players=mentions, left_out=left_out)
    for duelist in () if mentioned else players:
        links = notes.links(scope, event, duelist)
        note = scope.press.phrase("duels.ordered_note", event=public(event), links=links)
        notes.tell(scope, event, duelist, note)
    events.seal(scope, event.id)


def _issue_order(request: Request) -> tuple[Event, str, Sequence[str]]:
    """The event with its first side, and the text and the lines that give the second."""
    text, following = request.text, request.command.following
    lists = divide_lines(following)
    offer, challenged, rest = read_order(f"{text} vs" if lists else text)
    if known_games()[offer.game].has_turns and not (offer.user and challenged):
        raise Refusal("duels.order_whom")
    first, second = lists or ((), following)
    form = f"!order u/NAME {offer.game} {{}} vs u/OTHER"
    with admission.with_example(request.scope, offer.game, form):
        event = _issue(request, replace(offer, user=challenged), offer.user, first, ordered=True)
    return event, rest, second


def _issue(
    request: Request,
    offer: Offer,
    challenger: str | None,
    following: Sequence[str],
    ordered: bool = False,
) -> Event:
    scope, comment = request.scope, request.comment
    if same_user(offer.user, challenger):
        raise Refusal("duels.oneself")
    for player in (offer.user, challenger):
        _check_player(scope, player, offer.witness)
    earlier = Event.select().where(Event.opening == comment.id).count()
    label, host = ("duel", comment.id, str(earlier)), request.user if ordered else None
    origin = Origin(comment.thread, scope.now, label, comment.id, host)
    settings, rulebook = Settings(witness=offer.witness), rulebooks.choose(scope, offer.rulebook)
    kind = rulebook.game(offer.game).name  # Another rulebook may lack the subreddit's own event.
    event = numbered(events.open_event(scope, kind, settings, rulebook, origin).number)
    game = duel_runner(scope, event)
    automatic, text = take_auto(offer.text)
    terms, declared = admission.with_following(
        following, game, text, lambda text: game.read_challenge(text, following), itemgetter(1)
    )
    Challenge.create(event=event, terms=terms, wait=offer.wait or WAIT)
    _check_room(game, declared, ordered)
    # The challenged have the second row, ahead of the challenger's allies.
    first = Duelist(event=event, player=challenger, side=CHALLENGER, automatic=automatic)
    first.entered_at = request.comment.created
    first.name, first.sheet = declared.name or "", declared.sheet
    first.save()
    second = Duelist(event=event, player=offer.user, side=CHALLENGED)
    admission.enter(scope, event, second, game.read_fighter("", terms))
    admission.enter_party(scope, event, first, declared, ordered)
    preparing.warn_if_public(request, event, first, declared)
    return event


def _check_player(scope: Scope, player: str | None, witness: str | None) -> None:
    if same_user(scope.bot, player):
        raise Refusal("duels.the_bot")
    if same_user(witness, player):
        raise Refusal("duels.own_witness")


def _check_room(game: DuelRunner, declared: Declared, ordered: bool) -> None:
    if len(declared.allies) >= game.most_a_side:
        raise Refusal("duels.too_many", most=game.most_a_side, ordered=ordered)


def _pick_answered(request: Request) -> tuple[Event, str]:
    """An open challenge to the caller, which may be named by its challenger."""
    by = _FROM_USER.match(request.text)

    def is_from_them(request: Request, event: Event) -> bool:
        return not by or same_user(by[1], duelists(event)[CHALLENGER].player)

    def is_theirs(request: Request, event: Event) -> bool:
        return same_user(request.user, duelists(event)[CHALLENGED].player)

    checks = (
        Require(is_from_them, "duels.no_such_challenger"),
        Require(is_theirs, "duels.not_challenged"),
        duel_in(State.OPEN),
    )
    event, rest = resolve(request, *checks, among=Among.DUELS, takes_name=True)
    return event, request.text[by.end() :] if by else rest


def _complete(
    request: Request, event: Event, text: str, following: Sequence[str], ordered: bool = False
) -> list[str]:
    """Enter the challenged, and look again at the others. Returns who is left out."""
    scope, moment = request.scope, request.comment.created
    challenger, challenged, *others = duelists(event)
    game = duel_runner(scope, event)
    automatic, text = take_auto(text)
    declared = admission.read_fighter(game, text, following)
    _check_room(game, declared, ordered)
    # The challenger's own fighters stand or fall together, as do those of an order.
    own = [each for each in others if event.host or same_user(each.player, challenger.player)]
    for duelist in (challenger, *own):
        admission.examine(scope, event, duelist)
    joiners = [each for each in others if each not in own]
    staying = [each for each in joiners if _still_fights(request, event, each)]
    # The challenged's own come before those who joined their side.
    room = game.most_a_side - 1 - len(declared.allies)
    crowded_out = [each for each in staying if each.side == CHALLENGED][room:]
    left_out = [each for each in joiners if each not in staying or each in crowded_out]
    for joiner in left_out:
        joiner.delete_instance()
    secrets = preparing.secrets_of(scope, event, challenged)
    challenged.entered_at, challenged.automatic = moment, challenged.automatic or automatic
    admission.enter_party(scope, event, challenged, declared, ordered)
    preparing.restore(scope, event, challenged, secrets)
    preparing.warn_if_public(request, event, challenged, declared)
    return [joiner.name for joiner in left_out]


def _still_fights(request: Request, event: Event, joiner: Duelist) -> bool:
    """The acceptance agrees only to those who had joined when it was written."""
    try:
        admission.examine(request.scope, event, joiner)
    except (Refusal, BadInput):
        return False
    return (joiner.entered_at or 0) <= request.comment.created


def _state_terms(request: Request, event: Event, phrase: str, /, **facts: object) -> None:
    """Reply with a macro that is also given the duel's terms and fighters."""
    game = duel_runner(request.scope, event)
    text = request.scope.press.phrase(
        phrase,
        event=public(event),
        description=Markup(game.describe()),
        rulebook=game.rules_title(),
        wait=challenge_of(event).wait if game_of(event).has_turns else None,
        commitment=commitment(event.secret),
        **facts,
    )
    answers.reply(request, event, text)

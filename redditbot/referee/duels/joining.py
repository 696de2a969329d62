"""Taking a side in a fight that has room for more than two, and backing out before it starts."""

from collections import Counter

from redditbot.reading.challenges import take_auto, take_side
from redditbot.referee import events
from redditbot.referee.duels import admission, challenges, finding, notes, preparing
from redditbot.referee.duels.finding import CHALLENGED, CHALLENGER
from redditbot.referee.duels.games import game_of
from redditbot.referee.events import headline
from redditbot.referee.sitting import Call, Refusal, same_user
from redditbot.store.duels import Duelist
from redditbot.store.events import Event, State


def join(call: Call) -> None:
    sitting = call.sitting
    event, rest = finding.pick(
        call, lambda event: game_of(event).most_a_side > 1, events.is_in(State.OPEN)
    )
    game, everyone = game_of(event), finding.duelists(event)
    if game.most_a_side == 1:
        raise Refusal("duels.one_a_side", event=headline(event))
    challenges.require_open(call, event)
    joiner = finding.place_of(call.user, event) or Duelist(event=event, player=call.user)
    if joiner in everyone[:2]:
        raise Refusal("duels.already_in", challenged=joiner.side == CHALLENGED)
    if same_user(call.user, event.witness):
        raise Refusal("duels.own_witness")
    others = [each for each in everyone if each != joiner]
    side, rest = take_side(rest, [(each.player, each.name, each.side) for each in others])
    sizes = Counter(each.side for each in others)
    joiner.side = min(sizes, key=lambda side: (sizes[side], side)) if side is None else side
    if sizes[joiner.side] >= game.most_a_side or len(others) >= sitting.policy.most_entrants:
        raise Refusal("duels.full", event=headline(event))
    joiner.automatic, rest = take_auto(rest)
    joiner.entered_at = call.comment.created
    terms = finding.challenge_of(event).terms
    declared = admission.with_following(
        call, rest, lambda text: game.read_fighter(text, terms), lambda read: read.name
    )
    admission.enter(sitting, event, joiner, declared)
    text = sitting.press.phrase(
        "duels.joined",
        event=headline(event),
        name=joiner.name,
        side=joiner.side,
        leader=everyone[joiner.side].name,
        chosen=side is not None,
        sheet=notes.rendered(preparing.sheet_line(sitting, event, joiner.sheet)),
        hurt=joiner.hurt,
    )
    notes.reply(call, event, text)
    preparing.warn_if_public(call, event, joiner, declared)
    preparing.invite(sitting, event, joiner)


def back_out(call: Call, event: Event) -> None:
    """`!withdraw` or `!cancel` before the start: a joiner leaves, and the others call it off."""
    place = finding.place_of(call.user, event)
    challenger, challenged, *joiners = finding.duelists(event)
    if place and place in joiners and not (call.context.moderator and _cancels(call)):
        place.delete_instance()
        call.say("duels.left", event=headline(event), name=place.name)
    elif place in (challenger, challenged) or call.context.moderator:
        events.end(call.sitting, event, State.CANCELLED)
        side = place.side if place in (challenger, challenged) and place else None
        call.say("duels.withdrawn", event=headline(event), own=side == CHALLENGER)
    else:
        raise Refusal("duels.not_yours", command=call.command.name, event=headline(event))


def _cancels(call: Call) -> bool:
    return call.command.name == "cancel"

"""Taking a side in a fight that has room for more than two."""

from collections import Counter

from markupsafe import Markup

from redditbot.reading.challenges import take_auto, take_side
from redditbot.reading.names import same_user
from redditbot.referee.duels import admission, answers, preparing
from redditbot.referee.event_rows import public
from redditbot.referee.games import duel_runner
from redditbot.referee.games.lineup import CHALLENGED, duelists, fighters_of
from redditbot.referee.intake.request import Request
from redditbot.referee.intake.resolver import Among, Prefer, Require, duel_in, resolve
from redditbot.referee.scope import Refusal
from redditbot.store.duels import Duelist
from redditbot.store.events import State


def join(request: Request) -> None:
    scope = request.scope
    has_room = Require(lambda _, e: duel_runner(scope, e).most_a_side != 1, "duels.one_a_side")
    still_open = Prefer(lambda _, event: event.state == State.OPEN)
    event, rest = resolve(
        request, still_open, has_room, duel_in(State.OPEN), among=Among.DUELS, takes_name=True
    )
    game, everyone = duel_runner(scope, event), duelists(event)
    earlier = fighters_of(request.user, event)
    if earlier and earlier[0] in everyone[:2]:
        raise Refusal("duels.already_in", challenged=earlier[0].side == CHALLENGED)
    if same_user(request.user, event.witness):
        raise Refusal("duels.own_witness")
    joiner, *former_allies = earlier or [Duelist(event=event, player=request.user)]
    replaced = ", ".join(each.name for each in earlier)
    for ally in former_allies:
        ally.delete_instance()
    others = [each for each in everyone if each not in earlier]
    side, rest = take_side(rest, [(each.player, each.name, each.side) for each in others])
    sizes = Counter(each.side for each in others)
    joiner.side = min(sizes, key=lambda side: (sizes[side], side)) if side is None else side
    room = min(game.most_a_side - sizes[joiner.side], scope.policy.most_entrants - len(others))
    if room < 1:
        raise Refusal("duels.full", event=public(event))
    joiner.automatic, rest = take_auto(rest)
    joiner.entered_at = request.comment.created
    with admission.with_example(scope, event.game, f"!join side {joiner.side + 1}, {{}}"):
        declared = admission.read_fighter(game, rest, request.command.following)
        if len(declared.allies) >= room:
            raise Refusal("duels.room_for", event=public(event), room=room)
        party = admission.enter_party(scope, event, joiner, declared)
    game.check_joiner(joiner)
    text = scope.press.phrase(
        "duels.joined",
        event=public(event),
        name=joiner.name,
        side=joiner.side,
        leader=everyone[joiner.side].name,
        chosen=side is not None,
        sheet=Markup(game.sheet_line(joiner)),
        hurt=joiner.hurt,
    )
    if allies := [(each.name, Markup(game.sheet_line(each))) for each in party[1:]]:
        text += "\n\n" + scope.press.phrase("duels.joined_too", allies=allies)
    if replaced:
        text += "\n\n" + scope.press.phrase("duels.rejoined", replaced=replaced)
    answers.reply(request, event, text)
    preparing.warn_if_public(request, event, joiner, declared)
    preparing.invite(scope, event, joiner)

"""Asking players to move, and the clocks that then run."""

from markupsafe import Markup

from redditbot.proof.duel_record import Duel
from redditbot.reading.moves.systems import GRAMMARS
from redditbot.referee import deadlines
from redditbot.referee.deadlines import Due
from redditbot.referee.event_rows import public
from redditbot.referee.games import notes
from redditbot.referee.games.lineup import challenge_of, duelists
from redditbot.referee.outbox import posting
from redditbot.referee.outbox.posting import Purpose
from redditbot.referee.scope import Scope
from redditbot.store.duels import Duelist
from redditbot.store.events import Event
from redditbot.store.traffic import Delivery, Post


def clock(duelist: Duelist) -> str:
    """What a seat's deadlines and prompts are about."""
    return f"seat {duelist.seat}"


def due(event: Event, duelist: Duelist) -> int | None:
    return deadlines.when(event, Due.TURN, clock(duelist))


def paused_until(event: Event) -> int | None:
    return deadlines.when(event, Due.RESUME)


def refresh(scope: Scope, event: Event, duel: Duel) -> None:
    """Prompt whoever faces a new decision, and stop the clock of whoever faces none."""
    awaited = duel.awaited
    for seat, duelist in enumerate(duelists(event)):
        if seat not in awaited:
            _stop_clock(event, duelist)
        elif awaited[seat] != duelist.turn:
            duelist.turn, duelist.prompted_at = awaited[seat], scope.now
            duelist.reports, duelist.answers, duelist.held = len(duel.reports), 0, None
            duelist.save()
            ask(scope, event, duel, duelist)
        elif not deadlines.is_set(event, Due.TURN, clock(duelist)) and not paused_until(event):
            # A standing order was taken back, so the same decision is open again.
            ask(scope, event, duel, duelist)


def ask(scope: Scope, event: Event, duel: Duel, duelist: Duelist) -> None:
    """Send a prompt, whose delivery starts the player's clock."""
    _stop_clock(event, duelist)
    about, wait = clock(duelist), challenge_of(event).wait
    text = own_view(scope, event, duel, duelist)
    prompt = notes.tell(scope, event, duelist, text, purpose=Purpose.CALL, about=about)
    if paused_until(event):
        return
    if prompt is None:
        deadlines.at(event, Due.TURN, scope.now + wait, about)
    else:
        deadlines.after(event, Due.TURN, prompt, wait, about)
        deadlines.after(event, Due.REMINDER, prompt, wait * 3 // 4, about)


def own_view(scope: Scope, event: Event, duel: Duel, duelist: Duelist) -> str:
    """All that one player may know, and what they can do about it."""
    seat, press = duelist.seat or 0, scope.press
    view, links = duel.view(seat), notes.links(scope, event, duelist)
    if seat in duel.awaited:
        moves = [links.prefix + move for move in legal(event, duel, duelist)]
        body = [press.phrase(f"{event.game}.prompt", view=view, moves=moves, tag=links.prefix)]
    else:
        body = [
            press.phrase(f"{event.game}.status", view=duel.view()),
            press.phrase(f"{event.game}.noted", view=view),
        ]
    return press.phrase(
        "duels.prompt",
        event=public(event),
        name=duelist.name,
        body=Markup("\n\n".join(body)),
        awaited=seat in duel.awaited,
        wait=challenge_of(event).wait,
        due=due(event, duelist),
        paused=paused_until(event) is not None,
        links=links,
    )


def legal(event: Event, duel: Duel, duelist: Duelist) -> list[str]:
    """As a player would type them. There are none unless the player is awaited."""
    seat, spell = duelist.seat or 0, GRAMMARS[event.game].spell
    moves = duel.system.legal(duel.state, seat) if seat in duel.awaited else ()
    return [spell(move, duel.state, seat) for move in moves]


def stop_clocks(event: Event) -> None:
    for duelist in duelists(event):
        for kind in (Due.TURN, Due.REMINDER):
            deadlines.cancel(event, kind, clock(duelist))


def _stop_clock(event: Event, duelist: Duelist) -> None:
    """A prompt that never arrived is dropped too, or opening one's inbox would bring them all."""
    for kind in (Due.TURN, Due.REMINDER):
        deadlines.cancel(event, kind, clock(duelist))
    for post in Post.find_all(event=event, about=clock(duelist)):
        if post.state == Delivery.FAILED or posting.is_untried(post):
            posting.drop(post)

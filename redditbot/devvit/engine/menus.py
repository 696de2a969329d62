"""Every item of the menus, and every form. `devvit.json` is written from these tables."""

from collections.abc import Callable
from dataclasses import dataclass

from redditbot.devvit.engine import forms, moderating, moving, playing, selftest
from redditbot.devvit.engine.asking import Asking, Json
from redditbot.devvit.engine.visit import Visit
from redditbot.unattended.failures import Failure

_ANYWHERE = ("subreddit", "post", "comment")
_SUBREDDIT, _POST = ("subreddit",), ("post",)


@dataclass(frozen=True)
class Item:
    handler: Callable[[Visit], Asking[Json] | Json]
    places: tuple[str, ...] = ()
    for_anyone: bool = False
    changes: bool = False
    """It needs the lock, and saves."""


MENU = {
    "letter": Item(playing.offer, _ANYWHERE, for_anyone=True),
    "open": Item(moderating.offer_opening, _POST),
    "official": Item(moderating.offer_results, _POST),
    "rules": Item(moderating.offer_rules, _SUBREDDIT),
    "health": Item(moderating.health, _SUBREDDIT),
    "move_out": Item(moving.offer_copy, _SUBREDDIT),
    "move_in": Item(moving.offer_moving_in, _SUBREDDIT),
    "selftest": Item(selftest.run, _POST),
}
FORMS = {
    "letter": Item(playing.answer, for_anyone=True, changes=True),
    "open": Item(moderating.open_event, changes=True),
    "official": Item(moderating.make_official, changes=True),
    "rules": Item(moderating.set_rules, changes=True),
    "move_out": Item(moving.copy),
    "part": Item(moving.show_part),
    "move_in": Item(moving.move_in, changes=True),
}


def answer(visit: Visit) -> Asking[Json]:
    request = visit.request
    item = (MENU if request.kind == "menu" else FORMS)[request.name]
    if not request.user:
        return forms.toast("log_in")
    if not item.changes:
        yield from visit.open()
    elif not (yield from visit.open_to_change()):
        # The shell has queued a letter already.
        return forms.toast("queued" if request.name == "letter" else "busy")
    try:
        # Hiding an item from players does not stop one of them from calling it.
        if not item.for_anyone:
            team = yield from visit.gateway.answering(visit.gateway.moderators)
            if request.user.lower() not in team:
                return forms.toast("moderators_only")
        reply = item.handler(visit)
        return reply if isinstance(reply, dict) else (yield from reply)
    except Failure:
        return forms.toast("failed")

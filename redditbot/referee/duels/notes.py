"""Writing to a duel's players, in the thread and in private."""

from dataclasses import dataclass

from markupsafe import Markup

from redditbot.posts.links import comment_link, message_link
from redditbot.reading.letters import tag
from redditbot.referee import events, outbox
from redditbot.referee.duels import finding
from redditbot.referee.events import headline
from redditbot.referee.outbox import Purpose
from redditbot.referee.sitting import Call, Sitting
from redditbot.store.duels import Duelist
from redditbot.store.events import Event
from redditbot.store.traffic import Post

MOST_ANSWERS = 10
_ANSWER_WINDOW = 600


@dataclass(frozen=True)
class Links:
    tag: str
    """The duel's code, and the player's turn."""
    message: str
    """A message to the referee, with the tag filled in."""
    thread: str | None


def links(sitting: Sitting, event: Event, duelist: Duelist) -> Links:
    label = tag(finding.code(event), duelist.turn)
    thread = events.post_link(event, Purpose.SEAL)
    if thread is None and event.thread.startswith("t3_"):
        thread = comment_link(event.thread, event.opening if event.opening[:3] == "t1_" else None)
    # In the text too, since a referee who carries messages by hand has no use for a subject.
    return Links(label, message_link(sitting.bot, label, f"{label}\n\n"), thread)


def rendered(markdown: str) -> Markup:
    """One template's output, for another to include as it is."""
    return Markup(markdown)


def tell(
    sitting: Sitting, event: Event, duelist: Duelist, text: str, **columns: object
) -> Post | None:
    """A private note whose subject, repeated by any reply, names the duel and the turn."""
    if duelist.player is None:
        return None
    label = tag(finding.code(event), duelist.turn)
    subject = sitting.sentence("duels.subject", tag=label, event=headline(event), name=duelist.name)
    return outbox.message(sitting, duelist.player, subject, text, event=event, **columns)


def reply(call: Call, event: Event, text: str) -> None:
    """A comment of its own, so that answers to it find their duel, and its mentions are few."""
    outbox.comment(
        call.sitting, call.comment.id, text, thread=event.thread, event=event, purpose=Purpose.CALL
    )


def announce(
    sitting: Sitting, event: Event, purpose: Purpose, text: str | list[str], about: str = ""
) -> Post:
    """Under the seal, where the whole fight is told."""
    seal = outbox.first_post(event, Purpose.SEAL)
    return outbox.announce(sitting, event, purpose, text, under=seal, about=about)


def may_answer(call: Call, duelist: Duelist) -> bool:
    """Past the limit a player gets one warning, then silence. Each new turn starts afresh."""
    if call.comment.created - duelist.answers_from > _ANSWER_WINDOW:
        duelist.answers, duelist.answers_from = 0, call.comment.created
    duelist.answers += 1
    duelist.save()
    if duelist.answers == MOST_ANSWERS + 1:
        call.say("duels.slow_down", limit=MOST_ANSWERS)
    return bool(duelist.answers <= MOST_ANSWERS)

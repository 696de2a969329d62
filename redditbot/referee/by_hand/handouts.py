"""Queued posts, given to a person to carry to Reddit."""

from dataclasses import dataclass

from redditbot.reading.commands import comment_id
from redditbot.referee.core import Referee
from redditbot.referee.outbox import delivery, posting
from redditbot.referee.outbox.posting import Purpose
from redditbot.referee.outputs import Action, Outgoing
from redditbot.store.events import Event
from redditbot.store.table import values
from redditbot.store.traffic import Delivery, Post
from rules.errors import BadInput

_NO_WAITING = 2**62
"""A time by which every post that was put off is due."""

_INSTRUCTIONS = {
    Action.COMMENT: "Post this in reply to {to}",
    Action.MESSAGE: "Send this privately to {to}",
    Action.EDIT: "Edit your comment {id}, replacing its text with this",
    Action.DELETE: "Delete your comment {to}",
    Action.DISTINGUISH: "As a moderator, distinguish the comment {to}, without making it sticky",
    Action.STICKY: "As a moderator, distinguish the comment {to} and make it sticky",
    Action.FLAIR: "As a moderator, set the flair of the post {to} to {flair}",
    Action.WIKI: "As a moderator, replace the wiki page {to} with this",
}


@dataclass(frozen=True)
class Handout:
    """Something for the person to do on Reddit."""

    id: str
    """What to reply to. An edit has the id of the comment that it replaces."""
    action: Action
    to: str
    """The post or comment that it goes under or applies to, or the user who is to get it."""
    private: bool
    subject: str
    text: str
    purpose: str
    maybe_sent: bool
    """A worker began to send it and never learned the outcome, so look before posting."""

    @property
    def has_text(self) -> bool:
        """It is something to paste, and not a step to take."""
        return self.action in (Action.COMMENT, Action.MESSAGE, Action.EDIT, Action.WIKI)

    @property
    def awaits_link(self) -> bool:
        """A seal that may be on Reddit has fixed the dice already, so they wait for its id."""
        return self.maybe_sent and self.purpose == Purpose.SEAL

    @property
    def instruction(self) -> str:
        """What to do with it, as plain text."""
        to = f"u/{self.to}" if self.private and "/" not in self.to else self.to
        flair = f'"{self.text or self.subject}"' if self.text or self.subject else "nothing"
        words = _INSTRUCTIONS[self.action].format(id=self.id, to=to, flair=flair)
        if self.private:
            words += f', with the subject "{self.subject}"'
        if self.maybe_sent:
            words += ", unless the worker has already"
        if self.awaits_link:
            words += f". Then pass on its link, as a reply to {self.id}"
        return words


def hand_out(referee: Referee, now: int, event: Event | None = None) -> list[Handout]:
    """Everything that is queued, or one event's share of it, which then counts as delivered.

    A seal that awaits its link stays queued, and so is handed out every time.
    """
    handouts: list[Handout] = []
    waiting: set[int] = set()
    with referee.store.transaction():
        if event is None:
            referee.advance(now)
            # A worker may have left posts waiting for a Reddit that no longer answers.
            Post.update_all({"not_before": 0}, state=Delivery.QUEUED)
        while due := [o for o in _due(referee, event, now) if o.number not in waiting]:
            for outgoing in due:
                handouts.append(_handout(outgoing))
                if handouts[-1].awaits_link:
                    waiting.add(outgoing.number)
                else:
                    referee.delivered(outgoing.number, f"p{outgoing.number}", now)
    # Of several edits to one comment, only the last need be made.
    edits = {each.id: each for each in handouts if each.action is Action.EDIT}
    return [each for each in handouts if each.action is not Action.EDIT or edits[each.id] is each]


def queued() -> list[Handout]:
    """What a worker has left in the queue, as far as it can be sent. It stays there."""
    return [_handout(outgoing) for outgoing in delivery.due(_NO_WAITING)]


def link_seal(referee: Referee, reply_to: str, text: str, now: int) -> str | None:
    """If that is a seal which awaits its link, take the text for the link and return its id."""
    with referee.store.transaction():
        for outgoing in delivery.unsure(now):
            handout = _handout(outgoing)
            if handout.id == reply_to and handout.awaits_link:
                if "/" not in text:
                    raise BadInput(f"A reply to {reply_to} must be that seal's link on Reddit.")
                referee.delivered(outgoing.number, seal := comment_id(text), now)
                return seal
    return None


def _due(referee: Referee, event: Event | None, now: int) -> list[Outgoing]:
    """Given an event, this moves no other on."""
    if event is None:
        return referee.due(now)
    own = set(values(Post.select(Post.id).where(Post.event == event)))
    return [outgoing for outgoing in delivery.due(now) if outgoing.number in own]


def _handout(outgoing: Outgoing) -> Handout:
    post = posting.numbered(outgoing.number)
    edited = post.follows if outgoing.action is Action.EDIT else None
    to = edited.target if edited else outgoing.target
    return Handout(
        id=outgoing.target if edited else f"p{outgoing.number}",
        action=outgoing.action,
        to=to,
        private=outgoing.action is Action.MESSAGE,
        subject=outgoing.subject,
        text=outgoing.text,
        purpose=post.purpose,
        maybe_sent=outgoing.sent_at is not None,
    )

"""Hearing a player's move, in a comment or a message, and answering it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from redditbot.proof.duel_record import Duel
from redditbot.reading.commands import Command
from redditbot.reading.letters import Letter, read_letter
from redditbot.reading.moves.grammar import Said
from redditbot.reading.moves.systems import GRAMMARS
from redditbot.referee import deadlines, events
from redditbot.referee.deadlines import Due
from redditbot.referee.duels import finding, notes, playing, preparing, prompts
from redditbot.referee.events import headline
from redditbot.referee.outbox import Purpose
from redditbot.referee.sitting import Call, Refusal
from redditbot.store.duels import Duelist
from redditbot.store.events import Event, State
from redditbot.store.traffic import Post
from rules.errors import BadInput
from rules.turns import IllegalMove

_NO_MOVE_BESIDE = ("challenge", "accept", "join", "order", "yield", "mystery")
"""The lines under these commands belong to them."""
_USER = re.compile(r"(?:/?u/)?([\w-]+)")
_TERSE = 60
"""A comment no longer than this, from a player whose move it is, is hardly role-play."""


@dataclass(frozen=True)
class Attempt:
    """What one duel makes of a player's words."""

    event: Event
    duelist: Duelist
    duel: Duel | None
    """None before the start, when the words can only be a preparation."""
    said: Said[Any] | None = None
    error: BadInput | None = None

    @property
    def seat(self) -> int:
        return self.duelist.seat or 0

    @property
    def awaited(self) -> bool:
        return self.duel is not None and self.seat in self.duel.awaited

    def reread(self) -> Duelist:
        """The player's place as it is now, since a move may have begun their next turn."""
        duelist: Duelist = Duelist.get_by_id(self.duelist.id)
        return duelist


def on_comment(call: Call, given: Sequence[Command], commands: Collection[str]) -> bool:
    """Take any move that a comment or message holds. Returns whether it held one."""
    comment = call.comment
    duels = [e for e in finding.own(call) if finding.is_live(e) and preparing.has_turns(e)]
    if not duels or any(command.name in _NO_MOVE_BESIDE for command in given):
        return False
    under = events.answered(comment.parent, events.in_thread(comment.thread))
    addressed = comment.private or any(duel in under for duel in duels)
    letter = read_letter(comment.text, comment.subject, call.sitting.bot, commands, addressed)
    if letter.code:
        duels = [duel for duel in duels if finding.code(duel) == letter.code]
    elif under:
        duels = [duel for duel in duels if duel in under]
    attempts = [
        attempt
        for attempt in (_read(call, duel, letter.text) for duel in duels)
        if _is_meant(call, attempt, letter, addressed or bool(letter.code))
    ]
    # A duel that cannot read the words is no rival for them, unless it waits for this player.
    attempts = [each for each in attempts if each.said or each.awaited] or attempts
    if len(attempts) == 1:
        _judge(call, attempts[0], letter.turn)
    elif attempts and notes.may_answer(call, attempts[0].duelist):
        choices = [(headline(each.event), each.duelist.name) for each in attempts]
        call.say("duels.which_for_move", choices=choices, private=comment.private)
    return bool(attempts)


def yield_(call: Call) -> None:
    event, rest = finding.pick_own(call, events.is_in(State.RUNNING))
    if not finding.place_of(call.user, event):
        raise Refusal("duels.not_yours", command="yield", event=headline(event))
    if event.state != State.RUNNING:
        raise Refusal("duels.not_running", command="yield", event=headline(event))
    # Only where there is a choice of foes can the rest be anything but last words.
    to_whom = rest.lower().startswith("to ") and len(finding.duelists(event)) > 2
    attempt = _read(call, event, f"yield {rest}" if to_whom else "yield")
    _judge(call, attempt, turn=None, timeless=True)


def _read(call: Call, event: Event, text: str) -> Attempt:
    duelist = finding.place_of(call.user, event)
    assert duelist is not None
    duel = playing.duel_of(event) if event.state == State.RUNNING else None
    try:
        if duel:
            said = _read_move(event, duel, duelist, text)
        elif preparation := preparing.read(call.sitting, event, duelist, text):
            said = Said(preparation, secret=preparation.sheet != duelist.whole_sheet)
        else:
            said = None
    except BadInput as error:
        return Attempt(event, duelist, duel, error=error)
    return Attempt(event, duelist, duel, said)


def _read_move(event: Event, duel: Duel, duelist: Duelist, text: str) -> Said[Any] | None:
    """A foe may be called by their player's name, above all one who was given no other."""
    read, seat = GRAMMARS[event.game].move, duelist.seat or 0
    try:
        return read(text, duel.state, seat)
    except BadInput:
        names = {each.player.lower(): each.name for each in finding.duelists(event) if each.player}
        renamed = _USER.sub(lambda found: names.get(found[1].lower(), found[0]), text)
        if renamed == text or not (said := read(renamed, duel.state, seat)):
            raise
        return said


def _is_meant(call: Call, attempt: Attempt, letter: Letter, addressed: bool) -> bool:
    """Words that cannot be read get an answer only if they were surely for the referee."""
    if attempt.duel is None:
        said = attempt.said and (addressed or attempt.said.secret)
        return bool(said or (attempt.error and call.comment.private))
    terse = len(letter.text) <= _TERSE and attempt.awaited
    return bool(attempt.said or (attempt.error and (addressed or terse)))


def _judge(call: Call, attempt: Attempt, turn: int | None, timeless: bool = False) -> None:
    call = replace(call, sitting=call.sitting.within(attempt.event.subreddit))
    event, duel, said = attempt.event, attempt.duel, attempt.said
    if duel is None:
        _prepare(call, attempt)
        return
    timeless = timeless or bool(said and said.value == duel.system.automatic())
    if not timeless and _is_stale(call, attempt.duelist, turn):
        _answer(call, attempt, "duels.stale", turn=turn)
        return
    if deadlines.missed(event, Due.TURN, call.comment.created, prompts.clock(attempt.duelist)):
        playing.miss_deadline(call.sitting, event, attempt.seat)
        if not timeless or event.state != State.RUNNING:
            _answer(call, attempt, "duels.late")
            return
        duel = playing.duel_of(event)
    if said is None:
        _refuse(call, attempt, attempt.error or BadInput("That is not a move."))
    else:
        _play(call, attempt, duel, said)


def _is_stale(call: Call, duelist: Duelist, turn: int | None) -> bool:
    """Whether it was written for an earlier decision than the one that the player now faces."""
    if turn is not None:
        return turn != duelist.turn
    round_post = Post.get_or_none(
        Post.reddit_id == (call.comment.parent or ""),
        Post.purpose == Purpose.STAGE,
        Post.event == duelist.event,
    )
    if round_post and int(round_post.about) < duelist.reports:
        return True
    # A correction that is read just after its round was played must not be taken for the next.
    return call.sitting.live and call.comment.created < duelist.prompted_at


def _play(call: Call, attempt: Attempt, duel: Duel, said: Said[Any]) -> None:
    event, turn = attempt.event, duel.awaited.get(attempt.seat)
    try:
        after = duel.after(attempt.seat, said.value)
    except IllegalMove as error:
        _refuse(call, attempt, error)
        return
    playing.advance(call.sitting, event, after, len(duel.reports))
    prompted = after.awaited.get(attempt.seat) not in (None, turn)
    told = len(after.reports) > len(duel.reports) and not call.comment.private
    if not (after.ending or prompted or (told and not said.secret)):
        noted = call.sitting.press.phrase(f"{event.game}.noted", view=after.view(attempt.seat))
        facts = {"waits": _waits(after), "awaited": attempt.seat in after.awaited}
        _whisper(call, attempt, "duels.noted", noted=notes.rendered(noted), **facts)
    if said.secret and not call.comment.private and not after.ending:
        _answer(call, attempt, "duels.said_in_public")


def _prepare(call: Call, attempt: Attempt) -> None:
    event, duelist, error = attempt.event, attempt.duelist, attempt.error
    if attempt.said:
        try:
            preparing.adopt(event, duelist, attempt.said.value)
        except BadInput as refusal:
            error, duelist = refusal, attempt.reread()
        if attempt.said.secret and not call.comment.private:
            _answer(call, attempt, "duels.said_in_public")
    standing = notes.rendered(preparing.standing(call.sitting, event, duelist))
    cause = error.cause if error else None
    _whisper(call, attempt, "duels.prepared", cause=cause, standing=standing)


def _refuse(call: Call, attempt: Attempt, error: BadInput) -> None:
    assert attempt.duel is not None
    hidden = isinstance(error, IllegalMove) and attempt.duel.system.has_hands
    secret = bool(attempt.said and attempt.said.secret)
    explain = _whisper if hidden or secret else _answer
    explain(call, attempt, "duels.refused", cause=error.cause, example=error.example)
    if (hidden or secret) and not call.comment.private:
        _answer(
            call, attempt, "duels.refused_in_private", secret=secret, waits=_waits(attempt.duel)
        )


def _waits(duel: Duel) -> list[str]:
    return [duel.record.sealed.fighters[seat].name for seat in duel.awaited]


def _answer(call: Call, attempt: Attempt, phrase: str, /, **facts: object) -> None:
    """Where the player wrote: in the thread, or in private."""
    if call.comment.private:
        _whisper(call, attempt, phrase, **facts)
    elif notes.may_answer(call, duelist := attempt.reread()):
        call.say(phrase, links=notes.links(call.sitting, attempt.event, duelist), **facts)


def _whisper(call: Call, attempt: Attempt, phrase: str, /, **facts: object) -> None:
    sitting, event, duelist = call.sitting, attempt.event, attempt.reread()
    if notes.may_answer(call, duelist):
        text = sitting.press.phrase(phrase, links=notes.links(sitting, event, duelist), **facts)
        notes.tell(sitting, event, duelist, text, purpose=Purpose.ANSWER, source=call.comment.id)

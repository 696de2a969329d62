"""Hearing a player's move, in a comment or a message, and answering it."""

import re
from dataclasses import dataclass, replace
from typing import Any

from markupsafe import Markup

from redditbot.proof.duel_record import Duel
from redditbot.proof.plain import from_data, to_data
from redditbot.reading.letters import Letter, read_letter
from redditbot.reading.markup import too_much_markup
from redditbot.reading.moves.grammar import Said
from redditbot.reading.moves.lexing import sounds_like_a_move
from redditbot.reading.moves.systems import GRAMMARS
from redditbot.referee import events
from redditbot.referee.deadlines import Due
from redditbot.referee.duels import answers, doubts, preparing
from redditbot.referee.event_rows import game_of, in_thread, is_live, numbered, public
from redditbot.referee.games import notes, prompts
from redditbot.referee.games.interface import Move
from redditbot.referee.games.lineup import duelists, duels_of, place_of
from redditbot.referee.games.turn_duel import TurnDuel
from redditbot.referee.intake.request import Request
from redditbot.referee.intake.resolver import Among, Check, Prefer, duel_in, replied_to, resolve
from redditbot.referee.outbox.posting import Purpose
from redditbot.store.duels import Duelist
from redditbot.store.events import Event, State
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
    confirmed: bool = False
    """The words only say yes to the move that was held."""

    @property
    def seat(self) -> int:
        return self.duelist.seat or 0

    @property
    def awaited(self) -> bool:
        return self.duel is not None and self.seat in self.duel.awaited

    def reread(self) -> Duelist:
        """The player's place as it is now, since a move may have begun their next turn."""
        return Duelist.find_one(id=self.duelist.id)


def on_comment(request: Request) -> bool:
    """Take any move that a comment or message holds. Returns whether it held one."""
    comment, commands = request.comment, request.scope.commands
    theirs = duels_of(request.user, None if comment.private else comment.thread)
    duels = [event for event in theirs if is_live(event) and game_of(event).has_turns]
    if not duels or request.parsed.given(*_NO_MOVE_BESIDE):
        return False
    under = replied_to(comment.parent, in_thread(comment.thread))
    addressed = comment.private or any(duel in under for duel in duels)
    letter = read_letter(comment.text, comment.subject, request.scope.bot, commands, addressed)
    if letter.code:
        duels = [duel for duel in duels if public(duel).handle == letter.code]
    elif under:
        duels = [duel for duel in duels if duel in under]
    attempts = [
        attempt
        for attempt in (_read(request, duel, letter.text) for duel in duels)
        if _is_meant(request, attempt, letter, addressed or bool(letter.code))
    ]
    if not attempts and addressed and not comment.private:
        attempts = [each for each in (_hint(request, duel, letter) for duel in duels) if each]
    attempts = [each for each in attempts if each.confirmed] or attempts
    # A duel that cannot read the words is no rival for them, unless it waits for this player.
    attempts = [each for each in attempts if each.said or each.awaited] or attempts
    if len(attempts) == 1:
        _judge(request, attempts[0], letter.turn)
    elif attempts and answers.may_answer(request, attempts[0].duelist):
        choices = [(public(each.event), each.duelist.name) for each in attempts]
        request.say("duels.which_for_move", choices=choices, private=comment.private)
    return bool(attempts)


def own_running(
    request: Request, *checks: Check, moderators_too: bool = False
) -> tuple[Event, str]:
    def is_theirs(request: Request, event: Event) -> None:
        if not (place_of(request.user, event) or (moderators_too and request.context.moderator)):
            raise request.refusal("duels.not_yours", event)

    live = Prefer(lambda _, event: is_live(event))
    own = Prefer(lambda request, event: place_of(request.user, event))
    return resolve(
        request, live, own, is_theirs, duel_in(State.RUNNING), *checks, among=Among.DUELS
    )


def yield_(request: Request) -> None:
    event, rest = own_running(request)
    # Only where there is a choice of foes can the rest be anything but last words.
    to_whom = rest.lower().startswith("to ") and len(duelists(event)) > 2
    attempt = _read(request, event, f"yield {rest}" if to_whom else "yield")
    _judge(request, attempt, turn=None, timeless=True)


def answers_an_offer(request: Request) -> bool:
    """`!accept` or `!decline`, in reply to a fight's post, is a move if that game has one so."""
    comment = request.comment
    fights = [duel for duel in duels_of(request.user, comment.thread) if game_of(duel).has_turns]
    for event in replied_to(comment.parent, fights):
        if event.state == State.RUNNING:
            attempt = _read(request, event, f"{request.command.name} {request.text}")
            if attempt.said:
                _judge(request, attempt, turn=None)
                return True
    return False


def _read(request: Request, event: Event, text: str) -> Attempt:
    duelist = place_of(request.user, event)
    assert duelist is not None
    duel = TurnDuel(request.scope, event).duel if event.state == State.RUNNING else None
    if duel and doubts.confirms(text, duelist):
        move = from_data(duelist.held["move"], duel.system.move_type)
        return Attempt(event, duelist, duel, Said(move), confirmed=True)
    if excess := too_much_markup(text):
        refusal = BadInput(f"That is too long to look for a move in. {excess}")
        return Attempt(event, duelist, duel, error=refusal)
    try:
        if duel:
            said = _read_move(event, duel, duelist, text)
        elif preparation := preparing.read(request.scope, event, duelist, text):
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
        names = {each.player.lower(): each.name for each in duelists(event) if each.player}
        renamed = _USER.sub(lambda found: names.get(found[1].lower(), found[0]), text)
        if renamed == text or not (said := read(renamed, duel.state, seat)):
            raise
        return said


def _hint(request: Request, event: Event, letter: Letter) -> Attempt | None:
    """Role-play that tells of a move, from a player whose move is due, may be meant as one."""
    if not sounds_like_a_move(letter.text):
        return None
    attempt = _read(request, event, letter.text)
    if not (attempt.duel and attempt.awaited):
        return None
    example = GRAMMARS[event.game].example(attempt.duel.state, attempt.seat)
    return replace(attempt, error=BadInput(request.scope.sentence("duels.role_play"), example))


def _is_meant(request: Request, attempt: Attempt, letter: Letter, addressed: bool) -> bool:
    """Words that cannot be read get an answer only if they were surely for the referee."""
    if attempt.duel is None:
        said = attempt.said and (addressed or attempt.said.secret)
        return bool(said or (attempt.error and request.comment.private))
    if attempt.confirmed:
        return addressed
    terse = len(letter.text) <= _TERSE and attempt.awaited
    return bool(attempt.said or (attempt.error and (addressed or terse)))


def _judge(request: Request, attempt: Attempt, turn: int | None, timeless: bool = False) -> None:
    request = replace(request, scope=request.scope.within(attempt.event.subreddit))
    event, duel, said = attempt.event, attempt.duel, attempt.said
    if duel is None:
        _prepare(request, attempt)
        return
    timeless = timeless or bool(said and said.value == duel.system.automatic())
    if not timeless and doubts.is_stale(request, attempt.duelist, turn):
        _answer(request, attempt, "duels.stale", turn=turn)
        return
    if request.is_late(event, Due.TURN, prompts.clock(attempt.duelist)):
        events.decide(request.scope, event.id, Move(attempt.seat))
        event = numbered(event.id)
        if not timeless or event.state != State.RUNNING:
            _answer(request, attempt, "duels.late")
            return
        duel = TurnDuel(request.scope, event).duel
    if said is None:
        _refuse(request, attempt, attempt.error or BadInput("That is not a move."))
    else:
        _play(request, attempt, duel, said, sure=timeless or attempt.confirmed or turn is not None)


def _play(request: Request, attempt: Attempt, duel: Duel, said: Said[Any], sure: bool) -> None:
    event, turn = attempt.event, duel.awaited.get(attempt.seat)
    try:
        after = duel.after(attempt.seat, said.value)
    except IllegalMove as error:
        _refuse(request, attempt, error)
        return
    if turn is not None and after.awaited.get(attempt.seat) != turn:
        duelist = attempt.reread()
        doubtful = not sure and doubts.may_be_stale(request, duelist)
        duelist.held, duelist.lapsed = {"move": to_data(said.value)} if doubtful else None, False
        duelist.save()
        if doubtful:
            _ask_if_meant(request, attempt, duel, said)
            return
    events.decide(request.scope, event.id, Move(attempt.seat, said.value))
    prompted = after.awaited.get(attempt.seat) not in (None, turn)
    told = len(after.reports) > len(duel.reports) and not request.comment.private
    if not (after.ending or prompted or (told and not said.secret)):
        noted = request.scope.press.phrase(f"{event.game}.noted", view=after.view(attempt.seat))
        facts = {"waits": _waits(after), "awaited": attempt.seat in after.awaited}
        _whisper(request, attempt, "duels.noted", noted=Markup(noted), **facts)
    if said.secret and not request.comment.private and not after.ending:
        _answer(request, attempt, "duels.said_in_public")


def _ask_if_meant(request: Request, attempt: Attempt, duel: Duel, said: Said[Any]) -> None:
    """In private, with the present prompt, since the player may not have seen it."""
    duelist, private = attempt.reread(), request.comment.private
    view = prompts.own_view(request.scope, attempt.event, duel, duelist) if private else ""
    facts = {"turn": duelist.turn, "view": Markup(view)}
    if private:
        _whisper(request, attempt, "duels.confirm", about=doubts.question(duelist), **facts)
        return
    request.concerns.add(attempt.event.id)
    _answer(request, attempt, "duels.confirm", **facts)
    if said.secret:
        _answer(request, attempt, "duels.said_in_public")


def _prepare(request: Request, attempt: Attempt) -> None:
    event, duelist, error = attempt.event, attempt.duelist, attempt.error
    if attempt.said:
        try:
            preparing.adopt(request.scope, event, duelist, attempt.said.value)
        except BadInput as refusal:
            error, duelist = refusal, attempt.reread()
        if attempt.said.secret and not request.comment.private:
            _answer(request, attempt, "duels.said_in_public")
    view = Markup(preparing.own_view(request.scope, event, duelist))
    cause = error.cause if error else None
    _whisper(request, attempt, "duels.prepared", cause=cause, standing=view)


def _refuse(request: Request, attempt: Attempt, error: BadInput) -> None:
    assert attempt.duel is not None
    hidden = isinstance(error, IllegalMove) and attempt.duel.system.has_hands
    secret = bool(attempt.said and attempt.said.secret)
    explain = _whisper if hidden or secret else _answer
    explain(request, attempt, "duels.refused", cause=error.cause, example=error.example)
    if (hidden or secret) and not request.comment.private:
        _answer(
            request, attempt, "duels.refused_in_private", secret=secret, waits=_waits(attempt.duel)
        )


def _waits(duel: Duel) -> list[str]:
    return [duel.record.sealed.fighters[seat].name for seat in duel.awaited]


def _answer(request: Request, attempt: Attempt, phrase: str, /, **facts: object) -> None:
    """Where the player wrote: in the thread, or in private."""
    if request.comment.private:
        _whisper(request, attempt, phrase, **facts)
    elif answers.may_answer(request, duelist := attempt.reread()):
        request.say(phrase, links=notes.links(request.scope, attempt.event, duelist), **facts)


def _whisper(
    request: Request, attempt: Attempt, phrase: str, /, about: object = "", **facts: object
) -> None:
    scope, event, duelist = request.scope, attempt.event, attempt.reread()
    if answers.may_answer(request, duelist):
        text = scope.press.phrase(phrase, links=notes.links(scope, event, duelist), **facts)
        columns = {"purpose": Purpose.ANSWER, "source": request.comment.id, "about": about}
        notes.tell(scope, event, duelist, text, **columns)

"""A duel that is played in turns. Its state is replayed from its moves, and never stored."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from redditbot.proof import duel_posts
from redditbot.proof.duel_record import (
    Data,
    Duel,
    DuelRecord,
    Ruling,
    SealedDuel,
    SealedFighter,
    replay_duel,
)
from redditbot.proof.plain import from_data, to_data
from redditbot.proof.record import Anchor
from redditbot.proof.seal import commitment
from redditbot.reading.moves.grammar import Character, Grammar, Said
from redditbot.reading.moves.lexing import is_sheet_line
from redditbot.reading.moves.systems import GRAMMARS
from redditbot.referee import deadlines
from redditbot.referee.deadlines import Due
from redditbot.referee.event_rows import (
    end,
    game_of,
    plain,
    public,
    redraw_rosters,
    rulebook_of,
    seats_of,
    touch,
)
from redditbot.referee.games import notes, prompts
from redditbot.referee.games.bout_calls import Awaits
from redditbot.referee.games.interface import Decision, Declared, DuelRunner, Move, Wait
from redditbot.referee.games.lineup import CHALLENGED, challenge_of, duelists
from redditbot.referee.outbox import posting
from redditbot.referee.outbox.posting import Purpose
from redditbot.referee.roster.casualties import Fallen
from redditbot.store.duels import Duelist
from redditbot.store.events import Seat, State
from rules.errors import BadInput
from rules.systems import SYSTEMS
from rules.turns import Ending, Fate, Fighter, IllegalMove, System


class TurnDuel(DuelRunner):
    @property
    def system(self) -> System[Any, Any, Any, Any, Any]:
        return SYSTEMS[self.event.game]

    @property
    def grammar(self) -> Grammar[Any, Any, Any, Any, Any]:
        return GRAMMARS[self.event.game]

    @property
    def rules(self) -> Any:
        return rulebook_of(self.event).system(self.event.game)

    @property
    def duel(self) -> Duel:
        return _replayed(json.dumps(self.event.record))

    @property
    def most_a_side(self) -> int:
        return self.system.most_a_side

    def sheet(self, data: Data) -> Any:
        return from_data(data, self.system.sheet_type)

    def read_challenge(self, text: str, following: Sequence[str] = ()) -> tuple[Data, Declared]:
        terms, said = self.grammar.challenge(text, self.rules)
        return to_data(terms), _declared(said)

    def read_fighter(self, text: str, terms: Data, following: Sequence[str] = ()) -> Declared:
        return _declared(self.grammar.character(text, self.rules))

    def sheet_line(self, duelist: Duelist) -> str:
        sheet = self.sheet(duelist.sheet)
        return self.scope.press.phrase(f"{self.event.game}.sheet", sheet=sheet, rules=self.rules)

    def is_sheet_line(self, line: str) -> bool:
        return is_sheet_line(line, self.grammar.traits)

    def check(self, terms: Data, duelist: Duelist) -> None:
        fighter = Fighter(duelist.name, duelist.side, self.sheet(duelist.whole_sheet), duelist.hurt)
        self.system.check(self.rules, from_data(terms, self.system.terms_type), fighter)

    def describe(self) -> str:
        entered = [each for each in duelists(self.event) if each.entered_at is not None]
        return self.scope.press.phrase("duels.turn_based", sealed=self._sealed(entered))

    def rules_title(self) -> str:
        facts = {"sealed": self._sealed([]), "rulebook": rulebook_of(self.event)}
        return Markup(self.scope.press.phrase("results/duels.source", **facts))

    def seal(self) -> None:
        everyone = duelists(self.event)
        for seat, each in enumerate(everyone):
            each.seat = seat
            each.save()
            played = {"owner": each.player, "entered_by": each.player}
            Seat.create(event=self.event, name=each.name, masked=not each.named, **played)
        self.event.sealed = to_data(self._sealed(everyone))

    def seal_comments(self) -> list[str]:
        sealed = from_data(self.event.sealed, SealedDuel)
        return duel_posts.seal_comments(self.scope.press, sealed, self.event.witness)

    def begin(self, anchor: Anchor, seal_id: str, link: str | None) -> None:
        scope, event = self.scope, self.event
        seated = list(enumerate(duelists(event)))
        secret_sheets = tuple(
            (seat, each.whole_sheet) for seat, each in seated if each.whole_sheet != each.sheet
        )
        sealed = from_data(event.sealed, SealedDuel)
        duel = replay_duel(DuelRecord(sealed, event.secret, seal_id, anchor, link, secret_sheets))
        for seat in (seat for seat, each in seated if each.automatic):
            with suppress(IllegalMove):  # The fight is already over for this seat.
                duel = duel.after(seat, duel.system.automatic())
        self._show(duel, told=0)
        if duel.system.has_hands and not duel.ending:
            # Otherwise the first blow could end the duel before its victim had seen a card.
            for seat, each in seated:
                if seat not in duel.awaited and not each.automatic:
                    view = prompts.own_view(scope, event, duel, each)
                    notes.tell(scope, event, each, view, about=notes.VIEW)

    def advance(self) -> None:
        deadlines.cancel(self.event, Due.RESUME)
        self.decide(())

    def decide(self, decisions: Sequence[Decision]) -> None:
        duel = before = self.duel
        for decision in decisions:
            match decision:
                case Move(seat, None):
                    if seat not in duel.awaited:
                        return
                    duel = duel.after(seat, duel.system.silence(duel.state, seat))
                    Duelist.update_all({"lapsed": True, "held": None}, event=self.event, seat=seat)
                case Move(seat, move):
                    duel = duel.after(seat, move)
                case Ruling():
                    duel = duel.ruled(decision)
                case _:
                    raise BadInput(f"That cannot be decided in a {game_of(self.event).noun}.")
        self._show(duel, len(before.reports))

    def drop(self, fallen: Fallen) -> bool:
        """A side loses by walkover once all of it is dead or out."""
        everyone = duelists(self.event)
        accepted = everyone[CHALLENGED].entered_at or 0

        def has_fallen(each: Duelist) -> bool:
            """Whoever fell before the duel was accepted has been found fit since."""
            seat = fallen.find(each.player, each.player, each.name) if each.named else None
            return seat is not None and (seat.event.ended_at or accepted) >= accepted

        fit = {each.side for each in everyone if not has_fallen(each)}
        if len(fit) < 2:
            self.decide([Ruling(next(iter(fit), None), walkover=True)])
        return len(fit) < 2

    def awaited(self) -> list[Wait]:
        if self.event.state != State.RUNNING:
            return []
        everyone = duelists(self.event)
        to_move = (everyone[seat] for seat in self.duel.awaited)
        return [
            Wait(
                Awaits.MOVE,
                (each.name,),
                prompts.due(self.event, each),
                (each.player,) if each.player else (),
                prompts.clock(each),
            )
            for each in to_move
        ]

    def board(self) -> str:
        if self.event.state != State.RUNNING:
            return ""
        return self.scope.press.phrase(f"{self.event.game}.status", view=self.duel.view())

    def post_result(self) -> None:
        text = duel_posts.result_comments(self.scope.press, self.duel)
        posting.announce(self.scope, self.event, Purpose.RESULT, text)

    def _sealed(self, everyone: list[Duelist]) -> SealedDuel:
        return SealedDuel(
            self.event.game,
            public(self.event).handle,
            challenge_of(self.event).terms,
            tuple(SealedFighter(each.name, each.side, each.sheet, each.hurt) for each in everyone),
            rulebook_of(self.event).ref.for_record(),
            commitment(self.event.secret),
        )

    def _show(self, duel: Duel, told: int) -> None:
        """Store the duel's new state, post the reports after the first `told`, and ask for more."""
        scope, event = self.scope, self.event
        event.record = to_data(duel.record)
        touch(scope, event)
        for number in range(told + 1, len(duel.reports) + 1):
            text = duel_posts.round_comments(scope.press, duel, number)
            notes.announce(scope, event, Purpose.STAGE, text, about=str(number))
        prompts.refresh(scope, event, duel)
        if duel.ending:
            self._conclude(duel, duel.ending)

    def seat_from_record(self) -> None:
        duel = self.duel
        if duel.ending is None or duel.ending.void:
            raise BadInput("That duel was called off, so it counts for no career.")
        for fighter in duel.record.sealed.fighters:
            Seat.create(event=self.event, name=fighter.name)
        self._note_result(duel, duel.ending)

    def _note_result(self, duel: Duel, ending: Ending) -> None:
        event, winners = self.event, duel.winners
        event.result = {"champion": next(iter(winners), None), "winners": winners, "by": ending.by}
        fighters = duel.record.sealed.lineup()
        for seat, fighter, fate in zip(seats_of(event), fighters, ending.fates, strict=True):
            seat.won, seat.earns = fighter.side == ending.winner, duel.record.ruling is None
            seat.dead = fate.dead
            seat.out = fate.dead or fate.out or not _can_fight_again(duel, fighter, fate)
            seat.injury, seat.fate = fate.condition or None, plain.unstructure(fate)
            seat.save()

    def _conclude(self, duel: Duel, ending: Ending) -> None:
        scope, event, winners = self.scope, self.event, duel.winners
        self._note_result(duel, ending)
        end(scope, event, State.CANCELLED if ending.void else State.FINISHED)
        redraw_rosters(event.subreddit)
        self.post_result()
        for duelist in duelists(event):
            links = notes.links(scope, event, duelist)
            text = scope.press.phrase(
                "duels.over", event=public(event), ending=ending, winners=winners, links=links
            )
            notes.tell(scope, event, duelist, text)


@lru_cache(maxsize=4)
def _replayed(record: str) -> Duel:
    """Reading a move and playing it both need the state."""
    return replay_duel(from_data(json.loads(record), DuelRecord))


def _declared(said: Said[Character[Any]]) -> Declared:
    return Declared(said.value.name, to_data(said.value.sheet), said.secret)


def _can_fight_again(duel: Duel, fighter: Fighter[Any], fate: Fate) -> bool:
    """Whether the game's own rules would let them start another fight today."""
    sealed = duel.record.sealed
    hurt = duel.system.carried(sealed.rules, fate.wounds, 0, False)
    try:
        duel.system.check(sealed.rules, sealed.agreed, replace(fighter, hurt=hurt))
    except BadInput:
        return False
    return True

"""A bracket whose bouts are played elsewhere. Each agreed winner is an `Award` in its record."""

from collections.abc import Sequence
from dataclasses import replace

from redditbot.posts import tournament
from redditbot.proof.plain import to_data
from redditbot.proof.record import replay
from redditbot.reading.settings import Pace
from redditbot.referee import deadlines
from redditbot.referee.deadlines import Due
from redditbot.referee.event_rows import post_link, public, rulebook_of, settings_of, touch
from redditbot.referee.games import bout_calls
from redditbot.referee.games.bout_calls import PLAYERS_WAIT, Awaits
from redditbot.referee.games.contest import Contest
from redditbot.referee.games.interface import Claim, Decision, Dispute, Leave, Ready
from redditbot.referee.games.stages import announce_pause
from redditbot.referee.outbox import posting
from redditbot.referee.outbox.posting import Purpose
from redditbot.referee.scope import Refusal
from redditbot.store.events import AwaitedBout
from rules.errors import BadInput
from rules.events import Award, Outcome, Withdrawal
from rules.formats.swiss import swiss_rounds
from rules.outcome import Bout


def claims_of(called: AwaitedBout) -> dict[str, str | None]:
    """The winner, or None for a draw, according to each side that has reported."""
    sides = {called.a: called.a_says, called.b: called.b_says}
    return {name: says or None for name, says in sides.items() if says is not None}


def _key(bout: Bout) -> tuple[str, str, str]:
    """A correction can put other players under the same label."""
    return bout.label, bout.a, bout.b


class Reported(Contest):
    """`event.stage` counts the stages whose bouts have been called."""

    def advance(self) -> None:
        self._go_on(may_call=True)

    def decide(self, decisions: Sequence[Decision]) -> None:
        was_playing = bool(bout_calls.waiting(self.event))
        for decision in decisions:
            match decision:
                case Award():
                    self._award(decision)
                case Claim(bout, by, winner):
                    called = self._called(bout)
                    setattr(called, "a_says" if by == called.a else "b_says", winner or "")
                    called.save()
                case Dispute(bout):
                    self._refer(bout)
                case Ready(bout):
                    self._time_is_up(self._refer(bout))
                case Leave(name):
                    self._withdraw(name)
                case _:
                    raise BadInput("That cannot be decided in a bracket.")
        is_paused = self._go_on(may_call=settings_of(self.event).pace is not Pace.STAGED)
        if is_paused and was_playing:
            announce_pause(self.scope, self.event, "brackets.paused")

    def redraw(self) -> None:
        super().redraw()
        if self.event.record:
            self._draw_board(replay(self.record))

    def _go_on(self, may_call: bool) -> bool:
        """Call the bouts that the record now awaits. True if a new round must wait for the host."""
        event, outcome = self.event, replay(self.record)
        fresh = self._dismiss_settled(outcome)
        is_paused = not may_call and len(outcome.stages) > event.stage
        event.stage = event.stage if is_paused else len(outcome.stages)
        touch(self.scope, event)
        if not outcome.awaited:
            self._finish(outcome)
            return False
        if not is_paused:
            for bout in fresh:
                AwaitedBout.create(
                    event=event, bout=bout.label, a=bout.a, b=bout.b, awaits=Awaits.RESULT
                )
            # Now, and not only when it is redrawn, so that it comes before the calls.
            self._draw_board(outcome)
            for bout in fresh:
                self._call(bout)
        return is_paused

    def _dismiss_settled(self, outcome: Outcome) -> list[Bout]:
        """Returns the awaited bouts that have not been called."""
        uncalled = {_key(bout): bout for bout in outcome.awaited}
        in_bracket = set(map(_key, outcome.bouts))
        for called in bout_calls.waiting(self.event):
            key = (called.bout, called.a, called.b)
            if uncalled.pop(key, None) is None:
                if key not in in_bracket:
                    self._under_call(called, "brackets.called_off")
                deadlines.cancel(self.event, Due.BOUT, called.bout)
                called.delete_instance()
        return list(uncalled.values())

    def _award(self, award: Award) -> None:
        """Refused if it would undo another bout that has been played."""
        before = self.record
        after = replace(before, awards=(*before.awards, award))
        awarded = {(each.bout, each.a, each.b) for each in before.awards}
        if (award.bout, award.a, award.b) in awarded:
            kept = set(map(_key, replay(after).bouts))
            for bout in replay(before).bouts:
                if _key(bout) in awarded and _key(bout) not in kept:
                    raise Refusal("brackets.too_late", a=bout.a, b=bout.b)
        self.event.record = to_data(after)

    def _withdraw(self, name: str) -> None:
        """From their bout that is awaited, or else from the next round."""
        record = self.record
        if all(each.name != name for each in record.withdrawals):
            stages = replay(record).stages
            theirs = (
                index
                for index, stage in enumerate(stages)
                if any(bout.is_awaited and name in (bout.a, bout.b) for bout in stage.bouts)
            )
            leaving = Withdrawal(name, next(theirs, len(stages)))
            self.event.record = to_data(replace(record, withdrawals=(*record.withdrawals, leaving)))

    def _called(self, bout: str) -> AwaitedBout:
        return AwaitedBout.find_one(event=self.event, bout=bout)

    def _refer(self, bout: str) -> AwaitedBout:
        called = self._called(bout)
        called.awaits = Awaits.HOST
        called.save()
        deadlines.cancel(self.event, Due.BOUT, bout)
        return called

    def _time_is_up(self, called: AwaitedBout) -> None:
        claims = list(claims_of(called).items())
        self._under_call(called, "brackets.overdue", claims=claims, host=self.event.host)

    def _under_call(self, called: AwaitedBout, phrase: str, **facts: object) -> None:
        text = self.scope.press.phrase(phrase, a=called.a, b=called.b, **facts)
        call = bout_calls.call_post(self.event, called.bout)
        posting.announce(self.scope, self.event, Purpose.NOTICE, text, under=call)

    def _call(self, bout: Bout) -> None:
        event, settings = self.event, settings_of(self.event)
        wait = (settings.pace is Pace.PLAYERS and settings.interval) or PLAYERS_WAIT
        bout_calls.ask_players(self.scope, event, bout, "brackets.call", wait=wait, bout=bout)

    def _draw_board(self, outcome: Outcome) -> None:
        event, press, sealed = self.event, self.scope.press, self.record.sealed
        waits = {
            each.bout: "confirmation"
            if each.awaits == Awaits.RESULT and claims_of(each)
            else each.awaits
            for each in bout_calls.waiting(event)
        }
        asked = sealed.options.rounds
        possible = swiss_rounds(len(sealed.entrants), asked)
        heading = press.phrase(
            "brackets.board",
            event=public(event),
            bouts=[(bout, waits[bout.label]) for bout in outcome.awaited if bout.label in waits],
            champion=outcome.champion,
            fewer_rounds=possible if asked and possible < asked else None,
            result=post_link(event, Purpose.RESULT),
        )
        blocks = tournament.whole(outcome, [e.name for e in sealed.entrants], rulebook_of(event))
        parts = [heading, *(block.text(press) for block in blocks)]
        slot = f"bracket {event.id} in {event.venue}"
        posting.keep_announced(self.scope, event, Purpose.BRACKET, slot, parts)

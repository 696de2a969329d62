"""An event that dice decide, from its seal to its result.

The outcome is a pure function of the record. Each decision is added to the record, and the event
is replayed to see what `stages` may show next.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from redditbot.posts.data import outcome_data
from redditbot.posts.results import Earlier
from redditbot.proof import publish
from redditbot.proof.plain import from_data, to_data
from redditbot.proof.record import Anchor, Record
from redditbot.proof.seal import Sealed, commitment
from redditbot.referee import deadlines, roster
from redditbot.referee.deadlines import Due
from redditbot.referee.event_rows import (
    end,
    game_of,
    is_contest,
    post_link,
    public,
    redraw_rosters,
    rulebook_of,
    seats_of,
    settings_of,
    touch,
    winners_of,
)
from redditbot.referee.games import bout_calls, stages, telling
from redditbot.referee.games.interface import Decision, Leave, Ready, Runner, Wait
from redditbot.referee.outbox import posting
from redditbot.referee.outbox.posting import Purpose
from redditbot.referee.roster import casualties, roster_post
from redditbot.referee.roster.casualties import Fallen
from redditbot.referee.roster.reducer import Line
from redditbot.store.events import DECIDED, UNSEALED, AwaitedBout, Event, Seat, State
from rules.errors import BadInput
from rules.events import Favour, Options, Outcome, check_entrants
from rules.games import Experience
from rules.rulebook.library import earliest_alike
from rules.terms import ResultRuling

_MOST_EARLIER = 5


class Contest(Runner):
    @property
    def record(self) -> Record:
        return stages.record_of(self.event)

    def lineup(self) -> tuple[list[Line], Options]:
        drawn, settings = roster.draw_up(self.scope, self.event), settings_of(self.event)
        roster_post.tell_in_private(self.scope, self.event, drawn)
        return drawn.lines, settings.options

    def seal(self) -> None:
        event, (lines, options) = self.event, self.lineup()
        entrants = tuple(line.entrant for line in lines)
        check_entrants(game_of(event), entrants, options.teams)
        Seat.bulk_create([_seat(event, line) for line in lines], batch_size=50)
        sealed = Sealed(
            kind=event.game,
            title=settings_of(event).title,
            entrants=entrants,
            rulebook=earliest_alike(rulebook_of(event).ref.for_record()),
            options=options,
            commitment=commitment(event.secret),
        )
        event.sealed = to_data(sealed)

    def seal_comments(self) -> list[str]:
        sealed = from_data(self.event.sealed, Sealed)
        return publish.seal_comments(self.scope.press, sealed, self.event.witness)

    def begin(self, anchor: Anchor, seal_id: str, link: str | None) -> None:
        sealed = from_data(self.event.sealed, Sealed)
        self.event.record = to_data(Record(sealed, self.event.secret, seal_id, anchor, link))
        if settings_of(self.event).draw_first:
            touch(self.scope, self.event)
            stages.show_draw(self.scope, self.event)
        else:
            self.advance()

    def advance(self) -> None:
        event = self.event
        touch(self.scope, event)
        outcome = stages.reveal(self.scope, event)
        event.save()
        self._store(outcome)

    def seat_from_record(self) -> None:
        event, outcome = self.event, self.outcome()
        entrants = self.record.sealed.entrants
        seats = [Seat(event=event, name=e.name, age=e.age, bonus=e.bonus) for e in entrants]
        Seat.bulk_create(seats, batch_size=50)
        event.stage = len(outcome.stages)
        self._note_injuries(outcome)
        self._note_result(outcome)

    def _store(self, outcome: Outcome) -> None:
        self._note_injuries(outcome)
        redraw_rosters(self.event.subreddit)
        if self.event.stage >= len(outcome.stages):
            self._finish(outcome)

    def _note_injuries(self, outcome: Outcome) -> None:
        # A seat holds one injury, so the worst is noted last.
        for injury in sorted(stages.shown_injuries(self.event, outcome), key=lambda i: i.gravity):
            harm = {"injury": injury.severity, "wound": injury.wound}
            self._note(injury.name, out=injury.out, dead=injury.dead, **harm)

    def _note_result(self, outcome: Outcome) -> None:
        self.event.result = outcome_data(outcome)
        for row in outcome.standings:
            # A last place could still score in a season, or be the runner-up's.
            place = None if row.disqualified else row.place
            self._note(row.name, place=place, prize=row.prize)
        for name in outcome.winners:
            self._note(name, won=True)
        self._note_bouts(outcome)
        if any(bout.held_back for bout in outcome.bouts):
            Seat.update_all({"earns": False}, event=self.event)

    def _finish(self, outcome: Outcome) -> None:
        event = self.event
        self._note_result(outcome)
        end(self.scope, event, State(event.state) if event.state in DECIDED else State.FINISHED)
        self.post_result()
        telling.after_result(self.scope, event, outcome)

    def _note_bouts(self, outcome: Outcome) -> None:
        for bout in outcome.bouts:
            for name, army in zip((bout.a, bout.b), bout.armies or (), strict=False):
                self._note(name, strength=army.strength, lost=army.lost)
        if outcome.format and game_of(self.event).experience is Experience.DUELS:
            fought = [bout for bout in outcome.bouts if bout.passes]
            met = Counter(name for bout in fought for name in (bout.a, bout.b))
            won = Counter(bout.winner for bout in fought)
            for row in outcome.standings:
                self._note(row.name, bouts=met[row.name], bouts_won=won[row.name])

    def decide(self, decisions: Sequence[Decision]) -> None:
        event = self.event
        # A staged event that waits for nobody is paused until the host's word.
        paused = not bout_calls.waiting(event)
        for decision in decisions:
            match decision:
                case Favour(bout):
                    stages.add_favour(event, decision)
                    bout_calls.dismiss(AwaitedBout.find_one(event=event, bout=bout))
                case Ready(bout, a, b):
                    called = AwaitedBout.find_one(event=event, bout=bout)
                    called.a_ready, called.b_ready = called.a_ready or a, called.b_ready or b
                    called.save()
                case Leave(name):
                    stages.add_withdrawal(event, name)
                case _:
                    raise BadInput(f"That cannot be decided in a {game_of(event).noun}.")
        event.save()
        if not paused:
            self.advance()

    def outcome(self) -> Outcome:
        return stages.outcome_of(self.event)

    def amend(self, ruling: ResultRuling) -> None:
        event, record = self.event, self.record
        if ruling.injury and not game_of(event).injures:
            raise BadInput(f"Nobody is injured in {game_of(event).a_noun}.")
        event.record = to_data(replace(record, rulings=(*record.rulings, ruling)))
        outcome = self.outcome()
        if outcome.awaited:
            bout = outcome.awaited[0]
            raise BadInput(f"{bout.a} and {bout.b} would then meet, and they have not played.")
        unhurt = {"injury": None, "wound": None, "out": False, "dead": False}
        Seat.update_all({"won": False, **unhurt}, event=event)
        event.stage = len(outcome.stages)
        self._store(outcome)

    def drop(self, fallen: Fallen) -> bool:
        absent, leaving = {each.name for each in self.record.withdrawals}, []
        for seat in seats_of(self.event):
            fall = fallen.find(seat.owner, seat.entered_by, seat.name, seat.true_name)
            if fall and seat.name not in absent:
                casualties.tell_player(self.scope, self.event, seat.owner, seat.name, fall)
                leaving.append(Leave(seat.name))
        if leaving:
            self.decide(leaving)
        return bool(leaving)

    def redraw(self) -> None:
        roster_post.refresh(self.scope, self.event)

    def awaited(self) -> list[Wait]:
        return bout_calls.waits(self.event)

    def status(self) -> str:
        event = self.event
        drawn = roster.draw_up(self.scope, event) if event.state in UNSEALED else None
        return self.scope.press.phrase(
            "status.contest",
            event=public(event),
            entrants=len(drawn.lines if drawn else seats_of(event)),
            unread=len(drawn.unread) if drawn else 0,
            closes=deadlines.when(event, Due.CLOSING),
            stage=event.stage,
            next_stage=deadlines.when(event, Due.NEXT_STAGE),
            waits=[(wait.awaits, *wait.names, wait.until) for wait in self.awaited()],
            winners=winners_of(event),
            roster=post_link(event, Purpose.ROSTER),
            result=post_link(event, Purpose.RESULT),
        )

    def post_result(self) -> None:
        """It names the thread's earlier tries at the same game, so that none is quietly dropped."""
        event, struck = self.event, self.event.replaces
        replaces = struck and _link(struck)
        others = Event.select().where(
            Event.thread == event.thread,
            Event.game == event.game,
            Event.id < event.id,
            Event.record.is_null(False),
        )
        earlier = tuple(
            Earlier(other.state == State.VOID, next(iter(winners_of(other)), None), _link(other))
            for other in others.order_by(Event.id)
            if is_contest(other) and not (replaces and other == struck)
        )
        text = publish.result_comments(
            self.scope.press, self.record, replaces, earlier[-_MOST_EARLIER:]
        )
        posting.announce(self.scope, event, Purpose.RESULT, text)

    def _note(self, name: str | None, **columns: object) -> None:
        Seat.update_all(columns, event=self.event, name=name)


def _link(event: Event) -> str | None:
    return post_link(event, Purpose.RESULT) or post_link(event, Purpose.SEAL)


def _seat(event: Event, line: Line) -> Seat:
    entry = line.entry
    return Seat(
        event=event,
        name=entry.public_name,
        masked=entry.alias is not None,
        true_name=entry.name if entry.alias else None,
        owner=line.owner,
        entered_by=line.entered_by,
        age=entry.age,
        bonus=line.bonus,
    )

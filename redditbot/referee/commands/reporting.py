"""`!result`, `!confirm` and `!dispute`: settling the bouts that are played elsewhere."""

import re
from collections.abc import Sequence

from redditbot.reading.names import find_name, matching_names, same_user
from redditbot.reading.reports import Report, is_oneself, read_reports
from redditbot.referee import events
from redditbot.referee.event_rows import game_of, seats_of
from redditbot.referee.games import bout_calls
from redditbot.referee.games.bout_calls import Awaits
from redditbot.referee.games.interface import Claim, Dispute
from redditbot.referee.games.reported import claims_of
from redditbot.referee.games.stages import outcome_of
from redditbot.referee.intake.request import Request
from redditbot.referee.intake.resolver import Require, in_state, resolve
from redditbot.referee.scope import Refusal
from redditbot.store.events import AwaitedBout, State
from redditbot.store.traffic import Post
from rules.errors import BadInput
from rules.events import Award
from rules.outcome import Bout, By

_MOST_CHOICES = 8


def result(request: Request) -> None:
    bracket = _Bracket(request)
    readings = read_reports(bracket.text)
    if meant := bracket.meant(readings, bracket.awaited):
        bracket.report(*meant)
    elif meant := bracket.meant(readings, bracket.settled):
        bracket.correct(*meant)
    else:
        bracket.require_names(readings[-1])
        raise Refusal("brackets.no_match")


def confirm(request: Request) -> None:
    bracket = _Bracket(request)
    if spelled_out := bracket.spelled_out():
        bracket.report(*spelled_out)
        return
    bout = bracket.to_answer()
    winners = set(bracket.others_claims(bout).values())
    if len(winners) > 1:
        raise Refusal("brackets.two_reports", a=bout.a, b=bout.b)
    bracket.settle(bout, winners.pop())


def dispute(request: Request) -> None:
    bracket = _Bracket(request)
    if spelled_out := bracket.spelled_out():
        bracket.report(*spelled_out)
    else:
        bracket.refer(bracket.to_answer())


class _Bracket:
    """A running bracket, as the author of one command may act on it."""

    def __init__(self, request: Request) -> None:
        self._request = request
        reported = Require(lambda _, event: game_of(event).is_reported, "brackets.not_reported")
        checks = (reported, in_state(State.RUNNING))
        self._event, self.text = resolve(request, *checks, takes_name=True)
        self._owners = {seat.name: seat.owner for seat in seats_of(self._event)}
        self._called = {each.bout: each for each in bout_calls.waiting(self._event)}
        bouts = outcome_of(self._event).bouts
        self.awaited = [bout for bout in bouts if bout.label in self._called]
        # If two have met twice, it is the later bout that can still be corrected.
        latest = {frozenset((b.a, b.b)): b for b in bouts if b.by in (By.REPORT, By.DRAW)}
        self.settled = list(latest.values())

    def meant(
        self, readings: Sequence[Report], bouts: Sequence[Bout]
    ) -> tuple[Bout, str | None] | None:
        """The bout and its winner, by the first reading that fits any of these."""
        for reading in readings:
            winners, losers = self._called_so(reading.winner), self._called_so(reading.loser)
            fits = [
                (bout, None if reading.drawn else winner)
                for bout in bouts
                for winner, loser in ((bout.a, bout.b), (bout.b, bout.a))
                if winner in winners and loser in losers
            ]
            if fits:
                bout = self._the_one(list(dict.fromkeys(bout for bout, _ in fits)))
                outcomes = {winner for each, winner in fits if each is bout}
                if len(outcomes) > 1:
                    raise Refusal("brackets.which", command="result", bouts=[(bout.a, bout.b)])
                return bout, outcomes.pop()
        return None

    def spelled_out(self) -> tuple[Bout, str | None] | None:
        """A result after `!confirm` or `!dispute` is a report: it may not be the one given."""
        try:
            return self.meant(read_reports(self.text), self.awaited)
        except BadInput:
            return None

    def require_names(self, reading: Report) -> None:
        for name in (reading.winner, reading.loser):
            if name and not self._called_so(name) and not is_oneself(name):
                find_name(name, self._owners)

    def to_answer(self) -> Bout:
        """The bout whose report `!confirm` or `!dispute` is about. Other words are a remark."""
        reported = [b for b in self.awaited if self.others_claims(b) and self._has_a_say(b)]
        named = self._called_so(re.split(r",| (?:vs?\.?|beats?) ", self.text)[0] or None)
        if named:
            reported = [bout for bout in reported if {bout.a, bout.b} & named]
        if under := self._replied_to():
            reported = [bout for bout in reported if bout.label == under]
        if not reported:
            raise Refusal("brackets.no_report", command=self._request.command.name)
        return self._the_one(reported)

    def others_claims(self, bout: Bout) -> dict[str, str | None]:
        claims = claims_of(self._called[bout.label])
        return {name: says for name, says in claims.items() if name not in self._own(bout)}

    def report(self, bout: Bout, winner: str | None) -> None:
        request, own = self._request, self._own(bout)
        if not self._has_a_say(bout):
            raise Refusal("brackets.not_yours", a=bout.a, b=bout.b)
        theirs = list(self.others_claims(bout).values())
        # A host who plays is a player like any other, until the bout is referred to the host.
        is_referred = self._called[bout.label].awaits == Awaits.HOST
        rules_alone = request.may_host(self._event) and (is_referred or not own)
        if rules_alone or len(own) == 2 or theirs == [winner]:
            self.settle(bout, winner)
            return
        self._check_draw(bout, winner)
        events.decide(request.scope, self._event.id, Claim(bout.label, own[0], winner))
        if theirs:
            self.refer(bout)
        else:
            other = self._owners[bout.b if own == [bout.a] else bout.a] or self._event.host
            request.say("brackets.reported", a=bout.a, b=bout.b, winner=winner, opponent=other)

    def correct(self, bout: Bout, winner: str | None) -> None:
        differs = winner != bout.winner
        if not (differs and self._request.may_host(self._event)):
            facts = {"a": bout.a, "b": bout.b, "winner": bout.winner, "differs": differs}
            raise Refusal("brackets.settled_already", **facts)
        self.settle(bout, winner)

    def settle(self, bout: Bout, winner: str | None) -> None:
        self._check_draw(bout, winner)
        facts = {"a": bout.a, "b": bout.b, "winner": winner, "corrected": not bout.is_awaited}
        self._request.say("brackets.settled", **facts)
        award = Award(bout.label, bout.a, bout.b, winner)
        events.decide(self._request.scope, self._event.id, award)

    def refer(self, bout: Bout) -> None:
        events.decide(self._request.scope, self._event.id, Dispute(bout.label))
        claims = list(claims_of(AwaitedBout.find_one(event=self._event, bout=bout.label)).items())
        host = self._event.host
        self._request.say("brackets.disputed", a=bout.a, b=bout.b, claims=claims, host=host)

    def _check_draw(self, bout: Bout, winner: str | None) -> None:
        if winner is None and bout.spot and bout.spot.phase.needs_winner:
            raise Refusal("brackets.no_draw", a=bout.a, b=bout.b)

    def _own(self, bout: Bout) -> list[str]:
        return [n for n in (bout.a, bout.b) if same_user(self._owners[n], self._request.user)]

    def _has_a_say(self, bout: Bout) -> bool:
        return bool(self._own(bout)) or self._request.may_host(self._event)

    def _called_so(self, typed: str | None) -> set[str]:
        """The entrants that a name or a user's name may mean: with none typed, any."""
        if typed is None:
            return set(self._owners)
        user = self._request.user if is_oneself(typed) else re.sub(r"^/?u/|^@", "", typed)
        played = {name for name, owner in self._owners.items() if same_user(owner, user)}
        if user != typed:
            return played
        if any(name.casefold() == typed.casefold() for name in self._owners) or not played:
            return set(matching_names(typed, list(self._owners)))
        return played

    def _replied_to(self) -> str | None:
        """The bout whose call the comment answers, if it is still awaited."""
        post = Post.find(reddit_id=self._request.comment.parent or "", event=self._event)
        return post.about if post and post.about in self._called else None

    def _the_one(self, bouts: list[Bout]) -> Bout:
        under = self._replied_to()
        bouts = [bout for bout in bouts if bout.label == under] or bouts
        bouts = [bout for bout in bouts if self._own(bout)] or bouts
        if len(bouts) > 1:
            pairs = [(bout.a, bout.b) for bout in bouts[:_MOST_CHOICES]]
            raise Refusal("brackets.which", command=self._request.command.name, bouts=pairs)
        return bouts[0]

"""A joust tournament: groups, a ranking, and a bracket."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import count, islice

from rules.absence import Absences
from rules.bracket import first_round
from rules.dice import Key, shuffled
from rules.errors import BadInput
from rules.groups import group_sizes, rank, round_robin
from rules.joust import ride
from rules.outcome import Bout, By, Group, Match, Outcome, Phase, Severity, Stage, Standing, Tie
from rules.rulebook import Rulebook
from rules.rulebook.values import look_up
from rules.terms import Entrant, Favour, Format, Kind, Options


class Tournament:
    """One running of a tournament. Call `run` once."""

    def __init__(
        self,
        entrants: Sequence[Entrant],
        rulebook: Rulebook,
        options: Options,
        key: Key,
        absent: Absences,
        favours: Sequence[Favour],
        wait_for_lady: bool,
    ) -> None:
        self._riders = {entrant.name: entrant for entrant in entrants}
        self._rulebook = rulebook
        self._options = options
        self._key = key
        self._absent = absent
        self._favours = {favour.bout: favour for favour in favours}
        self._wait_for_lady = wait_for_lady
        self._maluses: dict[str, int] = {}
        self._stages: list[Stage] = []

    def run(self) -> Outcome:
        rules = self._rulebook.tournament
        format_ = self._options.format or rules.format
        draw = shuffled(self._riders, self._key.dice("draw"))
        groups: tuple[Group, ...] = ()

        if format_ == Format.KNOCKOUT_ONLY:
            seeds = draw
            bracket = self._knockout(seeds)
            standings = _by_rounds_won(draw, bracket)
            podium = _finalists(bracket)
        else:
            groups, standings = self._group_stage(draw)
            fit = [row.name for row in standings if row.name not in self._absent]
            size = 0 if format_ == Format.GROUPS_ONLY else look_up(rules.brackets, len(draw)).size
            seeds = fit[:size]
            bracket = self._knockout(seeds)
            podium = _finalists(bracket) if bracket else fit

        champion, runner_up, *_ = *podium, None, None
        return Outcome(
            kind=Kind.JOUST,
            stages=tuple(self._stages),
            standings=self._absent.mark(standings),
            champion=champion,
            runner_up=runner_up,
            tie=self._tie(),
            format=format_,
            groups=groups,
            seeds=tuple(seeds),
            bracket=bracket,
        )

    def _group_stage(self, draw: Sequence[str]) -> tuple[tuple[Group, ...], list[Standing]]:
        rules = self._rulebook.tournament
        undrawn = iter(draw)
        members = [tuple(islice(undrawn, size)) for size in group_sizes(len(draw), rules)]
        schedules = [round_robin(riders) for riders in members]
        ridden: list[list[Bout]] = [[] for _ in members]

        # Round by round, so that an injury meets the next opponent.
        for index in range(max(map(len, schedules))):
            withdrawn = self._absent.begin(len(self._stages))
            bouts = []
            for number, (schedule, own) in enumerate(zip(schedules, ridden, strict=True), 1):
                for a, b in schedule[index] if index < len(schedule) else ():
                    own.append(self._meet(a, b, f"group {number} bout {len(own) + 1}"))
                    bouts.append(own[-1])
            self._stages.append(Stage(Phase.GROUP, index + 1, tuple(bouts), withdrawn=withdrawn))

        lot = shuffled(self._riders, self._key.dice("ranking"))
        ranking = rank(lot, (bout for own in ridden for bout in own), rules)
        place = {row.name: index for index, row in enumerate(ranking)}
        groups = []
        for number, (riders, own) in enumerate(zip(members, ridden, strict=True), 1):
            table = (ranking[index] for index in sorted(place[name] for name in riders))
            groups.append(Group(number, riders, tuple(own), self._absent.mark(table)))
        return tuple(groups), ranking

    def _knockout(self, seeds: Sequence[str]) -> tuple[tuple[Match, ...], ...]:
        places = first_round(seeds)
        bracket = []
        for number in count(1):
            if len(places) == 1 or self._tie():
                break
            withdrawn = self._absent.begin(len(self._stages))
            matches = tuple(
                self._match(a, b, f"knockout {number} bout {place}")
                for place, (a, b) in enumerate(zip(places[::2], places[1::2], strict=True), 1)
            )
            bouts = tuple(match.bout for match in matches if match.bout)
            self._stages.append(Stage(Phase.KNOCKOUT, number, bouts, withdrawn=withdrawn))
            bracket.append(matches)
            places = [match.winner for match in matches]
        return tuple(bracket)

    def _match(self, a: str | None, b: str | None, label: str) -> Match:
        if a is None or b is None:
            alone = b if a is None else a
            return Match(a, b, None if alone is None or alone in self._absent else alone)
        bout = self._meet(a, b, label, knockout=True)
        return Match(a, b, bout.winner, bout)

    def _meet(self, a: str, b: str, label: str, knockout: bool = False) -> Bout:
        present = [name for name in (a, b) if name not in self._absent]
        if len(present) < 2:
            return Bout(Kind.JOUST, label, a, b, present[0] if present else None, By.WALKOVER)

        dice = self._key.dice(label)
        bout = ride(
            self._riders[a],
            self._riders[b],
            self._rulebook,
            self._options,
            dice,
            label=label,
            injury_maluses=(self._maluses.pop(a, 0), self._maluses.pop(b, 0)),
            knockout=knockout,
        )
        if bout.injury and bout.injury.out:
            self._absent.out.add(bout.injury.name)
        elif bout.injury and bout.injury.severity == Severity.MINOR:
            malus = self._rulebook.injuries[self._rulebook.joust.injuries].minor_malus
            self._maluses[bout.injury.name] = malus
        if knockout and bout.by == By.DRAW:
            return self._settle(bout, lot=a if dice.roll(2) == 1 else b)
        return bout

    def _settle(self, bout: Bout, lot: str) -> Bout:
        favour = self._favours.get(bout.label)
        if favour is None and self._wait_for_lady:
            return bout
        if favour is None or favour.rider is None:
            return replace(bout, winner=lot, by=By.LOT)
        if favour.rider not in (bout.a, bout.b):
            raise BadInput(f"The favour must go to {bout.a} or {bout.b}, not to {favour.rider}.")
        return replace(bout, winner=favour.rider, by=By.FAVOUR)

    def _tie(self) -> Tie | None:
        if self._stages and self._stages[-1].phase == Phase.KNOCKOUT:
            for bout in self._stages[-1].bouts:
                if bout.by == By.DRAW:
                    return Tie(bout.label, bout.a, bout.b, len(self._stages) - 1)
        return None


def _finalists(bracket: Sequence[Sequence[Match]]) -> Sequence[str | None]:
    if len(bracket[-1]) > 1:
        return ()
    final = bracket[-1][0]
    return final.winner, final.bout.loser if final.bout else None


def _by_rounds_won(draw: Sequence[str], bracket: Sequence[Sequence[Match]]) -> list[Standing]:
    """With no groups nobody scores points. Those who went equally far stay in the draw's order."""
    matches = [match for round_ in bracket for match in round_]
    bouts = [match.bout for match in matches if match.bout]
    through = Counter(match.winner for match in matches)
    wins = Counter(bout.winner for bout in bouts)
    losses = Counter(bout.loser for bout in bouts)
    unhorsings = Counter(bout.winner for bout in bouts if bout.by == By.UNHORSING)
    return [
        Standing(name, wins=wins[name], losses=losses[name], unhorsings=unhorsings[name])
        for name in sorted(draw, key=lambda name: -through[name])
    ]

"""The melee, for squires or adults. Read it beside "Melees" in docs/rules.md."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count

from rules.absence import Absences
from rules.dice import Key, shuffled
from rules.errors import BadInput
from rules.games import Setup
from rules.injuries import Maester
from rules.melee_rounds import eliminate, round_losses
from rules.modifiers import measure, opening, roll
from rules.outcome import Bout, By, Lull, MeleeRound, Outcome, Phase, Roll, Side, Stage, Standing
from rules.rulebook import Rulebook
from rules.rulebook.field_rules import MeleeRules, MeleeWinner
from rules.sides import by_side, side_of
from rules.terms import Entrant, Options

__all__ = ["eliminate", "play_melee", "run_melee"]

CLOSING_DUEL = "closing duel"
MOST_LULLS = 20
"""In a row. Then the lowest loses, or a bar that nobody can reach would never end a melee."""


def run_melee(
    kind: str,
    entrants: Sequence[Entrant],
    rulebook: Rulebook,
    options: Options,
    key: Key,
    absent: Absences,
) -> Outcome:
    return play_melee(Setup(kind, entrants, rulebook, options, key, absent))


def play_melee(setup: Setup) -> Outcome:
    melee = _Melee(setup)
    while melee.is_contested:
        melee.fight_stage()
    return melee.outcome()


class _Melee:
    def __init__(self, setup: Setup) -> None:
        kind, entrants, rulebook, key = setup.name, setup.entrants, setup.rulebook, setup.key
        self._kind, self._rulebook, self._options = kind, rulebook, setup.options
        self._key, self._absent = key, setup.absent
        self._rules: MeleeRules = rulebook.event(kind)
        self._entrants = {entrant.name: entrant for entrant in entrants}
        self._teams = _teams(entrants, setup.options, key)
        self._team_of = {name: team.name for team in self._teams for name in team.members}
        # A stream each, so that one fighter's withdrawal changes nobody else's dice.
        self._left = {
            entrant.name: (opening(kind, entrant, rulebook).total, key.dice(f"fighter {place}"))
            for place, entrant in enumerate(entrants, 1)
        }
        self._lives = dict.fromkeys(self._left, self._rules.lives)
        self._closing = None if self._teams else self._rules.closing_duel
        self._bar_dice = key.dice("bar")
        self._bar: int | None = None
        self._gone: list[str] = []
        self._stages: list[Stage] = []
        self._rounds: list[MeleeRound] = []

    @property
    def is_contested(self) -> bool:
        return len({self._team_of[n] for n in self._left} if self._teams else self._left) > 1

    def fight_stage(self) -> None:
        """Until half of them are left."""
        leaving = self._absent.begin(len(self._stages))
        withdrawn = tuple(name for name in leaving if name in self._left)
        self._remove(withdrawn)
        if self._closing and len(self._left) == 2:
            duel = self._duel(self._closing)
            self._stages.append(Stage(Phase.DUEL, 1, (duel,), withdrawn=withdrawn))
            return
        fewest = 2 if self._closing else 1
        first, half = len(self._rounds), max(len(self._left) // 2, fewest)
        while len(self._left) > half and self.is_contested:
            self._fight_round(len(self._left) - fewest)
        fought, number = tuple(self._rounds[first:]), len(self._stages) + 1
        self._stages.append(Stage(Phase.MELEE, number, rounds=fought, withdrawn=withdrawn))

    def _fight_round(self, most: int) -> None:
        rules, lulls = self._rules, list[Lull]()
        for number in count(self._rounds[-1].number + 1 if self._rounds else 1):
            rolls = [roll(name, plus, rules, dice) for name, (plus, dice) in self._left.items()]
            losers = self._failures(rolls) or rules.due_out(len(rolls))
            if losers or len(lulls) == MOST_LULLS:
                break
            lulls.append(Lull(number, tuple(rolls), self._bar))
        table = self._rulebook.injuries[rules.injuries]
        maester = Maester(table, self._options, self._key.dice(f"round {number}"))
        losses = round_losses(
            number, rolls, rules, maester, min(losers or 1, most), self._lives, self._team_of
        )
        if rules.bar:
            losses = [replace(loss, bar=self._bar) for loss in losses]
            losses[0] = replace(losses[0], lulls=tuple(lulls))
        for loss in losses:
            self._rounds.append(loss)
            self._lives[loss.loser.name] = loss.lives_left
        self._remove(loss.loser.name for loss in losses if not loss.lives_left)

    def _failures(self, rolls: Sequence[Roll]) -> int:
        """Raises the bar, and counts those under it. With everybody under it, that is nobody."""
        if self._rules.bar is None:
            return 0
        step = self._rules.bar if self._bar is None else self._rules.bar_rises
        self._bar = bar = (self._bar or 0) + (measure(step, self._bar_dice)[1] if step else 0)
        return sum(each.total < bar for each in rolls) % len(rolls)

    def _duel(self, kind: str) -> Bout:
        a, b = (self._entrants[name] for name in self._left)
        fight, dice = self._rulebook.game(kind).bout, self._key.dice(CLOSING_DUEL)
        assert fight is not None
        bout = fight(a, b, self._rulebook, self._options, dice, label=CLOSING_DUEL, knockout=True)
        if bout.winner is None:
            bout = replace(bout, winner=(a, b)[dice.roll(2) - 1].name, by=By.LOT)
        self._remove([a.name if bout.winner == b.name else b.name])
        return bout

    def _remove(self, names: Iterable[str]) -> None:
        for name in names:
            del self._left[name]
            self._gone.append(name)

    def outcome(self) -> Outcome:
        felled = _eliminations(self._stages)
        survivors = sorted(self._left, key=lambda name: -felled[name])
        standings = _standings([*survivors, *reversed(self._gone)], self._stages, self._rules)
        won = next((team for team in self._teams if self._left.keys() & team.members), None)
        if won:
            standings.sort(key=lambda row: row.name not in won.members)
        champion, runner_up, *_ = *(row.name for row in standings if not row.withdrawn), None, None
        return Outcome(
            self._kind,
            tuple(self._stages),
            tuple(standings),
            champion,
            None if self._teams else runner_up,
            last_standing=survivors[0] if survivors and not self._teams else None,
            sides=self._teams,
            winning_side=won,
        )


def _teams(entrants: Sequence[Entrant], options: Options, key: Key) -> tuple[Side, ...]:
    """Those that the entrants name, or else as many as are asked for, dealt out by lot."""
    wanted, named = options.teams, by_side(entrants)
    if named and (len(named) < 2 or wanted not in (None, len(named))):
        raise BadInput(f"The entrants must form {wanted or 2} teams, and they form {len(named)}.")
    if named or not wanted:
        return tuple(map(side_of, named.values()))
    drawn = shuffled((entrant.name for entrant in entrants), key.dice("teams"))
    return tuple(Side(f"Team {at + 1}", tuple(drawn[at::wanted])) for at in range(wanted))


def _eliminations(stages: Sequence[Stage]) -> Counter[str]:
    """Nobody takes the credit for those who fall short of a bar."""
    losses = (one for stage in stages for one in stage.rounds)
    felled = Counter(one.victor.name for one in losses if not one.lives_left and one.bar is None)
    felled.update(bout.winner for stage in stages for bout in stage.bouts if bout.winner)
    return felled


def _standings(
    finishers: Sequence[str], stages: Sequence[Stage], rules: MeleeRules
) -> list[Standing]:
    eliminations = _eliminations(stages)
    absent = Absences.after(stages)
    finishing_points = dict(enumerate(rules.finishing_points, 1))
    table = []
    for finish, name in enumerate(finishers, 1):
        points = eliminations[name] * rules.elimination_points
        if name not in absent.withdrawn:
            points += finishing_points.get(finish, 0)
        shown = points if rules.winner == MeleeWinner.POINTS else None
        table.append(Standing(name, shown, eliminations=eliminations[name], finish=finish))
    return sorted(absent.mark(table), key=lambda row: -(row.points or 0))

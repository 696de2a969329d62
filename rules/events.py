"""Any event, from its entrants and a key to its outcome."""

from collections import Counter
from collections.abc import Sequence

from rules.absence import Absences
from rules.archery import run_archery
from rules.dice import Key
from rules.duel import fight
from rules.errors import BadInput
from rules.melee import run_melee
from rules.outcome import Bout, By, Outcome, Phase, Stage, Standing, Tie
from rules.rulebook import Rulebook
from rules.terms import Entrant, Favour, Format, Kind, Options, Withdrawal
from rules.tournament import Tournament

__all__ = [
    "Entrant",
    "Favour",
    "Format",
    "Kind",
    "Options",
    "Outcome",
    "Tie",
    "Withdrawal",
    "check_field",
    "most_entrants",
    "run",
]

_FIELDS = {
    Kind.JOUST: ("A joust", "riders", 1024),
    Kind.SQUIRES: ("A squires' melee", "squires", 256),
    Kind.MELEE: ("A melee", "fighters", 256),
    Kind.ARCHERY: ("An archery contest", "archers", 1024),
    Kind.DUEL: ("A duel", "fighters", 2),
}


def most_entrants(kind: Kind) -> int:
    return _FIELDS[kind][2]


def check_field(kind: Kind, count: int) -> None:
    event, entrants, most = _FIELDS[kind]
    if count < 2:
        raise BadInput(f"{event} needs at least 2 {entrants}, and this one has {count or 'none'}.")
    if count > most:
        raise BadInput(f"{event} takes at most {most:,} {entrants}, and this one has {count:,}.")


def run(
    kind: Kind,
    entrants: Sequence[Entrant],
    rulebook: Rulebook,
    options: Options,
    key: Key,
    favours: Sequence[Favour] = (),
    withdrawals: Sequence[Withdrawal] = (),
    wait_for_lady: bool = False,
) -> Outcome:
    """The whole event, or with `wait_for_lady`, up to the round of a draw that she must decide.

    A favour or a withdrawal changes no earlier stage and no die, so an event can be revealed a
    stage at a time by running it again with the decisions made so far.
    """
    _check_names(kind, entrants, withdrawals)
    absent = Absences(withdrawals)
    if kind == Kind.JOUST:
        return Tournament(entrants, rulebook, options, key, absent, favours, wait_for_lady).run()
    if kind == Kind.ARCHERY:
        return run_archery(entrants, rulebook, key, absent)
    if kind == Kind.DUEL:
        return _run_duel(entrants, rulebook, options, key, absent)
    return run_melee(kind, entrants, rulebook, options, key, absent)


def _check_names(
    kind: Kind, entrants: Sequence[Entrant], withdrawals: Sequence[Withdrawal]
) -> None:
    check_field(kind, len(entrants))
    names = Counter(entrant.name for entrant in entrants)
    for name, count in names.items():
        if count > 1:
            raise BadInput(f"{name} is entered {count} times. Each entrant needs their own name.")
    for withdrawal in withdrawals:
        if withdrawal.name not in names:
            raise BadInput(f"{withdrawal.name} cannot withdraw, having never entered.")


def _run_duel(
    entrants: Sequence[Entrant], rulebook: Rulebook, options: Options, key: Key, absent: Absences
) -> Outcome:
    a, b = entrants
    label = "duel"
    withdrawn = absent.begin(0)
    if withdrawn:
        winner = next((each.name for each in entrants if each.name not in absent), None)
        bout = Bout(Kind.DUEL, label, a.name, b.name, winner, By.FORFEIT, terms=options.terms)
    else:
        bout = fight(a, b, rulebook, options, key.dice(label), label=label)
    if bout.injury and bout.injury.out:
        absent.out.add(bout.injury.name)
    order = (b, a) if bout.winner == b.name else (a, b)
    return Outcome(
        kind=Kind.DUEL,
        stages=(Stage(Phase.DUEL, 1, (bout,), withdrawn=withdrawn),),
        standings=absent.mark(Standing(each.name) for each in order),
        champion=bout.winner,
        runner_up=bout.loser,
    )

"""What one blow does, in a joust, a duel or a battle. See "Opposed rolls" in docs/rulebooks.md."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.dice import Dice
from rules.injuries import Hurt, Maester, is_perfect, killed
from rules.modifiers import measure, roll
from rules.outcome import By, Injury, Modifiers, Pass, Roll, Severity, Strike
from rules.rulebook import Rulebook
from rules.rulebook.bout_rules import Band, BoutRules, Critical
from rules.rulebook.injury_rules import Harm
from rules.terms import DuelEnding, DuelTerms, Entrant, Options

_SEVERITIES = tuple(Severity)
_UNHURT = Hurt()
_USUAL_TERMS = DuelTerms()


class Tally(NamedTuple):
    """How one side stands, part of the way through a bout."""

    modifier: int
    lances_broken: int = 0
    strong_hits_taken: int = 0
    hits_taken: int = 0
    malus: int = 0
    """The part of `modifier` that blows have cost."""


def strike(band: Band, striker: Tally, struck: Tally) -> tuple[Tally, Tally]:
    """Both sides after a pass. Modifiers stack, and last the bout."""
    if not band.lands:
        return striker, struck
    if band.striker or band.lances_broken:
        modifier, lances = (
            striker.modifier + band.striker,
            striker.lances_broken + band.lances_broken,
        )
        striker = Tally(modifier, lances, *striker[2:])
    return striker, Tally(
        struck.modifier + band.loser,
        struck.lances_broken,
        struck.strong_hits_taken + band.is_strong,
        struck.hits_taken + 1,
        struck.malus + band.loser,
    )


def ending(band: Band, striker: Tally, struck: Tally, rules: BoutRules) -> By | None:
    """How the striker has just won on the tallies, if they have. The order is a rule."""
    if band.fells:
        return By(band.effect.value)
    if rules.lances_to_win and striker.lances_broken >= rules.lances_to_win:
        return By.LANCES
    retires = (
        struck.strong_hits_taken == rules.strong_hits_to_retire
        or struck.hits_taken == rules.hits_to_retire
        or (rules.yield_at and -struck.malus >= rules.yield_at)
        or (rules.yield_behind and striker.malus - struck.malus >= rules.yield_behind)
    )
    return By.RETIREMENT if retires else None


def is_critical(critical: Critical, striker: int, struck: int) -> bool:
    """From the two natural rolls."""
    return striker in (critical.striker or ()) or struck in (critical.struck or ())


def ends_bout(severity: Severity, rules: BoutRules) -> bool:
    least = rules.injury_ends
    return least is not None and _SEVERITIES.index(severity) >= _SEVERITIES.index(least)


@dataclass(slots=True)
class Fighter:
    entrant: Entrant
    start: Modifiers
    tally: Tally
    morale: int
    yields_below: int | None
    """The morale, or with none the malus, at or below which they have chosen to yield."""
    holds_back: bool
    blunt: bool
    stun: int = 0
    """A further malus, for the next round only."""
    beaten: By | None = None
    dead: bool = False

    def suffer(self, malus: int) -> None:
        tally = self.tally
        self.tally = tally._replace(modifier=tally.modifier + malus, malus=tally.malus + malus)


class Ring:
    """The rules, terms and dice of one bout, however many fight in it."""

    def __init__(self, kind: str, rulebook: Rulebook, options: Options, dice: Dice) -> None:
        self.rules: BoutRules = rulebook.event(kind)
        self.terms = options.terms or _USUAL_TERMS
        if self.rules.blunt:
            self.terms = replace(self.terms, blunt=True)
        self.to_first_blood = self.terms.ending == DuelEnding.FIRST_BLOOD
        self.rulebook, self.options, self._dice = rulebook, options, dice

    def enter(self, entrant: Entrant, start: Modifiers, side: int) -> Fighter:
        terms, order = self.terms, self.terms.yield_at[side]
        morale, yields_below = 0, -order if order else None
        if self.rules.morale:
            morale = max(self.rules.morale + entrant.morale, 1)
            loss = (entrant.threshold or order) if terms.forfeits else None
            yields_below = morale - loss if loss else None
        tally = Tally(start.total, malus=start.carried)
        blunt = terms.blunt or entrant.blunt
        return Fighter(entrant, start, tally, morale, yields_below, terms.hold_back[side], blunt)

    def roll(self, fighter: Fighter) -> Roll:
        modifier, fighter.stun = fighter.tally.modifier + fighter.stun, 0
        return roll(fighter.entrant.name, modifier, self.rules, self._dice)

    def beats(self, one: Roll, other: Roll) -> bool:
        if self.rules.critical is None:
            return one.total > other.total
        return self.wins_at_once(one, other) or (
            one.total > other.total and not self.wins_at_once(other, one)
        )

    def wins_at_once(self, one: Roll, other: Roll) -> bool:
        critical = self.rules.critical
        return bool(critical and critical.perfect_wins and is_perfect(one, other, self.rules.dice))

    def land(self, striker: Fighter, struck: Fighter, high: Roll, low: Roll) -> Strike | None:
        """The blow of a roll that `beats` another. None if its band does nothing."""
        rules = self.rules
        band = rules.band_at(abs(high.total - low.total))
        if rules.critical and self.wins_at_once(high, low):
            struck.beaten = struck.beaten or By.CRITICAL
            return Strike(high.name, low.name, rules.critical.perfect_name, beaten=By.CRITICAL)
        if not band.lands:
            return None

        critical = rules.critical
        if critical and not is_critical(critical, sum(high.faces), sum(low.faces)):
            critical = None
        striker.tally, struck.tally = strike(band, striker.tally, struck.tally)
        if band.loser_next_round is not None:
            struck.stun = band.loser_next_round - band.loser
        if critical:
            struck.suffer(critical.loser)
        faces: tuple[int, ...] = ()
        damage = morale = None
        if rules.morale:
            faces, damage = self._damage(band, critical, striker, struck, high.total - low.total)
            morale = None if damage is None else struck.morale

        by = self._ending(band, critical, striker, struck)
        if not (by or critical or band.injury or band.harm):
            return Strike(high.name, low.name, band.name, False, faces, damage, morale)
        if by in (By.KNOCKOUT, By.MORALE) and self._kills(striker) and not struck.dead:
            by, hurt = By.DEATH, Hurt(injury=killed(low.name))
        else:
            hurt = self._hurt(band, critical, by, striker, struck, high, low)
            if hurt.injury and not band.fells:
                by = self._bear(hurt.injury, struck) or by
                by = by or self._ending(band, critical, striker, struck)
        struck.beaten = struck.beaten or by
        struck.dead = struck.dead or bool(hurt.injury and hurt.injury.dead)
        return Strike(
            high.name, low.name, band.name, bool(critical), faces, damage, morale, *hurt, by
        )

    def _damage(
        self, band: Band, critical: Critical | None, striker: Fighter, struck: Fighter, gap: int
    ) -> tuple[tuple[int, ...], int | None]:
        quantity = band.damage or self.rules.damage
        if quantity is None or band.fells:
            return (), None
        faces, damage = measure(quantity, self._dice, gap)
        if critical:
            damage *= critical.times
            if critical.damage:
                more, extra = measure(critical.damage, self._dice, gap)
                faces, damage = faces + more, damage + extra
        damage = max(damage + self.extra_damage(striker, struck), 0)
        struck.morale -= damage
        return faces, damage

    def extra_damage(self, striker: Fighter, struck: Fighter) -> int:
        outmatched = striker.blunt and not struck.blunt
        return striker.entrant.damage + outmatched * self.rules.blunt_damage

    def can_injure(self, striker: Fighter) -> bool:
        harmless = striker.holds_back or (striker.blunt and not self.rules.blunt_injures)
        return self.options.injuries and not harmless

    def _kills(self, striker: Fighter) -> bool:
        return self.terms.ending == DuelEnding.DEATH and not (striker.holds_back or striker.blunt)

    def _ending(
        self, band: Band, critical: Critical | None, striker: Fighter, struck: Fighter
    ) -> By | None:
        by = ending(band, striker.tally, struck.tally, self.rules)
        if band.fells:
            return by
        if critical and critical.wins:
            return By.CRITICAL
        if self.rules.morale and struck.morale <= 0:
            return By.MORALE
        if self.to_first_blood:
            return By.FIRST_BLOOD
        if by is None and struck.yields_below is not None:
            state = struck.morale if self.rules.morale else struck.tally.malus + struck.stun
            return By.FORFEIT if state <= struck.yields_below else None
        return by

    def _hurt(
        self,
        band: Band,
        critical: Critical | None,
        by: By | None,
        striker: Fighter,
        struck: Fighter,
        high: Roll,
        low: Roll,
    ) -> Hurt:
        """A blow brings one injury at most."""
        beaten = by not in (None, By.FORFEIT) and self.rules.injury_when_beaten
        rolls = band.injury or beaten or bool(critical and critical.injury)
        if not (rolls or band.harm or band.fells) or struck.dead or not self.can_injure(striker):
            return _UNHURT
        table = self.rulebook.injuries[band.injuries or self.rules.injuries]
        maester, skills = Maester(table, self.options, self._dice), struck.entrant.skills
        if band.harm:
            return maester.suffer(low.name, Harm(band.harm.value))
        if band.fells:
            fall = Pass(0, high, low, high.total - low.total, band.name, high.name)
            return maester.after_fall(fall, self.rules.dice, rolls, skills)
        return maester.roll(low.name, skills)

    def _bear(self, injury: Injury, struck: Fighter) -> By | None:
        """Takes the injury's malus, and says if it ends the bout."""
        if injury.dead:
            return By.DEATH
        if ends_bout(injury.severity, self.rules):
            return By.INJURY
        struck.suffer(self.rules.injury_malus.of(injury.severity))
        return None

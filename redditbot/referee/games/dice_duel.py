"""The fight that dice alone decide: a contest of two sides, whose entrants come from a challenge.

A side is one fighter, several, or an army.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from redditbot.proof.duel_record import Data
from redditbot.proof.plain import from_data, to_data
from redditbot.reading.bouts import has_armies, options_for
from redditbot.reading.entries import Entry
from redditbot.reading.parties import (
    Member,
    Party,
    listed_fighters,
    names_anyone,
    read_party,
    take_a_side,
)
from redditbot.reading.terms import Stated
from redditbot.referee import roster
from redditbot.referee.careers.ledger import Ledger
from redditbot.referee.event_rows import game_of, rulebook_of
from redditbot.referee.games.contest import Contest
from redditbot.referee.games.interface import Declared, DuelRunner
from redditbot.referee.games.lineup import challenge_of, duelists, entered_by
from redditbot.referee.roster.reducer import Line, counted_bonus
from redditbot.referee.scope import Refusal
from redditbot.store.duels import Duelist
from rules.bouts import check_numbers
from rules.events import Entrant, Options
from rules.modifiers import bonus_cap
from rules.sides import MOST_A_SIDE


@dataclass(frozen=True)
class Agreed(Stated):
    a_side: int | None = None
    """The most foes whom the challenger has agreed to meet. None is one, or in an order, any."""


class DiceDuel(DuelRunner, Contest):
    @property
    def most_a_side(self) -> int:
        return self._room(from_data(challenge_of(self.event).terms, Agreed).a_side)

    def read_challenge(self, text: str, following: Sequence[str] = ()) -> tuple[Data, Declared]:
        party = self._read(text, following, take_a_side(text)[0])
        stated, count = party.members[0].stated, len(party.members)
        a_side = party.a_side or (count if count > 1 and not self._is_ordered else None)
        self._check_terms(party, stated, Stated())
        return to_data(Agreed(**vars(stated), a_side=a_side)), _declared(party)

    def read_fighter(self, text: str, terms: Data, following: Sequence[str] = ()) -> Declared:
        agreed = from_data(terms, Agreed)
        party = self._read(text, following, agreed.a_side)
        if party.a_side not in (None, agreed.a_side or 1):
            raise Refusal("duels.too_many", most=self._room(agreed.a_side), ordered=False)
        self._check_terms(party, agreed, party.members[0].stated)
        return _declared(party)

    def character(self, duelist: Duelist) -> str | None:
        return _member(duelist).commander or super().character(duelist)

    def check(self, terms: Data, duelist: Duelist) -> None:
        game, member = game_of(self.event), _member(duelist)
        if has_armies(game) and duelist.entered_at and not member.numbers.get("strength"):
            raise Refusal("duels.no_strength", game=game, side=duelist.side)

    def check_joiner(self, duelist: Duelist) -> None:
        stated = _member(duelist).stated
        if stated.hold_back or stated.yield_at:
            raise Refusal("duels.leaders_orders", morale="morale" in game_of(self.event).numbers)

    def check_ordered(self, ordered: Sequence[Duelist]) -> None:
        cap = bonus_cap(self.event.game, rulebook_of(self.event))
        for duelist in ordered:
            if not (duelist.named or duelist.player):
                raise Refusal("duels.order_nobody")
            declared = _member(duelist).bonus
            if declared is not None and cap is not None and declared > cap:
                raise Refusal("duels.over_the_cap", name=duelist.name, declared=declared, cap=cap)
        # A name alone never means a player's character, and a namesake must not be made unawares.
        names = [name for each in ordered if not each.player and (name := self.character(each))]
        ledger = Ledger(self.event.subreddit, names)
        found = {name: [known.owner for known in ledger.namesakes(name)] for name in names}
        if played := [
            (name, owners[0]) for name, owners in found.items() if owners and all(owners)
        ]:
            raise Refusal("duels.has_player", played=played)

    def sheet_line(self, duelist: Duelist) -> str:
        line = self._line(duelist)
        return self.scope.press.phrase(
            "duels.numbers", fighter=line.entrant, warnings=line.warnings
        )

    def describe(self) -> str:
        everyone, game = duelists(self.event), game_of(self.event)
        entered = [(each, self._line(each)) for each in everyone if each.entered_at is not None]
        most = from_data(challenge_of(self.event).terms, Agreed).a_side or 1
        if len(everyone) == 2 and most == 1 and not has_armies(game):
            return self.scope.press.phrase(
                "duels.rolled",
                options=self._options(everyone),
                names=[each.name for each in everyone],
                fighters=[(line.entrant, line.warnings) for _, line in entered],
            )
        sides = [
            [
                (
                    line.entrant,
                    line.warnings,
                    _member(each).commander,
                    self._is_ordered and each.player,
                )
                for each, line in entered
                if each.side == side
            ]
            for side in (0, 1)
        ]
        return self.scope.press.phrase(
            "duels.arrayed",
            options=self._options(everyone),
            sides=sides,
            most=most,
            armies=has_armies(game),
        )

    def lineup(self) -> tuple[list[Line], Options]:
        everyone = duelists(self.event)
        options, lines = self._options(everyone), []
        for duelist in sorted(everyone, key=lambda each: each.side):
            line = self._line(duelist)
            if len(everyone) > 2:
                allies = [each.name for each in everyone if each.side == duelist.side]
                name = self.scope.sentence("duels.side_name", names=allies)
                line = replace(line, numbers={**line.numbers, "side": name})
            lines.append(line)
        return lines, options

    def seal(self) -> None:
        """An army's result goes to the career of its commander, if it has one."""
        super().seal()
        for duelist in duelists(self.event):
            if commander := _member(duelist).commander:
                self._note(duelist.name, true_name=commander, masked=False)

    @property
    def _is_ordered(self) -> bool:
        return self.event.host is not None

    def _room(self, stated: int | None) -> int:
        unlimited = self._is_ordered and game_of(self.event).takes_sides
        return stated or (MOST_A_SIDE if unlimited else 1)

    def _read(self, text: str, following: Sequence[str], a_side: int | None) -> Party:
        game = game_of(self.event)
        # What follows an order that is whole on its own line is no list.
        lists = self._room(a_side) > 1 and (a_side or not names_anyone(text))
        party = read_party(game, text, listed_fighters(text, following) if lists else ())
        for member in party.members:
            entrant = Entrant(member.name or "Your fighter", **member.numbers)
            check_numbers(game, entrant, rulebook_of(self.event))
            if not game.admits(member.age):
                raise Refusal("flags.wrong_age", game=game, age=member.age)
        return party

    def _check_terms(self, party: Party, first: Stated, second: Stated) -> None:
        yielding = any(member.numbers.get("threshold") for member in party.members)
        options_for(game_of(self.event), first, second, yielding)

    def _options(self, everyone: list[Duelist]) -> Options:
        first, second = (_member(each).stated for each in everyone[:2])
        return options_for(game_of(self.event), first, second)

    def _line(self, duelist: Duelist) -> Line:
        member, player, by = _member(duelist), duelist.player, entered_by(self.event, duelist)
        terms = roster.terms_of(self.scope, self.event, [duelist.name])
        known = terms.ledger.record(duelist.name, player, by) if duelist.named else None
        bonus, warnings = counted_bonus(member.bonus, known, terms)
        # As a mask, a neutral name stays out of the ledger.
        name, alias = (duelist.name, None) if duelist.named else (None, duelist.name)
        entry = Entry(name, alias, member.age, member.bonus)
        numbers = {**member.numbers, "blunt": member.stated.own_blunt}
        return Line(entry, player, bonus, warnings, entered_by=by, numbers=numbers)


def _member(duelist: Duelist) -> Member:
    return from_data(duelist.sheet, Member)


def _declared(party: Party) -> Declared:
    first, *allies = (
        Declared(member.name, to_data(member), player=player)
        for member, player in zip(party.members, party.players, strict=True)
    )
    return replace(first, allies=tuple(allies))

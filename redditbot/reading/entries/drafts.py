"""An entry while it is being read, and how its names and figures settle into an `Entry`."""

from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise

from redditbot.reading.declared import take_numbers
from redditbot.reading.entries.phrases import Name
from redditbot.reading.entries.signups import Entry
from redditbot.reading.entries.tokens import FIGURES, Is, Token, events_in
from redditbot.reading.names import check_name
from rules.errors import BadInput

AGES = range(5, 100)
_MOST_PARTS = 24
_NO_ALIAS = "Mystery Knight"


class Weak(Enum):
    """Why a name might be only a remark. The value is the warning."""

    ONE_WORD = "Only one word was given. Check that it is a name."
    LOWER_CASE = "This was typed in lower case. Check that it is a name."
    CASELESS = "Nothing but these words was given. Check that they are a name."
    EVERYDAY = "This has everyday words in it. Check that it is a name."


class Cue(Enum):
    """How a name came to stand in an entry."""

    HEAD = auto()
    ALIAS = auto()
    TRUE = auto()
    BESIDE = auto()


@dataclass
class Draft:
    source: str = ""
    names: list[tuple[Cue, Name]] = field(default_factory=list)
    # Figures and events in the order typed, since a bonus may belong to the event beside it.
    marks: list[Token] = field(default_factory=list)
    # A number straight after the name: an age, or part of the name, as in Rider 12.
    serial: Token | None = None
    # From a table with a column for each event.
    bonus_for: dict[str, int] = field(default_factory=dict)
    numbered: bool = False
    mystery: bool = False
    noted: bool = False
    heading: frozenset[str] | None = None
    mentioned: frozenset[str] = frozenset()
    weak: Weak | None = None
    # By words of signing up, a heading, a form, a table or the ledger.
    vouched: bool = False
    # Whether its line holds nothing but entries.
    whole_line: bool = False
    warnings: list[str] = field(default_factory=list)
    player: str | None = None

    @property
    def head(self) -> Name | None:
        return self.named(Cue.HEAD)

    @property
    def head_text(self) -> str:
        return self.head.text if self.head else ""

    @property
    def events(self) -> frozenset[str] | None:
        """None if it is for whichever event is being read."""
        own = events_in(self.marks)
        return self.heading if own is None else own

    @property
    def has_figures(self) -> bool:
        return self.serial is not None or any(mark.type in FIGURES for mark in self.marks)

    @property
    def disguised(self) -> bool:
        cued = any(cue in (Cue.ALIAS, Cue.TRUE) for cue, _ in self.names)
        return self.mystery or cued or (self.head is not None and self.head.is_guise)

    @property
    def masked(self) -> bool:
        """Disguised beyond doubt. "As" is a common word, so an alias needs its capitals."""
        aliases = (name for cue, name in self.names if cue is Cue.ALIAS or name.is_guise)
        styled = any(not name.lower for name in aliases)
        return self.mystery or styled or self.named(Cue.TRUE) is not None

    @property
    def backed(self) -> bool:
        """Whether more than its shape makes it an entry."""
        name = self.head
        if self.vouched or self.masked or name is None or name.titled or name.is_role:
            return True
        figures = [*self.marks, *filter(None, [self.serial])]
        if any(each.type in (Is.AGE, Is.BONUS) for each in figures):
            return not (self.weak and self.noted)
        # A bare number may count anything, so it backs only what is plainly a name.
        return not (self.weak or name.lower) and any(each.value in AGES for each in figures)

    @property
    def only_titled(self) -> bool:
        return self.whole_line and not (self.has_figures or self.disguised or self.events)

    @property
    def overgrown(self) -> bool:
        """No entry has this many parts. Giving up here keeps reading linear."""
        return len(self.names) + len(self.marks) > _MOST_PARTS

    def named(self, cue: Cue) -> Name | None:
        return next((name for given, name in self.names if given is cue), None)

    def entry(self, kind: str) -> Entry:
        """Raises BadInput if a name cannot stand in a roster."""
        warnings = [*self.warnings, *([self.weak.value] if self.weak else [])]
        name, alias = self._unmask(warnings) if self.disguised else self._plain_name(warnings)
        marks = self.marks if self.numbered or not self.serial else [self.serial, *self.marks]
        age = _age(marks, warnings)
        bonus = _one("bonus", _bonuses(marks, kind), warnings)
        bonus = self.bonus_for.get(kind, bonus)
        if self.mentioned and kind not in self.mentioned and self.events is None:
            warnings.append("A note names another event. Check that this one was meant.")
        numbers = _numbers(marks, warnings)
        return Entry(name, alias, age, bonus, tuple(dict.fromkeys(warnings)), self.player, numbers)

    def _spelled(self, name: Name) -> str:
        number = f" {self.serial.text}" if self.numbered and self.serial else ""
        return check_name(name.text + (number if name is self.head else ""))

    def _plain_name(self, warnings: list[str]) -> tuple[str, None]:
        for cue, name in self.names:
            if cue is Cue.BESIDE and name.is_guise:
                warnings.append('A style beside the name was not taken as an alias: use "as".')
            elif cue is Cue.BESIDE and name.titled:
                warnings.append("A second name beside this one was not entered.")
        return self._spelled(self.head or Name(())), None

    def _unmask(self, warnings: list[str]) -> tuple[str | None, str]:
        """Sorts a mystery knight's names into the true one and the public one."""
        true, alias = self.named(Cue.TRUE), self.named(Cue.ALIAS)
        rest = [name for cue, name in self.names if cue is Cue.HEAD or _may_be_either(cue, name)]
        alias = alias or next((name for name in rest if name.is_guise or name.has_article), None)
        rest = [name for name in rest if name is not alias]
        if alias is None and rest and (true or not (rest[0] is self.head or rest[0].titled)):
            alias = rest.pop(0)
        if true is None and rest:
            true = rest[0]
            if true is not self.head and not true.titled:
                warnings.append("Words beside the alias were taken as the true name.")
        if alias is None:
            warnings.append("This mystery knight gave no alias.")
        name = self._spelled(true) if true else None
        return name, self._spelled(alias) if alias else _NO_ALIAS


def _may_be_either(cue: Cue, name: Name) -> bool:
    return cue is Cue.BESIDE and (name.is_guise or name.has_article or not name.is_role)


def _age(marks: list[Token], warnings: list[str]) -> int | None:
    ages = [mark.value for mark in marks if mark.type is Is.AGE]
    for mark in marks:
        if mark.type is Is.NUMBER and mark.value in AGES:
            ages.append(mark.value)
        elif mark.type is Is.NUMBER:
            warnings.append(f"{mark.text} was not used. Write a bonus with its sign, as in +2.")
        elif mark.type is Is.ODD:
            warnings.append(f"{mark.text[:20]} was not used: it is not an age or a whole bonus.")
        elif mark.type is Is.BONUS and mark.value <= -10:
            warnings.append(f"{mark.value} was read as a bonus. If it is an age, use brackets.")
    age = _one("age", ages, warnings)
    stated = any(mark.type is Is.AGE for mark in marks)
    if age is not None and (not 0 < age < 120 or (age < 8 and not stated)):
        warnings.append(f"{age} was read as an age. Check that it is one.")
    return age


def _numbers(marks: list[Token], warnings: list[str]) -> tuple[tuple[str, int], ...]:
    declared = ", ".join(mark.folded for mark in marks if mark.type is Is.DECLARED)
    try:
        return tuple(pair for pair in take_numbers(declared)[0].items() if pair[1])
    except BadInput as error:
        warnings.append(f"{error.cause} No number but an age and a bonus was used.")
        return ()


def _one(what: str, values: list[int], warnings: list[str]) -> int | None:
    # The same age twice is one age, but "+1 +1" may well mean +2.
    if len(set(values) if what == "age" else values) > 1:
        form = "d" if what == "age" else "+d"
        shown = ", ".join(format(value, form) for value in values[:4])
        warnings.append(f"More than one {what} was given ({shown}). The first was used.")
    return values[0] if values else None


def _bonuses(marks: list[Token], kind: str) -> list[int]:
    """In "joust +2, melee +1" or "+2 joust, +1 melee", each event has a bonus of its own."""
    order = [mark for mark in marks if mark.type in (Is.BONUS, Is.EVENT)]
    if order and order[0].type is Is.BONUS:
        order.reverse()
    # Events with no bonus between them share every bonus: "joust and melee +2".
    if (Is.BONUS, Is.EVENT) not in pairwise(mark.type for mark in order):
        return [mark.value for mark in marks if mark.type is Is.BONUS]
    bonuses, applies = [], True
    for mark in order:
        if mark.type is Is.EVENT:
            applies = kind in mark.events
        elif applies:
            bonuses.append(mark.value)
    return bonuses

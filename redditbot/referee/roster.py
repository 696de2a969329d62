"""Who would ride if the event started now, with what modifiers, and what a host should see."""

from collections import Counter
from dataclasses import dataclass, field, replace

from redditbot.posts.links import comment_link
from redditbot.reading.entries import Entry, Unread
from redditbot.reading.names import name_key
from redditbot.referee import candidates, casualties, events
from redditbot.referee.candidates import Candidate
from redditbot.referee.careers.ledger import Ledger
from redditbot.referee.policy import Bonuses
from redditbot.referee.sitting import Sitting, same_user
from redditbot.store.events import Barred, Event, Signup
from rules.events import Entrant, Kind, most_entrants
from rules.modifiers import Career, bonus_cap, earned_bonus, earns_bonus
from rules.rulebook import Rulebook


@dataclass
class Line:
    entry: Entry
    """As declared. It holds a mystery knight's true name, so no template may see it."""
    owner: str | None
    bonus: int
    warnings: list[str]
    link: str | None = None

    @property
    def entrant(self) -> Entrant:
        return Entrant(self.entry.public_name, self.entry.age, self.bonus)


@dataclass
class Roster:
    lines: list[Line] = field(default_factory=list)
    refused: list[Unread] = field(default_factory=list)
    """Understood, but not entered."""
    unread: list[Unread] = field(default_factory=list)
    withdrawn: list[str] = field(default_factory=list)


def draw_up(sitting: Sitting, event: Event) -> Roster:
    everyone = candidates.load(event)
    judge = _Judge(sitting, event, everyone)
    for candidate in everyone:
        judge.consider(candidate)
    roster = judge.roster
    entered = {line.entrant.name for line in roster.lines}
    gone = (c.name for c in everyone if c.withdrawn and c.name not in entered)
    roster.withdrawn = list(dict.fromkeys(gone))
    games = {other.game for other in events.in_thread(event.thread)}
    for signup in Signup.select().where(Signup.event == event).order_by(Signup.id):
        if not judge.is_barred(signup.author):
            _add_doubts(sitting, roster, signup, _link(event, signup), games)
    return roster


def settle_bonus(
    sitting: Sitting, kind: Kind, rulebook: Rulebook, declared: int | None, career: Career | None
) -> tuple[int, list[str]]:
    """The bonus that counts, and what must be said about it."""
    earns = earns_bonus(kind, rulebook)
    earned = earned_bonus(kind, career, rulebook) if career and earns else 0
    if declared is None:
        return earned, [sitting.sentence("flags.from_ledger", bonus=earned)] if earned else []
    if sitting.policy.bonuses is Bonuses.LEDGER and earns and declared != earned:
        return earned, [sitting.sentence("flags.ledger_only", declared=declared, earned=earned)]
    warnings = []
    if career and earns and declared != earned:
        warnings.append(sitting.sentence("flags.differs", declared=declared, earned=earned))
    cap = bonus_cap(kind, rulebook)
    if cap is not None and declared > cap:
        return cap, [*warnings, sitting.sentence("flags.capped", declared=declared, cap=cap)]
    return declared, warnings


class _Judge:
    """Takes candidates in the order of signing up, so that earlier ones keep their places."""

    def __init__(self, sitting: Sitting, event: Event, everyone: list[Candidate]) -> None:
        self.roster = Roster()
        self._sitting, self._event, self._kind = sitting, event, Kind(event.game)
        self._rulebook = events.rulebook_of(event)
        self._limit = events.settings_of(event).limit
        self._most = min(sitting.policy.most_entrants, most_entrants(self._kind))
        self._barred = {(row.user or "").lower() for row in Barred.filter(event=event)}
        self._ledger = Ledger(event.subreddit, (c.entry.name for c in everyone if c.entry.name))
        self._fallen = casualties.Fallen(event)
        self._by_name: dict[str, Line] = {}
        self._by_key: dict[str, Line] = {}
        self._counts: Counter[str | None] = Counter()

    def is_barred(self, user: str | None) -> bool:
        return user is not None and user.lower() in self._barred

    def consider(self, candidate: Candidate) -> None:
        if candidate.withdrawn:
            return
        link = _link(self._event, candidate.signup)
        twin = self._by_name.get(candidate.name.casefold())
        if self.is_barred(candidate.owner):
            self.roster.refused.append(Unread(candidate.name, self._flag("barred"), link))
        elif twin and twin.owner and candidate.owner and not same_user(twin.owner, candidate.owner):
            self.roster.unread.append(Unread(candidate.name, self._flag("name_taken"), link))
        elif twin:
            self._merge(twin, candidate)
        elif reason := self._bar_to_entry(candidate):
            self.roster.refused.append(Unread(candidate.name, reason, link))
        else:
            self._admit(candidate, link)

    def _bar_to_entry(self, candidate: Candidate) -> str | None:
        entry, owner = candidate.entry, candidate.owner
        known = self._ledger.standing(entry.name, owner) if entry.name else None
        if known and known.dead:
            return self._flag("cannot_ride" if entry.alias else "dead")
        if seat := self._fallen.find(owner, entry.alias, entry.name):
            # To give the reason would be to say who is behind a mask.
            if entry.alias or seat.masked:
                return self._flag("cannot_ride")
            return self._flag("fallen", dead=seat.dead, game=seat.event.game)
        limit = self._limit_for(candidate)
        if limit is not None and self._counts[(owner or "").lower()] >= limit:
            return self._flag("over_limit", limit=limit)
        if len(self.roster.lines) >= self._most:
            return self._flag("full", most=self._most)
        return None

    def _limit_for(self, candidate: Candidate) -> int | None:
        if candidate.owner is None or candidate.signup.by_host:
            return None
        unbounded = candidate.signup.comment is None or same_user(candidate.owner, self._event.host)
        return self._limit or (None if unbounded else self._sitting.policy.entries_per_player)

    def _admit(self, candidate: Candidate, link: str | None) -> None:
        line = self._line(candidate, link)
        if alike := self._by_key.get(name_key(candidate.name)):
            line.warnings.append(self._flag("alike", other=alike.entrant.name))
        self._by_name[candidate.name.casefold()] = self._by_key[name_key(candidate.name)] = line
        self._counts[(candidate.owner or "").lower()] += 1
        self.roster.lines.append(line)

    def _merge(self, twin: Line, again: Candidate) -> None:
        """A character who is entered twice rides once, as last described."""
        old, new = twin.entry, again.entry
        entry = replace(
            old,
            name=old.name or new.name,
            age=old.age if new.age is None else new.age,
            bonus=old.bonus if new.bonus is None else new.bonus,
            warnings=tuple(dict.fromkeys((*old.warnings, *new.warnings))),
        )
        line = self._line(replace(again, entry=entry, owner=twin.owner or again.owner), twin.link)
        twin.entry, twin.owner, twin.bonus = entry, line.owner, line.bonus
        changed = (old.age, old.bonus) != (entry.age, entry.bonus)
        twin.warnings = [*line.warnings, self._flag("twice", changed=changed)]

    def _line(self, candidate: Candidate, link: str | None) -> Line:
        entry = candidate.entry
        # A bonus from the ledger would betray a mystery knight.
        known = None if entry.alias else self._ledger.standing(candidate.name, candidate.owner)
        bonus, doubts = settle_bonus(
            self._sitting, self._kind, self._rulebook, entry.bonus, known.career if known else None
        )
        warnings = [*entry.warnings, *doubts]
        if not entry.alias:
            warnings += self._identity_doubts(candidate.name, candidate.owner)
        if self._kind is Kind.SQUIRES and entry.age is None:
            warnings.append(self._flag("no_age"))
        if candidate.resembles:
            warnings.append(self._flag("replaced", name=candidate.resembles))
        if candidate.signup.edited_late and not candidate.by_host:
            warnings.append(self._flag("edited_late"))
        return Line(entry, candidate.owner, bonus, warnings, link)

    def _identity_doubts(self, name: str, owner: str | None) -> list[str]:
        if self._ledger.is_ambiguous(name, owner):
            return [self._flag("namesakes")]
        others = [] if self._ledger.find(name, owner) else self._ledger.retitled(name, owner)
        return [self._flag("retitled", other=other.name) for other in others[:1]]

    def _flag(self, name: str, /, **facts: object) -> str:
        return self._sitting.sentence(f"flags.{name}", **facts)


def _add_doubts(
    sitting: Sitting, roster: Roster, signup: Signup, link: str | None, games: set[str]
) -> None:
    for stored in signup.unread:
        line = events.plain.structure(stored, Unread)
        roster.unread.append(replace(line, link=line.link or link))
    for game in signup.elsewhere:
        if game not in games:
            entry = sitting.sentence("flags.other_entry", game=game)
            roster.refused.append(Unread(entry, sitting.sentence("flags.not_open"), link))


def _link(event: Event, signup: Signup) -> str | None:
    return comment_link(event.thread, signup.comment) if signup.comment else None

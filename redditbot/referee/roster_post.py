"""The roster comment, which is edited in place for as long as its event lasts."""

from dataclasses import dataclass

from redditbot.posts.links import message_link
from redditbot.proof.seal import commitment
from redditbot.referee import events, mystery, outbox, roster
from redditbot.referee.outbox import Purpose
from redditbot.referee.roster import Roster
from redditbot.referee.sitting import Sitting
from redditbot.store.events import UNSEALED, Event, Seat, State
from rules.events import Kind
from rules.modifiers import age_modifier, uses_age


@dataclass(frozen=True)
class Row:
    """An entrant as anyone may see them."""

    name: str
    age: int | None
    bonus: int
    modifier: int
    masked: bool
    warnings: tuple[str, ...] = ()
    link: str | None = None
    reveal: str | None = None
    """A filled-in message by which a mystery knight's player gives the true name."""


def refresh(sitting: Sitting, event: Event) -> None:
    drawn = roster.draw_up(sitting, event) if event.state in UNSEALED else Roster()
    mystery.warn_of_doubles(sitting, event, [line.entry for line in drawn.lines])
    outbox.keep(
        sitting,
        f"roster {event.id}",
        event.opening,
        _text(sitting, event, drawn),
        thread=event.thread,
        event=event,
        purpose=Purpose.ROSTER,
    )


def _text(sitting: Sitting, event: Event, drawn: Roster) -> str:
    kind, rulebook = Kind(event.game), events.rulebook_of(event)
    rows = [
        Row(
            line.entrant.name,
            line.entry.age,
            line.bonus,
            line.bonus + age_modifier(kind, line.entry.age, rulebook),
            masked=line.entry.alias is not None,
            warnings=tuple(line.warnings),
            link=line.link,
            reveal=None if line.entry.name else _reveal(sitting, line.entrant.name),
        )
        for line in drawn.lines
    ]
    rows += [
        Row(
            seat.name,
            seat.age,
            seat.bonus,
            seat.bonus + age_modifier(kind, seat.age, rulebook),
            masked=seat.masked,
            reveal=_reveal(sitting, seat.name) if seat.masked and not seat.true_name else None,
        )
        for seat in Seat.select().where(Seat.event == event).order_by(Seat.id)
    ]
    return sitting.press.render(
        "roster.md",
        event=events.headline(event),
        settings=events.settings_of(event),
        rulebook=rulebook.title,
        uses_age=uses_age(kind, rulebook),
        rows=rows,
        refused=drawn.refused,
        unread=drawn.unread,
        withdrawn=drawn.withdrawn,
        commitment=commitment(event.secret),
        secret=event.secret if event.state in (State.CANCELLED, State.VOID) else None,
        result=events.post_link(event, Purpose.RESULT),
    )


def _reveal(sitting: Sitting, alias: str) -> str:
    subject = sitting.sentence("mystery.subject", alias=alias)
    return message_link(sitting.bot, subject, f"!mystery {alias} is ")

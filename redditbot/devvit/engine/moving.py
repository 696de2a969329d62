"""The forms that copy the game out, and move one in."""

from redditbot.devvit import parcels
from redditbot.devvit.engine import copies, forms
from redditbot.devvit.engine.asking import Asking, Json, ask
from redditbot.devvit.engine.visit import Visit
from redditbot.referee.event_rows import public
from redditbot.store.characters import Character
from redditbot.store.events import LIVE, Event
from rules.errors import BadInput


def offer_copy(visit: Visit) -> Json:
    with visit.transaction():
        left_out = [public(event) for event in copies.holding_secrets()]
        text = forms.words("copying", left_out=left_out)
    return forms.form("move_out", forms.shown("report", text))


def copy(visit: Visit) -> Asking[Json]:
    try:
        parts = copies.without_secrets(visit)
    except BadInput as error:
        return forms.report("move_out", error.cause)
    for part in parts[1:]:
        yield from ask("keep", _key(part.parcel, part.number), str(part))
    return _part_form(parts[0])


def show_part(visit: Visit) -> Asking[Json]:
    parcel, _, number = forms.chosen(visit.request.values.get("next_part")).partition(" ")
    if not (text := (yield from ask("kept", _key(parcel, number)))):
        return forms.toast("copy_expired")
    return _part_form(*parcels.find(text))


def offer_moving_in(visit: Visit, saying: str = "") -> Json:
    fields = [forms.field("paragraph", "parts", required=True)]
    if _has_history(visit):
        fields.append(forms.field("boolean", "replace", visit.request.values.get("replace")))
    return forms.form("move_in", *fields, saying=saying)


def move_in(visit: Visit) -> Asking[Json]:
    values = visit.request.values
    try:
        _require_room(visit, replacing=values.get("replace") is True)
        given = parcels.find(forms.chosen(values.get("parts")))
        keys = {n: _key(given[0].parcel, n) for n in range(1, given[0].count + 1)}
        parts = list(given)
        for number in parcels.missing(given):
            if text := (yield from ask("kept", keys[number])):
                parts += parcels.find(text)
        if lacking := parcels.missing(parts):
            for part in given:
                yield from ask("keep", _key(part.parcel, part.number), str(part))
            return offer_moving_in(visit, forms.words("more_parts", lacking=lacking))
        copies.adopt(visit, parts)
    except BadInput as error:
        return offer_moving_in(visit, error.cause)
    yield from visit.save()
    yield from ask("discard", list(keys.values()))
    with visit.transaction():
        counts = {"events": Event.select().count(), "characters": Character.select().count()}
    return forms.report("move_in", forms.words("moved_in", **counts))


def _require_room(visit: Visit, replacing: bool) -> None:
    with visit.transaction():
        # Or a moderator could wipe out an event that was going badly.
        if live := [public(event) for event in Event.select().where(Event.state.in_(LIVE))]:
            raise BadInput(forms.words("events_live", events=live))
    if _has_history(visit) and not replacing:
        raise BadInput(forms.words("would_replace"))


def _has_history(visit: Visit) -> bool:
    with visit.transaction():
        return bool(Event.select().exists() or Character.select().exists())


def _part_form(part: parcels.Part) -> Json:
    text = forms.shown("part_text", str(part), copyable=True)
    saying = forms.words("part", number=part.number, count=part.count)
    if part.number == part.count:
        return forms.form("close", text, title="move_out", saying=saying)
    following = f"{part.parcel} {part.number + 1}"
    choice = forms.select("next_part", {following: str(part.number + 1)}, following)
    return forms.form("part", text, choice, title="move_out", saying=saying)


def _key(parcel: str, number: object) -> str:
    return f"part {parcel} {number}"

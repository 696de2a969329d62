"""The players' one form: their duels as they alone may see them, their notes, and their reply."""

from collections.abc import Sequence

from markupsafe import Markup

from redditbot.devvit.engine import forms, tray, work
from redditbot.devvit.engine.asking import Asking, Json
from redditbot.devvit.engine.visit import Visit
from redditbot.referee.duels import private_status
from redditbot.store.desk import KeptPost

_MOST_NOTES = 8
_MOST_MOVES = 200


def answer(visit: Visit) -> Asking[Json]:
    """The shell has queued the letter, so it is heard in its turn."""
    key = visit.request.values["entry"]
    yield from work.do_all(visit)
    if visit.referee.unheard([tray.letter_id(key)]):
        return forms.toast("queued")
    with visit.transaction():
        answers = tray.answers(visit.request.user or "", key)
    return offer(visit, answers, sent=True)


def offer(visit: Visit, answers: Sequence[KeptPost] = (), sent: bool = False) -> Json:
    user, press = visit.request.user or "", visit.scope.press
    with visit.transaction():
        places = private_status.places(visit.scope, user)
        notes = [note for note in tray.notes_for(user) if note not in answers][:_MOST_NOTES]
    texts = {
        "answer": [note.text for note in answers],
        "duels": [place.view for place in places],
        "notes": [press.phrase("app.note", at=n.made_at, text=Markup(n.text)) for n in notes],
    }
    shown = {name: forms.plain("\n\n".join(parts)) for name, parts in texts.items() if parts}
    fields = [forms.shown(name, text) for name, text in shown.items()]
    if moves := [f"{place.tag} {move}" for place in places for move in place.moves[:_MOST_MOVES]]:
        fields.append(forms.select("move", moves))
    fields.append(forms.field("paragraph", "words"))
    if tags := [place.tag for place in places]:
        only = tags[0] if len(tags) == 1 else ""
        fields.append(forms.select("about", tags, only))
    said = forms.words("sent", answered=bool(answers), playing=bool(places)) if sent else ""
    return forms.form("letter", *fields, saying=said)

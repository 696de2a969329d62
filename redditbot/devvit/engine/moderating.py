"""The moderators' forms. Opening an event and ratifying a result are the usual commands."""

from contextlib import suppress

from redditbot.devvit.engine import forms, work
from redditbot.devvit.engine.asking import Asking, Json, ask
from redditbot.devvit.engine.listening import Listener, OutOfTime
from redditbot.devvit.engine.lookups import FORM, RULES_NOTE, Lookups
from redditbot.devvit.engine.visit import Visit
from redditbot.posts.escaping import escape
from redditbot.posts.links import comment_link
from redditbot.reading.commands import thread_id
from redditbot.reading.settings import Pace
from redditbot.referee import rulebooks
from redditbot.referee.event_rows import in_thread, public
from redditbot.referee.inputs import Comment
from redditbot.referee.outbox import posting
from redditbot.referee.outbox.posting import Purpose
from redditbot.store.events import Event, State
from redditbot.store.traffic import Post
from redditbot.unattended import notes
from rules.errors import BadInput
from rules.rulebook import parse_rulebook


def offer_opening(visit: Visit) -> Json:
    return _opening_form(visit, {"post": comment_link(visit.request.values["targetId"])})


def open_event(visit: Visit) -> Asking[Json]:
    values = {name: _line(value) for name, value in visit.request.values.items()}
    title = str(escape(values.get("title", "").replace('"', "'")))
    given = {"title": title and f'"{title}"', "closes": values.get("closes", "")}
    parts = [values.get("game", ""), *(f"{key} {text}" for key, text in given.items() if text)]
    if values.get("pace", "") not in ("", Pace.INSTANT):
        parts.append(f"pace {values['pace']}")
    try:
        thread = thread_id(values.get("post", ""))
    except BadInput as error:
        return _opening_form(visit, values, error.cause)
    text = f"!open {', '.join(filter(None, [*parts, values.get('more')]))}"
    if refusal := (yield from _command(visit, thread, text)):
        return _opening_form(visit, values, refusal)
    return forms.toast("opened")


def offer_results(visit: Visit) -> Json:
    with visit.transaction():
        here = in_thread(visit.request.values["targetId"])
        choices = {
            str(event.id): forms.words("event", event=public(event))
            for event in reversed(here)
            if event.state == State.FINISHED
        }
    if not choices:
        return forms.toast("no_result")
    only = next(iter(choices)) if len(choices) == 1 else ""
    return forms.form("official", forms.select("result", choices, only, required=True))


def make_official(visit: Visit) -> Asking[Json]:
    with visit.transaction():
        event = Event.find(id=forms.chosen(visit.request.values.get("result")))
    if event is None:
        return forms.toast("no_result")
    if refusal := (yield from _command(visit, event.venue, f"!official #{event.id}")):
        return forms.report("official", refusal)
    return forms.toast("ratified")


def offer_rules(visit: Visit) -> Json:
    return _rules_form(visit, visit.store.note(RULES_NOTE) or "")


def set_rules(visit: Visit) -> Asking[Json]:
    text = forms.chosen(visit.request.values.get("rules_text"))
    try:
        if text:
            parse_rulebook(text, FORM)
    except BadInput as error:
        return _rules_form(visit, text, error.cause)
    visit.store.set_note(RULES_NOTE, text)
    yield from visit.gateway.answering(
        lambda: Lookups(visit).offer_rulebook(visit.request.subreddit)
    )
    yield from visit.save()
    with visit.transaction():
        return forms.toast("rules_set", name=rulebooks.choose(visit.scope).name)


def health(visit: Visit) -> Asking[Json]:
    vitals = yield from ask("vitals")
    problems = dict.fromkeys([*notes.last_problems(visit.store), *visit.problems.current])
    with visit.transaction():
        text = forms.words(
            "health",
            health=visit.referee.health(visit.clock()),
            problems=list(problems),
            kilobytes=visit.path.stat().st_size // 1000,
            vitals=vitals,
            now=visit.clock(),
            build=visit.request.build,
        )
    return forms.report("health", text)


def _command(visit: Visit, thread: str, text: str) -> Asking[str | None]:
    """Gives a command in a thread, as the moderator. Returns why, if it changed no event."""
    request, now = visit.request, visit.clock()
    posts = yield from visit.gateway.answering(lambda: visit.gateway.look_up([thread]))
    if not any(p.subreddit.lower() == request.subreddit.lower() and not p.gone for p in posts):
        return forms.words("no_post")
    # It has no id on Reddit, so whatever would go beneath it goes to the top level.
    id = f"form{visit.scope.secret(thread, text, str(now), str(visit.began))}"
    command = Comment(id, request.user, text, now, request.subreddit, thread, thread)
    before = _states(visit, thread)
    with suppress(OutOfTime):
        yield from Listener(visit).hear([command])
    # It stays unheard if Reddit failed.
    refusal = forms.words("failed") if visit.referee.unheard([id]) else None
    obeyed = _states(visit, thread) != before
    with visit.transaction():
        for answer in Post.find_all(source=id, purpose=Purpose.ANSWER):
            if not obeyed:
                refusal = refusal or forms.plain(answer.text)
                posting.drop(answer)
            elif answer.target == id:
                answer.target = thread
                answer.save()
    yield from work.do_all(visit)
    return refusal


def _states(visit: Visit, thread: str) -> dict[int, str]:
    with visit.transaction():
        return {event.id: event.state for event in in_thread(thread)}


def _opening_form(visit: Visit, values: dict[str, str], cause: str = "") -> Json:
    with visit.transaction():
        games = rulebooks.choose(visit.scope).events
    contests = {name: game.title for name, game in games.items() if not game.by_challenge}
    paces = {str(pace): forms.label(f"pace {pace}") for pace in Pace}
    return forms.form(
        "open",
        forms.select("game", contests, values.get("game") or next(iter(contests)), required=True),
        *(forms.field("string", name, values.get(name)) for name in ("title", "closes")),
        forms.select("pace", paces, values.get("pace") or Pace.INSTANT),
        forms.field("string", "more", values.get("more")),
        forms.field("string", "post", values.get("post"), required=True),
        saying=cause,
    )


def _rules_form(visit: Visit, text: str, cause: str = "") -> Json:
    page = visit.settings.rulebook_page
    saying = cause or (forms.words("wiki_rules", page=page) if page else "")
    field = forms.field("paragraph", "rules_text", text, lineHeight=16)
    return forms.form("rules", field, saying=saying)


def _line(value: object) -> str:
    """A second line could hold a second command."""
    return " ".join(forms.chosen(value).split())

"""One comment, from first sight to its one reply. The caller holds the transaction."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from redditbot.posts.links import comment_link
from redditbot.posts.press import REDDIT_COMMENT_LIMIT, BrokenTemplate
from redditbot.posts.splitting import MOST_COMMENTS, split
from redditbot.reading.commands import Command, for_each_event
from redditbot.reading.names import same_user
from redditbot.referee import erasure, signatures
from redditbot.referee.commands import (
    COMMANDS,
    FOR_SEVERAL_EVENTS,
    Where,
    Who,
    hints,
    hosting,
    mystery,
    one_offs,
    second_tries,
)
from redditbot.referee.duels import moves, private_status
from redditbot.referee.event_rows import in_thread
from redditbot.referee.inputs import Comment, Context, Needs
from redditbot.referee.intake import signups
from redditbot.referee.intake.request import Parsed, Request
from redditbot.referee.intake.resolver import replied_to, take_name
from redditbot.referee.outbox import delivery, posting, recognising
from redditbot.referee.outbox.posting import Purpose
from redditbot.referee.scope import Refusal, Scope
from redditbot.store.events import State
from redditbot.store.prepared import Query, prepared
from redditbot.store.table import current
from redditbot.store.traffic import Fault, Heard, Post
from rules.errors import BadInput
from rules.games import games

MOST_STEPS = 50
"""What one comment may ask for. Most commands are one step."""
_COSTLY_STEPS = 5
"""A command that draws up a whole roster, or reads the whole thread."""

_LONGEST_ANSWER = (MOST_COMMENTS - 1) * REDDIT_COMMENT_LIMIT
_RATE_WINDOW = 600


class Premature(Exception):
    """A command would be refused, but perhaps only because an earlier comment is listed late."""


def needs(scope: Scope, comment: Comment) -> Needs:
    if comment.private or comment.gone or same_user(comment.author, scope.bot):
        return Needs()
    request = Request(scope, comment, comment.author or "")
    commands = request.parsed.commands
    if not request.parsed.is_demand or Heard.find(id=comment.id):
        return Needs()
    specs = [COMMANDS[command.name] for command in commands]
    here = [event for event in in_thread(comment.thread) if event.state != State.CANCELLED]
    adopting = comment.parent not in (None, comment.thread)
    return Needs(
        # A moderator has no rate, which matters once this comment would be over it.
        standing=any(spec.who is not Who.ANYONE for spec in specs)
        or len(_recent(request)) >= scope.policy.commands_per_ten_minutes,
        thread=any(spec.reads_thread for spec in specs) and (bool(here) or adopting),
        rulebook=any(spec.uses_rulebook for spec in specs),
        linked=next(filter(None, map(_linked, commands)), None),
    )


def hear(scope: Scope, comment: Comment, context: Context) -> None:
    heard = Heard.find(id=comment.id)
    if comment.gone and (ours := Post.find(reddit_id=comment.id)):
        delivery.lost(scope.within(ours.subreddit), ours)
    if same_user(comment.author, scope.bot) and heard is None:
        Heard.create(id=comment.id)
        recognising.saw_own(scope, comment)
    elif heard is not None:
        _hear_again(scope, comment, heard)
    elif comment.author is None or comment.gone:
        Heard.create(id=comment.id)
    else:
        request = Request(scope, comment, comment.author, context)
        _act(request)
        reply(request)


def reply(request: Request) -> None:
    scope, comment = request.scope, request.comment
    text = "\n\n".join(dict.fromkeys(request.answers))
    asker = request.user if request.rolled and not comment.private else None
    text = _within_limit(scope, signatures.signed(scope, asker, text) if asker else text)
    columns = {"purpose": Purpose.ANSWER, "source": comment.id}
    if text and comment.private:
        subject = scope.sentence("notices.answer_subject")
        posting.message(scope, request.user, subject, text, **columns)
    elif text:
        # A reply to this answer is about the same event as the comment that it answers.
        here = replied_to(comment.parent, in_thread(comment.thread))
        about = request.concerns or {event.id for event in here}
        event = min(about) if len(about) == 1 else None
        head = posting.comment(
            scope, comment.id, text, thread=comment.thread, event=event, **columns
        )
        if asker:
            head.asker = asker
            head.save()


def set_aside(scope: Scope, comment: Comment) -> None:
    """Without reading it, give up for good a comment that a process has died on."""
    Heard.get_or_create(id=comment.id)
    Heard.update_all({"aside": True, "thread": comment.thread, "refused": None}, id=comment.id)
    Fault.create(at=scope.now, place=comment.id, cause="set aside: the process died on it twice")
    if scope.subreddit:
        link = comment_link(comment.thread, comment.id)
        text = scope.press.phrase("notices.set_aside_report", link=link)
        posting.tell_moderators(scope, comment.thread, text)
    if comment.author and not same_user(comment.author, scope.bot):
        request = Request(scope, comment, comment.author)
        request.say("notices.set_aside")
        reply(request)


def _within_limit(scope: Scope, text: str) -> str:
    """No more than fills three comments of Reddit's own size."""
    if len(split(text, REDDIT_COMMENT_LIMIT)) <= MOST_COMMENTS:
        return text
    notice = scope.press.phrase("refusals.cut_short")
    parts = split(text, REDDIT_COMMENT_LIMIT - 2 * len(notice))
    return "\n\n".join([*parts[:MOST_COMMENTS], notice])


def _hear_again(scope: Scope, comment: Comment, heard: Heard) -> None:
    """An edit or a deletion can change a roster. It never gives a command or rolls again."""
    if heard.aside and not comment.gone:
        return
    if same_user(comment.author, scope.bot) or comment.gone:
        signatures.on_sight(scope, comment)
    if second_tries.is_mended(heard, comment):
        request = Request(scope, comment, comment.author or "")
        second_tries.on_edit(request, heard)
        reply(request)
    if heard.text is not None and heard.text != comment.text:
        heard.text = comment.text
        heard.save()
    signups.on_change(scope, comment)
    if comment.gone:
        erasure.erase_comment(comment.id)


def _act(request: Request) -> None:
    found = _meant(request)
    # A move is no command, and does not count towards the rate, even if it looks like a near miss.
    if moved := moves.on_comment(request):
        found = replace(found, near_misses=())
    summons = None if moved else hints.summons_in(request)
    plain = request.comment.private and not (found.is_demand or moved or request.is_from_bot)
    _remember(request, found.is_demand or plain or summons is not None)
    if request.comment.private:
        delivery.retry_messages(request.user)
    else:
        _attempt(request, signups.on_reply)
        _attempt(request, hosting.on_witness_reply)
    if not found.is_demand:
        if plain and _within_rate(request):
            _attempt(request, _plain_message)
        if summons and not hints.was_understood(request) and _within_rate(request):
            hints.answer(request, summons)
    elif _within_rate(request):
        _obey(request, found)


def _meant(request: Request) -> Parsed:
    """Another bot may explain how to enter or roll, but does neither. It can open an event."""
    found = request.parsed
    if not (found.is_demand and request.is_from_bot):
        return found
    commands = tuple(
        command
        for command in found.commands
        if command.name != "enter" and COMMANDS[command.name].handler not in one_offs.ROLLING
    )
    return replace(found, commands=commands, near_misses=())


def _obey(request: Request, found: Parsed) -> None:
    if found.excess:
        request.say("refusals.too_much", cause=found.excess)
        return
    given: Counter[str] = Counter()
    elsewhere = Where.THREAD if request.comment.private else Where.MESSAGE
    steps = 0
    for run in _runs(found.commands):
        name, done = run[0].name, given.total()
        spec = COMMANDS[name]
        steps += _COSTLY_STEPS if spec.together or spec.reads_thread else 1
        if steps > MOST_STEPS or sum(map(len, set(request.answers))) > _LONGEST_ANSWER:
            request.say("refusals.enough", done=done)
            break
        allowed = run[: max(0, spec.most - given[name])]
        given[name] += len(run)
        if spec.where is elsewhere:
            request.say("refusals.wrong_place", command=name, private=request.comment.private)
        elif allowed:
            _attempt(replace(request, command=run[0], run=allowed), spec.handler)
            request.routes.clear()
        if allowed != run:
            request.say("refusals.too_many", command=name, most=spec.most)
    for typed, meant in found.near_misses[:3]:
        request.say("refusals.near_miss", typed=typed, example=COMMANDS[meant].examples[0])


def _runs(commands: Iterable[Command]) -> Iterator[tuple[Command, ...]]:
    for name, alike in groupby(commands, lambda command: command.name):
        run = tuple(alike)
        if name in FOR_SEVERAL_EVENTS:
            leaves = name in ("withdraw", "remove")
            run = tuple(each for command in run for each in for_each_event(command, leaves))
        yield from [run] if COMMANDS[name].together else zip(run)


def _attempt(request: Request, handler: Callable[[Request], None]) -> None:
    """Run one handler. If it refuses, nothing that it did remains but the cause."""
    said = len(request.answers)
    press = request.scope.press
    try:
        with current.atomic():
            handler(request)
    except BrokenTemplate:
        raise
    except Refusal as refusal:
        cause, example = press.phrase(refusal.phrase, **refusal.facts), None
    except BadInput as error:
        cause, example = press.phrase("refusals.cause", cause=error.cause), error.example
    else:
        return
    spec = COMMANDS.get(request.command.name)
    if request.context.provisional and spec and spec.who is not Who.ANYONE:
        raise Premature
    request.answers[said:] = [cause]
    # A cause that shows a command has already given the way forward.
    if "`!" not in cause and (example := _example(request, example)):
        request.say("refusals.example", example=example)
    if spec and spec.handler in one_offs.ROLLING:
        second_tries.on_refusal(request)


def _example(request: Request, offered: str | None) -> str | None:
    """A whole line that works: the reader's own, or else the command's."""
    name = request.command.name
    if offered and (offered.startswith(("!", "[[")) or not name):
        return offered
    if offered and name in ("open", "set") and offered.partition(" ")[0].islower():
        game = take_name(request.text)[0] or next(iter(games()))
        return f"!open {game}, {offered}" if name == "open" else f"!set {offered}"
    return COMMANDS[name].examples[0] if name else None


def _plain_message(request: Request) -> None:
    if not mystery.on_message(request):
        private_status.on_puzzling_message(request)


def _remember(request: Request, demanding: bool) -> None:
    """Keep only what the rate limit needs, and the text if the door cannot fetch it again."""
    comment = request.comment
    keeps_text = not request.scope.door.reads_reddit and not comment.private
    if not (demanding or keeps_text):
        Heard.create(id=comment.id)
        return
    Heard.create(
        id=comment.id,
        created=comment.created,
        thread=comment.thread,
        parent=comment.parent,
        author=request.user,
        text=comment.text if keeps_text else None,
        demand=demanding,
    )


def _recent(request: Request) -> list[Heard]:
    moment = request.comment.created
    return _demands(request.user, moment - _RATE_WINDOW, moment)


@prepared
def _demands(user: str, since: int, until: int) -> Query:
    in_window = Heard.created.between(since, until)
    return Heard.select(Heard.warned).where(in_window, Heard.author == user, Heard.demand)


def _within_rate(request: Request) -> bool:
    """Past the limit a user gets one warning, then silence. Hosts and moderators have none."""
    limit, recent = request.scope.policy.commands_per_ten_minutes, _recent(request)
    if len(recent) <= limit or request.context.moderator:
        return True
    if any(same_user(request.user, event.host) for event in in_thread(request.comment.thread)):
        return True
    if not any(heard.warned for heard in recent):
        Heard.update_all({"warned": True}, id=request.comment.id)
        request.say("refusals.slow_down", limit=limit)
    return False


def _linked(command: Command) -> str | None:
    try:
        return hosting.linked_thread(command.text) if command.name == "start" else None
    except BadInput:
        return None  # The command itself will say what is wrong with it.

"""One comment, from first sight to its one reply. The caller holds the transaction."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from redditbot.posts.press import BrokenTemplate
from redditbot.reading.commands import Command, Commands, read_commands
from redditbot.reading.rolls import read_rolls
from redditbot.referee import (
    delivery,
    erasure,
    events,
    mystery,
    outbox,
    recognising,
    signups,
    starting,
)
from redditbot.referee.commands import COMMANDS, Where, Who
from redditbot.referee.duels import moves, standing
from redditbot.referee.inputs import Comment, Context, Needs
from redditbot.referee.outbox import Purpose
from redditbot.referee.sitting import Call, Refusal, Sitting, same_user
from redditbot.store.events import State
from redditbot.store.prepared import Query, prepared
from redditbot.store.table import current
from redditbot.store.traffic import Heard, Post
from rules.errors import BadInput

_RATE_WINDOW = 600


class Premature(Exception):
    """A command would be refused, but perhaps only because an earlier comment is listed late."""


def needs(sitting: Sitting, comment: Comment) -> Needs:
    if comment.private or comment.gone or same_user(comment.author, sitting.bot):
        return Needs()
    commands = read_commands(comment.text, COMMANDS, sitting.bot).commands
    if not commands or _heard(comment.id):
        return Needs()
    specs = [COMMANDS[command.name] for command in commands]
    here = [event for event in events.in_thread(comment.thread) if event.state != State.CANCELLED]
    adopting = comment.parent not in (None, comment.thread)
    return Needs(
        standing=any(spec.who is not Who.ANYONE for spec in specs),
        thread=any(spec.reads_thread for spec in specs) and (bool(here) or adopting),
        rulebook=any(spec.uses_rulebook for spec in specs),
        linked=next(filter(None, map(_linked, commands)), None),
    )


def hear(sitting: Sitting, comment: Comment, context: Context) -> None:
    heard = next(iter(_heard(comment.id)), None)
    if comment.gone and (ours := Post.get_or_none(Post.reddit_id == comment.id)):
        delivery.lost(sitting.within(ours.subreddit), ours)
    if same_user(comment.author, sitting.bot) and heard is None:
        Heard.create(id=comment.id)
        recognising.saw_own(sitting, comment)
    elif heard is not None:
        _hear_again(sitting, comment, heard)
    elif comment.author is None or comment.gone:
        Heard.create(id=comment.id)
    else:
        call = Call(sitting, comment, comment.author, context)
        _act(call)
        reply(call)


def reply(call: Call) -> None:
    sitting, comment = call.sitting, call.comment
    text = "\n\n".join(dict.fromkeys(call.answers))
    columns = {"purpose": Purpose.ANSWER, "source": comment.id}
    if text and comment.private:
        subject = sitting.sentence("notices.answer_subject")
        outbox.message(sitting, call.user, subject, text, **columns)
    elif text:
        # A reply to this answer is about the same event as the comment that it answers.
        replied_to = events.answered(comment.parent, events.in_thread(comment.thread))
        about = call.concerns or {event.id for event in replied_to}
        event = min(about) if len(about) == 1 else None
        outbox.comment(sitting, comment.id, text, thread=comment.thread, event=event, **columns)


@prepared
def _heard(comment: str) -> Query:
    return Heard.select().where(Heard.id == comment)


def _hear_again(sitting: Sitting, comment: Comment, heard: Heard) -> None:
    """An edit or a deletion can change a roster. It never gives a command or rolls again."""
    if heard.text is not None and heard.text != comment.text:
        heard.text = comment.text
        heard.save()
    signups.on_change(sitting, comment)
    if comment.gone:
        erasure.erase_comment(comment.id)


def _act(call: Call) -> None:
    found = _demands(call)
    # A move is no command, and does not count towards the rate, even if it looks like a near miss.
    if moved := moves.on_comment(call, found.commands, COMMANDS):
        found = replace(found, near_misses=())
    demanding = bool(found.commands or found.near_misses)
    _remember(call, demanding)
    if call.comment.private:
        delivery.retry_messages(call.user)
    else:
        _attempt(call, signups.on_reply)
        _attempt(call, starting.on_reply)
    if not demanding:
        if call.comment.private and not moved:
            _attempt(call, _plain_message)
    elif _within_rate(call):
        _obey(call, found)


def _demands(call: Call) -> Commands:
    """The commands, with one `!roll` standing for all the dice that the comment asks for."""
    text, bot = call.comment.text, call.sitting.bot
    found = read_commands(text, COMMANDS, bot)
    commands = [command for command in found.commands if command.name != "roll"]
    try:
        rolls = len(commands) < len(found.commands) or read_rolls(text, bot) is not None
    except BadInput:
        rolls = True
    return replace(found, commands=(*commands, *([Command("roll", "")] if rolls else [])))


def _obey(call: Call, found: Commands) -> None:
    given: Counter[str] = Counter()
    elsewhere = Where.THREAD if call.comment.private else Where.MESSAGE
    for command in found.commands:
        spec = COMMANDS[command.name]
        given[command.name] += 1
        if given[command.name] > spec.most:
            call.say("refusals.too_many", command=command.name, most=spec.most)
        elif spec.where is elsewhere:
            call.say("refusals.wrong_place", command=command.name, private=call.comment.private)
        else:
            _attempt(replace(call, command=command), spec.handler)
    for typed, meant in found.near_misses[:3]:
        call.say("refusals.near_miss", typed=typed, example=COMMANDS[meant].examples[0])


def _attempt(call: Call, handler: Callable[[Call], None]) -> None:
    """Run one handler. If it refuses, nothing that it did remains but the cause."""
    said = len(call.answers)
    press = call.sitting.press
    try:
        with current.atomic():
            handler(call)
    except BrokenTemplate:
        raise
    except Refusal as refusal:
        cause, example = press.phrase(refusal.phrase, **refusal.facts), None
    except BadInput as error:
        cause, example = press.phrase("refusals.cause", cause=error.cause), error.example
    else:
        return
    spec = COMMANDS.get(call.command.name)
    if call.context.provisional and spec and spec.who is not Who.ANYONE:
        raise Premature
    call.answers[said:] = [cause]
    # A cause that shows a command has already given the way forward.
    if "`!" not in cause and (example := _example(call, example)):
        call.say("refusals.example", example=example)


def _example(call: Call, offered: str | None) -> str | None:
    """A whole line that works: the reader's own, or else the command's."""
    name = call.command.name
    if offered and (offered.startswith(("!", "[[")) or not name):
        return offered
    if offered and name in ("open", "set") and offered.partition(" ")[0].islower():
        game = events.take_name(call.text)[0] or "joust"
        return f"!open {game}, {offered}" if name == "open" else f"!set {offered}"
    return COMMANDS[name].examples[0] if name else None


def _plain_message(call: Call) -> None:
    if not mystery.on_message(call):
        standing.on_puzzling_message(call)


def _remember(call: Call, demanding: bool) -> None:
    """Keep no more than the rate limit needs, and a door that cannot read a thread again."""
    comment = call.comment
    keeps_text = not call.sitting.live and not comment.private
    if not (demanding or keeps_text):
        Heard.create(id=comment.id)
        return
    Heard.create(
        id=comment.id,
        created=comment.created,
        thread=comment.thread,
        parent=comment.parent,
        author=call.user,
        text=comment.text if keeps_text else None,
        demand=demanding,
    )


def _within_rate(call: Call) -> bool:
    """Past the limit a user gets one warning, then silence. Hosts and moderators have none."""
    limit, moment = call.sitting.policy.commands_per_ten_minutes, call.comment.created
    recent = Heard.select().where(
        Heard.created.between(moment - _RATE_WINDOW, moment),
        Heard.author == call.user,
        Heard.demand,
    )
    if recent.count() <= limit or call.context.moderator:
        return True
    if any(same_user(call.user, event.host) for event in events.in_thread(call.comment.thread)):
        return True
    if not recent.where(Heard.warned).exists():
        Heard.update(warned=True).where(Heard.id == call.comment.id).execute()
        call.say("refusals.slow_down", limit=limit)
    return False


def _linked(command: Command) -> str | None:
    try:
        return starting.linked_thread(command.text) if command.name == "start" else None
    except BadInput:
        return None  # The command itself will say what is wrong with it.

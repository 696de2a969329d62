"""Keeping as little as possible. Characters and results remain; texts and users' names go."""

import re
from typing import Any

from peewee import TextField

from redditbot.referee import deadlines, signatures
from redditbot.referee.careers import forgotten
from redditbot.referee.deadlines import DAY
from redditbot.referee.outbox import posting
from redditbot.referee.outbox.posting import Purpose
from redditbot.referee.outputs import Action
from redditbot.referee.roster import entries
from redditbot.store.desk import Draft, DraftRow, KeptPost, UndoStep
from redditbot.store.events import LIVE, UNSEALED, Event, Signup
from redditbot.store.prepared import Query, prepared
from redditbot.store.table import Table, current, values
from redditbot.store.traffic import Delivery, Fault, Heard, Post
from rules.games import games

TEXT_LIFE = 2 * DAY
FAULT_LIFE = 7 * DAY

_PROOFS = (Purpose.SEAL, Purpose.STAGE, Purpose.RESULT)
_UNDELIVERED = (Delivery.QUEUED, Delivery.FAILED)


def erase_comment(comment: str) -> None:
    """Its author has deleted it, so our copy goes, and any unsent answer that repeats it."""
    Heard.update_all({"text": None}, id=comment)
    UndoStep.delete_all()
    answers = Post.select(Post.reddit_id).where(Post.source == comment)
    KeptPost.delete().where(KeptPost.post.in_(answers)).execute()
    for post in Post.select().where(Post.source == comment, Post.state.in_(_UNDELIVERED)):
        if post.state == Delivery.QUEUED:
            posting.drop(post)
        post.text = ""
        post.save()


def sweep(now: int) -> None:
    """Erase the texts whose time is up: 48 hours after they were written, or their event ended."""
    old = now - TEXT_LIFE
    _erase_heard(old)
    _stop_awaiting_edits()
    _erase_failed_posts(old)
    _erase_kept_posts(old)
    _delete_undo_steps(old)
    _delete_faults(now - FAULT_LIFE)


@prepared
def _erase_heard(old: int) -> Query:
    live = Event.select(Event.thread).where(Event.state.in_(UNSEALED))
    return Heard.update(created=None, thread=None, parent=None, author=None, text=None).where(
        Heard.created <= old, Heard.thread.not_in(live)
    )


@prepared
def _stop_awaiting_edits() -> Query:
    return Heard.update(refused=None).where(Heard.refused.is_null(False), Heard.author.is_null())


@prepared
def _erase_failed_posts(old: int) -> Query:
    """A seal, stage or result holds only characters, and is kept for `!resend`."""
    wanted = Event.select(Event.id).where(Event.state.in_(LIVE))
    return Post.update(text="", subject="", recipient=None).where(
        Post.state == Delivery.FAILED,
        Post.text != "",
        Post.queued_at <= old,
        Post.purpose.not_in(_PROOFS),
        Post.event.is_null() | Post.event.not_in(wanted) | Post.source.is_null(False),
    )


@prepared
def _erase_kept_posts(old: int) -> Query:
    """The desk's history keeps a line for every post, and the text only while it may be needed."""
    wanted = Event.select(Event.id).where(Event.state.in_(LIVE))
    return KeptPost.update(text="", subject="", recipient=None, author=None).where(
        KeptPost.posted_at <= old,
        KeptPost.text != "",
        KeptPost.draft.is_null(),
        KeptPost.purpose.not_in(_PROOFS),
        KeptPost.event.is_null() | KeptPost.event.not_in(wanted) | KeptPost.author.is_null(False),
    )


@prepared
def _delete_undo_steps(old: int) -> Query:
    return UndoStep.delete().where(UndoStep.made_at <= old)


@prepared
def _delete_faults(old: int) -> Query:
    return Fault.delete().where(Fault.at <= old)


def watched(thread: str | None) -> list[str]:
    """The comments whose edit or deletion would change what we hold."""
    unsealed = Event.select(Event.id).where(Event.state.in_(UNSEALED))
    quoted = Post.select(Post.source).where(Post.state.in_(_UNDELIVERED), Post.text != "")
    mendable = Heard.select(Heard.id).where(Heard.refused.is_null(False))
    if thread:
        unsealed = unsealed.where(Event.thread == thread)
        quoted = quoted.where(Post.thread == thread)
    queries = (
        Signup.select(Signup.comment).where(Signup.event.in_(unsealed)),
        Post.select(Post.reddit_id).where(Post.event.in_(unsealed), Post.slot.is_null(False)),
        quoted,
    )
    elsewhere = [] if thread else [*values(mendable), *(p.reddit_id for p in signatures.misnamed())]
    return list(dict.fromkeys(filter(None, [*values(*queries), *elsewhere])))


def users() -> list[str]:
    names = values(*(c.model.select(c).where(c.is_null(False)).distinct() for c in _user_columns()))
    return sorted({name.lower(): name for name in names}.values())


def forget(user: str, now: int) -> int:
    """Erase a user's name and words. Returns how many changes that took."""
    # A step of Undo may hold any text, so all go, but they count only if one has the name.
    steps = UndoStep.select(UndoStep.label, UndoStep.rows).tuples()
    in_steps = sum(user.lower() in str(step).replace("\\", "").lower() for step in steps)
    UndoStep.delete_all()
    before: int = current.connection().total_changes - in_steps
    named = re.compile(rf"(?<![\w-]){re.escape(user)}(?![\w-])", re.IGNORECASE)
    for row in Heard.find_all(author=user):
        erase_comment(row.id)
    for post in Post.select().where(Post.state.in_(_UNDELIVERED)):
        if named.fullmatch(post.recipient or ""):
            post.subject = ""
            posting.drop(post)
            deadlines.start_clocks(post, now, delivered=False)
        elif post.purpose == Purpose.ROSTER and post.text:
            _draw_again(post)
        else:
            _unmention(post, user)
    signatures.retract(user)
    Event.update_all({"stale": True}, lady=user)
    _forget_in_signups(named)
    _forget_as_an_entry(named)
    _forget_at_the_desk(user, named, now)
    for row in Heard.select().where(Heard.text.contains(user)):
        row.text, found = named.subn("forgotten", row.text or "")
        if found:
            row.save()
    for column in _user_columns():
        column.model.update({column: None}).where(column == user).execute()
    if changes := int(current.connection().total_changes) - before:
        forgotten.note(user, now)
    return changes


def _forget_in_signups(named: re.Pattern[str]) -> None:
    unsealed = Event.select(Event.id).where(Event.state.in_(UNSEALED))
    for signup in Signup.select().where(Signup.event.in_(unsealed)):
        quotes = [signup.unread, [entry.get("warnings") for entry in signup.entries]]
        if named.fullmatch(signup.author or "") or named.search(str(quotes)):
            entries.erase_text(signup)


def _forget_as_an_entry(named: re.Pattern[str]) -> None:
    """In a bracket of games played elsewhere, a user's own name may be their entry."""
    reported = [name for name, game in games().items() if game.is_reported]
    for signup in Signup.select().join(Event).where(Event.game.in_(reported)):
        kept = [entry for entry in signup.entries if not named.fullmatch(entry["name"] or "")]
        if kept != signup.entries:
            Signup.update_all({"entries": kept}, id=signup.id)
            Event.update_all({"stale": True}, id=signup.event)


def _forget_at_the_desk(user: str, named: re.Pattern[str], now: int) -> None:
    to_them = KeptPost.select(KeptPost.post).where(KeptPost.recipient == user)
    for post in Post.select().where(Post.reddit_id.in_(to_them)):
        deadlines.start_clocks(post, now, delivered=False)  # It can never be marked as sent.
    answered = (KeptPost.author == user) & (KeptPost.purpose == Purpose.ANSWER)
    KeptPost.delete().where((KeptPost.recipient == user) | answered).execute()
    for slip in KeptPost.select():
        _unmention(slip, user)
    for draft in Draft.select():
        if named.search(str(draft.unread)):
            draft.unread = [line for line in draft.unread if not named.search(str(line))]
            draft.save()
    for row in DraftRow.select():
        if named.fullmatch(row.player or "") or named.search(str(row.entry.get("warnings"))):
            row.entry = {**row.entry, "warnings": []}
            row.save()


def _draw_again(post: Post) -> None:
    """An unsent roster may quote anybody. Its text is replaced before anything more is sent."""
    post.text = "…"
    post.save()
    kept = post.follows if post.action == Action.EDIT else post
    Post.update_all({"shows": None}, id=kept)
    Event.update_all({"stale": True}, id=post.event)


def _unmention(post: Post | KeptPost, user: str) -> None:
    """In a post that must verify, the bare name can only be a character's, and stays."""
    mark = "u/" if post.purpose in _PROOFS else "(?:u/)?"
    name = r"\\?".join(map(re.escape, user))
    text, found = re.subn(
        rf"(?<![\w-])\\?{mark}{name}(?![\w-]|\\[_-])", "(forgotten)", post.text, flags=re.IGNORECASE
    )
    if found:
        post.text = text
        post.save()


def _user_columns() -> list[Any]:
    return [
        column
        for table in Table.__subclasses__()
        for column in table._meta.fields.values()
        if isinstance(column, TextField) and column.collation == "NOCASE"
    ]

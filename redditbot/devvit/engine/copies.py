"""A database on its way out, which a moderator will hold, or on its way in."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from redditbot.devvit import parcels
from redditbot.devvit.engine import forms, tray
from redditbot.devvit.engine.lookups import RULES_NOTE
from redditbot.devvit.engine.visit import SINCE_NOTE, Visit
from redditbot.reading.candidates import Change
from redditbot.referee import Referee, erasure
from redditbot.referee.by_hand import takeover
from redditbot.referee.careers import forgotten
from redditbot.referee.deadlines import DAY
from redditbot.referee.event_rows import game_of, in_states
from redditbot.referee.inputs import Comment
from redditbot.referee.outbox import posting
from redditbot.store import Store
from redditbot.store.desk import KeptPost, UndoStep
from redditbot.store.events import LIVE, UNSEALED, Correction, Event, Signup
from redditbot.store.savefile import on_trial
from redditbot.store.table import Table, current, values
from redditbot.store.traffic import Delivery, Heard, Note, Post
from redditbot.unattended import notes
from redditbot.unattended.tracing import SKEW
from rules.errors import BadInput


def holding_secrets() -> list[Event]:
    """The unfinished events that cannot go on under another secret."""
    live = Event.select().where(Event.state.in_(LIVE))
    return [e for e in live if e.state not in UNSEALED or game_of(e).by_challenge]


def without_secrets(visit: Visit) -> list[parcels.Part]:
    request = visit.request
    with _scratch(visit) as (store, clean):
        takeover.leave(store, request.app, {request.subreddit: visit.settings.policy})
        with store.transaction():
            # A desk's game brings its private messages, which may show a hand.
            KeptPost.delete().where(tray.IN_TRAY | KeptPost.recipient.is_null(False)).execute()
            for post in Post.select().where(Post.recipient.is_null(False), Post.text != ""):
                posting.drop(post)
            for event in holding_secrets():
                event.delete_instance(recursive=True, delete_nullable=True)
            for event in in_states(*LIVE):
                _renew_secret(visit, event)
                _drop_true_names(event)
            _drop_door_notes()
            connection = current.connection()
        # Rewritten from its rows, so that no corner of a page holds what was deleted.
        connection.execute("VACUUM INTO ?", [str(clean)])
        return parcels.pack(clean)


def adopt(visit: Visit, parts: list[parcels.Part]) -> None:
    """Puts a worker's, a desk's or an app's database in place of this one, or refuses it."""
    request, now = visit.request, visit.clock()
    with visit.store.transaction():
        answered = values(Heard.select(Heard.id))
        erased = forgotten.every()
    trial = on_trial(parcels.unpack(parts), "That", visit.path.parent, now)
    with trial as path, closing(Store.open(path, now)) as store:
        polled = notes.last_good_poll(store) or 0
        with store.transaction():
            _keep_only(request.subreddit.lower(), by_hand=not takeover.policies(store))
            _drop_door_notes()
            # The desk's Undo holds former rows, secrets and all, which a copy would show.
            UndoStep.delete().execute()
            # Whoever held the file could read these.
            for event in set(in_states(*LIVE)) - set(holding_secrets()):
                _renew_secret(visit, event)
            for user in forgotten.news_of(erasure.users(), erased):
                erasure.forget(user, now)
            forgotten.learn(request.subreddit.lower(), erased)
            # What another account posted must not be taken for a player's words.
            answered += values(Post.select(Post.reddit_id).where(Post.state == Delivery.SENT))
        referee = Referee(store, request.app, request.seed)
        referee.pass_over([Comment(id, None, "", 0) for id in answered if id], now)
        takeover.leave(store, request.app, {request.subreddit: visit.settings.policy})
        # From an older copy, the app would answer again what was answered in the meantime.
        store.set_note(SINCE_NOTE, str(polled - SKEW if now - polled < DAY else now))
        visit.replace_database(path)


def _renew_secret(visit: Visit, event: Event) -> None:
    """Its roster will show the new commitment."""
    event.secret, event.stale = visit.scope.secret("copy", event.secret, str(visit.clock())), True
    event.save()


def _drop_true_names(event: Event) -> None:
    signups = Signup.select(Signup.id).where(Signup.event == event)
    secret = Correction.change == Change.TRUE_NAME
    Correction.delete().where(secret, Correction.signup.in_(signups)).execute()


def _drop_door_notes() -> None:
    """Bookmarks, seeds and the salt of one-off rolls belong to the door that made them."""
    own = Note.key.startswith("app.") | Note.key.startswith("worker.") | (Note.key == "salt")
    Note.delete().where(own, Note.key != RULES_NOTE).execute()


def _keep_only(subreddit: str, by_hand: bool) -> None:
    """A database of one subreddit becomes this one's. Of several, the others are left out."""
    tables: list[Any] = [t for t in Table.__subclasses__() if "subreddit" in t._meta.fields]
    known = set(values(*(table.select(table.subreddit).distinct() for table in tables))) - {""}
    if subreddit in known:
        for table in tables:
            for row in list(table.select().where(table.subreddit.not_in((subreddit, "")))):
                row.delete_instance(recursive=True, delete_nullable=True)
        return
    on_reddit = Event.select().where(Event.state.in_(LIVE), Event.thread.startswith("t3_"))
    if len(known) > 1 or (on_reddit.exists() and not by_hand):
        raise BadInput(forms.words("other_subreddit", names=sorted(known)))
    for table in tables:
        table.update(subreddit=subreddit).where(table.subreddit != "").execute()


@contextmanager
def _scratch(visit: Visit) -> Iterator[tuple[Store, Path]]:
    """A copy of the database, and a name for one more file. Neither outlasts the block."""
    path, spare = visit.path.with_suffix(".moving"), visit.path.with_suffix(".spare")
    try:
        shutil.copyfile(visit.path, path)
        with closing(Store.open(path, visit.clock())) as store:
            yield store, spare
    finally:
        path.unlink(missing_ok=True)
        spare.unlink(missing_ok=True)

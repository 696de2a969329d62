"""Who is in an event. A roster is never stored, but drawn up from signups and corrections."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from redditbot.reading.entries import Unread
from redditbot.referee.careers.ledger import Ledger
from redditbot.referee.event_rows import game_of, in_thread, plain, rulebook_of, settings_of
from redditbot.referee.roster import entries
from redditbot.referee.roster.casualties import Fallen
from redditbot.referee.roster.reducer import Roster, Terms, reduce
from redditbot.referee.scope import Scope
from redditbot.store.events import Barred, Event


def draw_up(scope: Scope, event: Event) -> Roster:
    everyone = entries.load(event)
    terms = terms_of(scope, event, (each.entry.name for each in everyone if each.entry.name))
    roster = reduce(everyone, terms)
    games = {other.game for other in in_thread(event.thread)}
    for signup in entries.signups_of(event):
        if (signup.author or "").lower() not in terms.barred:
            link = entries.link_to(event, signup)
            unread = (plain.structure(stored, Unread) for stored in signup.unread)
            roster.unread += (replace(line, link=line.link or link) for line in unread)
            roster.refused += (
                Unread(terms.flag("other_entry", game=game), terms.flag("not_open"), link)
                for game in signup.elsewhere
                if game not in games
            )
    if count := entries.count_turned_away(event):
        roster.refused.append(Unread(terms.flag("comments", count=count), terms.flag("no_room")))
    return roster


def terms_of(scope: Scope, event: Event, names: Iterable[str]) -> Terms:
    return Terms(
        game=game_of(event),
        rulebook=rulebook_of(event),
        policy=scope.policy,
        limit=settings_of(event).limit,
        host=event.host,
        barred={row.user.lower() for row in Barred.find_all(event=event) if row.user},
        ledger=Ledger(event.subreddit, names),
        fallen=Fallen(event),
        flag=cache(lambda name, /, **facts: scope.sentence(f"flags.{name}", **facts)),
    )

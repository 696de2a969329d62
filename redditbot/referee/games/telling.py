"""Telling players what became of their characters: all under `tell players`, else the badly hurt.

A reply to a signup notifies its writer, which a comment with many mentions would not.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from redditbot.posts.fortunes import Fortune, fortunes
from redditbot.posts.splitting import pack
from redditbot.proof.tourney import event_of
from redditbot.reading.names import same_user
from redditbot.referee import deadlines
from redditbot.referee.deadlines import Due
from redditbot.referee.event_rows import is_from_file, post_link, seats_of, settings_of
from redditbot.referee.games import stages
from redditbot.referee.outbox import posting
from redditbot.referee.outbox.posting import Purpose
from redditbot.referee.roster import entries
from redditbot.referee.scope import Scope, fingerprint
from redditbot.store.events import Event
from redditbot.store.traffic import Post
from rules.outcome import Outcome, Severity


def after_result(scope: Scope, event: Event, outcome: Outcome) -> None:
    """Call once the result is queued. The players are told when it is there to be linked."""
    result, everyone = posting.first_post(event, Purpose.RESULT), settings_of(event).tell_players
    if result is None:
        return
    if not is_from_file(event):
        if everyone or outcome.injuries or outcome.rulings:
            deadlines.after(event, Due.FORTUNES, result)
    elif everyone:
        # There are no signups to reply to, so one reply to the result tells of them all.
        teller = _Teller(scope, event, outcome)
        parts = teller.comments(teller.fortunes.values())
        posting.announce(scope, event, Purpose.FORTUNE, parts, under=result)


def tell(scope: Scope, event: Event) -> None:
    """After a ruling it edits each reply, but posts anew if a grave injury has come or gone."""
    teller = _Teller(scope, event, stages.outcome_of(event))
    everyone, earlier, current = settings_of(event).tell_players, _earlier(event), []
    for (player, signup), names in _addresses(event).items():
        own = sorted((teller.fortunes[name] for name in names), key=lambda each: not each.grave)
        harms = [injury for each in own for injury in each.grave]
        whose = f"fortunes {event.id} {signup or fingerprint(names[0])} "
        about = whose + fingerprint(str([(one.name, *one.gravity) for one in harms]))
        told = [post for post in earlier if post.about.startswith(whose)]
        if not (everyone or harms or told):
            continue
        # One reply each, with the gravest news first. The result has whatever does not fit.
        text = teller.comments(own)[0]
        columns = {"event": event, "purpose": Purpose.FORTUNE, "about": about}
        is_new = all(post.about != about for post in told)
        # Major injuries are common, so unasked they are told in private, and add no comment.
        critical = any(injury.severity == Severity.CRITICAL for injury in harms)
        if signup and (everyone or critical or any(post.slot for post in told)):
            if is_new or posting.kept(about):
                posting.keep(scope, about, signup, text, thread=event.thread, **columns)
        elif is_new:
            posting.message(scope, player, teller.subject, text, **columns)
        current.append(about)
    _outdate(scope, earlier, current, struck=False)


def retract(scope: Scope, event: Event) -> None:
    """The result has been struck, so no reply may go on saying that somebody died in it."""
    _outdate(scope, _earlier(event), (), struck=True)


def _earlier(event: Event) -> list[Post]:
    return Post.find_all(event=event, purpose=Purpose.FORTUNE)


def _outdate(scope: Scope, posts: Sequence[Post], current: Collection[str], struck: bool) -> None:
    for post in posts:
        if post.slot and post.target and post.slot not in current:
            text = scope.press.phrase("fortunes.outdated", struck=struck)
            posting.keep(scope, post.slot, post.target, text)


def _addresses(event: Event) -> dict[tuple[str, str | None], list[str]]:
    """Names by player and signup. One whom the host added, or a duellist, has no signup."""
    rows = {row.id: row for row in entries.signups_of(event)}
    signups = defaultdict(list)
    for candidate in entries.remaining(event):
        signups[candidate.name].append(rows[candidate.signup])
    addresses = defaultdict(list)
    for seat in seats_of(event):
        own = (row.comment for row in signups[seat.name] if same_user(row.author, seat.owner))
        if seat.owner:
            addresses[seat.owner, next(filter(None, own), None)].append(seat.name)
    return addresses


class _Teller:
    def __init__(self, scope: Scope, event: Event, outcome: Outcome) -> None:
        self._scope, self._event = scope, event_of(stages.record_of(event).sealed)
        self.fortunes = fortunes(outcome, self._event.rulebook)
        link, amended = post_link(event, Purpose.RESULT), bool(outcome.rulings)
        self._opening = self._phrase("opening", link=link, amended=amended)
        self.subject = scope.sentence("fortunes.subject", event=self._event)

    def comments(self, own: Iterable[Fortune]) -> list[str]:
        lines = (self._phrase("character", fortune=each) for each in own)
        return pack([self._opening, *lines], self._scope.policy.comment_limit)

    def _phrase(self, macro: str, **values: object) -> str:
        return self._scope.press.phrase(f"fortunes.{macro}", event=self._event, **values)

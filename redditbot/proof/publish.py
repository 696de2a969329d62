"""An event's posts, each as comments within the limit: the first, then the replies to it."""

from redditbot.posts import results
from redditbot.posts.blocks import Detail
from redditbot.posts.bouts import bout_block
from redditbot.posts.press import EDITION, REDDIT_COMMENT_LIMIT, Press
from redditbot.posts.splitting import length, split
from redditbot.proof import codec
from redditbot.proof.layout import fitting_detail, lay_out, unmarked
from redditbot.proof.plain import to_data
from redditbot.proof.record import Record, replay
from redditbot.proof.seal import Sealed
from redditbot.proof.tourney import GAME, Published, event_of, result_post, seal_post
from rules.errors import BadInput
from rules.outcome import Outcome

# An ordinary tournament costs six comments at most, of which the seal is one.
_ORDINARY_FIELD = 32
_ORDINARY_COMMENTS = 5


def seal_comments(press: Press, sealed: Sealed, witness: str | None = None) -> list[str]:
    comments = [comment.text for comment in lay_out(press, seal_post(sealed))]
    return with_witness(press, comments, witness)


def with_witness(press: Press, comments: list[str], witness: str | None) -> list[str]:
    if witness is None:
        return comments
    # No record holds a user's name, so this line goes above the title, where no mark covers it.
    call = press.phrase("results/seal.witness", user=witness)
    first = f"{call}\n\n{comments[0]}"
    if length(first) <= press.comment_limit:
        return [first, *comments[1:]]
    return [*comments, *split(call, press.comment_limit)]


def stage_comments(press: Press, sealed: Sealed, outcome: Outcome, stage: int) -> list[str]:
    """What a staged event shows after the stage with this index."""
    event = event_of(sealed)
    logs = results.logs(event, outcome, [outcome.stages[stage]])
    return unmarked(press, results.after_stage(event, outcome, stage), logs)


def bout_comments(press: Press, sealed: Sealed, outcome: Outcome, label: str) -> list[str]:
    for bout in outcome.bouts:
        if bout.label == label:
            return unmarked(press, [bout_block(outcome, bout)])
    raise BadInput(f"This {sealed.kind} has no bout called {label}.")


def standing_comments(press: Press, sealed: Sealed, outcome: Outcome) -> list[str]:
    """The standing while a drawn bout waits for the lady, and that bout's passes."""
    blocks = list(results.so_far(event_of(sealed), outcome))
    waiting = outcome.tie.bout if outcome.tie else None
    blocks += [bout_block(outcome, bout) for bout in outcome.bouts if bout.label == waiting]
    return unmarked(press, blocks)


def result_comments(
    press: Press,
    record: Record,
    replaces: str | None = None,
    earlier: tuple[results.Earlier, ...] = (),
) -> list[str]:
    """The result, its record and its logs. `replaces` is the link of a struck result."""
    outcome = replay(record)
    logs = results.logs(event_of(record.sealed), outcome, outcome.stages)
    details = [fitting_detail(press, log) for log in logs]
    ordinary = (
        len(record.sealed.entrants) <= _ORDINARY_FIELD
        and press.comment_limit >= REDDIT_COMMENT_LIMIT
    )
    limit, desk = press.comment_limit, press.desk_url
    while True:
        published = Published(GAME, record, limit, tuple(details), desk, replaces, earlier, EDITION)
        post = result_post(published, codec.encode(to_data(published)), outcome)
        comments = lay_out(press, post)
        if not ordinary or len(comments) <= _ORDINARY_COMMENTS or not _shrink(details):
            return [comment.text for comment in comments]


def _shrink(details: list[Detail]) -> bool:
    """Take detail from the earliest log that has the most. False if none is left to take."""
    for more, less in ((Detail.FULL, Detail.BRIEF), (Detail.BRIEF, Detail.NONE)):
        if more in details:
            details[details.index(more)] = less
            return True
    return False

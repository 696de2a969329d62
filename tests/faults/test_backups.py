"""Backups taken from a working bot, and going on from one."""

from redditbot.proof.verify import verify
from tests.support.shell import run
from tests.support.stage import HOME, rider


def back_up(stage, name="backup"):
    run("backup", stage.folder / name, "--database", stage.config.database)
    return stage.folder / name


def restore(stage, backup):
    stage.stop()
    backup.replace(stage.config.database)
    stage.start()
    for _ in range(2):
        stage.poll(after=600)


def everything_said(reddit):
    said = [*reddit.bot_comments(), *(m for m in reddit.messages if m.author == reddit.bot)]
    return [(thing.id, thing.text) for thing in said]


def test_a_backup_from_any_moment_of_a_poll_repeats_nothing(reddit, stage):
    post, _ = stage.open_joust()
    reddit.reply(post, "ann", "!roll 1d100")
    reddit.reply(post, "host", "!start")
    backups = []
    reddit.before_request = lambda _: backups.append(back_up(stage, f"backup{len(backups)}"))
    stage.poll()
    reddit.before_request = None
    said = everything_said(reddit)
    assert len(backups) > 6
    for backup in backups:
        restore(stage, backup)
        assert everything_said(reddit) == said
    ruling = reddit.reply(post, "maester", "!official")
    stage.poll()
    assert "It is official" in stage.bot_text(ruling)


def test_a_duel_that_moved_on_by_messages_alone_is_caught_up(reddit, stage):
    post = stage.thread()
    reddit.reply(post, "ann", "!challenge u/ben fudge")
    reddit.reply(post, "ben", "!accept")
    stage.poll()
    backup = back_up(stage)
    reddit.message("ann", "D1", "auto")
    stage.poll()
    said = everything_said(reddit)
    restore(stage, backup)
    assert everything_said(reddit) == said
    reddit.message("ben", "D1", "auto")
    stage.poll()
    assert verify(stage.bot_text(post)).holds


def test_an_event_whose_signups_have_changed_since_is_not_rolled_again(reddit, stage):
    backup = back_up(stage)
    post, roster = stage.open_joust()
    reddit.reply(post, "host", "!start")
    stage.poll()
    reddit.edit(roster.replies[0], rider(9))
    restore(stage, backup)
    assert [stage.bot_text(post).count(sign) for sign in ("## Sealed", "record1:")] == [1, 1]
    (report,) = reddit.messages_to(f"r/{HOME}")
    assert "restored from a backup" in report.text


def test_a_comment_written_by_hand_from_the_bot_s_account_is_left_alone(reddit, stage):
    post, _ = stage.open_joust()
    aside = reddit.reply(post, reddit.bot, "The operator here: back soon.")
    reddit.reply(post, "host", "!start")
    stage.poll()
    assert (aside.deleted, verify(stage.bot_text(post)).holds) == (False, True)

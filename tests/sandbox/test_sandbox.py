"""Stock PRAW against the sandbox, which must have Reddit's habits, the bad ones too."""

import re

import praw
import pytest
from praw.exceptions import RedditAPIException
from prawcore import exceptions

from redditbot.sandbox import Access, Fault
from tests.support.stage import HOME, new_sandbox


@pytest.fixture
def reddit():
    with new_sandbox() as sandbox:
        yield sandbox


@pytest.fixture
def client(reddit):
    return praw.Reddit(
        client_id=reddit.keys.client_id,
        client_secret=reddit.keys.client_secret,
        username=reddit.bot,
        password=reddit.keys.password,
        user_agent="sandbox tests",
        oauth_url=reddit.url,
        reddit_url=reddit.url,
        check_for_updates=False,
        ratelimit_seconds=-1,
    )


@pytest.fixture
def post(reddit):
    return reddit.post(HOME, "host", "Ashford", "Come & ride")


def crowd(reddit, post, count):
    return [reddit.reply(post, "alice", f"comment {number}") for number in range(count)]


def demote(reddit):
    del reddit.subreddits[HOME.lower()].moderators[reddit.bot]


def test_ids_are_random_and_repeat_with_the_seed(reddit, post):
    ids = [reply.id for reply in crowd(reddit, post, 20)]
    assert all(re.fullmatch("t1_[0-9a-z]{13}", name) for name in ids)
    assert ids != sorted(ids)
    with new_sandbox() as twin:
        assert twin.post(HOME, "host", "Ashford").id == post.id


def test_a_listing_is_newest_first_and_ends_at_a_thousand(reddit, client, post):
    replies = crowd(reddit, post, 1050)
    listed = [comment.fullname for comment in client.subreddit(HOME).comments(limit=None)]
    assert listed == [reply.id for reply in reversed(replies[50:])]


@pytest.mark.parametrize("side", ["before", "after"])
def test_a_deleted_anchor_gives_an_empty_page(reddit, client, post, side):
    anchor = crowd(reddit, post, 3)[1]
    assert len(list(client.subreddit(HOME).comments(params={side: anchor.id}))) == 1
    reddit.delete(anchor)
    assert list(client.subreddit(HOME).comments(params={side: anchor.id})) == []


def test_a_comment_can_be_listed_late_or_twice(reddit, client, post):
    late = reddit.reply(post, "alice", "late", late=10)
    reddit.reply(post, "bob", "twice").listed_twice = True
    assert [c.body for c in client.subreddit(HOME).comments()] == ["twice", "twice"]
    reddit.clock.advance(10)
    assert list(client.subreddit(HOME).comments())[-1].fullname == late.id


def test_a_large_thread_comes_in_parts(reddit, client, post):
    crowd(reddit, post, 600)
    comments = client.submission(post.bare_id).comments
    assert len(comments) == 501
    comments.replace_more(limit=None)
    assert len(comments.list()) == 600
    assert sum(request.path == "/api/morechildren" for request in reddit.requests) == 5


def test_a_deep_thread_is_continued(reddit, client, post):
    parent = post
    for number in range(25):
        parent = reddit.reply(parent, "alice", f"level {number}")
    comments = client.submission(post.bare_id).comments
    assert comments.list()[-1].count == 0
    comments.replace_more(limit=None)
    assert [c.body for c in comments.list()] == [f"level {number}" for number in range(25)]


def test_only_a_late_edit_is_marked(reddit, client, post):
    (reply,) = crowd(reddit, post, 1)
    reddit.edit(reply, "soon")
    assert client.comment(reply.bare_id).edited is False
    reddit.clock.advance(180)
    reddit.edit(reply, "later")
    assert client.comment(reply.bare_id).edited == reddit.clock()


def test_deletion_removal_deleted_accounts_and_blocks(reddit, client, post):
    replies = [reddit.reply(post, name, "text") for name in ("ann", "ben", "cat", "dan")]
    reddit.delete(replies[0])
    reddit.remove(replies[1])
    reddit.delete_account("cat")
    reddit.block_bot("dan")

    def seen():
        return [(str(c.author), c.body) for c in client.info(fullnames=[r.id for r in replies])]

    assert seen() == [("None", "[deleted]"), ("ben", "text"), ("None", "text"), ("dan", "text")]
    demote(reddit)
    assert seen()[1::2] == [("None", "[removed]"), ("None", "[deleted]")]


@pytest.mark.parametrize(
    ("code", "text", "spoil"),
    [
        ("THREAD_LOCKED", "hi", lambda reddit, reply: setattr(reply.post, "locked", True)),
        ("TOO_OLD", "hi", lambda reddit, reply: reddit.clock.advance(181 * 86_400)),
        ("DELETED_COMMENT", "hi", lambda reddit, reply: reddit.delete(reply)),
        ("DELETED_COMMENT", "hi", lambda reddit, reply: reddit.remove(reply)),
        ("SOMETHING_IS_BROKEN", "hi", lambda reddit, reply: reddit.block_bot("alice")),
        ("USER_BLOCKED", "hi", lambda reddit, reply: reddit.blocked_by_bot.add("alice")),
        ("RATELIMIT", "hi", lambda reddit, reply: reddit.fail("/api/comment", Fault.RATELIMIT)),
        pytest.param("TOO_LONG", "🐉" * 5001, lambda reddit, reply: None, id="long"),
        ("NO_TEXT", " ", lambda reddit, reply: None),
    ],
)
def test_refusals(reddit, client, post, code, text, spoil):
    (reply,) = crowd(reddit, post, 1)
    demote(reddit)
    spoil(reddit, reply)
    with pytest.raises(RedditAPIException) as refusal:
        client.comment(reply.bare_id).reply(text)
    assert refusal.value.items[0].error_type == code
    assert reddit.bot_comments() == []


def test_a_thread_has_one_sticky_and_it_takes_a_moderator(reddit, client, post):
    first, second = (client.submission(post.bare_id).reply(text) for text in "ab")
    first.mod.distinguish(sticky=True)
    second.mod.distinguish(sticky=True)
    assert [reply.stickied for reply in reddit.bot_comments()] == [False, True]
    second.mod.distinguish()
    assert [reply.stickied for reply in reddit.bot_comments()] == [False, False]
    demote(reddit)
    with pytest.raises(exceptions.Forbidden):
        first.mod.distinguish()


def test_posts_flair_and_the_wiki(reddit, client):
    subreddit = client.subreddit(HOME)
    submission = subreddit.submit("Results", selftext="All of them")
    submission.mod.flair(text="Official")
    submission.mod.sticky()
    submission.mod.lock()
    post = reddit.things[submission.fullname]
    assert (post.flair, post.stickied, post.locked) == ("Official", True, True)
    with pytest.raises(exceptions.NotFound):
        _ = subreddit.wiki["Fame"].content_md
    subreddit.wiki["Fame"].edit(content="Dunk")
    assert subreddit.wiki["fame"].content_md == "Dunk"
    assert [user.name for user in subreddit.moderator()] == ["maester", reddit.bot]


def test_the_inbox(reddit, client, post):
    reddit.message("alice", "Orders", "attack")
    reddit.reply(post, "bob", f"u/{reddit.bot} roll")
    reddit.reply(post, "bob", f"u/{reddit.bot} u/ann u/ben u/cat")
    unread = list(client.inbox.unread())
    assert [item.was_comment for item in unread] == [True, False]
    client.inbox.mark_read(unread)
    assert list(client.inbox.unread()) == []
    client.redditor("alice").message(subject="Hand", message="three cards")
    assert [message.text for message in reddit.messages_to("alice")] == ["three cards"]


@pytest.mark.parametrize(
    ("access", "error"),
    [(Access.PRIVATE, exceptions.Forbidden), (Access.BANNED, exceptions.NotFound)],
)
def test_closed_subreddits(reddit, client, access, error):
    reddit.add_subreddit("Closed", bot_permissions=None).access = access
    with pytest.raises(error):
        list(client.subreddit("Closed").new())


def test_stock_praw_posts_twice_when_a_stored_write_fails(reddit, client, post):
    reddit.fail("/api/comment", Fault.SERVER_ERROR, stored=True)
    client.submission(post.bare_id).reply("once")
    assert [reply.text for reply in reddit.bot_comments()] == ["once", "once"]


def test_rate_headers_never_ask_praw_to_sleep_before_the_limit(reddit, client):
    client.user.me()
    (request,) = reddit.requests[1:]
    for _ in range(998):
        headers = reddit.keys.count(request)
        assert int(headers["x-ratelimit-reset"]) <= 0.6 * float(headers["x-ratelimit-remaining"])
    reddit.keys.count(request)
    with pytest.raises(exceptions.TooManyRequests):
        client.user.me(use_cache=False)


def test_the_transcript_shows_the_thread_as_a_reader_sees_it(reddit, post):
    reddit.reply(reddit.reply(post, "alice", "Dunk"), "bob", "Well met")
    expected = "Ashford (u/host)\nCome & ride\n\nu/alice:\nDunk\n\n    u/bob:\n    Well met"
    assert reddit.transcript(post) == expected

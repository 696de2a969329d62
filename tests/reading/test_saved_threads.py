import html
import itertools
import json

import pytest

from redditbot.reading.entries import Entry, Signups
from redditbot.reading.files import read_roster
from rules.events import Kind

HOST = "example_host"
IDS = (f"c{number}" for number in itertools.count())


def listing(*children):
    return {"kind": "Listing", "data": {"children": list(children)}}


def comment(body, *replies, author="mossyboots", **more):
    data = {"id": next(IDS), "author": author, "body": body}
    return {"kind": "t1", "data": data | {"replies": listing(*replies) if replies else ""} | more}


def heading(body, *replies):
    return comment(body, *replies, author=HOST)


def read(*comments, kind=Kind.JOUST, selftext="Come one, come all."):
    post = {"id": "abc", "author": HOST, "title": "Greywater", "selftext": selftext}
    thread = [listing({"kind": "t3", "data": post}), listing(*comments)]
    return read_roster(json.dumps(thread).encode(), kind, "thread.json")


def entered(*names):
    return Signups(tuple(Entry(name, player="mossyboots") for name in names))


@pytest.mark.parametrize(
    "title",
    ["**Joust**", "Sign up for the joust here!\n\nFormat: Ser Name +2", "The Joust at Greywater"],
)
def test_headings_give_the_event(title):
    thread = (
        heading(title, comment("Ser Alyn"), comment("Good luck!")),
        heading("Melee", comment("Ser Bors\n\nJoust: Ser Cade")),
        heading("Feast", comment("Ser Alyn drank deep.")),
    )
    assert read(*thread).entries == entered("Ser Alyn", "Ser Cade").entries
    assert read(*thread, kind=Kind.MELEE) == entered("Ser Bors")


def test_a_thread_with_no_headings_is_all_signups():
    assert read(comment("Ser Alyn"), comment("Ser Bors")) == entered("Ser Alyn", "Ser Bors")


def test_a_players_own_headings_do_not_head_the_thread():
    own = comment("**Joust**\n\nSer Alyn\n\n**Melee**\n\nSer Bors")
    assert read(heading("Joust"), own) == entered("Ser Alyn")


def test_escaped_bodies_are_restored():
    body = html.escape("> Ser Dunk\n\nThe Gull (>!Ser Alyn!<) & Ser Bors", quote=False)
    entries = read(heading("Joust", comment(body))).entries
    assert [(entry.name, entry.alias) for entry in entries] == [
        ("Ser Alyn", "The Gull"),
        ("Ser Bors", None),
    ]


def test_deleted_and_removed_comments_enter_nobody():
    replies = (
        comment("[deleted]", author="[deleted]"),
        comment("[removed]", author="[deleted]"),
        comment("Ser Bors", banned_by="example_mod"),
        comment("Ser Alyn", author="[deleted]"),
    )
    assert read(heading("Joust", *replies)) == Signups((Entry("Ser Alyn"),))


def test_open_adopts_its_parent_and_the_bots_roster_is_not_signups():
    roster = f"Rider | Bonus\n-|-\nSer Alyn | +0\n\nHash: `{'0f' * 32}`"
    bot = comment(roster, comment("Ser Bors"), author="HeraldBot")
    thread = heading("Knights, step up", comment("Ser Alyn"), heading("!open joust", bot))
    assert read(thread) == entered("Ser Alyn", "Ser Bors")


def test_commands_enter_from_anywhere():
    thread = (
        heading("Joust", comment("Hello", comment("!enter Ser Alyn"))),
        heading("Melee", comment("!enter joust Ser Bors"), comment("!enter Ser Cade")),
    )
    assert read(*thread) == entered("Ser Alyn", "Ser Bors")


@pytest.mark.parametrize(
    ("stray", "reason"),
    [
        (comment("Ser Alyn +2"), "not a reply to an event's heading"),
        (comment("!enter Ser Alyn"), "which event"),
        (comment("!withdraw joust Ser Alyn"), "exactly one earlier entry"),
        (comment("!add joust Ser Alyn"), "not by the post's author"),
    ],
)
def test_what_cannot_be_placed_is_listed_with_its_link(stray, reason):
    signups = read(heading("Joust"), heading("Melee"), stray)
    (unread,) = signups.unread
    assert not signups.entries
    assert reason in unread.reason
    assert unread.link == f"https://www.reddit.com/comments/abc/_/{stray['data']['id']}/"


def test_stubs_are_reported_as_missing_comments():
    stubs = [{"kind": "more", "data": {"count": count, "children": []}} for count in (12, 0)]
    unread = read(heading("Joust", stubs[0]), stubs[1]).unread
    assert [each.text for each in unread] == ["(12 more comments)", "(some more comments)"]
    assert all("missing" in each.reason for each in unread)


def test_changes_apply_in_order_of_time_and_not_of_the_page():
    replies = (
        comment("Ser Alyn +2", created_utc=3),
        comment("!withdraw Alyn", created_utc=2),
        comment("Ser Alyn +1\n\nSer Bors\n\nSer Cade", created_utc=1),
        comment("!set Ser Dunk age 17\n\n!remove Bors", author=HOST, created_utc=5),
        comment("!set Cade name Ser Dunk\n\n!set limit 3 per player", author=HOST, created_utc=4),
    )
    signups = read(heading("Joust", *replies))
    assert [(entry.name, entry.age, entry.bonus) for entry in signups.entries] == [
        ("Ser Alyn", None, 2),
        ("Ser Dunk", 17, None),
    ]
    assert not signups.unread


def test_a_withdrawal_takes_only_the_players_own_from_the_event_it_stands_under():
    thread = (
        heading(
            "Joust", comment("Ser Alyn", comment("!withdraw")), comment("Ser Bors", author="b")
        ),
        heading("Melee", comment("Ser Alyn")),
    )
    assert read(*thread) == Signups((Entry("Ser Bors", player="b"),))
    assert read(*thread, kind=Kind.MELEE) == entered("Ser Alyn")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (comment("!withdraw joust Ser Alyn", author="quietfox"), "another player's"),
        (comment("!remove joust Ser Alyn"), "not by the post's author"),
        (comment("!withdraw Ser Alyn"), "which event"),
        (comment("!set joust Ser Alyn age old", author=HOST), "whole number"),
    ],
)
def test_a_change_that_cannot_be_made_is_listed(change, reason):
    signups = read(heading("Joust", comment("Ser Alyn")), heading("Melee"), change)
    (unread,) = signups.unread
    assert signups.entries == entered("Ser Alyn").entries
    assert reason in unread.reason

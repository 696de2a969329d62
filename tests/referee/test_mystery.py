import re
from urllib.parse import parse_qs, urlsplit

import pytest

from redditbot.proof.verify import verify
from redditbot.referee.outputs import Action


def public(table):
    return "\n".join(sent.text for sent in table.sent if sent.action is not Action.MESSAGE)


def filled_in(table):
    link = re.search(r"\((https://www.reddit.com/message/compose/[^)]+)\)", table.roster().text)
    return {key: values[0] for key, values in parse_qs(urlsplit(link[1]).query).items()}


@pytest.mark.parametrize("typed", ["{}Sefton Blye", "Sefton Blye", "The Pale Heron: Sefton Blye."])
def test_the_true_name_comes_by_the_rosters_link_and_goes_to_the_host(table, typed):
    table.say("ann", "Mystery Knight (The Pale Heron) +1", table.open(riders=2))
    form = filled_in(table)
    table.whisper("ann", typed.format(form["message"]), form["subject"])

    assert "is Sefton Blye." in table.messages("host")[0].words
    assert "Sefton Blye" in table.messages("ann")[0].words
    assert "compose" not in table.roster().text
    table.say("host", "!start")
    assert "Sefton" not in public(table)


def test_nobody_else_can_name_a_knight(table):
    table.say("ann", "Mystery Knight (The Pale Heron)", table.open())
    (answer,) = table.whisper("bob", "!mystery The Pale Heron is Sefton Blye")

    assert "no mystery knight" in answer.text
    assert table.messages("host") == []


def test_unmasking_breaks_no_verification(table):
    table.say("ann", "The Pale Heron (>!Sefton Blye!<) +2", table.open(riders=2))
    assert len(table.messages("host")) == 1
    table.say("host", "!start")
    table.say("mod", "!official")
    assert "only for their own" in table.answer("p0", "!unmask Pale Heron")
    assert "Sefton" not in public(table)

    assert "The Pale Heron is Sefton Blye" in table.answer("ann", "!unmask Pale Heron")
    assert verify(table.page()).holds


def test_unmasking_before_the_start_enters_the_true_name(table):
    table.say("ann", "Mystery Knight (The Pale Heron)", table.open())

    assert "Nobody has sent" in table.answer("host", "!unmask Heron")
    table.say("ann", "!unmask Heron as Sefton Blye")
    assert table.names() == ["Sefton Blye"]


def test_a_true_name_is_fixed_by_the_start_and_chatter_never_changes_it(table):
    table.say("ann", "Mystery Knight (The Pale Heron)", table.open(riders=2))
    table.whisper("ann", "The Pale Heron rides tomorrow!")
    table.whisper("ann", "!mystery The Pale Heron is Sefton Bly")
    table.whisper("ann", "!mystery The Pale Heron is Sefton Blye")
    table.whisper("ann", "The Pale Heron is having a fine time")
    table.say("host", "!start")
    (refusal,) = table.whisper("ann", "!mystery The Pale Heron is Wat Rivers")

    assert "can no longer change" in refusal.text
    assert len(table.messages("host")) == 2
    assert "is Sefton Blye." in table.answer("ann", "!unmask Heron")


def test_a_second_knight_of_one_alias_cannot_name_the_first(table):
    opening = table.open()
    for player in ("ann", "bob"):
        table.say(player, "Mystery Knight (The Pale Heron)", opening)
    table.whisper("bob", "!mystery The Pale Heron is Wat Rivers")

    assert table.messages("host") == []


def test_only_the_host_is_told_of_a_knight_who_is_also_entered_openly(table):
    opening = table.open()
    table.say("ann", "The Pale Heron (>!Sefton Blye!<)", opening)
    table.say("ann", "Ser Sefton Blye", opening)
    table.say("bob", "Ser Bryce Wyl", opening)

    assert sum("more than once" in sent.text for sent in table.messages("host")) == 1
    assert "⚠" not in table.roster().text

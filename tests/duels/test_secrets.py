"""Two duels that differ only in one of alice's secrets look the same to everyone else."""

import re

import pytest


def _seen_by_others(lists):
    return [
        # Ids count every post, alice's messages included; Reddit's own would be random.
        (re.sub(r"t1_\w+", "", sent.target), sent.subject, re.sub(r"/b\d+/", "", sent.text))
        for sent in lists.sent
        if sent.target != "alice"
    ]


def _look_around(lists):
    lists.say("eve", "!status")
    lists.whisper("bob", "!status")
    lists.whisper("bob", "what is happening?")
    lists.wait(37 * 3600)


@pytest.mark.parametrize(
    ("system", "one", "other"),
    [
        ("fudge", "4 attack", "1 attack 3 defend, buy 1 die, fund none"),
        ("fudge", "4 attack, refuse yield, cancel always", "auto"),
        ("skirmish", "standing: attack Brienne", "standing: defend, retreat at 1 health"),
        ("skirmish", "refuse surrender", "no pursuit"),
        ("tarot", "discard all", "keep all"),
    ],
)
def test_an_order_changes_nothing_that_others_see(make_lists, system, one, other):
    seen = []
    for order in (one, other):
        lists = make_lists()
        lists.duel(system)
        assert "Not played" not in lists.write_to("alice", order)
        _look_around(lists)
        seen.append(_seen_by_others(lists))

    assert seen[0] == seen[1]


@pytest.mark.parametrize(
    ("system", "one", "other"),
    [("fudge", "tie-break 2", "tie-break 0"), ("skirmish", "ambush", "no ambush")],
)
def test_a_preparation_changes_neither_the_seal_nor_its_digest(make_lists, system, one, other):
    seen = []
    for preparation in (one, other):
        lists = make_lists()
        lists.say("alice", f"!challenge u/bob {system} Ser Alan")
        lists.whisper("alice", preparation)
        _look_around(lists)
        lists.say("bob", "!accept Brienne")
        everything = _seen_by_others(lists)
        start = next(at for at, (*_, text) in enumerate(everything) if "`round:" in text)
        seen.append(everything[:start])

    assert "`seal:" in seen[0][-1][-1]
    assert seen[0] == seen[1]


def test_a_refused_false_surrender_looks_like_a_true_one(make_lists):
    seen = []
    for offer in ("surrender", "false surrender"):
        lists = make_lists()
        lists.duel("skirmish")
        lists.whisper("bob", "refuse surrender")
        lists.whisper("alice", offer)
        assert "who refuses" in lists.posts("round")[-1].words
        _look_around(lists)
        seen.append(_seen_by_others(lists))

    assert seen[0] == seen[1]


@pytest.mark.parametrize("seed", ["one", "two", "three"])
def test_a_hand_is_shown_to_nobody_else(make_lists, seed):
    lists = make_lists(seed)
    lists.duel("tarot")
    _look_around(lists)
    line = re.search(r"Your hand: (.*)", lists.prompt("alice").text)[1]
    hand = re.findall(r"\*\*(.+?)\*\*", line)

    assert len(hand) == 5
    assert not any(card in text for card in hand for *_, text in _seen_by_others(lists))

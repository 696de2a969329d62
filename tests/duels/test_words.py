import pytest

from redditbot.reading.challenges import Offer, read_offer, read_order, take_side
from redditbot.reading.letters import Letter, read_letter
from redditbot.reading.moves.systems import GRAMMARS
from rules.errors import BadInput
from rules.systems import SYSTEMS
from tests.support.table import DAY

FIGHTERS = [("alice", "Ser Alan", 0), ("bob", "The Rival", 1)]


def test_every_system_has_a_grammar():
    assert GRAMMARS.keys() == SYSTEMS.keys()


@pytest.mark.parametrize(
    ("text", "offer"),
    [
        ("u/bob to a duel to the death", Offer("bob", "duel", "to the death")),
        ("fudge u/bob Alan, reach", Offer("bob", "fudge", "Alan, reach")),
        ("u/bob FUDGE duel: Alan", Offer("bob", "fudge", "Alan")),
        ("u/bob duel fudge", Offer("bob", "fudge", "")),
        ("u/bob duel Fudge Smith", Offer("bob", "duel", "Fudge Smith")),
        ("/u/bob, tarot fencing", Offer("bob", "tarot", "")),
        ("u/bob tarot fencing 6", Offer("bob", "tarot", "fencing 6")),
        ("u/bob d20 skirmish, 24 hours per move", Offer("bob", "skirmish", "", wait=DAY)),
        ("u/bob fudge Alan deadline 24h, even", Offer("bob", "fudge", "Alan, even", wait=DAY)),
        ("u/bob duel Ser Deadline Smith", Offer("bob", "duel", "Ser Deadline Smith")),
        ("u/bob duel Alan the Witness of Lys", Offer("bob", "duel", "Alan the Witness of Lys")),
        (
            "u/bob duel expires in 1 week, rulebook Fire & Blood, witness u/eve",
            Offer("bob", "duel", "", None, 7 * DAY, "fire-and-blood", "eve"),
        ),
    ],
)
def test_offers(text, offer):
    assert read_offer(text) == offer


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("u/a duel Alan, blunt vs u/b Brienne +1", "Alan, blunt", "Brienne +1"),
        ("duel u/a Alan against u/b", "Alan", ""),
        ("u/a vs u/b duel, first blood", "first blood", ""),
        ("u/a and u/b to a duel Alan vs Brienne", "Alan", "Brienne"),
    ],
)
def test_orders(text, first, second):
    assert read_order(text) == (Offer("a", "duel", first), "b", second)


@pytest.mark.parametrize(
    ("text", "side", "rest"),
    [
        ("u/alice Carl", 0, "Carl"),
        ("with u/bob, Carl", 1, "Carl"),
        ("against Ser Alan, Carl", 1, "Carl"),
        ("u/alice's side as Carl", 0, "as Carl"),
        ("Alan's side Carl", 0, "Carl"),
        ("Alan, Carl", 0, "Carl"),
        ("team alice, Carl", 0, "Carl"),
        ("side b Carl", 1, "Carl"),
        ("2", 1, ""),
        ("challenger", 0, ""),
        ("the defenders, Carl", 1, "Carl"),
        ("Carl on u/bob's side", 1, "Carl"),
        ("Carl for side 1", 0, "Carl"),
        ("Carl, fighting 2, with u/bob", 1, "Carl, fighting 2"),
        ("Carl, on Alan's side, fighting 2", 0, "Carl, fighting 2"),
        ("Carl, with a dog", None, "Carl, with a dog"),
        ("Carl of the Dark Side", None, "Carl of the Dark Side"),
        ("Defender Dan", None, "Defender Dan"),
        ("Ser Forley", None, "Ser Forley"),
        ("", None, ""),
    ],
)
def test_sides(text, side, rest):
    assert take_side(text, FIGHTERS) == (side, rest)


@pytest.mark.parametrize("text", ["u/zed", "side 3", "Zed's side"])
def test_a_side_that_is_not_there_is_refused(text):
    with pytest.raises(BadInput):
        take_side(text, FIGHTERS)


@pytest.mark.parametrize(
    ("text", "subject", "letter"),
    [
        ("pass", "re: D12 turn 3: Ser Alan in the tarot duel", Letter("pass", "D12", 3)),
        ("D12 turn 4: pass", "re: D12 turn 3", Letter("pass", "D12", 4)),
        ("D12 pass", "re: D12 turn 3", Letter("pass", "D12", 3)),
        ("[d5] pass", "re: D12 turn 3", Letter("pass", "D5")),
        ("d2 a1", "my move", Letter("d2 a1")),
        ("!roll 1d6\n\n!defend", "", Letter("defend")),
    ],
)
def test_letters(text, subject, letter):
    assert read_letter(text, subject, "HeraldBot", ["roll"], addressed=True) == letter

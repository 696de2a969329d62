import pytest

from redditbot.reading.moves.skirmish import GRAMMAR
from rules.errors import BadInput
from rules.skirmish import SYSTEM
from rules.skirmish.moves import Action, Deed, Move, Surrender
from rules.skirmish.sheets import Armor, OpeningAmbush, Pairing, Ranks, Sheet, Skill, Terms, Weapon
from rules.turns import Fighter
from tests.support.skirmishes import HIT, RULES, leave, sheet, skirmish
from tests.support.turns import begin

STATE = skirmish("Ser Alan, bow", "Ser Bob, dog / Carl of Storm's End", "cover").state
AT_BOB = Action(target=1)
SHOOT_BOB = Action(target=1, skill=Skill.MARKSMANSHIP)
DEFEND = Action(Deed.DEFEND)


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("attack Bob", Move(AT_BOB)),
        ("ATTACK bob!", Move(AT_BOB)),
        ("!attack Bob", Move(AT_BOB)),
        ("Move: attack Bob", Move(AT_BOB)),
        ("Alan attacks Bob.", Move(AT_BOB)),
        ("Alan circles. I attack Bob. My blade sings.", Move(AT_BOB)),
        ("I attack Bob with all my fury, screaming.\nattack Bob", Move(AT_BOB)),
        ('"Yield. Surrender. Now."\nattack Bob', Move(AT_BOB)),
        ("I attack Bob. Surrender? Never.", Move(AT_BOB)),
        ("attack", Move(Action())),
        ("attack Storm’s End", Move(Action(target=2))),
        ("I attack Ser Bob with marksmanship", Move(SHOOT_BOB)),
        ("attack Bob, using my bow", Move(SHOOT_BOB)),
        ("attack Bob (Marksmanship)", Move(SHOOT_BOB)),
        ("attack Bob’s dog", Move(Action(target=1, beast=True))),
        ("ambush Carl", Move(Action(Deed.AMBUSH, 2))),
        ("defend", Move(DEFEND)),
        ("Pure Defence", Move(DEFEND)),
        ("I flee with stealth", Move(Action(Deed.RETREAT, skill=Skill.STEALTH))),
        ("yield", Move(surrender=Surrender())),
        ("I surrender to Carl.", Move(surrender=Surrender(2))),
        ("auto", Move(auto=True)),
    ],
)
def test_open_moves(text, move):
    said = GRAMMAR.move(text, STATE, 0)
    assert (said.value, said.secret) == (move, False)


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("standing: attack Bob, retreat at 1 health", Move(standing=AT_BOB, retreat_at=1)),
        ("attack Bob and retreat at one hp", Move(standing=AT_BOB, retreat_at=1)),
        ("Standing orders:\nattack Bob\nno pursuit", Move(standing=AT_BOB, pursues=False)),
        ("attack Bob every round", Move(standing=AT_BOB)),
        ("keep attacking Bob", Move(standing=AT_BOB)),
        ("defend; standing: attack Bob", Move(DEFEND, standing=AT_BOB)),
        ("standing: refuse surrender\ndefend", Move(DEFEND, accepts_surrender=False)),
        ("retreat below 3 health", Move(retreat_at=2)),
        ("never retreat", Move(retreat_at=0)),
        ("standing: none", Move(cancel=True)),
        ("false surrender to Bob", Move(surrender=Surrender(1, false=True))),
        ("I pretend to yield", Move(surrender=Surrender(false=True))),
    ],
)
def test_secret_moves(text, move):
    said = GRAMMAR.move(text, STATE, 0)
    assert (said.value, said.secret) == (move, True)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "The attack came fast, and Bob reeled.",
        "Attack is the best defense.",
        "Attack after attack rained on Bob.",
        "Alan's attack misses Bob.",
        "Bob attacks Alan.",
        "I attack the problem from another angle",
        "I won't attack Bob",
        "I will not surrender",
        "I yield to no man, Bob.",
        '"Yield!" he cried.',
        "Defend yourself!",
        "Retreat, he thought, was for cowards.",
        "He had one choice. Surrender.",
        "Standing over him, Alan sneers.",
        "I hit the ground hard",
        "Can I attack Bob?",
        "If Bob presses, I retreat.",
    ],
)
def test_role_play_is_no_move(text):
    assert GRAMMAR.move(text, STATE, 0) is None


@pytest.mark.parametrize(
    "text",
    [
        "attack Bbo",
        "atack Bob",
        "attack him",
        "attack Bob and Carl",
        "attack Bob twice",
        "attack Bob's horse",
        "attack Bob with marksmenship",
        "attack Bob\nwith marksmanship",
        "attack Bob\nno persuit",
        "attack Bob\nretreat when hurt",
        "attack Bob. If he falls, attack Carl.",
        "attack Bob then retreat",
        "defend, retreat at one helth",
        "standing: dance",
        "standing: surrender",
        "I refuse Bob's surrender",
        "surrender (false)",
        "I surrender. It is a trick.",
        "Yield!",
    ],
)
def test_half_an_order_is_refused_with_an_example_that_works(text):
    with pytest.raises(BadInput) as refusal:
        GRAMMAR.move(text, STATE, 0)
    assert GRAMMAR.move(refusal.value.example, STATE, 0) is not None


@pytest.mark.parametrize(
    "name",
    ["B", "St. John Jr.", "Tom, Dick and Harry", 'Jon "Red" Snow', "Man with No Name", "O’Hara"],
)
def test_awkward_names_are_read_back(name):
    lineup = [Fighter("Al", 0, sheet("bow")), Fighter(name, 1, sheet("beast: Ghost"))]
    state = begin(SYSTEM, lineup=[*lineup, Fighter(f"{name} II", 1, Sheet())]).state
    for move in SYSTEM.legal(state, 0):
        assert GRAMMAR.move(GRAMMAR.spell(move, state, 0), state, 0).value == move


def test_verdicts_on_several_of_the_fallen():
    duel = skirmish("Alan", "Bob, fighting 1 / Carl, fighting 1", "first strike", [2, 1, *HIT * 2])
    leave(duel, Alan="standing: attack", Bob="standing: defend", Carl="standing: defend")
    verdicts = {"kill all": (1, 2), "kill Bob and Carl": (1, 2), "spare Bob, kill Carl": (2,)}
    assert {text: GRAMMAR.move(text, duel.state, 0).value.kill for text in verdicts} == verdicts
    for unclear in ("kill", "kill Zed", "kill Bob, spare Bob"):
        with pytest.raises(BadInput):
            GRAMMAR.move(unclear, duel.state, 0)


def test_a_challenge():
    text = "Ser Alan, fighting 3, awareness 2, castle-forged, medium armor, mud, cover"
    terms, said = GRAMMAR.challenge(text, RULES)
    assert terms == Terms(terrain="mud", cover=True)
    assert (said.value.name, said.secret) == ("Ser Alan", False)
    assert said.value.sheet == Sheet(
        Ranks(fighting=3, awareness=2), Weapon.CASTLE_FORGED, Armor.MEDIUM
    )


def test_every_term():
    text = "terrain: loose scree, they are prepared, I strike first, marksmanship vs awareness"
    pairing = Pairing(Skill.MARKSMANSHIP, Skill.AWARENESS)
    assert GRAMMAR.challenge(text, RULES)[0] == Terms("loose scree", 1, False, 0, (pairing,))


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        ("", None, Sheet()),
        ("The Hound", "The Hound", Sheet()),
        ("name Hawk", "Hawk", Sheet()),
        ("heavy armour", None, Sheet(armor=Armor.HEAVY)),
        ("Jon Snow fighting 5 stealth two", "Jon Snow", Sheet(Ranks(fighting=5, stealth=2))),
        ("St. John (Fighting: 2). Mounted.", "St. John", Sheet(Ranks(fighting=2), mounted=True)),
        ("Alan in light armor and a bow", "Alan", Sheet(armor=Armor.LIGHT, ranged=True)),
        ("Jon, Valyrian steel sword", "Jon", Sheet(weapon=Weapon.VALYRIAN)),
        ("Jon, warbeast: Ghost, foresight", "Jon", Sheet(beast="Ghost", foresight=True)),
        ("Jon, ambush and a dog", "Jon", Sheet(beast="dog", ambush=OpeningAmbush())),
    ],
)
def test_sheets(text, name, expected):
    character = GRAMMAR.character(text, RULES).value
    assert (character.name, character.sheet) == (name, expected)


@pytest.mark.parametrize(
    "text",
    [
        "figthing 3",
        "Alan, fighting",
        "Alan, fighting 8",
        "Alan, fighting -1",
        "Alan, fighting 2, fighting 3",
        "Alan, light armor, heavy armor",
        "Alan, lucky",
        "Alan +2",
        "Hawk, fighting 2",
        "first blood",
        "we are prepared",
        "stealth vs awareness",
    ],
)
def test_a_doubtful_challenge_is_refused_with_an_example_that_works(text):
    with pytest.raises(BadInput) as refusal:
        GRAMMAR.challenge(text, RULES)
    assert GRAMMAR.challenge(refusal.value.example, RULES)


def test_only_the_challenger_sets_terms():
    with pytest.raises(BadInput, match="set by the challenge"):
        GRAMMAR.character("Bob, cover", RULES)


def test_a_private_addition_changes_only_the_ambush():
    earlier = sheet("fighting 2, light armor")
    said = GRAMMAR.character("ambush Bob", RULES, earlier)
    assert (said.value.sheet, said.secret) == (sheet("fighting 2, light armor, ambush Bob"), True)
    assert GRAMMAR.character("no ambush", RULES, said.value.sheet).value.sheet == earlier
    for public in ("heavy armor", "fighting 7", "Hello there"):
        with pytest.raises(BadInput, match="public"):
            GRAMMAR.character(public, RULES, earlier)

"""The script in docs/dice.md, run as printed, against the page's vectors and the bot."""

import re
import subprocess
from pathlib import Path

from redditbot.proof.record import Anchor, Record, replay
from redditbot.proof.seal import Sealed, commitment, event_key
from rules.rulebook import RulebookRef
from rules.terms import Entrant, Kind, Options

PAGE = (Path(__file__).parents[2] / "docs" / "dice.md").read_text(encoding="utf-8")
SCRIPT, VECTORS = re.findall(r"```\w+\n(.*?)```", PAGE, re.DOTALL)


def test_the_script_prints_the_vectors():
    node = subprocess.run(["node", "-"], input=SCRIPT, capture_output=True, encoding="utf-8")
    assert node.stdout == VECTORS


def test_the_bot_gives_the_vectors():
    secret, seal_id = "valar dohaeris", "t1_k3x9w0q2m7abc"
    entrants = (Entrant("Ælla", bonus=2), Entrant("Dunk", age=50))
    rulebook = RulebookRef("aegons-conquest", "aegons-conquest", 1)
    sealed = Sealed(Kind.JOUST, None, entrants, rulebook, Options(), commitment(secret))
    key = event_key(secret, sealed.digest, seal_id)
    dice = key.dice("group 1 bout 1")
    faces = [dice.roll(20) for _ in range(14)]
    assert dict(line.split(maxsplit=1) for line in VECTORS.splitlines()) == {
        "commitment": sealed.commitment,
        "digest": sealed.digest,
        "key": key.digest.hex(),
        "faces": " ".join(map(str, faces)),
    }
    (bout,) = replay(Record(sealed, secret, seal_id, Anchor.SEAL)).bouts
    ridden = [face for one in bout.passes for face in (*one.a.faces, *one.b.faces)]
    assert ridden == faces[: len(ridden)]

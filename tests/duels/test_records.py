import re
from pathlib import Path

import pytest

from redditbot.proof import codec
from redditbot.proof.verify import full_log, verify
from tests.support.duels import SYSTEMS
from tests.support.renderers import RENDERERS, copied_text

PUBLISHED = Path(__file__).parents[1] / "fixtures" / "duels"


def published(system):
    return (PUBLISHED / f"{system}.md").read_text("utf-8")


def comments(system):
    return re.findall(r"(?s)\S.*?`(?:seal|round|result):\S+`", published(system))


def forged(system, change):
    """The result, with a record that `change` has altered and marks that match it."""
    result = comments(system)[-1]
    (old,) = codec.find(result)
    payload = codec.decode(old)
    change(payload["record"])
    new = codec.encode(payload)
    return result.replace(old.data, new.data).replace(old.id, new.id)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_duel_published_by_an_earlier_release_still_holds(system):
    (finding,) = verify(published(system)).findings

    assert finding.holds
    assert finding.seal_checked
    assert finding.rounds_checked == finding.rounds > 1


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("render", RENDERERS)
def test_copied_text_verifies_in_any_order(lists, system, render):
    lists.duel(system, "Ser Łukasz *the* Bold", "Bri_enne O'Tarth")
    lists.finish()
    page = [copied_text(render(sent.text)) for sent in reversed(lists.shown.values())]

    (finding,) = verify("\nHeraldBot 3 points\n".join(page)).findings
    assert finding.holds
    assert finding.exact
    assert finding.rounds_checked == finding.rounds


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_result_alone_gives_every_round(lists, system):
    lists.duel(system)
    result = lists.finish().text

    assert "none was checked" in verify(result).report
    for post in lists.posts("round"):
        told = post.text.split("\n\n", 1)[1].rsplit("\n\n", 1)[0]
        assert told in full_log(result)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_changed_number_in_a_round_is_found(system):
    seal, first, *rest = comments(system)
    changed = re.sub(r"\| ?(\d+)", lambda found: f"|{int(found[1]) + 1}", first, count=1)

    verdict = verify("\n\n".join([seal, changed, *rest]))
    assert not verdict.holds
    assert "post 1" in verdict.difference


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_changed_winner_is_found(system):
    result = comments(system)[-1]

    assert not verify(re.sub(r"Winners?: \*\*.+?\*\*", "Winner: **Eve**", result)).holds


@pytest.mark.parametrize(
    ("system", "change", "cause"),
    [
        ("fudge", lambda r: r["moves"].pop(), "does not stop where"),
        ("fudge", lambda r: r["moves"].append(r["moves"][-1]), "breaks the rules"),
        ("fudge", lambda r: r.update(ruling={"winner": 1}), "does not stop where"),
        ("fudge", lambda r: r.update(secret_sheets=[[0, {"weapon": 5, "armor": True}]]), "sheet"),
        ("skirmish", lambda r: r["moves"].insert(0, [9, {"auto": True}]), "not one that"),
        ("tarot", lambda r: r.update(secret="another"), "breaks the rules"),
        ("tarot", lambda r: r["moves"].insert(0, [0, {"cheat": True}]), "cannot be read"),
    ],
)
def test_a_forged_record_does_not_hold(system, change, cause):
    assert cause in verify(forged(system, change)).difference


def test_an_operators_wording_is_checked_by_its_names_and_numbers(make_lists, tmp_path):
    shipped = (Path(__file__).parents[2] / "templates" / "fudge.md").read_text("utf-8")
    (tmp_path / "fudge.md").write_text(shipped.replace("Blow by", "A stroke from"), "utf-8")
    lists = make_lists(templates=tmp_path)
    lists.duel("fudge", "auto", "auto")

    (finding,) = verify(lists.page()).findings
    assert "A stroke from" in lists.page()
    assert finding.holds
    assert not finding.exact

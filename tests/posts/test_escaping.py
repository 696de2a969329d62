import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from redditbot.posts.escaping import code, escape, mention, one_line, url
from tests.support.names import awkward_names
from tests.support.renderers import RENDERERS, copied_text, old_reddit, tags

PLACES = """\
# Heading {0}

Words {0} and **{0}**, *{0}* ({0}) then {0}. And {0}: [{0}](https://example.com/)

{0}

- Item {0}
- {0}

|One|Two|
|:-|:-|
|{0}|**{0}**|
"""


@pytest.mark.parametrize("render", RENDERERS)
@settings(max_examples=300)
@given(name=awkward_names)
@example(name="www")
@example(name="www. x")
@example(name="\x00")
@example(name="\ufeff")
@example(name="bob@example.com")
def test_no_name_changes_the_structure_of_a_post(render, name):
    assert tags(render(PLACES.format(escape(name)))) == tags(render(PLACES.format("Bob")))


@pytest.mark.parametrize("render", RENDERERS)
@settings(max_examples=300)
@given(name=awkward_names.filter(one_line))
def test_a_name_is_shown_as_written(render, name):
    shown = copied_text(render(f"See {escape(name)} ride"))
    assert shown.replace("@\u2060", "@") == f"See {one_line(name)} ride"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("[[1d20]]", "[ [1d20]]"),
        ("[\u200b[1d20]]", "[ [1d20]]"),
        ("!start", "! start"),
        ("record1:0123abcd:1/2:x.", "record1:0123abcd: 1/2:x."),
        ("\u202eBob", "Bob"),
        ("Half \ud83d", "Half"),
        ("two\r\nlines", "two lines"),
        ("👩\u200d🦰", "👩\u200d🦰"),
    ],
)
def test_what_could_be_read_back_or_disturb_its_neighbours_is_changed(text, shown):
    assert one_line(text) == shown


@pytest.mark.parametrize("render", RENDERERS)
@given(text=awkward_names)
def test_code_stays_one_span(render, text):
    assert tags(render(f"Say {code('!enter ' + text)} now")) == ["p", "code"]


@pytest.mark.parametrize("render", RENDERERS)
@given(path=st.text(st.characters(exclude_categories=["Cs"])))
def test_an_address_stays_one_link(render, path):
    html = render(f"[here]({url('https://example.com/' + path)}) now")
    assert (tags(html), copied_text(html)) == (["p", "a"], "here now")


def test_only_a_real_user_name_is_mentioned():
    assert 'href="/u/_bob-1_"' in old_reddit(mention("_bob-1_"))
    assert tags(old_reddit(mention("bob and u/alice"))) == ["p"]

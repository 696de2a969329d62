from hypothesis import given
from hypothesis import strategies as st

from redditbot.posts.escaping import escape
from redditbot.posts.splitting import length, pack, split
from tests.support.renderers import copied_text, old_reddit, tags


def test_length_counts_an_emoji_twice():
    assert length("é🐉") == 3


def test_blocks_share_a_comment_while_they_fit():
    assert pack(["aaaa", "bbbb", "cc"], 10) == ["aaaa\n\nbbbb", "cc"]


@given(text=st.text("ab🐉|\\ \n", max_size=300), limit=st.integers(20, 60))
def test_every_comment_fits_and_no_letter_is_lost(text, limit):
    comments = split("x" + text.replace("\n|", "\n"), limit)
    assert all(length(comment) <= limit for comment in comments)
    assert [c for c in "".join(comments) if c in "ab🐉"] == [c for c in text if c in "ab🐉"]


def test_a_long_table_repeats_its_head():
    rows = [f"|{n}|x|" for n in range(50)]
    comments = split("\n".join(["|N|X|", "|-|-|", *rows]), 100)
    assert all(tags(old_reddit(comment))[0] == "table" for comment in comments)
    assert [row for comment in comments for row in comment.split("\n")[2:]] == rows


def test_a_long_word_is_never_cut_inside_an_escape():
    word = "a*|*" * 40
    assert "".join(copied_text(old_reddit(part)) for part in split(escape(word), 23)) == word

import pytest

from redditbot.reading.markup import Style, plain_lines, read_lines


@pytest.mark.parametrize(
    ("markdown", "lines"),
    [
        ("# **One**\r\n_two_  \n\n* [three](https://example.com)", ["One", "two", "three"]),
        ("> quoted\nstill quoted\n\n~~struck~~ kept `code`\n\n    code", ["kept"]),
        ("~~ spaced ~~ and \\~\\~escaped\\~\\~", ["and"]),
        ("\\[\\+2\\]&nbsp;&amp;\u200b x\n\n&#x200B;\n\n&amp;#x200B;", ["[+2] & x"]),
        ("u/_bob_ and /u/a\\_b\\_", ["u/_bob_ and /u/a_b_"]),
        ("1d20*2 + 1d6*3 and 2^3", ["1d20*2 + 1d6*3 and 2^3"]),
        ("^(small print) ^word", ["small print word"]),
        (">!one\ntwo!< three", [">!one!<", ">!two!< three"]),
        ("a | b\n-|-\n1 | 2", ["a | b", "1 | 2"]),
        ("[Joust]: Alyn", ["[Joust]: Alyn"]),
        ("علی\u200cرضا A\u200dB", ["علی\u200cرضا AB"]),
    ],
)
def test_lines_are_what_a_reader_sees(markdown, lines):
    assert plain_lines(markdown) == lines


def test_lines_know_their_place_and_style():
    lines = read_lines("text\n\n> quote\nrun on\n\n* item\n\n```\ncode\n```")
    assert [(line.number, line.style) for line in lines] == [
        (0, Style.TEXT),
        (2, Style.QUOTE),
        (3, Style.RUN_ON),
        (5, Style.ITEM),
        (8, Style.CODE),
    ]

import base64
import hashlib
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from redditbot.proof import codec
from rules.errors import BadInput
from tests.support.renderers import RENDERERS, copied_text

PAYLOAD = {"game": "chess", "moves": [hashlib.sha256(bytes([n])).hexdigest() for n in range(20)]}


def read(text):
    (record,) = codec.find(text)
    return codec.decode(record)


def wrapped(plain):
    data = base64.urlsafe_b64encode(zlib.compress(plain, 9, -15)).decode().rstrip("=")
    return f"record1:{hashlib.sha256(data.encode()).hexdigest()[:8]}:1/1:{data}."


@pytest.mark.parametrize("render", RENDERERS)
@given(names=st.lists(st.text()), limit=st.integers(40, 400))
def test_a_payload_survives_rendering_in_pieces_in_any_order(render, names, limit):
    payload = {"game": "chess", "names": names}
    pieces = codec.encode(payload).pieces(limit)
    assert max(map(len, pieces)) <= limit
    page = "\n\nReply\n\n".join(f"    {piece}" for piece in [*reversed(pieces), pieces[0]])
    assert read(copied_text(render(page))) == payload


def test_wrapped_lines_and_an_editors_backslashes_do_no_harm():
    (piece,) = codec.encode(PAYLOAD).pieces(10_000)
    text = "\r\n".join(piece[at : at + 70] for at in range(0, len(piece), 70))
    assert read(text.replace("_", "\\_").replace("-", "\\-")) == PAYLOAD


def test_a_quotation_of_the_start_of_a_record_does_no_harm():
    (piece,) = codec.encode(PAYLOAD).pieces(10_000)
    assert read(f"What is {piece[:40]}...? {piece}") == PAYLOAD


def test_a_missing_piece_is_asked_for():
    with pytest.raises(BadInput, match="lacks 1 of"):
        read("\n".join(codec.encode(PAYLOAD).pieces(200)[1:]))


def test_a_changed_character_is_damage():
    (piece,) = codec.encode(PAYLOAD).pieces(10_000)
    with pytest.raises(codec.DamagedRecord, match="changed"):
        read(piece[:50] + "AB"[piece[50] == "A"] + piece[51:])


def test_a_later_format_asks_for_a_newer_program():
    with pytest.raises(BadInput, match="newer"):
        read(wrapped(b"{}").replace("record1", "record2"))


@pytest.mark.parametrize(
    "plain",
    [
        b'{"game":"chess"}' + b" " * codec.MOST_BYTES,
        b"[" * 100_000,
        b"\xff",
        b"[]",
        b'{"game":1}',
        b'{"game":"\\ud800"}',
        b'{"game":"chess","n":' + b"9" * 5000 + b"}",
    ],
    ids=["huge", "deep", "not text", "a list", "no game", "half a character", "long number"],
)
def test_a_record_that_we_could_not_have_written_is_refused(plain):
    with pytest.raises(codec.DamagedRecord):
        read(wrapped(plain))

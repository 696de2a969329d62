"""A file's bytes as text, however an editor or a spreadsheet saved them."""

import codecs
import re
import tomllib

from rules.errors import BadInput

MOST_BYTES = 20 * 1024 * 1024

# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook, a document or a zip archive (such as .xlsx, .ods or .docx)",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"%PDF-": "a PDF",
    b"{\\rtf": "a rich-text document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed archive",
    b"SQLite format": "a database",
}
_COLOURS = re.compile(r"\x1b\[[\d;]{0,20}m")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")
# What other code pages look like when read as Windows-1252: whole words of accented letters
# (Cyrillic, Greek, Japanese), or signs inside a word (Mac Roman, DOS, Central European).
_GARBLED = re.compile(
    r"[\xc0-\xff]{4}|[\x80-\x9f]|[a-z][ŽŠŒŸƒ]|[A-Za-z][‡†ˆ‰‚„‹˜¡¢£¤¥³¹¿][a-z]|[ƒ‚][^ -~]?[ƒ‚]"
)
# Windows gives its five unassigned bytes the same numbers as Latin-1 does.
_WINDOWS = {byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(128, 256)}
_STRAY_BYTES = {0xDC00 + byte: character for byte, character in _WINDOWS.items()}
_TYPESET = str.maketrans(
    dict.fromkeys("“”„", '"')
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("−–", "-")
    | dict.fromkeys("\xa0\u202f\u3000", " ")
    | dict.fromkeys("\u200b\ufeff", "")
)


def decode(data: bytes, origin: str) -> str:
    """The text of a file, with plain newlines. `origin` names the file in errors."""
    if len(data) > MOST_BYTES:
        raise BadInput(f"{origin} is larger than 20 MB, the most that can be read.")
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise BadInput(f"{origin} is {kind}, not text. Save it as CSV or as plain text.")
    text = _characters(data, origin).lstrip("\ufeff").rstrip("\x00\x1a")
    text = _unfenced(_COLOURS.sub("", text))
    if _BINARY.search(text):
        raise BadInput(f"{origin} is not a text file. Save it as CSV or as plain text.")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def read_toml_text(data: bytes, origin: str) -> str:
    """Text for a TOML parser, with a word processor's quotes and spaces undone if they break it.

    Text that is invalid either way is returned as it is, for the parser to name the place.
    """
    text = decode(data, origin)
    for attempt in (text, text.translate(_TYPESET)):
        try:
            tomllib.loads(attempt)
        except RecursionError:
            raise BadInput(f"{origin} is nested too deeply to be read.") from None
        except ValueError:
            continue
        return attempt
    return text


def _unfenced(text: str) -> str:
    """Text copied from a chat or a manual may bring its code fence along."""
    bare = text.strip()
    opening = re.match(r"```\w*(?=[\r\n])", bare)
    whole = opening and bare.endswith("```") and bare.count("```") == 2
    return bare[opening.end() : -3] if opening and whole else text


def _characters(data: bytes, origin: str) -> str:
    if wide := _wide_encoding(data):
        try:
            return data.decode(wide)
        except UnicodeDecodeError:
            raise BadInput(f"{origin} is cut short or damaged. Save it again as UTF-8.") from None
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return _western(data, origin)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows by the zero half of each space, digit and Latin letter.
    sample = data[:4096].rstrip(b"\x00")
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) > max(len(sample) // 20, 4 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _western(data: bytes, origin: str) -> str:
    """Windows-1252, alone or in lines added to a UTF-8 file."""
    text = data.decode("utf-8", "surrogateescape").translate(_STRAY_BYTES)
    if (garbled := _GARBLED.search(text)) and not _BINARY.search(text):
        line = text.count("\n", 0, garbled.start()) + 1
        raise BadInput(
            f"{origin} is in an encoding that cannot be told for sure (see line {line}). "
            "Save it as UTF-8."
        )
    return text

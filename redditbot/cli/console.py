"""The standard streams, and the files that a command is given."""

import io
import json
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TextIO

from redditbot.reading.encoding import MOST_BYTES, decode
from rules.errors import BadInput

# Names and causes quote other people's text, which must not be able to steer a terminal.
_CONTROLS = dict.fromkeys({*range(0x20), *range(0x7F, 0xA0)} - set(b"\t\n"), " ")


def use_utf8() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Line feeds too are the same everywhere, so that a seed gives the same bytes.
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")


def show(text: str) -> None:
    _write(sys.stdout, text if text.endswith("\n") else f"{text}\n")


def show_data(data: Mapping[str, object]) -> None:
    show(json.dumps(data, ensure_ascii=False, indent=2))


def note(text: str) -> None:
    _write(sys.stderr, f"{printable(text)}\n")


def printable(text: str) -> str:
    return text.translate(_CONTROLS)


def read_file(name: str) -> tuple[bytes, str]:
    """A file's bytes, or standard input's for "-", and what messages should call it."""
    # One byte too many is enough for a reader to refuse it.
    if name == "-":
        return sys.stdin.buffer.read(MOST_BYTES + 1) if sys.stdin else b"", "Standard input"
    if Path(name).is_dir():
        raise BadInput(f"{name or '.'} is a folder, not a file.")
    try:
        with Path(name).open("rb") as file:
            return file.read(MOST_BYTES + 1), name
    except FileNotFoundError:
        raise BadInput(f"There is no file {name}.") from None
    except OSError as error:
        raise BadInput(f"Cannot read {name}: {error.strerror}.") from None


def read_text(words: list[str]) -> str:
    """Free text from the command line, or for "-", from standard input."""
    for word in words:
        if word.startswith("--") and word[2:3].isalpha() and " " not in word:
            raise BadInput(f"There is no option {word}.")
    return decode(*read_file("-")) if words == ["-"] else " ".join(words)


def write_file(path: Path, text: str, overwrite: bool = True) -> None:
    try:
        with path.open("w" if overwrite else "x", encoding="utf-8", newline="") as file:
            file.write(text)
    except FileExistsError:
        raise BadInput(f"{path} exists already, and was left as it is.") from None
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}.") from None


def _write(stream: TextIO | None, text: str) -> None:
    if stream is None:
        return
    try:
        stream.write(text)
        stream.flush()
    except OSError as error:
        # Otherwise Python would meet the same error again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        # A reader that has seen enough changes neither what is done nor the exit code.
        if not isinstance(error, BrokenPipeError) and stream is sys.stdout:
            raise BadInput(f"Cannot write the output: {error.strerror}.") from None

"""Choosing a command, and turning whatever goes wrong into one plain message."""

import os
import sys
from collections.abc import Collection, Sequence
from contextlib import suppress
from importlib import import_module
from typing import Annotated

import typer

from redditbot.cache import cache_folder
from redditbot.cli import console
from redditbot.cli.output import with_output
from redditbot.posts.press import Press
from redditbot.reading.encoding import decode
from rules.errors import BadInput

BAD_INPUT = 2

# Each name's module and function. A run imports only the module that it needs.
_COMMANDS = {
    "demo": "demo.demo",
    "roster": "tourneys.roster",
    "tourney": "tourneys.tourney",
    "verify": "verifying.verify",
    "bout": "bouts.bout",
    "roll": "rolls.roll",
    "table": "rolls.table",
    "odds": "studies.odds",
    "simulate": "studies.simulate",
    "rulebook": "studies.rulebook",
    "say": "refereeing.say",
    "tick": "refereeing.tick",
    "desk": "desk.desk",
    "devvit": "devvit.devvit",
    "init": "operating.init",
    "check": "operating.check",
    "run": "operating.run",
    "status": "status.status",
    "backup": "upkeep.backup",
    "export": "upkeep.export",
    "import": "upkeep.import_",
    "forget": "upkeep.forget",
}
# Their text may begin with a hyphen, as a list or a negative number does.
_FREE_TEXT = ("roll", "table", "say")
# They print no result, and run until they are stopped.
_SERVICES = ("desk", "run")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit code."""
    console.use_utf8()
    with suppress(RuntimeError):  # An account may have no home.
        Press.compiled = cache_folder() / "templates"
    given = sys.argv[1:] if arguments is None else arguments
    chosen = [name for name in given[:1] if name in _COMMANDS]
    try:
        words = [_as_text(word) for word in given] or ["--help"]
        app = _app(chosen or ([] if words == ["--version"] else _COMMANDS))
        return app(words, prog_name="redditbot", standalone_mode=False) or 0
    except typer.TyperException as error:
        cause = " ".join(error.format_message().split())
        stop = "" if cause.endswith((".", "?", "?)")) else "."
        console.note(f"{cause}{stop} See `{' '.join(['redditbot', *chosen])} --help`.")
    except BadInput as error:
        example = error.example if error.example and error.example not in error.cause else None
        console.note(f"{error.cause} Example: {example}" if example else error.cause)
    except OSError as error:
        console.note(f"Cannot use {error.filename or 'a file'}: {error.strerror or error}.")
    except KeyboardInterrupt:
        return 130
    return BAD_INPUT


def _app(names: Collection[str]) -> typer.Typer:
    app = typer.Typer(
        callback=_redditbot,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    free_text = {"ignore_unknown_options": True, "help_option_names": ["--help"]}
    for name in names:
        module, function = _COMMANDS[name].split(".")
        command = getattr(import_module(f"redditbot.cli.{module}"), function)
        command = command if name in _SERVICES else with_output(command)
        app.command(name, context_settings=free_text if name in _FREE_TEXT else None)(command)
    return app


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        console.show(f"redditbot {version('redditbot')}")
        raise typer.Exit


def _redditbot(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version."),
    ] = False,
) -> None:
    """A referee for play-by-post games on Reddit. Only check and run need an API key."""


def _as_text(word: str) -> str:
    """Python keeps bytes that its locale cannot read as stand-ins, which only a path may hold."""
    if not any("\udc80" <= character <= "\udcff" for character in word) or os.path.lexists(word):
        return word
    return decode(os.fsencode(word), "An argument")

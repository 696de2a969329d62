"""The command line: Markdown or JSON on standard output, and all else on standard error."""

from redditbot.cli.app import main

__all__ = ["main"]

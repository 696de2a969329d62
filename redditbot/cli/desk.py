"""`desk`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from redditbot.cli import console


def desk(
    export: Annotated[
        Path | None, Option(metavar="DIR", help="Write it as files for a static host instead.")
    ] = None,
    port: Annotated[
        int, Option(metavar="N", min=0, max=65535, help="0 is the usual one, or any that is free.")
    ] = 0,
    browser: Annotated[bool, Option(help="Open it in a web browser.")] = True,
) -> None:
    """Serve the host's desk to a browser on this computer."""
    from redditbot.desk import exporting, serving

    if export:
        exporting.export(export, say=console.show)
    else:
        serving.serve(port, open_browser=browser, say=console.show)

"""Running the project's own build under Node. Its packages and its result are cached."""

import hashlib
import json
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from redditbot.cache import cache_folder
from redditbot.desk import runtime
from redditbot.desk.runtime import Files, Say
from rules.errors import BadInput

PROJECT = Path(__file__).with_name("project")

_PATIENCE = 900
_BUILDS_KEPT = 8


def server(sources: Files, say: Say) -> Path:
    """The one file that Reddit runs."""
    hashes = {name: hashlib.sha256(data).hexdigest() for name, data in sources.items()}
    kept = cache_folder() / "devvit" / f"{_digest(hashes)}.cjs"
    if kept.exists():
        return kept
    node, installed = tool("node"), packages(say)
    say("Building the app's server, once for this version.")
    kept.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=kept.parent) as temporary:
        folder = Path(temporary)
        write(folder, sources)
        _run([node, "build.mjs", str(installed)], folder, "Node.js could not build the app")
        (folder / "dist/server/index.cjs").replace(kept)
    with suppress(OSError):
        newest_first = sorted(kept.parent.glob("*.cjs"), key=lambda file: -file.stat().st_mtime)
        for old in newest_first[_BUILDS_KEPT:]:
            old.unlink()
    return kept


def packages(say: Say) -> Path:
    """A folder whose node_modules holds what the build needs: a checkout's, or else the cache's."""
    wanted = json.loads((PROJECT / "package.json").read_bytes())["dependencies"]
    kept = cache_folder() / "devvit" / f"packages-{_digest(wanted)}"
    folder = next((each for each in (PROJECT, kept) if _holds(each, wanted)), None)
    if folder is None:
        npm, folder = tool("npm"), kept
        say(f"Fetching Devvit's client, esbuild and Pyodide from your npm registry, into {kept}.")
        kept.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=kept.parent) as temporary:
            fresh = Path(temporary, "packages")
            write(fresh, {"package.json": json.dumps({"dependencies": wanted}).encode()})
            flags = ["--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"]
            _run([npm, "install", *flags], fresh, "npm could not fetch the app's packages")
            if not _holds(kept, wanted):  # Another export may have been quicker.
                shutil.rmtree(kept, ignore_errors=True)
                fresh.replace(kept)
    runtime.check_folder(folder / "node_modules" / "pyodide")
    return folder


def tool(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise BadInput(f"The Devvit app needs Node.js 20 or later, and there is no {name} on PATH.")


def write(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def _holds(folder: Path, wanted: dict[str, str]) -> bool:
    try:
        files = {name: folder / "node_modules" / name / "package.json" for name in wanted}
        return all(json.loads(files[n].read_bytes())["version"] == v for n, v in wanted.items())
    except OSError:
        return False


def _run(command: list[str], folder: Path, failure: str) -> None:
    try:
        subprocess.run(command, cwd=folder, capture_output=True, timeout=_PATIENCE, check=True)
    except subprocess.TimeoutExpired as error:
        raise BadInput(f"{failure} in {_PATIENCE // 60} minutes.") from error
    except subprocess.CalledProcessError as error:
        lines = error.stderr.decode(errors="replace").strip().splitlines()[-20:]
        raise BadInput("\n".join([f"{failure}:", *(line[:200] for line in lines)])) from error


def _digest(value: dict[str, str]) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:24]

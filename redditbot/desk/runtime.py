"""Finding or fetching Pyodide, the Python that runs in a browser."""

import hashlib
import io
import os
import shutil
import subprocess
import tarfile
import tempfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import requests

from redditbot.cache import cache_folder
from rules.errors import BadInput

VERSION = "314.0.8"
SUPPLIED = "REDDITBOT_PYODIDE"
"""The variable that names a tarball of the npm package, or a folder unpacked from one."""

HASHES = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
"""The SHA-256 of every file that is taken from the package, wherever it comes from."""

Say = Callable[[str], object]
Files = dict[str, bytes]

_TARBALL = f"pyodide-{VERSION}.tgz"
_CHECKOUT = Path(__file__).parents[2] / "tests" / "js" / "node_modules" / "pyodide"
_PATIENCE = 300
_REMEDY = (
    f"Install Node.js, which brings npm; or get {_TARBALL}, the npm package pyodide at version "
    f"{VERSION}, by other means and set {SUPPLIED} to its path."
)


def pyodide(say: Say, checkout: Path = _CHECKOUT) -> Files:
    """The runtime's files, checked: as supplied, or already here, or else fetched and kept."""
    if supplied := os.environ.get(SUPPLIED):
        return _checked(_supplied(Path(supplied).expanduser()), f"{supplied} ({SUPPLIED})")
    kept = cache_folder() / f"pyodide-{VERSION}"
    for folder in (checkout, kept):
        if not _wrong(files := _in_folder(folder)):
            return files
    files = _checked(_in_tarball(_fetch(say)), "The download")
    say("Its hashes are as expected.")
    for name, data in files.items():
        keep(kept / name, data)
    return files


def check_folder(folder: Path) -> None:
    """Refuses an unpacked npm package that is not the pinned one."""
    _checked(_in_folder(folder), str(folder))


def keep(path: Path, data: bytes) -> None:
    """Write a file of the cache whole or not at all. A cache that fails only costs time."""
    partial = path.with_name(f"{path.name}.{os.getpid()}.part")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(data)
        partial.replace(path)


def _supplied(path: Path) -> Files:
    if path.is_dir():
        return _in_folder(path) or _in_folder(path / "package")
    try:
        return _in_tarball(path.read_bytes())
    except OSError as error:
        raise BadInput(f"Cannot read {path} ({SUPPLIED}): {error.strerror}.") from error


def _in_folder(folder: Path) -> Files:
    return {name: (folder / name).read_bytes() for name in HASHES if (folder / name).is_file()}


def _in_tarball(data: bytes) -> Files:
    wanted = {f"package/{name}": name for name in HASHES}
    try:
        with tarfile.open(fileobj=io.BytesIO(data)) as tarball:
            return {
                wanted[member.name]: file.read()
                for member in tarball
                if member.name in wanted and member.isfile()
                if (file := tarball.extractfile(member))
            }
    except (tarfile.TarError, EOFError, OSError, zlib.error):
        return {}


def _wrong(files: Files) -> str | None:
    """The first file that is missing, or is not the pinned one."""
    found = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    return next((name for name, pinned in HASHES.items() if found.get(name) != pinned), None)


def _checked(files: Files, origin: str) -> Files:
    if name := _wrong(files):
        fault = "has the wrong hash" if name in files else "is missing"
        raise BadInput(f"{origin} is not Pyodide {VERSION}: {name} {fault}.")
    return files


def _fetch(say: Say) -> bytes:
    """The package's tarball, from whichever npm registry the user has configured."""
    npm = shutil.which("npm")
    registry = os.environ.get("npm_config_registry") or os.environ.get("NPM_CONFIG_REGISTRY")  # noqa: SIM112
    if not (npm or registry):
        raise BadInput(f"The desk needs Pyodide, and there is no npm to fetch it with. {_REMEDY}")
    say(f"Fetching Pyodide {VERSION} (6 MB) from your npm registry, once, into {cache_folder()}.")
    return _pack(npm) if npm else _download(str(registry))


def _pack(npm: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        command = [npm, "pack", f"pyodide@{VERSION}", "--ignore-scripts", "--loglevel=error"]
        try:
            subprocess.run(command, cwd=folder, capture_output=True, timeout=_PATIENCE, check=True)
            return (Path(folder) / _TARBALL).read_bytes()
        except (OSError, subprocess.SubprocessError) as error:
            raise BadInput(
                f"npm could not fetch Pyodide. Run `npm pack pyodide@{VERSION}` to see why, or "
                f"set {SUPPLIED} to the path of a copy of {_TARBALL}."
            ) from error


def _download(registry: str) -> bytes:
    try:
        response = requests.get(f"{registry.rstrip('/')}/pyodide/-/{_TARBALL}", timeout=60)
        response.raise_for_status()
    except requests.RequestException as error:
        # The error's own text would show any password in the registry's address.
        raise BadInput(
            f"The registry in npm_config_registry did not give Pyodide ({type(error).__name__}). "
            + _REMEDY
        ) from error
    return response.content

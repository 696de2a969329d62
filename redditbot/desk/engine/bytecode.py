"""Compiling the desk's archives ahead of time. `precompile.mjs` runs this under Pyodide."""

import importlib
import importlib.util
import marshal
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path

_FOLDER = Path("/tmp")
# Where the page unpacks core.zip. A compiled template is found by the path of its source.
_CORE = Path("/desk/core")
# The header of a .pyc that is not checked against its source (PEP 552).
_UNCHECKED = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def compile_archives() -> None:
    _compile("libraries.zip", lambda name: True)
    # Migrations are found and loaded by the names of their source files.
    _compile("core.zip", lambda name: "/migrations/" not in name)
    used = _start_desk()
    with zipfile.ZipFile(_FOLDER / "core.zip", "a") as core:
        for file in sorted(compile_templates().iterdir()):
            name = file.relative_to(_CORE).as_posix()
            core.writestr(zipfile.ZipInfo(name), file.read_bytes(), zipfile.ZIP_DEFLATED)
    # Bytecode is larger than source, so the rest of the standard library stays as it is.
    _compile("python_stdlib.zip", lambda name: module_name(name) in used)


def _start_desk() -> set[str]:
    """Start as the page does. Returns the modules which that takes."""
    with zipfile.ZipFile(_FOLDER / "core.zip") as core:
        core.extractall(_CORE)
    sys.path[-1:] = [str(_CORE), str(_FOLDER / "libraries.zip")]
    for name in [name for name in sys.modules if name.startswith("redditbot")]:
        del sys.modules[name]
    desk = importlib.import_module("redditbot.desk.engine.desk")
    desk.Desk(str(_FOLDER / "trial.sqlite3")).load(None, 0)
    importlib.import_module("redditbot.posts.dialect")  # The first post will need it.
    return set(sys.modules)


def compile_templates() -> Path:
    """Returns the folder that then holds them."""
    from redditbot.posts.press import BUNDLED, Press

    Press.compiled = BUNDLED
    Press().compile_all()
    return BUNDLED


def module_name(file: str) -> str:
    return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def compiled(file: str, source: bytes) -> tuple[str, bytes]:
    """The name and the content of the file that takes its place."""
    return f"{file}c", _UNCHECKED + marshal.dumps(compile(source, file, "exec", dont_inherit=True))


def _compile(archive: str, is_wanted: Callable[[str], bool]) -> None:
    with zipfile.ZipFile(_FOLDER / archive) as old:
        members = {name: old.read(name) for name in old.namelist()}
    with zipfile.ZipFile(_FOLDER / archive, "w") as new:
        for name, data in members.items():
            if name.endswith(".py") and is_wanted(name):
                name, data = compiled(name, data)
            new.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)

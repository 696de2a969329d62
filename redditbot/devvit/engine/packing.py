"""Run by `build.mjs`, under Pyodide: compiling the Python and the templates ahead of time."""

import importlib
import pkgutil
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path

from redditbot.desk.engine.bytecode import compile_templates, compiled, module_name

_ROOT = Path(__file__).parents[3]
# Nothing asks for these once Pyodide has started, and they would add a megabyte.
_NEVER_USED = (
    *("_pyrepl", "ctypes", "dbm", "doctest", "http", "imaplib", "mailbox", "multiprocessing"),
    *("optparse", "pdb", "pickletools", "pydoc", "smtplib", "tarfile", "unittest", "wsgiref"),
    *("xml", "_pydecimal", "_pydatetime", "_pyio"),
)


def pack(stdlib: str, libraries: str) -> None:
    """Changes the two archives, and the folder that holds this file, in place."""
    _rewrite(libraries, lambda module: True)
    sys.path.append(libraries)
    for file in sorted(_ROOT.rglob("*.py")):
        if file.parent.name != "migrations":  # They are found by the names of their sources.
            name, code = compiled(file.relative_to(_ROOT).as_posix(), file.read_bytes())
            (_ROOT / name).write_bytes(code)
            file.unlink()
    for finder in sys.path_importer_cache.values():
        if finder is not None and hasattr(finder, "invalidate_caches"):
            finder.invalidate_caches()
    _rehearse()
    # Bytecode is larger than source, so the rest of the standard library stays as it is.
    _rewrite(stdlib, set(sys.modules).__contains__)


def _rehearse() -> None:
    """Loads all that the app may, so that a library which was left out fails the build."""
    from redditbot.store import Store

    for name in ("redditbot.devvit.engine", "redditbot.posts", "redditbot.referee", "rules"):
        package = importlib.import_module(name)
        for found in pkgutil.walk_packages(package.__path__, f"{name}."):
            importlib.import_module(found.name)
    compile_templates()
    Store.open(None, 0).close()


def _rewrite(archive: str, is_wanted: Callable[[str], bool]) -> None:
    with zipfile.ZipFile(archive) as old:
        members = {name: old.read(name) for name in old.namelist()}
    for name in [name for name in members if name.endswith(".py")]:
        module = module_name(name)
        if module.partition(".")[0] in _NEVER_USED and module not in sys.modules:
            del members[name]
        elif is_wanted(module):
            members.update([compiled(name, members.pop(name))])
    with zipfile.ZipFile(archive, "w") as new:  # Stored, since the bundle compresses it better.
        for name, data in members.items():
            new.writestr(zipfile.ZipInfo(name), data)

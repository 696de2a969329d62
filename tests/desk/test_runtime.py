"""Getting Pyodide, and writing and serving the desk's files."""

import io
import json
import os
import shutil
import tarfile
import zipfile
from pathlib import Path

import pytest
import requests

from redditbot.desk import bundling, exporting, precompiling, runtime
from rules.errors import BadInput
from tests.support.browser import hosted

JS = Path(__file__).parents[1] / "js"
TARBALL = f"pyodide/-/pyodide-{runtime.VERSION}.tgz"


@pytest.fixture(scope="module")
def genuine():
    return {name: (JS / "node_modules/pyodide" / name).read_bytes() for name in runtime.HASHES}


@pytest.fixture(autouse=True)
def bare_machine(monkeypatch, tmp_path):
    """No Node, no registry and an empty cache."""
    for name in list(os.environ):
        if name.lower().startswith("npm_") or name == runtime.SUPPLIED:
            monkeypatch.delenv(name)
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def packed(files):
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:gz", compresslevel=0) as tarball:
        for name, data in files.items():
            member = tarfile.TarInfo(f"package/{name}")
            member.size = len(data)
            tarball.addfile(member, io.BytesIO(data))
    return archive.getvalue()


def test_the_tests_and_the_product_pin_one_version():
    pinned = json.loads((JS / "package.json").read_text())["devDependencies"]["pyodide"]
    assert pinned == runtime.VERSION


def test_it_is_fetched_once_and_says_so(genuine, monkeypatch, tmp_path):
    said = []
    with hosted({TARBALL: packed(genuine)}) as registry:
        monkeypatch.setenv("npm_config_registry", registry)
        assert runtime.pyodide(said.append, checkout=tmp_path) == genuine
    assert "Fetching Pyodide" in said[0]
    assert runtime.pyodide(pytest.fail, checkout=tmp_path) == genuine


def test_npm_fetches_it_from_the_registry_that_it_is_set_to(genuine, monkeypatch, tmp_path, npm):
    with hosted({TARBALL: packed(genuine)}) as files:
        release = {
            "name": "pyodide",
            "version": runtime.VERSION,
            "dist": {"tarball": files + TARBALL},
        }
        listing = {"name": "pyodide", "versions": {runtime.VERSION: release}}
        with hosted({"pyodide": json.dumps(listing).encode()}) as registry:
            monkeypatch.setenv("PATH", npm)
            settings = {
                "registry": registry,
                "cache": str(tmp_path / "npm"),
                "replace_registry_host": "never",
                "update_notifier": "false",
                "noproxy": "127.0.0.1",
            }
            for name, value in settings.items():
                monkeypatch.setenv(f"npm_config_{name}", value)
            assert runtime.pyodide(print, checkout=tmp_path) == genuine


@pytest.fixture(scope="module")
def npm():
    """A PATH with npm on it, found before the machine is made bare."""
    assert shutil.which("npm")
    return os.environ["PATH"]


def test_an_altered_download_is_refused_and_not_kept(genuine, monkeypatch, tmp_path):
    with hosted({TARBALL: packed(genuine | {"pyodide.mjs": b"alert(1)"})}) as registry:
        monkeypatch.setenv("npm_config_registry", registry)
        with pytest.raises(BadInput, match=r"pyodide\.mjs has the wrong hash"):
            runtime.pyodide(print, checkout=tmp_path)
    assert not (tmp_path / "cache").exists()


def test_a_tarball_can_be_supplied(genuine, monkeypatch, tmp_path):
    path = tmp_path / "pyodide.tgz"
    monkeypatch.setenv(runtime.SUPPLIED, str(path))
    with pytest.raises(BadInput, match="Cannot read"):
        runtime.pyodide(print)
    path.write_bytes(packed(genuine)[:5000])
    with pytest.raises(BadInput, match="is missing"):
        runtime.pyodide(print)
    path.write_bytes(packed(genuine))
    assert runtime.pyodide(pytest.fail) == genuine


def test_with_no_source_it_says_how_to_supply_one(tmp_path):
    with pytest.raises(BadInput, match=runtime.SUPPLIED):
        runtime.pyodide(print, checkout=tmp_path)


def test_a_node_that_fails_costs_only_speed(monkeypatch, tmp_path, npm):
    monkeypatch.setenv("PATH", npm)
    files, said = dict.fromkeys(("python_stdlib.zip", "libraries.zip", "core.zip"), b""), []
    assert precompiling.precompiled(files, said.append) == files
    assert "could not compile" in said[-1]


def test_the_bundle_is_pure_python_with_its_licences():
    names = zipfile.ZipFile(io.BytesIO(bundling.libraries())).namelist()
    assert {"markupsafe/_native.py", "six.py", "tzdata/zoneinfo/Europe/London"} <= set(names)
    assert not [name for name in names if name.endswith((".so", ".pyc")) or ".." in name]
    assert any(name.startswith("jinja2-") and "LICENSE" in name for name in names)


def test_an_export_replaces_its_own_kind_and_no_other_site(tmp_path):
    for _ in range(2):
        exporting.export(tmp_path / "a" / "desk", print)
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(BadInput, match="another site"):
        exporting.export(tmp_path, print)
    with pytest.raises(BadInput, match="Cannot write"):
        exporting.export(tmp_path / "index.html", print)
    assert (tmp_path / "index.html").read_text() == "mine"


def test_the_server_gives_only_its_own_files():
    with hosted({"index.html": b"desk"}, folder="") as address:
        page = requests.get(address)
        again = requests.get(address, headers={"If-None-Match": page.headers["ETag"]})
        assert (page.text, again.status_code) == ("desk", 304)
        assert requests.get(address + "pyproject.toml").status_code == 404

"""`redditbot desk` from a wheel, on a machine with no Node."""

import re
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from redditbot.desk import runtime
from tests.support.browser import Tab, profile

pytestmark = pytest.mark.xdist_group("browser")

ROOT = Path(__file__).parents[2]
_MAIN = "import redditbot.cli as c; assert 'installed' in c.__file__; c.main()"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def test_a_wheel_serves_a_working_desk_from_source(browser, tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    zipfile.ZipFile(wheel).extractall(tmp_path / "installed")
    environment = {
        "PATH": "",
        "XDG_CACHE_HOME": str(tmp_path / "cache"),
        runtime.SUPPLIED: str(ROOT / "tests/js/node_modules/pyodide"),
    }
    command = [sys.executable, "-c", _MAIN, "desk", "--no-browser", "--port", str(free_port())]
    with subprocess.Popen(
        command, cwd=tmp_path / "installed", env=environment, stdout=subprocess.PIPE, text=True
    ) as desk:
        try:
            assert "no Node.js" in desk.stdout.readline()
            address = re.search(r"http://127\.0\.0\.1:\d+/", desk.stdout.readline())[0]
            with profile(browser, address) as context:
                tab = Tab(context, address)
                tab.press("Try a sample roster")
                tab.press("Roll without a witness", confirm=True)
                assert "Champion" in tab.copies("The result")[0]
        finally:
            desk.terminate()

from pathlib import Path

import pytest

from tests.support.stage import rider


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def joust():
    """The words that run a joust of eight riders."""
    Path("signups.txt").write_text("\n".join(map(rider, range(8))), encoding="utf-8")
    return "tourney", "signups.txt", "--event", "joust"

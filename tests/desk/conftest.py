import pytest

from redditbot.desk import exporting
from tests.support.browser import Tab, chromium, hosted, profile
from tests.support.desk import Engine


@pytest.fixture
def engine(tmp_path):
    return Engine(tmp_path / "work.sqlite3")


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The files of an export."""
    folder = tmp_path_factory.mktemp("site")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        exporting.export(folder)
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


@pytest.fixture(scope="session")
def address(site):
    with hosted(site) as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    # At every start of the page, these optimisations of Pyodide cost more than they then save.
    skipped = "--no-wasm-inlining --no-wasm-loop-unrolling --no-wasm-loop-peeling"
    with chromium(f"--js-flags={skipped}") as browser:
        yield browser


@pytest.fixture(scope="session")
def shared_tab(browser, address):
    with profile(browser, address) as context:
        yield Tab(context, address)


@pytest.fixture
def tab(shared_tab):
    """A desk with nothing saved. Starting Python is slow, so the tests share one page."""
    shared_tab.page.set_viewport_size({"width": 1200, "height": 800})
    shared_tab.erase()
    return shared_tab

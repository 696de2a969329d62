"""How soon the desk is ready, against bare Pyodide."""

import statistics
import time
from dataclasses import dataclass

from redditbot.desk import exporting, runtime
from tests.support.browser import chromium, hosted, profile

# The npm package as it comes, started in a worker as the desk's is, with nothing to do.
_BARE = {
    "index.html": b'<p id="loading">Loading</p><script type="module" src="page.js"></script>',
    "page.js": b"""new Worker("worker.js", { type: "module" }).onmessage =
        () => { document.getElementById("loading").hidden = true; };""",
    "worker.js": b"""import { loadPyodide } from "./pyodide.js";
        import createPyodideModule from "./pyodide.asm.js";
        const indexURL = new URL(".", import.meta.url).href;
        postMessage((await loadPyodide({ indexURL, createPyodideModule })).runPython("1"));""",
}


@dataclass(frozen=True)
class StartUp:
    """Median seconds from asking for the page until it can be used, on a first visit."""

    bare: float
    desk: float

    @property
    def allowed(self):
        return 1.5 * self.bare + 2


def measure(runs=5):
    """The two take turns, so that a busy machine slows both alike."""
    pyodide = {name.replace(".mjs", ".js"): data for name, data in runtime.pyodide(print).items()}
    with (
        hosted(pyodide | _BARE) as bare,
        hosted(exporting.site(print)) as desk,
        chromium() as browser,
    ):
        times = [(_visit(browser, bare), _visit(browser, desk)) for _ in range(runs)]
    return StartUp(*map(statistics.median, zip(*times, strict=True)))


def _visit(browser, address):
    with profile(browser, address) as context:
        page = context.new_page()
        began = time.perf_counter()
        page.goto(address)
        page.wait_for_function("() => document.getElementById('loading').hidden", polling=20)
        took = time.perf_counter() - began
        assert not page.locator("#trouble").is_visible()
        return took

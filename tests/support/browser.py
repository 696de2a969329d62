"""The desk in a real Chromium, which may reach nothing but loopback."""

import shutil
import threading
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from redditbot.desk.serving import Server

PATIENCE = 120_000

_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    # Unlike a route, this also holds for workers and for the browser's own requests.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]


@contextmanager
def chromium(*flags):
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        raise RuntimeError("The desk's tests need Chromium on PATH, as `chromium`.")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=[*_FLAGS, *flags])
        yield browser
        browser.close()


@contextmanager
def hosted(files, folder="games/desk/"):
    """A static host. Gives the address of the folder."""
    with Server({folder + name: data for name, data in files.items()}) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.address + folder
        server.shutdown()


@contextmanager
def profile(browser, address, **options):
    """A browser with nothing saved. It fails on a script's error or a request for another place."""
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options)
    context.set_default_timeout(PATIENCE)
    faults = []

    def on_request(request):
        if urlsplit(request.url).scheme != "blob" and not request.url.startswith(address):
            faults.append(request.url)

    def on_console(message):
        if "Content Security Policy" in message.text or "Traceback" in message.text:
            faults.append(message.text)

    context.on("request", on_request)
    context.on("console", on_console)
    context.on("weberror", lambda error: faults.append(str(error.error)))
    yield context
    context.close()
    assert not faults


class Tab:
    """One open desk, driven as a host would drive it."""

    def __init__(self, context, address, wait=True):
        self.page = context.new_page()
        self.page.goto(address)
        if wait:
            self.wait()

    def wait(self):
        self.page.wait_for_selector("#loading", state="hidden")

    def reload(self):
        self.page.reload()
        self.wait()

    def go(self, tab):
        link = self.page.get_by_role("link", name=tab, exact=True)
        link.click()
        expect(link).to_have_attribute("aria-current", "page")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name, confirm=False):
        """Click a button, and wait until its work is done."""
        self.button(name).first.click()
        if confirm:
            self.agree()
        self.page.wait_for_selector("[aria-busy]", state="detached")

    def undo(self):
        self.page.locator("#undo").click()
        self.page.wait_for_selector("[aria-busy]", state="detached")

    def agree(self):
        self.page.locator("#agree").click()

    def field(self, label):
        return self.page.get_by_label(label).locator("visible=true").first

    def type(self, label, text):
        field = self.field(label).element_handle()
        field.fill(text)
        field.evaluate("field => field.blur()")

    def paste(self, text):
        if not self.page.locator("#pasted").is_visible():
            self.page.get_by_role("heading", name="Signups").click()
        self.page.locator("#pasted").fill(text)
        self.press("Add to roster")

    def answer(self, words, by=None, confirm=False):
        """Fill in the Referee tab's open dialog."""
        if by:
            self.page.locator("#writer").fill(by)
        self.page.locator("#words").fill(words)
        self.press("Answer it", confirm)

    def seed(self, seed):
        if not self.page.locator("[name=chosen_seed]").is_visible():
            self.page.get_by_text("More settings").click()
        self.type("Seed", seed)

    def choose(self, button, name, data):
        with self.page.expect_file_chooser() as chooser:
            self.button(button).click()
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})

    def download(self, button):
        with self.page.expect_download() as download:
            self.button(button).click()
        return Path(download.value.path()).read_bytes()

    def copies(self, title):
        """What the Copy buttons of one post put on the clipboard."""
        cards = self.page.get_by_role("article", name=title)
        expect(cards.first).to_be_visible()
        texts = []
        for card in cards.all():
            card.get_by_role("button", name="Cop").click()
            expect(card.get_by_role("button", name="Copied")).to_be_visible()
            texts.append(self.page.evaluate("navigator.clipboard.readText()"))
        return texts

    def column(self, name):
        cells = self.page.locator(f"#rows [name={name}]")
        return cells.evaluate_all("cells => cells.map(cell => cell.value)")

    @property
    def problem(self):
        return self.page.locator(".problem").locator("visible=true")

    def erase(self):
        self.go("Saved")
        self.press("Erase everything", confirm=True)
        self.go("Tourney")

"""What Reddit's two renderers make of Markdown, and what a reader copies from the page."""

import atexit
import json
import re
import subprocess
from functools import cache
from html.parser import HTMLParser
from pathlib import Path

import cmarkgfm

_SCRIPT = Path(__file__).parents[1] / "js" / "render.js"
# How many line breaks a browser's copy puts around each kind of block.
_BREAKS = {
    **dict.fromkeys(["p", "h1", "h2", "h3", "h4", "h5", "h6"], 2),
    **dict.fromkeys(["div", "pre", "table", "tr", "li", "ul", "ol", "blockquote", "hr"], 1),
}


@cache
def _snudown():
    node = subprocess.Popen(
        ["node", _SCRIPT], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    )
    atexit.register(node.communicate)
    return node


def old_reddit(markdown):
    """HTML by snudown."""
    node = _snudown()
    print(json.dumps(markdown), file=node.stdin, flush=True)
    answer = node.stdout.readline()
    assert answer, "snudown-js stopped. `make test` installs it in tests/js."
    return json.loads(answer)


def new_reddit(markdown):
    """HTML by cmark-gfm, the nearest open renderer: it has no mentions, spoilers or superscript."""
    return cmarkgfm.github_flavored_markdown_to_html(markdown)


RENDERERS = (old_reddit, new_reddit)


def copied_text(html):
    """What selecting the page and copying gives: no markup, and tabs between a table's cells."""
    page = _Page()
    page.feed(html)
    page.close()
    return "".join(page.text)


def tags(html):
    """The page's structure: its opening tags, in order."""
    return re.findall(r"<(\w+)", html)


class _Page(HTMLParser):
    def __init__(self):
        super().__init__()
        self.text = []
        self._gap = ""  # White space that is written only if more text follows.
        self._preformatted = False
        self._in_row = False

    def handle_starttag(self, tag, attrs):
        self._break(tag)
        if tag == "br":
            self._gap = self._gap.strip(" ") + "\n"
        elif tag in ("td", "th"):
            self._gap = self._gap.strip(" ") + "\t" * self._in_row
            self._in_row = True
        self._preformatted |= tag == "pre"

    def handle_endtag(self, tag):
        self._break(tag)
        self._in_row &= tag != "tr"
        self._preformatted &= tag != "pre"

    def handle_data(self, data):
        if self._preformatted:
            self._write(data)
            return
        for run in re.findall(r"[ \t\r\n]+|[^ \t\r\n]+", data):
            if run.strip(" \t\r\n"):
                self._write(run)
            else:
                self._gap = self._gap or " "

    def _break(self, tag):
        if tag in _BREAKS:
            self._gap = "\n" * max(_BREAKS[tag], self._gap.count("\n"))

    def _write(self, text):
        self.text += [self._gap if self.text else "", text]
        self._gap = ""

"""The desk on loopback."""

import hashlib
import sys
import webbrowser
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from redditbot.desk.exporting import site
from redditbot.desk.runtime import Files, Say
from rules.errors import BadInput

USUAL_PORT = 8642
"""A browser keeps saved work by address, so the desk keeps to one port when it can."""

# Not `mimetypes`, which on Windows takes from the registry whatever a program has put there.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
}


def serve(port: int = 0, open_browser: bool = True, say: Say = print) -> None:
    """Serve until interrupted. Port 0 is the usual one, or any other if that is taken."""
    with _listen(site(say), port, say) as server, suppress(KeyboardInterrupt):
        say(f"The desk is at {server.address} until you press Ctrl+C.")
        sys.stdout.flush()
        if open_browser:
            webbrowser.open(server.address)
        server.serve_forever()


class Server(ThreadingHTTPServer):
    """Serves the files that it is given, from memory, and nothing else."""

    # On Windows this would let two desks share a port.
    allow_reuse_address = sys.platform != "win32"
    request_queue_size = 64

    def __init__(self, files: Files, port: int = 0) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.files = files
        self.address = f"http://127.0.0.1:{self.server_port}/"


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        name = urlsplit(self.path).path.removeprefix("/")
        if not name or name.endswith("/"):
            name += "index.html"
        with suppress(ConnectionError):
            if name in self.server.files:
                self._send(name, self.server.files[name])
            else:
                self.send_error(HTTPStatus.NOT_FOUND)

    def log_message(self, format: str, *args: object) -> None:
        """The host has no use for a line about each file."""

    def _send(self, name: str, data: bytes) -> None:
        tag = f'"{hashlib.sha256(data).hexdigest()}"'
        known = self.headers["If-None-Match"] == tag
        self.send_response(HTTPStatus.NOT_MODIFIED if known else HTTPStatus.OK)
        self.send_header("Content-Type", _TYPES.get(PurePosixPath(name).suffix, "application/zip"))
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Cache-Control", "no-cache")
        self.send_header("ETag", tag)
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Content-Security-Policy", "frame-ancestors 'none'")
        self.end_headers()
        if not known:
            self.wfile.write(data)


def _listen(files: Files, port: int, say: Say) -> Server:
    try:
        return Server(files, port or USUAL_PORT)
    except (OSError, OverflowError) as error:
        if port:
            raise BadInput(f"Cannot listen on port {port}: {error}.") from error
    say(f"Port {USUAL_PORT} is taken. Work saved at that address will not show at this one.")
    return Server(files)

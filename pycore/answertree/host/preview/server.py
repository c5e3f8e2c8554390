"""Serves a preview to this computer alone, with the author's bar added to the page."""

import json
import socketserver
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from answertree.host.kit import web_folder
from answertree.host.preview.builds import Preview
from answertree.teaching.errors import UserError
from answertree.teaching.site import assets

DEFAULT_PORT = 8000

_BAR = (
    '<link rel="stylesheet" href="/__preview/preview.css">'
    '<script type="module" src="/__preview/preview.js?version={version}"></script>'
)
_NO_SITE_YET = (
    b'<!doctype html><html lang="en"><head><meta charset="utf-8">'
    b'<meta name="viewport" content="width=device-width"><title>Preview</title></head><body>'
)


class LocalServer(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64
    allow_reuse_address = sys.platform != "win32"  # there it would share a port that is in use


class _Handler(BaseHTTPRequestHandler):
    def __init__(self, preview: Preview, *connection: Any) -> None:
        self._preview = preview
        with suppress(ConnectionError):  # a page that reloads drops its requests
            super().__init__(*connection)

    def do_GET(self) -> None:
        # Another site could point a name of its own at 127.0.0.1 and read the scripts.
        if self.headers.get("Host", "").split(":")[0].lower() not in ("localhost", "127.0.0.1"):
            self.send_error(HTTPStatus.FORBIDDEN, "Open the preview as localhost")
            return
        address = urlsplit(self.path)
        name = unquote(address.path).lstrip("/") or "index.html"
        query = dict(parse_qsl(address.query))
        body = self._content(name, query.get("id", "").strip(), query.get("page") or "index.html")
        if body is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", assets.media_type(name))
        self.send_header("Content-Length", str(len(body)))
        # Assets are named by their content, so a reload need not fetch Python again.
        lasting = name.startswith(f"{assets.FOLDER}/")
        self.send_header("Cache-Control", "max-age=86400, immutable" if lasting else "no-store")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Keep the terminal for the author's mistakes."""

    def _content(self, name: str, student: str, asker: str) -> bytes | None:
        match name:
            case _ if name == "index.html" or name in self._preview.state.assignments:
                self._preview.admit(student)
                page, state = self._preview.read(name)
                bar = _BAR.format(version=state.version).encode()
                return (page or _NO_SITE_YET).replace(b"</head>", bar + b"</head>", 1)
            case "__preview/state.json":
                return self._state(student, asker)
            case "__preview/preview.js" | "__preview/preview.css":
                return (web_folder() / name.removeprefix("__")).read_bytes()
        return self._preview.read(name)[0]

    def _state(self, student: str, page: str) -> bytes:
        state = self._preview.state
        assignment = state.assignments.get(page)
        seed = str(assignment.seed_for(student)) if assignment and student else ""
        reply = {
            "version": state.version,
            "seed": seed,
            "pool": [*dict.fromkeys(assignment.pool)] if assignment else [],
            "idPrefix": state.id_prefix,
            "errors": state.errors,
            "notes": state.notes,
        }
        return json.dumps(reply).encode()


@contextmanager
def listen(preview: Preview, port: int | None) -> Iterator[str]:
    """Serve in the background, and give the page's address."""
    with _bound(preview, port) as server:
        threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}/"
        finally:
            server.shutdown()


def _bound(preview: Preview, port: int | None) -> LocalServer:
    try:
        address = ("127.0.0.1", DEFAULT_PORT if port is None else port)
        return LocalServer(address, partial(_Handler, preview))
    except OSError as error:
        if port is None:
            return _bound(preview, 0)
        raise UserError(f"Cannot use port {port}: {error.strerror}. Try another --port.") from error

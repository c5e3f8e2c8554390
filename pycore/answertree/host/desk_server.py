"""Serves the desk to this computer alone. It holds nothing of the teacher's."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any
from urllib.parse import urlsplit

from answertree.host.preview.server import LocalServer
from answertree.teaching.errors import UserError
from answertree.teaching.site import assets

# A browser keeps the teacher's work by address, so there is no falling back on a free port.
DEFAULT_PORT = 8642


@contextmanager
def serve_files(files: Mapping[str, bytes], port: int) -> Iterator[str]:
    """Serve in the background, and give the address."""
    served = {name: assets.fixed(name, content) for name, content in files.items()}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            asset = served.get(urlsplit(self.path).path.lstrip("/") or "index.html")
            with suppress(ConnectionError):  # a page that reloads drops its requests
                if asset is None:
                    self.send_error(HTTPStatus.NOT_FOUND)
                    return
                self.send_response(HTTPStatus.OK)
                self.send_header("Content-Type", asset.type)
                self.send_header("Content-Length", str(asset.size))
                self.send_header("Cache-Control", "no-cache")
                self.end_headers()
                self.wfile.write(asset.body)

        def log_message(self, format: str, *args: Any) -> None:
            pass

    try:
        server = LocalServer(("127.0.0.1", port), Handler)
    except OSError as error:
        raise UserError(
            f"Cannot use port {port}: {error.strerror}. If the desk is running already, it is at "
            f"http://127.0.0.1:{port}/. Another --port starts with none of the work stored there."
        ) from None
    with server:
        threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}/"
        finally:
            server.shutdown()

"""A plain static server on loopback, which can also misbehave as real hosts and networks do."""

import gzip
import mimetypes
import socket
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit


@dataclass(frozen=True, slots=True)
class Answer:
    body: bytes
    type: str
    status: int = 200
    cut_after: int | None = None  # drop the connection after this many bytes
    gzip: bool = False
    max_age: int = 0

    def wire_body(self) -> bytes:
        return _gzipped(self.body) if self.gzip else self.body


class Host:
    """Serves `root`. Set `meddle` to change an answer, given the path that was asked for."""

    def __init__(self, root: Path, *, bits_per_second: float | None = None) -> None:
        self.root = root
        self.meddle: Callable[[str, Answer], Answer] = lambda _path, answer: answer
        self.requests: list[str] = []
        self.bytes_sent = 0
        self.bits_per_second = bits_per_second
        self.port = 0
        self._link_free_at = 0.0
        self._lock = threading.Lock()
        self._server: ThreadingHTTPServer | None = None
        self.start()

    @property
    def origin(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def start(self) -> None:
        """Start, or start again on the same port."""
        self._server = _Server(("127.0.0.1", self.port), _handler(self))
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self) -> None:
        if self._server is not None:
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    def answer(self, path: str) -> Answer:
        self.requests.append(path)
        file = self.root / (f"{path}index.html" if path.endswith("/") else path).lstrip("/")
        kind = mimetypes.guess_type(file.name)[0] or "application/octet-stream"
        plain = Answer(b"", kind)
        if ".." in file.parts or not file.is_file():
            return self.meddle(path, replace(plain, status=404))
        return self.meddle(path, replace(plain, body=file.read_bytes()))

    def wait_for_link(self, size: int) -> None:
        """All connections share one link, as they do behind one phone's aerial."""
        with self._lock:
            self.bytes_sent += size
            if self.bits_per_second is None:
                return
            # A little credit, so that oversleeping does not slow the link below its rate.
            start = max(self._link_free_at, time.monotonic() - 0.05)
            self._link_free_at = until = start + size * 8 / self.bits_per_second
        time.sleep(max(0, until - time.monotonic()))


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, request: object, client_address: object) -> None:
        pass  # browsers hang up whenever a page closes


@cache
def _gzipped(body: bytes) -> bytes:
    return gzip.compress(body, 6)


def _handler(host: Host) -> type[BaseHTTPRequestHandler]:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            answer = host.answer(unquote(urlsplit(self.path).path))
            body = answer.wire_body()
            self.send_response(answer.status)
            self.send_header("Content-Type", answer.type)
            self.send_header("Content-Length", str(len(body)))
            if answer.gzip:
                self.send_header("Content-Encoding", "gzip")
            if answer.max_age:
                self.send_header("Cache-Control", f"max-age={answer.max_age}")
            self.end_headers()
            body = body[: answer.cut_after]
            step = 16_384 if host.bits_per_second else 1 << 20
            for offset in range(0, len(body), step):
                chunk = body[offset : offset + step]
                host.wait_for_link(len(chunk))
                self.wfile.write(chunk)
            if answer.cut_after is not None:
                self.connection.shutdown(socket.SHUT_RDWR)

        def log_message(self, format: str, *args: object) -> None:
            pass

    return Handler

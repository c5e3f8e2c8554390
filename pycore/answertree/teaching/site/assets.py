"""The files of a site. All but the few with fixed addresses are named by their content."""

import base64
import gzip
import hashlib
from dataclasses import dataclass, field
from pathlib import PurePosixPath

FOLDER = "assets"

# Not `mimetypes`, whose answers depend on the computer that builds.
_TYPES = {
    ".avif": "image/avif",
    ".css": "text/css",
    ".gif": "image/gif",
    ".html": "text/html; charset=utf-8",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".js": "text/javascript",
    ".json": "application/json",
    ".pdf": "application/pdf",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}


@dataclass(frozen=True, slots=True)
class Asset:
    path: str  # within the site
    body: bytes = field(repr=False)  # as the server holds it
    hash: str  # of the content, which for a zipped asset is not the body
    size: int

    @property
    def type(self) -> str:
        return media_type(self.path)

    @property
    def base64(self) -> str:
        return base64.b64encode(self.body).decode()

    @property
    def data_url(self) -> str:
        return f"data:{self.type};base64,{self.base64}"

    def as_json(self) -> dict[str, str | int]:
        """Return a `Stored` of web/runtime/types.d.ts."""
        return {"url": self.path, "hash": self.hash, "size": self.size, "transfer": len(self.body)}


def media_type(path: str) -> str:
    return _TYPES.get(PurePosixPath(path).suffix, "application/octet-stream")


def fixed(path: str, content: bytes | str) -> Asset:
    body = content.encode() if isinstance(content, str) else content
    return Asset(path, body, hashlib.sha256(body).hexdigest(), len(body))


def hashed(name: str, content: bytes | str) -> Asset:
    plain = fixed(name, content)
    return Asset(_path(name, plain.hash), plain.body, plain.hash, plain.size)


def zipped(name: str, content: bytes) -> Asset:
    digest = hashlib.sha256(content).hexdigest()
    body = bytearray(gzip.compress(content, 6, mtime=0))
    body[9] = 255  # "any system": before 3.13, Python names its own here
    return already_zipped(name, bytes(body), digest, len(content))


def already_zipped(name: str, body: bytes, digest: str, size: int) -> Asset:
    # Not `.gz` or `.wasm`: hosts have their own ideas about those, and none about `.bin`.
    return Asset(_path(f"{name}.bin", digest), body, digest, size)


def _path(name: str, digest: str) -> str:
    file = PurePosixPath(name)
    return f"{FOLDER}/{file.stem}.{digest[:12]}{file.suffix.lower()}"

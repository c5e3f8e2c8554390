"""A model's endpoint, and how one request to it went. The page makes the request."""

import re
from dataclasses import dataclass
from enum import StrEnum

from answertree.messages import Refusal, say

DEFAULT_SECONDS = 10
MAX_SECONDS = 120

_ADDRESS = re.compile(
    r"(?:(?P<scheme>https?)://)?(?P<host>[\w.-]+|\[[0-9a-f:]+\])(?P<port>:\d{1,5})?"
    r"(?P<path>/[^\s?#]*)?(?P<query>\?[^\s#]*)?",
    re.IGNORECASE,
)
_LOOPBACK = re.compile(r"(.+\.)?localhost|127(\.\d+){3}|\[::1\]")
_ROUTE = "/chat/completions"


@dataclass(frozen=True, slots=True)
class Endpoint:
    url: str
    is_loopback: bool
    model: str = ""
    seconds: int = DEFAULT_SECONDS

    @classmethod
    def read(cls, address: str, model: str = "", seconds: int = DEFAULT_SECONDS) -> "Endpoint":
        """Read an address as people copy it: a server's, its API's, or the whole route's.

        >>> Endpoint.read("localhost:8080").url
        'http://localhost:8080/v1/chat/completions'
        """
        found = _ADDRESS.fullmatch(address.strip())
        if found is None or int((found["port"] or ":0")[1:]) > 65_535:
            raise Refusal(say("coach.bad_address"))
        host = found["host"].lower()
        loopback = bool(_LOOPBACK.fullmatch(host))
        scheme = (found["scheme"] or ("http" if loopback or found["port"] else "https")).lower()
        base = (found["path"] or "").rstrip("/") or "/v1"
        path = base.removesuffix(_ROUTE) + _ROUTE
        url = f"{scheme}://{host}{found['port'] or ''}{path}{found['query'] or ''}"
        return cls(url, loopback, model.strip(), min(max(seconds, 1), MAX_SECONDS))


class Failure(StrEnum):
    """Why there is no response."""

    TIMEOUT = "timeout"
    UNREACHABLE = "unreachable"
    ORIGIN = "origin"  # the server is there, but does not let this page read its replies
    KEY = "key"  # the key cannot be put in a header


@dataclass(frozen=True, slots=True)
class Exchange:
    failure: Failure | None = None
    status: int = 0
    body: str = ""
    milliseconds: int = 0

"""The macOS sandbox, by `sandbox_init`. Not tested on a Mac."""

import ctypes
import json
from collections.abc import Iterable
from pathlib import Path


def profile(readable: Iterable[Path]) -> bytes:
    """Deny everything but reading `readable`. Descriptors that are already open still work."""
    folders = " ".join(
        f"(subpath {json.dumps(str(path), ensure_ascii=False)})" for path in readable
    )
    rules = (
        "(version 1)",
        "(deny default)",
        "(allow sysctl-read file-read-metadata)",
        f"(allow file-read* file-map-executable {folders})",
    )
    return "\n".join(rules).encode(errors="surrogateescape")


def enter(rules: bytes) -> bool:
    """Confine this process. Return False if the system will not, as inside another sandbox."""
    start = getattr(ctypes.CDLL(None), "sandbox_init", None)
    error = ctypes.c_char_p()
    return start is not None and start(rules, ctypes.c_uint64(0), ctypes.byref(error)) == 0

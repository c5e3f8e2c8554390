"""Where the commands keep what is slow to fetch or make. All of it can be deleted."""

import os
from pathlib import Path


def cache_folder(kind: str) -> Path:
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return Path(base or Path.home() / ".cache") / "answertree" / kind

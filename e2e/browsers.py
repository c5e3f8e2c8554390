"""Finds a Chromium to test in."""

import os
import shutil
from typing import Any

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def launch_options() -> dict[str, Any]:
    """Prefer ANSWERTREE_CHROMIUM, then a browser on PATH, then the one Playwright installed."""
    found = os.environ.get("ANSWERTREE_CHROMIUM") or next(
        filter(None, map(shutil.which, _NAMES)), None
    )
    return {"executable_path": found, "args": ["--disable-quic", "--disable-gpu"]}

"""Finds a Chromium to test in."""

import os
import shutil
from typing import Any

# Only a failure waits this long, and a loaded machine must not look like one.
PATIENCE_MS = 120_000

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def launch_options(*, bare: bool = False) -> dict[str, Any]:
    """Prefer ANSWERTREE_CHROMIUM, then a browser on PATH, then the one Playwright installed.

    A `bare` one has no windows of its own to draw, which saves most of a second for each context.
    """
    names = ("chromium-headless-shell", *_NAMES) if bare else _NAMES
    found = os.environ.get("ANSWERTREE_CHROMIUM") or next(
        filter(None, map(shutil.which, names)), None
    )
    return {"executable_path": found, "args": ["--disable-quic", "--disable-gpu"]}

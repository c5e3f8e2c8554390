"""Fetches, with pip, a wheel that runs in the browser."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from packaging.requirements import Requirement

from answertree.host.cache import cache_folder
from answertree.teaching.errors import UserError


def download(need: Requirement, platform: str, python_version: str) -> Path:
    """Fetch once and keep it, so that a rebuild needs no network and changes no version."""
    wanted = f"{need.name} @ {need.url}" if need.url else f"{need.name}{need.specifier}"
    kept = cache_folder("wheels") / hashlib.sha256(f"{wanted} {platform}".encode()).hexdigest()[:16]
    for wheel in filter(zipfile.is_zipfile, kept.glob("*.whl")):
        return wheel
    try:
        kept.mkdir(parents=True, exist_ok=True)
        folder = tempfile.TemporaryDirectory(dir=kept)
    except OSError as error:
        raise UserError(
            f"packages: cannot keep {wanted} in {kept}: {error.strerror}. "
            "Set XDG_CACHE_HOME to a folder that can be written."
        ) from None
    with folder as scratch:
        command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        command += ["--platform", platform, "--disable-pip-version-check", "--dest", scratch]
        command += ["--python-version", python_version]
        # So far numpy has a WebAssembly wheel only as a pre-release.
        for options in ([], ["--pre"]):
            done = subprocess.run(
                [*command, *options, wanted], capture_output=True, errors="replace", check=False
            )
            for wheel in Path(scratch).glob("*.whl"):
                return Path(shutil.move(wheel, kept / wheel.name))
    said = "\n".join(line[:300] for line in done.stderr.strip().splitlines()[-3:])
    raise UserError(
        f"packages: pip found no wheel of {wanted} that runs in a browser. It must be pure Python "
        f"or built for {platform}, and the first build needs the network. pip said:\n{said}"
    )

"""Where the build finds and puts things."""

import runpy
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
HERE = ROOT / "packaging_tools"
PACKAGE = ROOT / "pycore" / "answertree"
VENDOR = PACKAGE / "_vendor"
TOOLS = VENDOR / "tools"
MODULES = TOOLS / "node_modules"

# Loaded by path: the package's own dependencies are not there while it is being built.
bundler: dict[str, Any] = runpy.run_path(str(PACKAGE / "host" / "tools" / "esbuild.py"))


class VendorError(RuntimeError):
    pass

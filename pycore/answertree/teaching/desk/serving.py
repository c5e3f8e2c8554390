"""In Pyodide: makes the desk's port from the files that web/desk/runtime/teaching.js has placed."""

import shutil
import zipfile
from collections.abc import Callable
from pathlib import Path

from answertree.teaching.desk.wheels import dropped_wheel
from answertree.teaching.port import Port
from answertree.teaching.site import Kit


def serve(kit_folder: str, root: str) -> Callable[[str], str]:
    with zipfile.ZipFile(Path(kit_folder, "kit")) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    files |= {f"parts/{path.name}": path.read_bytes() for path in Path(kit_folder).glob("*.gz")}
    shutil.rmtree(kit_folder)
    return Port(Kit(files, lambda *wanted: dropped_wheel(Path(root), *wanted)), Path(root)).handle

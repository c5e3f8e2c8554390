"""Makes the large files that Python in the browser is started from.

Each function here fills one folder of `_vendor/pieces` with gzipped parts and a `piece.json` that
describes them, so that a change to one piece leaves the others as they are.
"""

import ast
import gzip
import hashlib
import json
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from packaging_tools.layout import HERE, MODULES, PACKAGE, VendorError, bundler
from packaging_tools.libraries import LIBRARIES, files_of
from packaging_tools.npm import node

PYODIDE = MODULES / "pyodide"
ABOUT = "piece.json"


def make_interpreters(out: Path) -> None:
    with _piece(out) as raw:
        shutil.copyfile(PYODIDE / "pyodide.asm.wasm", raw / "pyodide-wasm")
        micropython = MODULES / "@micropython" / "micropython-webassembly-pyscript"
        shutil.copyfile(micropython / "micropython.wasm", raw / "micropython-wasm")
        # A classic script, because the worker gets it as bytes and has no address to import.
        bundler["esbuild"](
            MODULES,
            PYODIDE / "pyodide.asm.mjs",
            "--format=iife",
            "--global-name=pyodideGlue",
            "--minify-whitespace",
            "--define:import.meta.url=self.location.href",
            f"--outfile={raw / 'pyodide-glue'}",
        )


def make_library(name: str, out: Path) -> None:
    files = {path: content for each in LIBRARIES[name] for path, content in files_of(each).items()}
    with _piece(out) as raw:
        _in_pyodide("algebra" if name == "sympy" else "library", name, raw, files)


def make_stdlib(wanted: str, out: Path) -> None:
    with _piece(out) as raw:
        _in_pyodide("stdlib", wanted, raw, {})


def wanted_at_start(sympy_piece: Path) -> str:
    """Name the standard modules that the core and sympy import."""
    names = set(_read(sympy_piece / ABOUT)["imports"])
    for path in bundler["core_sources"](PACKAGE):
        for found in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(found, ast.Import):
                names.update(alias.name for alias in found.names)
            elif isinstance(found, ast.ImportFrom) and found.module:
                names.add(found.module)
    return " ".join(sorted(n for n in names if n.partition(".")[0] in sys.stdlib_module_names))


def assemble_parts(pieces: Sequence[Path], out: Path) -> None:
    parts: dict[str, Any] = {}
    packs: dict[str, Any] = {}
    stdlib: list[str] = []
    for piece in pieces:
        about = _read(piece / ABOUT)
        parts |= about["parts"]
        packs |= about.get("packs", {})
        stdlib += about.get("stdlib", [])
        for name in about["parts"]:
            shutil.copyfile(piece / f"{name}.gz", out / f"{name}.gz")
    listing = {"pyodide": _read(PYODIDE / "pyodide-lock.json")["info"], "parts": parts}
    (out / "parts.json").write_text(json.dumps(listing, indent=1), encoding="utf-8")
    modules = {"packs": packs, "stdlib": stdlib}
    (out / "modules.json").write_text(json.dumps(modules, separators=(",", ":")), encoding="utf-8")


def compile_core(out: Path) -> None:
    sources = bundler["core_sources"](PACKAGE)
    files = {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in sources}
    _in_pyodide("core", "", out, files)


@contextmanager
def _piece(out: Path) -> Iterator[Path]:
    """Lend a folder for parts, and perhaps a `piece.json`. Then put them into `out`."""
    with tempfile.TemporaryDirectory() as scratch:
        raw = Path(scratch)
        yield raw
        about = _read(raw / ABOUT) if (raw / ABOUT).is_file() else {}
        parts = {p.name: _compress(p, out) for p in sorted(raw.iterdir()) if p.name != ABOUT}
    (out / ABOUT).write_text(json.dumps(about | {"parts": parts}), encoding="utf-8")


def _compress(path: Path, out: Path) -> dict[str, str | int]:
    content = path.read_bytes()
    (out / f"{path.name}.gz").write_bytes(gzip.compress(content, 8, mtime=0))
    return {"hash": hashlib.sha256(content).hexdigest(), "size": len(content)}


def _read(path: Path) -> Any:
    return json.loads(path.read_bytes())


def _in_pyodide(job: str, argument: str, out: Path, files: dict[str, bytes]) -> None:
    """Run a function of bytecode.py on `files`, under the Python that the page will use."""
    with tempfile.TemporaryDirectory() as scratch:
        for name, content in files.items():
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).write_bytes(content)
        mounts = json.dumps({"in": scratch, "out": str(out), "tools": str(HERE)})
        if node(HERE / "compile.mjs", PYODIDE, mounts, job, argument) != 0:
            raise VendorError("Pyodide could not compile the page's Python; its reason is above.")

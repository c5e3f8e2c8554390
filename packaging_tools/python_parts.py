"""Makes the large files that Python in the browser is started from."""

import ast
import gzip
import hashlib
import json
import shutil
import sys
import tempfile
from importlib.metadata import distribution
from pathlib import Path

from packaging_tools.layout import HERE, MODULES, PACKAGE, VendorError, bundler
from packaging_tools.npm import node

# The build's own installer fetches these (build-system.requires), and may unpack them as it
# likes, so the pin is a hash of their sources.
PYTHON_PINS = {
    "sympy": ("1.14.0", "4128cec498cd36533972e1172a6b302312d9aaa61bbcb91f7c5e3f8561fed78a"),
    "mpmath": ("1.3.0", "316642b716b18174c58392abb384174ad5e7cbcd48ffbf473b0df6823235afd2"),
}


def _python_package(name: str) -> Path:
    version, pinned = PYTHON_PINS[name]
    folder = Path(str(distribution(name).locate_file(name)))
    sources = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*.py")}
    digest = hashlib.sha256()
    for relative, path in sorted(sources.items()):
        digest.update(relative.encode() + b"\0" + path.read_bytes() + b"\0")
    if digest.hexdigest() != pinned:
        raise VendorError(f"{folder} is not {name} {version}: its hash is {digest.hexdigest()}.")
    return folder


def _in_pyodide(job: str, **folders: Path) -> None:
    """Run a function of bytecode.py under the Python that the page will use."""
    mounts = {name: str(folder) for name, folder in (folders | {"tools": HERE}).items()}
    if node(HERE / "compile.mjs", MODULES / "pyodide", job, json.dumps(mounts)) != 0:
        raise VendorError("Pyodide could not compile the page's Python; its reason is above.")


def core_imports() -> str:
    """Name the standard modules that the core imports, which the page needs from the start."""
    names: set[str] = set()
    for path in bundler["core_sources"](PACKAGE):
        for found in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(found, ast.Import):
                names.update(alias.name for alias in found.names)
            elif isinstance(found, ast.ImportFrom) and found.module:
                names.add(found.module)
    return " ".join(sorted(n for n in names if n.partition(".")[0] in sys.stdlib_module_names))


def make_parts(out: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        raw = Path(scratch)
        (raw / "core-imports").write_text(core_imports())
        _in_pyodide("libraries", out=raw, **{name: _python_package(name) for name in PYTHON_PINS})
        (raw / "core-imports").unlink()
        shutil.move(raw / "modules.json", out / "modules.json")  # perhaps to another disk
        pyodide = MODULES / "pyodide"
        shutil.copyfile(pyodide / "pyodide.asm.wasm", raw / "pyodide-wasm")
        micropython = MODULES / "@micropython" / "micropython-webassembly-pyscript"
        shutil.copyfile(micropython / "micropython.wasm", raw / "micropython-wasm")
        # A classic script, because the worker gets it as bytes and has no address to import.
        bundler["esbuild"](
            MODULES,
            pyodide / "pyodide.asm.mjs",
            "--format=iife",
            "--global-name=pyodideGlue",
            "--minify-whitespace",
            "--define:import.meta.url=self.location.href",
            f"--outfile={raw / 'pyodide-glue'}",
        )
        parts = {path.name: _compress(path, out) for path in sorted(raw.iterdir())}
    lock = json.loads((pyodide / "pyodide-lock.json").read_text(encoding="utf-8"))
    listing = {"pyodide": lock["info"], "parts": parts}
    (out / "parts.json").write_text(json.dumps(listing, indent=1), encoding="utf-8")


def _compress(path: Path, out: Path) -> dict[str, str | int]:
    content = path.read_bytes()
    (out / f"{path.name}.gz").write_bytes(gzip.compress(content, 8, mtime=0))
    return {"hash": hashlib.sha256(content).hexdigest(), "size": len(content)}


def compile_core(out: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for path in bundler["core_sources"](PACKAGE):
            copy = Path(scratch, path.relative_to(PACKAGE.parent))
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
        _in_pyodide("core", out=out, core=Path(scratch))

"""Compiles the page's Python. Runs inside Pyodide, whose bytecode no other Python can write.

Each library is split in two: what nearly every problem needs (`-first`), and the rest, which the
page fetches once the student is at work. A pack is marshalled code objects laid end to end, and
modules.json says where each one lies. web/runtime/worker/boot.py imports from them.
"""

import ast
import hashlib
import json
import marshal
import sys
import warnings
import zipfile
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER
from pathlib import Path

from . import trace

MOUNTS = Path("/mnt")
OUT = MOUNTS / "out"
STDLIB = "/lib/python{}{}.zip".format(*sys.version_info)
SITE_PACKAGES = "/lib/packs"
UNCHECKED_PYC_HEADER = MAGIC_NUMBER + b"\x01\0\0\0" + bytes(8)
NEVER_IMPORTED = {"tests", "benchmarks", "conftest.py"}

Index = dict[str, tuple[int, int, bool]]  # module name to offset, length, and "is a package"


def libraries(booted: set[str]) -> None:
    warnings.simplefilter("ignore")
    stdlib = dict(_stdlib_sources())
    algebra = dict(_library_sources("mpmath")) | dict(_library_sources("sympy"))
    stdlib_code = {path: _compiled(text, f"{STDLIB}/{path}") for path, text in stdlib.items()}
    algebra_code = {
        path: _compiled(text, f"{SITE_PACKAGES}/{path}") for path, text in algebra.items()
    }
    _make_importable(algebra_code)
    needed = booted | trace.typical_imports()
    needed |= {module.__spec__.name for module in trace.loaded(needed)}

    # Python cannot start without this one, so it is a zip file for the ordinary importer.
    with zipfile.ZipFile(OUT / "stdlib-first", "w") as archive:
        for path, code in _select(stdlib_code, needed, wanted=True).items():
            archive.writestr(zipfile.ZipInfo(f"{path}c"), UNCHECKED_PYC_HEADER + code)
    packs = {
        "stdlib-rest": _select(stdlib_code, needed, wanted=False),
        "sympy-first": _select(algebra_code, needed, wanted=True),
        "sympy-rest": _select(algebra_code, needed, wanted=False),
    }
    listing = {
        "packs": {name: _write_pack(name, modules) for name, modules in packs.items()},
        "stdlib": sorted({*map(_module_name, stdlib), *sys.builtin_module_names}),
    }
    (OUT / "modules.json").write_text(json.dumps(listing, separators=(",", ":")))


def core(booted: set[str]) -> None:
    folder = MOUNTS / "core"
    for path in sorted(folder.rglob("*.py")):
        name, source = path.relative_to(folder).as_posix(), path.read_bytes()
        digest = hashlib.sha256(name.encode() + source).hexdigest()
        code = _compiled(source, f"/lib/core.zip/{name}")
        (OUT / digest[:32]).write_bytes(UNCHECKED_PYC_HEADER + code)


def _make_importable(code: dict[str, bytes]) -> None:
    """Trace the bytecode itself, which also shows that it works."""
    with zipfile.ZipFile("/tmp/traced.zip", "w") as archive:
        for path, data in code.items():
            archive.writestr(f"{path}c", UNCHECKED_PYC_HEADER + data)
    sys.path.insert(0, "/tmp/traced.zip")


def _stdlib_sources() -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(STDLIB) as archive:
        for name in sorted(archive.namelist()):
            if name.endswith(".py"):
                yield name, archive.read(name)


def _library_sources(name: str) -> Iterator[tuple[str, bytes]]:
    for path in sorted((MOUNTS / name).rglob("*.py")):
        relative = path.relative_to(MOUNTS)
        if NEVER_IMPORTED.isdisjoint(relative.parts):
            yield relative.as_posix(), path.read_bytes()


def _compiled(source: bytes, filename: str) -> bytes:
    """Compile with empty docstrings. `-OO` would drop `assert` too, and change what runs."""
    tree = ast.parse(source, filename)
    _empty_docstrings(tree)
    return marshal.dumps(compile(tree, filename, "exec", dont_inherit=True, optimize=0))


def _empty_docstrings(node: ast.Module | ast.stmt) -> None:
    for statement in getattr(node, "body", ()):
        match statement:
            case ast.Expr(value=ast.Constant(value=str()) as text):
                text.value = ""
            case _:
                _empty_docstrings(statement)


def _module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _select(code: dict[str, bytes], needed: set[str], *, wanted: bool) -> dict[str, bytes]:
    return {path: data for path, data in code.items() if (_module_name(path) in needed) == wanted}


def _write_pack(name: str, modules: dict[str, bytes]) -> Index:
    index: Index = {}
    with (OUT / name).open("wb") as pack:
        for path, code in modules.items():
            index[_module_name(path)] = (pack.tell(), len(code), path.endswith("/__init__.py"))
            pack.write(code)
    return index

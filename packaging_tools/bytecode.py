"""Compiles the page's Python. Runs inside Pyodide, whose bytecode no other Python can write.

Each library is split into what `import sympy` itself runs (`-import`), what nearly every problem
goes on to need (`-first`), and the rest, which the page fetches once the student is at work. A pack
is marshalled code objects laid end to end, and modules.json says where each one lies.
web/runtime/worker/boot.py imports from them.
"""

import dis
import hashlib
import json
import marshal
import sys
import warnings
import zipfile
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER
from itertools import pairwise
from pathlib import Path
from types import CodeType

from . import trace

MOUNTS = Path("/mnt")
OUT = MOUNTS / "out"
STDLIB = "/lib/python{}{}.zip".format(*sys.version_info)
SITE_PACKAGES = "/lib/packs"
UNCHECKED_PYC_HEADER = MAGIC_NUMBER + b"\x01\0\0\0" + bytes(8)
NEVER_IMPORTED = {"tests", "benchmarks", "conftest.py"}
CO_HAS_DOCSTRING = 0x4000000
SHORT_DOCSTRING = 40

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
    imported, needed = trace.typical_imports((OUT / "core-imports").read_text().split())
    needed |= booted

    # Python cannot start without this one, so it is a zip file for the ordinary importer.
    with zipfile.ZipFile(OUT / "stdlib-first", "w") as archive:
        for path, code in _select(stdlib_code, needed, wanted=True).items():
            archive.writestr(zipfile.ZipInfo(f"{path}c"), UNCHECKED_PYC_HEADER + code)
    packs = {
        "stdlib-rest": _select(stdlib_code, needed, wanted=False),
        "sympy-first": _select(algebra_code, needed - imported, wanted=True),
        "sympy-import": _select(algebra_code, imported, wanted=True),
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
    code = compile(source, filename, "exec", dont_inherit=True, optimize=0)
    return marshal.dumps(_without_docstrings(code))


def _without_docstrings(code: CodeType) -> CodeType:
    constants = [_without_docstrings(c) if isinstance(c, CodeType) else c for c in code.co_consts]
    index = _docstring_index(code)
    # Equal constants are shared, so a short one might also be a string that the code uses.
    if index is not None and len(code.co_consts[index]) > SHORT_DOCSTRING:
        constants[index] = ""
    return code.replace(co_consts=tuple(constants))


def _docstring_index(code: CodeType) -> int | None:
    if code.co_flags & CO_HAS_DOCSTRING:
        return 0
    if "__doc__" not in code.co_names[:6]:
        return None
    # A module or a class begins by storing its docstring.
    store = bytes([dis.opmap["STORE_NAME"], code.co_names.index("__doc__")])
    words = [code.co_code[i : i + 2] for i in range(0, 40, 2)]
    for (load, index), following in pairwise(filter(None, words)):
        if load == dis.opmap["LOAD_CONST"] and following == store:
            return index if isinstance(code.co_consts[index], str) else None
    return None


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

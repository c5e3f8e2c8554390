"""Compiles the page's Python. Runs inside Pyodide, whose bytecode no other Python can write.

A pack is marshalled code objects and data files laid end to end, and its index says where each one
lies. web/runtime/worker/boot.py imports from them. sympy is split into what `import sympy` itself
runs (`-import`), what nearly every problem goes on to need (`-first`), and the rest, which the page
fetches once the student is at work. So is the standard library.
"""

import _imp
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

from compression import zstd

from . import trace

IN, OUT = Path("/mnt/in"), Path("/mnt/out")
STDLIB = "/lib/python{}{}.zip".format(*sys.version_info)
SITE_PACKAGES = "/lib/packs"
UNCHECKED_PYC_HEADER = MAGIC_NUMBER + b"\x01\0\0\0" + bytes(8)
CO_HAS_DOCSTRING = 0x4000000
SHORT_DOCSTRING = 40

# A module's name or a data file's path, to its offset, its length, and "is a package".
Index = dict[str, tuple[int, int, bool]]

warnings.simplefilter("ignore")


def stdlib(wanted: str) -> None:
    needed = trace.standard_imports(wanted.split())
    sources = dict(_stdlib_sources())
    code = {
        path: _compiled(text, f"{STDLIB}/{path}")
        for path, text in sources.items()
        if not _imp.is_frozen(_module_name(path))  # the interpreter has those inside it
    }
    # Python cannot start without this one, so it is a zip file for the ordinary importer.
    with zipfile.ZipFile(OUT / "stdlib-first", "w") as archive:
        for path, data in _select(code, needed, wanted=True).items():
            archive.writestr(zipfile.ZipInfo(f"{path}c"), UNCHECKED_PYC_HEADER + data)
    names = sorted({*map(_module_name, sources), *sys.builtin_module_names})
    _write_packs({"stdlib-rest": _select(code, needed, wanted=False)}, stdlib=names)


def library(name: str) -> None:
    _write_packs({f"library-{name}": _compiled_library()})


def algebra(name: str) -> None:
    code = {path: data for path, data in _compiled_library().items() if path.endswith(".py")}
    _make_importable(code)
    imported, needed = trace.algebra_imports()
    packs = {
        f"{name}-first": _select(code, needed - imported, wanted=True),
        f"{name}-import": _select(code, imported, wanted=True),
        f"{name}-rest": _select(code, needed, wanted=False),
    }
    _write_packs(packs, imports=sorted(needed))
    # A first visit waits longest for this one. No browser need read zstd, since Python does.
    awaited = OUT / f"{name}-import"
    awaited.write_bytes(zstd.compress(awaited.read_bytes(), 19))


def core(_: str) -> None:
    for name, source in _given():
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


def _given() -> Iterator[tuple[str, bytes]]:
    for path in sorted(IN.rglob("*")):
        if path.is_file():
            yield path.relative_to(IN).as_posix(), path.read_bytes()


def _compiled_library() -> dict[str, bytes]:
    return {
        path: _compiled(content, f"{SITE_PACKAGES}/{path}") if path.endswith(".py") else content
        for path, content in _given()
    }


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


def _write_packs(packs: dict[str, dict[str, bytes]], **about: list[str]) -> None:
    indexes = {name: _write_pack(name, files) for name, files in packs.items()}
    (OUT / "piece.json").write_text(json.dumps({"packs": indexes, **about}))


def _write_pack(name: str, files: dict[str, bytes]) -> Index:
    index: Index = {}
    with (OUT / name).open("wb") as pack:
        for path, content in files.items():
            key = _module_name(path) if path.endswith(".py") else path
            index[key] = (pack.tell(), len(content), path.endswith("/__init__.py"))
            pack.write(content)
    return index

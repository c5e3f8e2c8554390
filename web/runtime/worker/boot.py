"""The first Python to run in the worker. It imports from packs of bytecode, and starts the core.

packaging_tools/bytecode.py writes the packs. Everything up to `serve` ends up in the memory
snapshot, so nothing before it may hold a JavaScript object, an open file or a student's work.
"""

import gc
import json
import marshal
import sys
from collections.abc import Callable
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec
from os import makedirs
from os.path import exists
from types import CodeType, ModuleType

PACKS = "/lib/packs"
_ZSTD = b"\x28\xb5\x2f\xfd"

_REHEARSAL = """
import json, random
print(f"Halve ${random.randint(1, 9)}$.")
number = input()
rows = json.loads(input())[0]  #matrix(2,1)
"""
_ALGEBRA = """
from sympy import Matrix, Symbol, eye, latex, sympify
matrix = Matrix([[1, 2], [3, 4]]) - sympify(number) * eye(2)
print(latex([(matrix * Matrix(rows)).expand(), matrix.det(), Symbol("x") ** 2 + 1]))
raise Exception("No.")  #score = 0.5
"""


class PackImporter:
    """Finds a module by its full name, so that one package can be spread over two packs."""

    def __init__(self) -> None:
        self._index: dict[str, tuple[str, int, int, bool]] = {}

    def add(self, pack: str, index: dict[str, tuple[int, int, bool]]) -> None:
        self._index |= {name: (pack, *entry) for name, entry in index.items()}

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self._index:
            return None
        is_package = self._index[name][3]
        stem = f"{PACKS}/{name.replace('.', '/')}"
        origin = f"{stem}/__init__.py" if is_package else f"{stem}.py"
        spec = ModuleSpec(name, self, origin=origin, is_package=is_package)  # type: ignore[arg-type]
        spec.has_location = True
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        exec(self.get_code(module.__name__), module.__dict__)

    def get_code(self, name: str) -> CodeType:
        code: CodeType = marshal.loads(self._read(name))
        return code

    def lay_out_data(self) -> None:
        """Put data files beside the modules that open them. A snapshot holds no files."""
        for name, (pack, *_) in self._index.items():
            if "/" in name and exists(f"{PACKS}/{pack}"):  # noqa: PTH110
                makedirs(f"{PACKS}/{name}".rpartition("/")[0], exist_ok=True)  # noqa: PTH103
                with open(f"{PACKS}/{name}", "wb") as file:  # noqa: PTH123
                    file.write(self._read(name))

    def _read(self, name: str) -> bytes:
        pack, offset, length, _ = self._index[name]
        if not exists(f"{PACKS}/{pack}"):  # noqa: PTH110
            _fetch_now(f"{PACKS}/{pack}")
        with open(f"{PACKS}/{pack}", "rb", buffering=0) as file:  # noqa: PTH123
            if file.read(len(_ZSTD)) == _ZSTD:
                _inflate(f"{PACKS}/{pack}")
                return self._read(name)
            file.seek(offset)
            return file.read(length)


_importer = PackImporter()


def _inflate(path: str) -> None:
    """Decompress a pack in its place, piece by piece: Python's memory never shrinks."""
    import shutil
    from pathlib import Path

    from compression import zstd

    with Path(path).open("rb") as packed, Path(f"{path}.new").open("wb") as plain:
        plain.truncate(zstd.get_frame_info(packed.peek()).decompressed_size)
        shutil.copyfileobj(zstd.open(packed), plain)
    Path(f"{path}.new").replace(path)


def _fetch_now(path: str) -> None:
    """Get a pack that is still on its way. start.js provides the files beside it."""
    import hashlib
    import zlib
    from pathlib import Path

    # Opening this downloads the pack, and writing to it reports a bad one.
    with Path(f"{path}.network").open("wb", buffering=0) as network:
        received = Path(f"{path}.received")
        content = received.read_bytes()
        received.unlink()
        if content.startswith(b"\x1f\x8b"):
            try:
                content = zlib.decompress(content, wbits=31)
            except zlib.error:
                content = b""
        if hashlib.sha256(content).hexdigest() != Path(f"{path}.sha256").read_text():
            network.write(b"damaged")
    Path(path).write_bytes(content)


def install(packs: list[str]) -> None:
    gc.disable()  # imports make many objects and free almost none
    listing = json.loads(__loader__.get_data("/lib/core.zip/modules.json"))  # type: ignore[name-defined]
    for pack in packs:
        _importer.add(pack, listing[pack])
    # After the built-in and frozen modules, which come first in every Python.
    sys.meta_path.insert(2, _importer)


def preload(modules: list[str]) -> None:
    _importer.lay_out_data()
    for name in modules:
        import_module(name)


def rehearse() -> None:
    """Run a made-up problem, so that what a first run sets up is in the snapshot."""
    from answertree import problem

    algebra = _ALGEBRA if "sympy" in sys.modules else ""
    problem.run(problem.Script(_REHEARSAL + algebra), 1, ["1/2", "[1, 2]"])
    gc.freeze()  # so that no later collection walks through all of sympy
    gc.enable()


def serve(wheels: list[str]) -> Callable[[str], str]:
    _importer.lay_out_data()
    for name in wheels:
        _unpack(f"{PACKS}/{name}")
    if wheels:
        invalidate_caches()
    from answertree.worksheet import Port

    return Port().handle


def _unpack(wheel: str) -> None:
    import site
    import zipfile
    from pathlib import Path

    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site.getsitepackages()[0])
    Path(wheel).unlink()

"""Lets a script import and open the files that it carries, with no disk behind them."""

import builtins
import errno
import io
import sys
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any

from answertree.problem.state import replace_for_now


def offer_modules(code: Mapping[str, CodeType], names: dict[str, Any], undo: ExitStack) -> None:
    """Make the modules importable, with `names` for their builtins.

    Each run imports them afresh, so that they draw from its seed and remember no other run.
    """
    if not code:
        return
    importer = _Importer(code, names)
    hidden = {name: sys.modules.pop(name) for name in importer.offered if name in sys.modules}
    undo.callback(sys.modules.update, hidden)
    for name in importer.offered:
        undo.callback(sys.modules.pop, name, None)
    sys.meta_path.insert(0, importer)
    undo.callback(sys.meta_path.remove, importer)


def offer_files(files: Mapping[str, str], undo: ExitStack) -> None:
    """Let `open`, and so `pathlib` and most libraries, read the files."""
    if not files:
        return
    real_open = builtins.open

    def open_(
        file: Any,
        mode: str = "r",
        buffering: int = -1,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
        *args: Any,
        **options: Any,
    ) -> Any:
        name = _meant(file, files)
        if name is None:
            return real_open(file, mode, buffering, encoding, errors, newline, *args, **options)
        if not set(mode) <= set("rtb"):
            raise PermissionError(errno.EACCES, "An included file can only be read", name)
        # It is text already, so `encoding`, which tells how the teacher saved it, has no say.
        return io.BytesIO(files[name].encode()) if "b" in mode else io.StringIO(files[name])

    replace_for_now(builtins, "open", open_, undo)
    replace_for_now(io, "open", open_, undo)


def _meant(file: Any, files: Mapping[str, str]) -> str | None:
    """Return the file that a path names. An absolute one was made from `__file__`."""
    path = file.__fspath__() if hasattr(file, "__fspath__") else file
    if not isinstance(path, str):
        return None
    path = "/".join(part for part in path.replace("\\", "/").split("/") if part != ".")
    if path.startswith("/") or path[1:3] == ":/":
        return max((name for name in files if path.endswith(f"/{name}")), key=len, default=None)
    beside = [name for name in files if name.endswith(f"/{path}")]  # of a script in a subfolder
    return path if path in files else beside[0] if len(beside) == 1 else None


class _Importer:
    def __init__(self, code: Mapping[str, CodeType], names: dict[str, Any]) -> None:
        self._code = code
        self._builtins = names
        self.offered = {
            name.rsplit(".", cut)[0] for name in code for cut in range(name.count(".") + 1)
        }

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self.offered:
            return None
        is_package = any(other.startswith(f"{name}.") for other in self.offered)
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Ask for the ordinary kind."""

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        file = name.replace(".", "/") + ("/__init__.py" if hasattr(module, "__path__") else ".py")
        vars(module).update(__builtins__=self._builtins, __file__=file)
        if name in self._code:
            exec(self._code[name], vars(module))

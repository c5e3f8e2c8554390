"""The shipped browser parts, as one value. Whoever has them can build a site."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement


@dataclass(frozen=True)
class Kit:
    """`files` has these, by path:

    parts/     the large files, gzipped; `parts.json` and `modules.json` describe them
    browser/   PyScript, and KaTeX's styles and fonts
    licences/
    web/       the page and its runtime, bundled
    core/      the Python that the page's worker needs, as it lies in its archive
    teaching/  the further Python of a worker that does jobs
    """

    files: Mapping[str, bytes]
    # Finds a wheel for a requirement, given the page's platform tag and Python version.
    fetch_wheel: Callable[[Requirement, str, str], Path]

    def text(self, path: str) -> str:
        return self.files[path].decode()

    def folder(self, name: str) -> dict[str, bytes]:
        """Return what lies under `name`, by its path from there."""
        paths = sorted(path for path in self.files if path.startswith(f"{name}/"))
        return {path.removeprefix(f"{name}/"): self.files[path] for path in paths}

    @cached_property
    def parts(self) -> Any:
        return json.loads(self.files["parts/parts.json"])

    @cached_property
    def modules(self) -> Any:
        return json.loads(self.files["parts/modules.json"])

    @property
    def standard_modules(self) -> frozenset[str]:
        """The full name of every module of the standard library that the page has."""
        return frozenset(self.modules["stdlib"])

    @property
    def platform(self) -> str:
        return f"pyemscripten_{self.parts['pyodide']['abi_version']}_wasm32"

    @property
    def python_version(self) -> str:
        return str(self.parts["pyodide"]["python"])

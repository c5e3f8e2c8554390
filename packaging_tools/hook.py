"""The hatchling build hook. It runs for wheels and for editable installs alike."""

import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BrowserPartsHook(BuildHookInterface):  # type: ignore[type-arg]
    _scratch: tempfile.TemporaryDirectory[str] | None = None

    def dependencies(self) -> list[str]:
        self._make_neighbours_importable()
        from packaging_tools import libraries, npm

        return libraries.requirements() + ([] if npm.system_node() else [npm.NODE_WHEEL])

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._make_neighbours_importable()
        from packaging_tools import layout, vendor

        vendor.prepare()
        if version == "editable":
            return  # a checkout bundles web/ afresh on every `answertree build`
        self._scratch = tempfile.TemporaryDirectory()
        bundles = Path(self._scratch.name)
        vendor.bundle_web(bundles)
        shipped = {layout.VENDOR / name: name for name in vendor.SHIPPED}
        shipped |= {folder: folder.name for folder in bundles.iterdir()}
        shipped[layout.ROOT / "examples"] = "examples"  # the desk offers them
        for folder, name in shipped.items():
            build_data["force_include"][str(folder)] = f"answertree/_vendor/{name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self._scratch is not None:
            self._scratch.cleanup()

    def _make_neighbours_importable(self) -> None:
        if self.root not in sys.path:  # hatchling loads this file by its path
            sys.path.insert(0, self.root)

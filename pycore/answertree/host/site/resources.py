"""Where the browser's files are: inside an installed wheel, or around a checkout."""

import json
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

from answertree.host.errors import UserError
from answertree.host.site import bundler

PACKAGE = Path(__file__).resolve().parents[2]
_VENDOR = PACKAGE / "_vendor"


def vendor_folder() -> Path:
    """Return the folder that packaging_tools/vendor.py fills and describes."""
    if not (_VENDOR / "parts" / "parts.json").is_file():
        raise UserError(
            "This copy of answertree has no browser parts. They are fetched when it is installed: "
            "run `pip install -e .` in its folder."
        )
    return _VENDOR


def web_folder() -> Path:
    """Return web/. A wheel has only its bundles, `page/tex.json` and `preview/`."""
    shipped = _VENDOR / "web"
    return shipped if shipped.is_dir() else PACKAGE.parents[1] / "web"


def web_files() -> dict[str, str]:
    """Return the bundled page and runtime by file name."""
    web = web_folder()
    if web.parent == _VENDOR:
        return _texts(web)
    with tempfile.TemporaryDirectory() as scratch:
        try:
            bundler.bundle(web, vendor_folder() / "tools" / "node_modules", Path(scratch))
        except bundler.BundleError as error:
            raise UserError(f"The page's JavaScript in {web} has a mistake:\n{error}") from None
        return _texts(Path(scratch))


def _texts(folder: Path) -> dict[str, str]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {
        path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8")
        for path in paths
        if "__pycache__" not in path.parts  # installers compile every .py that they see
    }


@cache
def listing(name: str) -> Any:
    """Return `parts` or `modules`, the two descriptions of what was compiled."""
    return json.loads((vendor_folder() / "parts" / f"{name}.json").read_text(encoding="utf-8"))


def page_modules() -> frozenset[str]:
    """Return the full name of every module of the standard library that the page has."""
    return frozenset(listing("modules")["stdlib"])

"""Gathers the browser's files: from inside an installed wheel, or from around a checkout."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from answertree.host.tools import esbuild, pip
from answertree.teaching.errors import UserError
from answertree.teaching.site.kit import Kit

PACKAGE = Path(__file__).resolve().parents[1]
_VENDOR = PACKAGE / "_vendor"
# A run tells its author, in English, why a blank cannot read or accept an answer.
_AREAS_FOR_AUTHORS = ("blanks", "fields", "judging", "problem")
_BUNDLES_KEPT = 4
_CODE = (".py", ".pyc")


def shipped_kit() -> Kit:
    folders = {name: vendor_folder() / name for name in ("parts", "browser", "licences")}
    files = _gathered(folders | {"web": _bundled("web", esbuild.bundle)})
    files |= _compiled("teaching", sorted((PACKAGE / "teaching").rglob("*.py")))
    return Kit(files | _core(), pip.download)


def desk_kit() -> Kit:
    """The kit that the desk's operations have: with the examples, and the helpers' source."""
    shipped = _VENDOR / "examples"
    examples = shipped if shipped.is_dir() else PACKAGE.parents[1] / "examples"
    kit = shipped_kit()
    more = _gathered({"examples": examples, "author": PACKAGE / "author"})
    return replace(kit, files={**kit.files, **more})


def kit_for_building_the_desk() -> Kit:
    kit = desk_kit()
    bundle = _bundled("desk-web", esbuild.bundle_desk)
    own = _gathered({"desk": _VENDOR / "desk", "desk/web": bundle})
    data = [*(PACKAGE / "teaching").rglob("*.*"), *(PACKAGE / "messages").rglob("*.json")]
    python = {_name(path): path.read_bytes() for path in data if path.suffix not in _CODE}
    own |= {f"desk/python/{name}": code for name, code in (python | kit.folder("teaching")).items()}
    return replace(kit, files={**kit.files, **own})


def vendor_folder() -> Path:
    """Return the folder that packaging_tools/vendor.py fills and describes."""
    if not (_VENDOR / "parts" / "parts.json").is_file():
        raise UserError(
            "This copy of answertree has no browser parts. They are fetched when it is installed: "
            "run `pip install -e .` in its folder."
        )
    return _VENDOR


def web_folder() -> Path:
    """Return web/. A wheel has only its bundles and `preview/`."""
    shipped = _VENDOR / "web"
    return shipped if shipped.is_dir() else PACKAGE.parents[1] / "web"


def _bundled(name: str, make: Callable[[Path, Path, Path], None]) -> Path:
    """In a checkout, bundle web/ unless that has been done since it last changed."""
    web = web_folder()
    if web.parent == _VENDOR:
        return _VENDOR / name
    digest = hashlib.sha256(Path(esbuild.__file__).read_bytes())
    digest.update((_VENDOR / "tools.stamp").read_bytes())
    for path, content in _contents(web).items():
        if make is esbuild.bundle_desk or not path.startswith("desk/"):
            digest.update(b"\0".join([path.encode(), content, b""]))
    bundles = _VENDOR / f"{name}-bundles"
    bundle = bundles / digest.hexdigest()[:16]
    if not bundle.is_dir():
        bundles.mkdir(exist_ok=True)
        for stale in sorted(bundles.glob("[!.]*"), key=os.path.getmtime)[:-_BUNDLES_KEPT]:
            shutil.rmtree(stale, ignore_errors=True)
        with tempfile.TemporaryDirectory(dir=bundles, prefix=".") as scratch:
            fresh = Path(scratch, "web")
            try:
                make(web, _VENDOR / "tools" / "node_modules", fresh)
            except esbuild.BundleError as error:
                raise UserError(f"The page's JavaScript in {web} has a mistake:\n{error}") from None
            with suppress(OSError):  # another process made the same bundle first
                fresh.rename(bundle)
    return bundle


def _gathered(folders: Mapping[str, Path]) -> dict[str, bytes]:
    return {
        f"{name}/{path}": content
        for name, folder in folders.items()
        for path, content in _contents(folder).items()
    }


def _contents(folder: Path) -> dict[str, bytes]:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        # Installers compile every .py that they see.
        if path.is_file() and "__pycache__" not in path.parts
    }


def _core() -> dict[str, bytes]:
    files = _compiled("core", esbuild.core_sources(PACKAGE))
    for area in _AREAS_FOR_AUTHORS:
        name = f"messages/en/{area}.json"
        files[f"core/answertree/{name}"] = (PACKAGE / name).read_bytes()
    return files


def _compiled(folder: str, sources: Iterable[Path]) -> dict[str, bytes]:
    files = {}
    for path in sources:
        name, source = _name(path), path.read_bytes()
        bytecode = _VENDOR / folder / hashlib.sha256(name.encode() + source).hexdigest()[:32]
        if bytecode.is_file():
            files[f"{folder}/{name}c"] = bytecode.read_bytes()
        else:  # in a checkout, a file edited since the install
            files[f"{folder}/{name}"] = source
    return files


def _name(path: Path) -> str:
    return path.relative_to(PACKAGE.parent).as_posix()

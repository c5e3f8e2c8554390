"""Fills `answertree/_vendor` with the pinned third-party parts, ready for a site.

    tools/     npm's packages as package-lock.json pins them; never shipped
    pieces/    the large files as they are made, a folder for each slow step; never shipped
    parts/     all of those, gzipped, and parts.json and modules.json, which describe them
    core/      bytecode for the core, each file named by the hash of its source
    teaching/  the same for `teaching`
    browser/   PyScript, and KaTeX's styles and fonts
    licences/
    desk/      the further libraries of the teacher's desk, and their licences

By hand: `python -m packaging_tools.vendor`. Steps whose inputs have not changed are skipped.
"""

import hashlib
import shutil
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from packaging_tools import python_parts as python
from packaging_tools.browser_files import collect_licences, make_browser_files
from packaging_tools.desk_parts import compile_teaching, make_desk_parts, teaching_sources
from packaging_tools.layout import HERE, MODULES, PACKAGE, ROOT, VENDOR, VendorError, bundler
from packaging_tools.libraries import LIBRARIES, PINS
from packaging_tools.npm import npm

SHIPPED = ("parts", "core", "teaching", "browser", "licences", "desk")


def prepare() -> None:
    lock, browser = ROOT / "package-lock.json", HERE / "browser_files.py"
    _step("tools", [lock], _install_tools)
    _step("browser", [lock, browser, HERE / "pyscript-entry.mjs"], make_browser_files)
    _step("licences", [lock, browser], collect_licences, also=str(PINS))

    ours = [HERE / name for name in ("python_parts.py", "compile.mjs", "bytecode.py", "trace.py")]
    compiler = [python.PYODIDE / "package.json", *ours]
    pieces = {"interpreters": _step("pieces/interpreters", [lock, *ours], python.make_interpreters)}
    for name, distributions in LIBRARIES.items():
        make, pins = partial(python.make_library, name), [PINS[each] for each in distributions]
        pieces[name] = _step(f"pieces/{name}", compiler, make, also=str(pins))
    wanted = python.wanted_at_start(pieces["sympy"])
    pieces["stdlib"] = _step("pieces/stdlib", compiler, partial(python.make_stdlib, wanted), wanted)

    folders = list(pieces.values())
    abouts = [folder / python.ABOUT for folder in folders]
    _step("parts", [*ours, *abouts], partial(python.assemble_parts, folders))
    _step("core", [*compiler, *bundler["core_sources"](PACKAGE)], python.compile_core)
    _step("teaching", [*compiler, *teaching_sources()], compile_teaching)
    _step("desk", [*compiler, lock, HERE / "desk_parts.py"], make_desk_parts, also=str(PINS))


def bundle_web(out: Path) -> None:
    bundler["bundle"](ROOT / "web", MODULES, out / "web")
    bundler["bundle_desk"](ROOT / "web", MODULES, out / "desk-web")


def _step(name: str, inputs: Iterable[Path], make: Callable[[Path], None], also: str = "") -> Path:
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, inputs)) + also.encode()).hexdigest()
    folder, stamp = VENDOR / name, VENDOR / f"{name}.stamp"
    if folder.is_dir() and stamp.is_file() and stamp.read_text() == digest:
        return folder
    # Made aside, so that an interrupted run leaves the last good folder in place.
    fresh = VENDOR / f"{name}.new"
    shutil.rmtree(fresh, ignore_errors=True)
    fresh.mkdir(parents=True)
    make(fresh)
    shutil.rmtree(folder, ignore_errors=True)
    fresh.rename(folder)
    stamp.write_text(digest)
    return folder


def _install_tools(out: Path) -> None:
    for name in ("package.json", "package-lock.json"):
        shutil.copyfile(ROOT / name, out / name)
    if npm("ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", cwd=out) != 0:
        raise VendorError(
            "npm could not fetch the browser parts; its reason is above. Behind a proxy or a "
            "mirror, set npm_config_registry or npm_config_https_proxy, and install again."
        )


if __name__ == "__main__":
    prepare()

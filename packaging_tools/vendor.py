"""Fills `answertree/_vendor` with the pinned third-party parts, ready for a site.

    tools/     npm's packages as package-lock.json pins them; never shipped
    parts/     the large files, gzipped, and parts.json, which describes them
    core/      bytecode for the core, each file named by the hash of its source
    browser/   PyScript, and KaTeX's styles and fonts
    licences/

By hand: `python -m packaging_tools.vendor`. Steps whose inputs have not changed are skipped.
"""

import hashlib
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path

from packaging_tools.browser_files import collect_licences, make_browser_files
from packaging_tools.layout import HERE, MODULES, PACKAGE, ROOT, VENDOR, VendorError, bundler
from packaging_tools.npm import npm
from packaging_tools.python_parts import compile_core, core_imports, make_parts

SHIPPED = ("parts", "core", "browser", "licences")


def prepare() -> None:
    lock = ROOT / "package-lock.json"
    compiler = [lock, HERE / "python_parts.py", HERE / "compile.mjs", HERE / "bytecode.py"]
    _step("tools", [lock], _install_tools)
    _step(
        "browser",
        [lock, HERE / "browser_files.py", HERE / "pyscript-entry.mjs"],
        make_browser_files,
    )
    _step("licences", [lock, HERE / "browser_files.py"], collect_licences)
    _step("parts", [*compiler, HERE / "trace.py"], make_parts, also=core_imports())
    _step("core", [*compiler, *bundler["core_sources"](PACKAGE)], compile_core)


def bundle_web(out: Path) -> None:
    bundler["bundle"](ROOT / "web", MODULES, out)


def _step(name: str, inputs: Iterable[Path], make: Callable[[Path], None], also: str = "") -> None:
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, inputs)) + also.encode()).hexdigest()
    folder, stamp = VENDOR / name, VENDOR / f"{name}.stamp"
    if folder.is_dir() and stamp.is_file() and stamp.read_text() == digest:
        return
    # Made aside, so that an interrupted run leaves the last good folder in place.
    fresh = VENDOR / f"{name}.new"
    shutil.rmtree(fresh, ignore_errors=True)
    fresh.mkdir(parents=True)
    make(fresh)
    shutil.rmtree(folder, ignore_errors=True)
    fresh.rename(folder)
    stamp.write_text(digest)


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

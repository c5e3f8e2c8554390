"""Bundles web/ with esbuild: once when the wheel is built, and after each edit in a checkout.

The build hook loads this file by its path, so it imports nothing from the package.
"""

import os
import shutil
import subprocess
from collections.abc import Iterable, Mapping
from pathlib import Path

# Parts of the package that the page has no use for.
_NOT_FOR_THE_PAGE = {"_vendor", "host", "teaching", "__main__.py"}

_ENTRIES = {
    "page": "page/main.js",
    "feedback": "feedback/main.js",
    "front": "front/main.js",
    "guard": "runtime/guard.js",
    "micropython": "runtime/micropython.js",
    "worker": "runtime/worker/main.js",
    "deno": "runtime/jobs/deno.js",
    "service": "runtime/service/main.js",
}
_STYLES = {
    "page.css": ("shared/base.css", "shared/printed.css", "page/styles/*.css"),
    "front.css": ("shared/base.css", "front/front.css"),
    "printed.css": ("shared/printed.css",),
}
_COPIES = ("index.html", "page/body.html", "front/front.html", "runtime/worker/boot.py")

_DESK_ENTRIES = {
    "desk": "desk/main.js",
    "teaching": "desk/runtime/workers/teaching.js",
    "scripts": "desk/runtime/workers/scripts.js",
    "clock": "desk/runtime/workers/clock.js",
    "preview": "desk/preview/page.js",
}
_DESK_STYLES = {
    "desk.css": ("shared/base.css", "shared/printed.css", "desk/styles/*.css"),
    "preview.css": ("desk/preview/page.css",),
}
_COMPILED = shutil.ignore_patterns("__pycache__")


class BundleError(RuntimeError):
    pass


def core_sources(package: Path) -> list[Path]:
    """Return the Python files that the page's worker needs."""
    parts = [part for part in package.iterdir() if part.name not in _NOT_FOR_THE_PAGE]
    nested = [path for part in parts if part.is_dir() for path in part.rglob("*.py")]
    return sorted([*(part for part in parts if part.suffix == ".py"), *nested])


def esbuild(node_modules: Path, *arguments: str | Path, cwd: Path | None = None) -> None:
    platform_package = next((node_modules / "@esbuild").iterdir())
    program = platform_package / ("esbuild.exe" if os.name == "nt" else "bin/esbuild")
    done = subprocess.run(
        [program, "--log-level=error", "--charset=utf8", *arguments],
        cwd=cwd,
        env=os.environ | {"NODE_PATH": str(node_modules)},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    if done.returncode != 0:
        raise BundleError(done.stderr)


def bundle(web: Path, node_modules: Path, out: Path) -> None:
    """Write to `out` everything that a site takes from `web`."""
    _bundle(web, node_modules, out, _ENTRIES, _STYLES)
    for name in _COPIES:
        shutil.copyfile(web / name, out / Path(name).name)
    shutil.copytree(web / "preview", out / "preview")  # for `serve`
    shutil.copytree(web / "page" / "ui", out / "ui", ignore=_COMPILED)


def bundle_desk(web: Path, node_modules: Path, out: Path) -> None:
    """Write to `out` what the teacher's desk takes besides."""
    _bundle(web, node_modules, out, _DESK_ENTRIES, _DESK_STYLES)
    for name in ("body.html", "preview/preview_main.py"):
        shutil.copyfile(web / "desk" / name, out / Path(name).name)
    shutil.copytree(web / "desk" / "ui", out / "ui", ignore=_COMPILED)


def _bundle(
    web: Path,
    node_modules: Path,
    out: Path,
    entries: Mapping[str, str],
    styles: Mapping[str, Iterable[str]],
) -> None:
    esbuild(
        node_modules,
        *(f"{name}={web / entry}" for name, entry in entries.items()),
        "--bundle",
        "--format=esm",
        "--target=es2022",
        "--minify-whitespace",
        "--minify-syntax",
        "--tsconfig-raw={}",
        # The pinned copies, even where a developer has a node_modules of their own.
        f"--alias:katex={web / 'runtime' / 'katex.js'}",
        "--alias:katex-proper=./katex/dist/katex.min.js",
        "--alias:dompurify=./dompurify/dist/purify.min.js",
        "--alias:pyodide=./pyodide/pyodide.mjs",
        "--alias:micropython=./@micropython/micropython-webassembly-pyscript/micropython.mjs",
        # The import map resolves these two. The rest are for Node, and never reached.
        "--external:@pyscript/core",
        "--external:answertree:*",
        *(f"--external:{name}" for name in ("node:*", "ws", "fs", "path", "url", "crypto")),
        f"--outdir={out}",
        cwd=node_modules,
    )
    for name, patterns in styles.items():
        sheets = (sheet for pattern in patterns for sheet in sorted(web.glob(pattern)))
        (out / name).write_bytes(b"\n".join(map(Path.read_bytes, sheets)))

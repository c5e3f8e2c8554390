"""Takes from npm's packages what a site uses as it is, and their licences."""

import re
import shutil
from pathlib import Path

from packaging_tools.layout import HERE, MODULES, ROOT, bundler
from packaging_tools.libraries import FOR_THE_DESK, PINS, licence_of


def make_browser_files(out: Path) -> None:
    # The page turns these plugins off, so they are never asked for.
    unused = "codemirror deprecations donkey py-editor py-game py-terminal pyodide_graph toml zip"
    bundler["esbuild"](
        MODULES,
        HERE / "pyscript-entry.mjs",
        "--alias:@pyscript/core=./@pyscript/core/dist/core.js",
        "--bundle",
        "--format=esm",
        "--minify",
        *(f"--external:./{name}*" for name in unused.split()),
        f"--outfile={out / 'pyscript.js'}",
        cwd=MODULES,
    )
    katex = MODULES / "katex" / "dist"
    shutil.copyfile(katex / "katex.min.js", out / "katex.cjs")  # for feedback pages
    css = (katex / "katex.min.css").read_text(encoding="utf-8")
    # Every browser that runs Pyodide reads WOFF2.
    css = re.sub(r',url\(fonts/[^)]+\.(?:woff|ttf)\) format\("\w+"\)', "", css)
    (out / "katex.css").write_text(css, encoding="utf-8")
    (out / "fonts").mkdir()
    for font in (katex / "fonts").glob("*.woff2"):
        shutil.copyfile(font, out / "fonts" / font.name)


def collect_licences(out: Path) -> None:
    for name in ("@pyscript/core", "dompurify", "katex"):
        shutil.copyfile(MODULES / name / "LICENSE", out / f"{name.strip('@').split('/')[0]}.txt")
    for name in PINS.keys() - FOR_THE_DESK:
        (out / f"{name}.txt").write_bytes(licence_of(name))
    # These two npm packages name their licence without carrying its text.
    mpl = (MODULES / "dompurify" / "LICENSE-MPL").read_text(encoding="utf-8")
    (out / "pyodide.txt").write_text(
        "Pyodide is under the Mozilla Public License 2.0, below. Its source is at\n"
        "https://github.com/pyodide/pyodide. It holds CPython and its standard library,\n"
        "Copyright (c) 2001 Python Software Foundation, under the PSF License Version 2\n"
        "(https://docs.python.org/3/license.html), shipped here as bytecode without docstrings.\n\n"
        + mpl,
        encoding="utf-8",
    )
    mit = (MODULES / "katex" / "LICENSE").read_text(encoding="utf-8")
    (out / "micropython.txt").write_text(
        "MicroPython (https://github.com/micropython/micropython) is under the MIT License.\n\n"
        "Copyright (c) Damien P. George and contributors\n\n"
        + mit[mit.index("Permission is hereby granted") :],
        encoding="utf-8",
    )
    shutil.copyfile(ROOT / "LICENSE", out / "answertree.txt")

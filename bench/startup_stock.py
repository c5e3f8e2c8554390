"""The baseline for startup.py: a page as PyScript's own guide would have it, self-hosted."""

import json
import shutil
import zipfile
from importlib.metadata import distribution
from pathlib import Path

from answertree.host.kit import vendor_folder

PAGE = """<!doctype html>
<meta charset="utf-8">
<link rel="icon" href="data:,">
<script type="module" src="pyscript/core.js"></script>
<main></main>
<py-config>{config}</py-config>
<script type="py" src="main.py"></script>
"""

# It draws no mathematics, which only favours it.
MAIN = """
import random
from pyscript import document, when, window

class Waiting(BaseException):
    pass

def play(answers):
    shown, left = [], list(answers)
    def ask():
        if not left:
            raise Waiting
        return left.pop(0)
    random.seed(SEED)
    try:
        exec(SCRIPT, {"print": shown.append, "input": ask})
    except Waiting:
        pass
    except Exception as wrong:
        shown.append(str(wrong))
    document.querySelector("#asked").textContent = " ".join(shown)

import sympy
stored = window.localStorage.getItem("answer") or ""
document.querySelector("main").innerHTML = f'<p id="asked"></p><input data-field value="{stored}">'
play([stored] if stored else [])

@when("keydown", "input")
def check(event):
    window.localStorage.setItem("answer", event.target.value)
    play([event.target.value])
"""


def write_stock_site(script: str, seed: int, out: Path) -> None:
    modules = vendor_folder() / "tools" / "node_modules"
    unused = shutil.ignore_patterns("*.map", "*.d.ts", "*.html")
    shutil.copytree(modules / "@pyscript" / "core" / "dist", out / "pyscript", ignore=unused)
    shutil.copytree(modules / "pyodide", out / "pyodide", ignore=unused)
    for name in ("sympy", "mpmath"):
        _write_wheel(name, out / f"{name}.whl")
    # `files` unpacks the wheels directly. `packages` would load micropip first, and be slower.
    wheels = {"./sympy.whl": "./*", "./mpmath.whl": "./*"}
    config = json.dumps({"interpreter": "./pyodide/pyodide.mjs", "files": wheels})
    (out / "index.html").write_text(PAGE.format(config=config), encoding="utf-8")
    (out / "main.py").write_text(f"SCRIPT = {script!r}\nSEED = {seed}\n{MAIN}", encoding="utf-8")


def _write_wheel(name: str, path: Path) -> None:
    """Zip the installed files up again, so that the benchmark needs no network."""
    installed = distribution(name)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as wheel:
        for file in installed.files or ():
            if file.suffix != ".pyc" and ".." not in file.parts:
                wheel.write(str(installed.locate_file(file)), file.as_posix())

"""What the teacher's desk has beyond a student's site, kept apart so that no site carries it."""

import json
from pathlib import Path

from packaging_tools import python_parts as python
from packaging_tools.layout import MODULES, PACKAGE, ROOT
from packaging_tools.libraries import FOR_THE_DESK, files_of, licence_of


def make_desk_parts(out: Path) -> None:
    files = {path: content for name in FOR_THE_DESK for path, content in files_of(name).items()}
    with python._piece(out) as raw:
        python._in_pyodide("library", "desk", raw, files)
    (out / "licences").mkdir()
    licences = {name: licence_of(name) for name in FOR_THE_DESK}
    for package in _editor_packages():
        licences[package.lstrip("@").replace("/", "-")] = (
            MODULES / package / "LICENSE"
        ).read_bytes()
    for name, text in licences.items():
        (out / "licences" / f"{name}.txt").write_bytes(text)


def teaching_sources() -> list[Path]:
    return sorted((PACKAGE / "teaching").rglob("*.py"))


def compile_teaching(out: Path) -> None:
    paths = teaching_sources()
    files = {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in paths}
    python._in_pyodide("core", "", out, files)


def _editor_packages() -> set[str]:
    locked = json.loads((ROOT / "package-lock.json").read_bytes())["packages"]
    queue = [name for name in locked[""]["dependencies"] if name.startswith("@codemirror/")]
    for name in queue:
        queue += locked[f"node_modules/{name}"].get("dependencies", {}).keys() - queue
    return set(queue)

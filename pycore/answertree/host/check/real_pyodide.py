"""Replays variants in the Pyodide that the package ships, which only Node can start for us."""

import gzip
import io
import tempfile
import zipfile
from collections.abc import Sequence
from pathlib import Path

from answertree.host.check.crew import modules_of
from answertree.host.check.jobs import Transcript
from answertree.host.check.node import ask_node
from answertree.host.check.replays import IN_THE_PAGE, changes, fault, is_steady, plays_of
from answertree.host.check.survey import Survey
from answertree.host.kit import PACKAGE, shipped_kit, vendor_folder
from answertree.teaching.checking.findings import Role, Trouble
from answertree.teaching.site.python_parts import core_archive

_SEEDS_EACH = 10
_SECONDS = 300  # of the clock on the wall, so generous
_PROGRAM = """
import gc, json, sys
sys.path.insert(0, "/lib/core.zip")
import _answertree_boot
_answertree_boot.install(packs)
gc.enable()
from answertree.teaching.checking.trials import Trial
from answertree.problem import Script, run
json.dumps([Trial((), run(Script(*script), int(seed), answers)).transcript
            for script, seed, answers in plays])
"""


def replay_in_pyodide(surveys: Sequence[Survey], node: str, absent: set[str]) -> None:
    """Leave out problems that need an `absent` module, or are known not to work in the page."""
    chosen = [
        (one, plays_of(one.examined[:_SEEDS_EACH]))
        for one in surveys
        if is_steady(one)
        and absent.isdisjoint(modules_of(one.problem))
        and not any(found.kind is Trouble.BROWSER for found in one.findings)
    ]
    asked = [
        (one, seen, play) for one, seen in chosen for play in seen if play.role is Role.STUDENT
    ]
    requests = [
        # As text, since a JavaScript number would round a long ID.
        ((script.code, script.name, script.guarded), str(play.seed), play.answers)
        for one, _, play in asked
        for script in [one.problem.script]
    ]
    for (one, seen, play), got in zip(asked, _transcripts(requests, node), strict=True):
        for _, change in changes(seen, [play], [got]):
            one.findings.append(fault(Trouble.BROWSER, play, IN_THE_PAGE.format(change)))


def _transcripts(plays: Sequence[object], node: str) -> list[Transcript]:
    if not plays:
        return []
    packs = list(shipped_kit().modules["packs"])
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "pyodide.asm.wasm").write_bytes(_part("pyodide-wasm"))
        (folder / "python_stdlib.zip").write_bytes(_part("stdlib-first"))
        (folder / "glue.mjs").write_bytes(
            b"const self = Object.create(globalThis, {location: {value: {href: import.meta.url}}});"
            + _part("pyodide-glue")
            + b";export default pyodideGlue.default;"
        )
        (folder / "core.zip").write_bytes(_core())
        for pack in packs:
            (folder / pack).write_bytes(_part(pack))
        request = {
            "loader": str(vendor_folder() / "browser" / "pyodide.mjs"),
            "folder": scratch,
            "info": shipped_kit().parts["pyodide"],
            "packs": packs,
            "program": _PROGRAM,
            "plays": plays,
        }
        return [tuple(lines) for lines in ask_node(node, "replay.mjs", request, seconds=_SECONDS)]


def _part(name: str) -> bytes:
    return gzip.decompress((vendor_folder() / "parts" / f"{name}.gz").read_bytes())


def _core() -> bytes:
    """Return the page's archive, with the part of `checking` that makes a transcript."""
    buffer = io.BytesIO(core_archive(shipped_kit()))
    with zipfile.ZipFile(buffer, "a") as archive:
        archive.writestr("answertree/teaching/__init__.py", "")
        for name in ("__init__.py", "findings.py", "trials.py"):
            archive.writestr(
                f"answertree/teaching/checking/{name}",
                (PACKAGE / "teaching" / "checking" / name).read_bytes(),
            )
    return buffer.getvalue()

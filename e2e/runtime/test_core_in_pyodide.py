import gzip
import json
import re
import subprocess
from importlib.util import find_spec
from pathlib import Path

import pytest

from answertree.host.kit import shipped_kit, vendor_folder
from answertree.teaching.site.python_parts import core_archive
from packaging_tools.npm import node_executable
from tests.disk import ROOT

PYTEST = ("pytest", "_pytest", "pluggy", "iniconfig", "packaging", "pygments")
FOR_TEACHING = ("jinja2", "markupsafe", "openpyxl", "et_xmlfile", "tomlkit")


@pytest.mark.parametrize(
    ("chosen", "libraries"),
    [
        (["tests", "--ignore=tests/host", "--ignore=tests/teaching"], PYTEST),
        (["tests/teaching"], PYTEST + FOR_TEACHING),
    ],
    ids=["core", "teaching"],
)
def test_a_layers_own_tests_pass_inside_pyodide(chosen, libraries, tmp_path):
    parts = vendor_folder() / "parts"
    (tmp_path / "stdlib.zip").write_bytes(gzip.decompress((parts / "stdlib-first.gz").read_bytes()))
    (tmp_path / "core.zip").write_bytes(core_archive(shipped_kit()))
    tools = {f"/tools/{name}": Path(find_spec(name).origin).parent for name in libraries}
    settings = {
        "pyodideFolder": vendor_folder() / "tools" / "node_modules" / "pyodide",
        "parts": parts,
        "stdlib": tmp_path / "stdlib.zip",
        "core": tmp_path / "core.zip",
        "packs": list(shipped_kit().modules["packs"]),
        "shim": find_spec("py").origin,
        "mounts": {"/project": ROOT, **tools},
        "options": [
            *(*chosen, "--ignore-glob=*_properties.py", "-q", "--tb=short", "--durations=10"),
            *("--capture=sys", "-p", "no:cacheprovider", "-p", "no:faulthandler"),
        ],
    }
    runner = Path(__file__).with_name("pytest_in_pyodide.mjs")
    done = subprocess.run(
        [node_executable(), runner, json.dumps(settings, default=str)],
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    print(done.stdout[-20_000:], done.stderr[-3000:])
    assert done.returncode == 0
    assert done.stdout.startswith("emscripten 3.14")
    assert int(re.search(r"(\d+) passed", done.stdout)[1]) > 300

"""Runs this folder's small Node programs. A teacher need not have Node, so all is optional."""

import json
import shutil
import subprocess
from functools import cache
from pathlib import Path
from typing import Any

_OLDEST = 20


class NodeFailed(RuntimeError):
    pass


@cache
def find_node() -> str | None:
    path = shutil.which("node")
    if path is None:
        return None
    try:
        version = subprocess.run([path, "--version"], capture_output=True, timeout=60, check=True)
        return path if int(version.stdout.lstrip(b"v").partition(b".")[0]) >= _OLDEST else None
    except (OSError, ValueError, subprocess.SubprocessError):
        return None


def ask_node(node: str, program: str, request: object, *, seconds: float) -> Any:
    """Hand `request` to the program as JSON, and return the JSON on its last line."""
    try:
        done = subprocess.run(
            [node, Path(__file__).with_name(program)],
            input=json.dumps(request).encode(),
            capture_output=True,
            timeout=seconds,
            check=True,
        )
        return json.loads(done.stdout.splitlines()[-1])
    except subprocess.TimeoutExpired:
        raise NodeFailed(f"it took more than {seconds:g} s") from None
    except subprocess.CalledProcessError as error:
        lines = error.stderr.decode(errors="replace").strip().splitlines() or ["no reason given"]
        raise NodeFailed(lines[-1][:200]) from None
    except (OSError, ValueError, IndexError) as error:
        raise NodeFailed(str(error)) from None

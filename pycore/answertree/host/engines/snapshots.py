"""Python's memory once its imports are done, kept on disk so that a command starts sooner.

A snapshot is a line of JSON that says where the heap's pieces go, and then those pieces. It is
taken before any script has run.
"""

import json
import os
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path

from answertree.host.cache import cache_folder

_KEPT = 12  # about 35 MB each
_HASH_SEEDS_KEPT = 3  # `check` tries more only on a script that makes a set


def find(name: str) -> bytes | None:
    with suppress(OSError):
        for path in cache_folder("snapshots").glob(f"{name}.*"):
            snapshot = path.read_bytes()
            if path.name == _file_name(name, snapshot):
                with suppress(OSError):  # a cache that can only be read still serves
                    path.touch()
                return snapshot
    return None


def keep(name: str, snapshot: bytes, *, hash_seed: int) -> None:
    """A cache that cannot be written costs only time."""
    if hash_seed >= _HASH_SEEDS_KEPT:
        return
    folder = cache_folder("snapshots")
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=folder, delete=False) as partial:
            partial.write(snapshot)
        Path(partial.name).replace(folder / _file_name(name, snapshot))
        for path in sorted(folder.iterdir(), key=os.path.getmtime)[:-_KEPT]:
            path.unlink()


def is_whole(snapshot: bytes) -> bool:
    note = snapshot[: snapshot.find(b"\n") + 1]
    try:
        size = sum(end - start for start, end in json.loads(note)["ranges"])
    except (ValueError, TypeError):
        return False
    return bool(len(note) + size == len(snapshot))


def _file_name(name: str, snapshot: bytes) -> str:
    """Pyodide checks nothing of a snapshot's heap, and a flipped bit there could change a grade."""
    return f"{name}.{zlib.crc32(snapshot):08x}"

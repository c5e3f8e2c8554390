"""States kept for later, and a stack of them."""

import json
from collections import deque
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any, Self

from answertree.backtrack._states import State, copied, fingerprint


@dataclass(frozen=True, slots=True)
class Snapshot:
    """Made by `capture`. `state` is for reading; `restore` gives a copy to work on."""

    id: str
    time: float
    state: State
    metadata: State

    def restore(self) -> dict[str, Any]:
        return copied(dict(self.state))


def capture(
    state: State, *, time: float = 0.0, metadata: State | None = None, id: str | None = None
) -> Snapshot:
    """Copy `state` deeply. The id is by default a fingerprint of the other three arguments."""
    kept, notes = copied(dict(state)), copied(dict(metadata or {}))
    return Snapshot(fingerprint((kept, time, notes)) if id is None else id, time, kept, notes)


class SnapshotStack:
    """Iterates newest first. Past `limit`, each push drops the oldest snapshot."""

    def __init__(self, limit: int | None = None) -> None:
        if limit is not None and limit < 1:
            raise ValueError(f"limit must be at least 1, not {limit}")
        self._snapshots: deque[Snapshot] = deque(maxlen=limit)

    def __len__(self) -> int:
        return len(self._snapshots)

    def __iter__(self) -> Iterator[Snapshot]:
        return reversed(self._snapshots)

    def push(self, snapshot: Snapshot) -> None:
        self._snapshots.append(snapshot)

    def pop(self) -> Snapshot:
        newest = self.peek()
        self._snapshots.pop()
        return newest

    def peek(self) -> Snapshot:
        if not self._snapshots:
            raise IndexError("the stack holds no snapshot")
        return self._snapshots[-1]

    def to_json(self) -> str:
        """Refuses a value that would come back as something else, such as a tuple or a set."""
        for snapshot in self:
            for key, value in (*snapshot.state.items(), *snapshot.metadata.items()):
                if not _survives_json({key: value}):
                    raise ValueError(f"JSON cannot keep {key!r} of snapshot {snapshot.id} as it is")
        entries = [asdict(snapshot) for snapshot in self]
        return json.dumps({"limit": self._snapshots.maxlen, "snapshots": entries})

    @classmethod
    def from_json(cls, text: str) -> Self:
        match json.loads(text):
            case {"limit": int() | None as limit, "snapshots": list(entries)}:
                stack = cls(limit)
                for entry in reversed(entries):
                    stack.push(_read_snapshot(entry))
                return stack
        raise ValueError("a saved stack is an object with a limit and a list of snapshots")


def _survives_json(value: object) -> bool:
    try:
        return bool(json.loads(json.dumps(value, allow_nan=False)) == value)
    except (TypeError, ValueError):
        return False


def _read_snapshot(entry: object) -> Snapshot:
    match entry:
        case {
            "id": str(name),
            "time": int() | float() as time,
            "state": dict(state),
            "metadata": dict(metadata),
        }:
            return Snapshot(name, time, state, metadata)
    raise ValueError("a saved snapshot is an object with an id, a time, a state and metadata")

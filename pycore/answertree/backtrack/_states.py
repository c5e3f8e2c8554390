"""States as values: name one, compare two, and turn one into another."""

import hashlib
import pickle
from collections.abc import Mapping, Set
from copy import deepcopy
from dataclasses import dataclass, fields, is_dataclass
from typing import Any, TypeVar

State = Mapping[str, Any]
T = TypeVar("T")

_NUMBERS = (int, float)


@dataclass(frozen=True, slots=True)
class Comparison:
    """The keys in which a later state differs from an earlier one. False if there are none."""

    added: frozenset[str]
    removed: frozenset[str]
    changed: frozenset[str]

    def __bool__(self) -> bool:
        return bool(self.added or self.removed or self.changed)


@dataclass(frozen=True, slots=True)
class Diff:
    """What `apply` needs in order to turn one state into another."""

    updated: State
    removed: frozenset[str]


def copied(value: T) -> T:
    """Return a deep copy. Pickle makes one many times faster, where it can."""
    try:
        copy: T = pickle.loads(pickle.dumps(value, pickle.HIGHEST_PROTOCOL))
    except (pickle.PickleError, AttributeError, TypeError):  # a lambda, or a local class
        copy = deepcopy(value)
    return copy


def compare(before: State, after: State) -> Comparison:
    return Comparison(
        added=frozenset(after.keys() - before.keys()),
        removed=frozenset(before.keys() - after.keys()),
        changed=frozenset(key for key in before if key in after and before[key] != after[key]),
    )


def diff(before: State, after: State) -> Diff:
    """Return the change for which `apply(before, change) == after`."""
    keys = compare(before, after)
    updated = {key: after[key] for key in after if key in keys.added or key in keys.changed}
    return Diff(copied(updated), keys.removed)


def apply(state: State, change: Diff) -> dict[str, Any]:
    kept = {key: value for key, value in state.items() if key not in change.removed}
    return copied({**kept, **change.updated})


def merge(*states: State) -> dict[str, Any]:
    """Unite states. Nested mappings are united too; any other clash goes to the later state.

    >>> merge({"a": {"x": 1}, "b": 1}, {"a": {"y": 2}, "b": 2})
    {'a': {'x': 1, 'y': 2}, 'b': 2}
    """
    merged: dict[str, Any] = {}
    for state in states:
        for key, value in state.items():
            if isinstance(value, Mapping):
                earlier = merged.get(key)
                merged[key] = merge(earlier if isinstance(earlier, Mapping) else {}, value)
            else:
                merged[key] = copied(value)
    return merged


def fingerprint(value: object) -> str:
    """Return a hash that is the same in every process, whatever the order of keys or of a set."""
    return hashlib.sha256(_spell(value).encode(errors="backslashreplace")).hexdigest()[:32]


def _spell(value: object) -> str:
    if isinstance(value, str):
        return str.__repr__(value)
    if isinstance(value, float) and not value.is_integer():
        return float.__repr__(value)
    if isinstance(value, _NUMBERS):
        return hex(int(value))  # 1, 1.0 and True are equal; `str` refuses very long numbers
    if isinstance(value, list):
        return f"[{','.join(map(_spell, value))}]"
    if isinstance(value, tuple):
        return f"({','.join(map(_spell, value))})"
    if isinstance(value, Mapping):
        pairs = sorted(f"{_spell(key)}:{_spell(item)}" for key, item in value.items())
        return f"{{{','.join(pairs)}}}"
    if isinstance(value, Set):
        return f"set({','.join(sorted(map(_spell, value)))})"
    name = type(value).__qualname__
    if is_dataclass(value) and not isinstance(value, type):
        return name + _spell([getattr(value, f.name) for f in fields(value) if f.compare])
    text = repr(value)
    if " at 0x" in text:
        raise TypeError(f"a {name} has no stable hash, since its repr holds a memory address")
    return f"{name}<{text}>"

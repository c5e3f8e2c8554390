"""Our records as JSON, and back by their annotations.

What comes back may be from where a student's answer ran, so nothing is taken on trust.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache, partial
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints, is_typeddict

_hints: Callable[[Any], dict[str, Any]] = cache(partial(get_type_hints, include_extras=True))


def to_json(value: object) -> str:
    return json.dumps(value, default=_plain, separators=(",", ":"))


def _plain(value: Any) -> object:
    if is_dataclass(value):
        return {each.name: getattr(value, each.name) for each in fields(value) if each.init}
    raise TypeError(f"{type(value).__name__} is not JSON serializable")


def from_json(kind: Any, data: Any) -> Any:
    """Return the `kind` that parsed JSON stands for, or raise `ValueError`.

    `Annotated[kind, test]` must also pass that test.

    >>> from_json(tuple[tuple[int, str], ...] | None, [[1, "a"]])
    ((1, 'a'),)
    """
    if type(data) is kind or kind in (Any, object) or (kind is float and type(data) is int):
        return data
    origin, inner = get_origin(kind), get_args(kind)
    if origin is Annotated and inner[1](value := from_json(inner[0], data)):
        return value
    if origin in (UnionType, Union):
        for option in inner:
            with suppress(ValueError):
                return from_json(option, data)
    if origin is tuple and inner[-1] is not ...:
        return tuple(_each(inner, data))
    if origin in (tuple, list, frozenset, Sequence) and isinstance(data, list):
        return (list if origin is Sequence else origin)(from_json(inner[0], each) for each in data)
    if origin in (dict, Mapping) and isinstance(data, dict):
        return {key: from_json(inner[1], each) for key, each in data.items()}
    if isinstance(kind, type):
        with suppress(KeyError, TypeError):  # a field too many, or too few
            return _record(kind, data)
    raise ValueError(f"expected {kind}")


def _record(kind: type, data: Any) -> Any:
    if issubclass(kind, Enum):
        return kind(data)
    if issubclass(kind, tuple):
        return kind(*_each([*_hints(kind).values()], data))
    if is_dataclass(kind) and isinstance(data, dict):
        return kind(**{name: from_json(_hints(kind)[name], each) for name, each in data.items()})
    if is_typeddict(kind):
        return {name: from_json(get_origin(h) or h, data[name]) for name, h in _hints(kind).items()}
    raise ValueError(f"expected {kind}")


def _each(kinds: Sequence[Any], data: Any) -> list[Any]:
    if not isinstance(data, list):
        raise ValueError("expected a list")
    return [from_json(*pair) for pair in zip(kinds, data, strict=True)]

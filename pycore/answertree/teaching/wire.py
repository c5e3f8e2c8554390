"""Our records as JSON, and back by their annotations. Only for what our own code has written."""

import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints


def to_json(value: object) -> str:
    return json.dumps(value, default=_plain, separators=(",", ":"))


def _plain(value: Any) -> object:
    if is_dataclass(value):
        return {each.name: getattr(value, each.name) for each in fields(value) if each.init}
    raise TypeError(f"{type(value).__name__} is not JSON serializable")


def from_json(kind: Any, data: Any) -> Any:
    """Return the `kind` that parsed JSON stands for.

    >>> from_json(tuple[tuple[int, str], ...] | None, [[1, "a"]])
    ((1, 'a'),)
    """
    origin, inner = get_origin(kind), get_args(kind)
    if data is None:
        return None
    if origin is UnionType:
        return from_json(next(each for each in inner if each is not NoneType), data)
    if origin is tuple and inner[-1] is not ...:
        return tuple(map(from_json, inner, data))
    if origin in (tuple, list, frozenset):
        return origin(from_json(inner[0], each) for each in data)
    if origin in (dict, Mapping):
        return {key: from_json(inner[1], each) for key, each in data.items()}
    if not isinstance(kind, type):
        return data
    if is_dataclass(kind):
        return kind(**{name: from_json(_hints(kind)[name], each) for name, each in data.items()})
    if issubclass(kind, tuple):
        return kind(*map(from_json, _hints(kind).values(), data))
    return kind(data) if issubclass(kind, Enum) else data


_hints = cache(get_type_hints)

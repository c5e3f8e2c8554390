"""Makes Python 3.11 behave as the page's does, in the two ways that change a problem."""

import builtins
import math
import random
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

_plain_sum = sum


def may_differ_in_newer_python(code: str) -> bool:
    return sys.version_info < (3, 12) and bool(re.search(r"\bsum\(|randint|randrange", code))


@contextmanager
def as_newer_python() -> Iterator[None]:
    # In 3.11 `random` warns, through this name, of just those arguments that 3.12 refuses.
    warn = vars(random)["_warn"]
    vars(random)["_warn"], vars(builtins)["sum"] = _refuse, _compensated_sum
    try:
        yield
    finally:
        vars(random)["_warn"], vars(builtins)["sum"] = warn, _plain_sum


def _refuse(*_: object) -> None:
    raise TypeError("randint and randrange take no float; use // or int()")


def _compensated_sum(values: Iterable[Any], /, start: Any = 0) -> Any:
    """Add floats by Neumaier's method, as `sum` does from 3.12 on."""
    items = [start, *values]
    kinds = set(map(type, items))
    if float not in kinds or not kinds <= {int, float}:
        return _plain_sum(items[1:], start)
    total = lost = 0.0
    for item in items:
        added = total + item
        lost += (total - added) + item if abs(total) >= abs(item) else (item - added) + total
        total = added
    return total + lost if math.isfinite(lost) else total

"""JSON from anybody. A parser that overflows the browser's stack kills Python there."""

import json
import re
from itertools import accumulate
from typing import Any

# A tree of 200 levels nests 600 deep in its earlier shape.
MAX_NESTING = 700

_ALL_BUT_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++', re.DOTALL)
_NESTING = {"[": 1, "{": 1, "]": -1, "}": -1}


def shallow_json(text: str, **options: Any) -> Any:
    """Do as `json.loads`, but raise `RecursionError` while there is still stack to spare."""
    if text.count("[") + text.count("{") > MAX_NESTING:
        depths = accumulate(map(_NESTING.__getitem__, _ALL_BUT_BRACKETS.sub("", text)))
        if any(map(MAX_NESTING.__lt__, depths)):
            raise RecursionError
    return json.loads(text, **options)

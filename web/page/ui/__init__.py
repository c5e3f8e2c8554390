"""The student's page, on PyScript's MicroPython: messages in, trees of elements out.

MicroPython has no `typing`, dataclasses or `{**a}`, and never evaluates an annotation, so types are
imported under `TYPE_CHECKING` alone.
"""

TYPE_CHECKING = False

if TYPE_CHECKING:
    from typing import Any

    Json = dict[str, Any]

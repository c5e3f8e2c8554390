"""The teacher's desk, on PyScript's MicroPython: messages in, trees of elements out.

In the browser this package is named `ui`, so its modules import each other relatively.
"""

TYPE_CHECKING = False

if TYPE_CHECKING:
    from typing import Any

    Json = dict[str, Any]

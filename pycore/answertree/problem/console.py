"""The script's terminal: `print`, `input` and the standard streams."""

import builtins
import io
import sys
from typing import Any, NoReturn

from answertree.problem.running import Running

# These lay text out with spaces, which only a fixed-width block preserves.
_PRETTY_PRINTERS = ("pprint", "sympy.printing.pretty.pretty")


class Console(io.TextIOBase):
    """Stands in for both `sys.stdin` and `sys.stdout`."""

    encoding = "utf-8"

    def __init__(self, running: Running) -> None:
        self._running = running

    def write(self, text: str, /) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        writer = sys._getframe(1).f_globals.get("__name__")
        self._running.write(text, verbatim=writer in _PRETTY_PRINTERS)
        return len(text)

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        return self.input() + "\n"

    def read(self, size: int | None = -1, /) -> str:
        return self.input()

    def reconfigure(self, **settings: object) -> None:
        """Accept the call with which scripts written on Windows ask for UTF-8."""

    def input(self, prompt: object = "", /) -> str:
        return self._running.ask(self._running.tagged_field(), str(prompt))

    def print(self, *values: object, file: Any = None, **options: Any) -> None:
        if (sys.stdout if file is None else file) is not self:
            builtins.print(*values, file=file, **options)
            return
        # One write for the whole call, so that it can be compared with the call's own text.
        whole = io.StringIO()
        builtins.print(*values, file=whole, **options)
        self._running.write(whole.getvalue())


class Discard(io.TextIOBase):
    """Stands in for `sys.stderr`: an author's debugging is not for students."""

    encoding = "utf-8"

    def write(self, text: str, /) -> int:
        return len(text)

    def reconfigure(self, **settings: object) -> None:
        """As for `Console`."""


def leave(code: object = None) -> NoReturn:
    """`exit` and `quit`, which not every host has, and which would close standard input."""
    raise SystemExit(code)

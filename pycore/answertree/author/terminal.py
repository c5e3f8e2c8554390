"""Asking without a runner: under `python problem.py`, or in a tool that replaces `input`."""

import builtins
import inspect
import sys
from collections.abc import Callable

from answertree.fields import Field, Unreadable, options, read, record_of
from answertree.fields.lookalikes import plain
from answertree.messages.catalogue import english
from answertree.problem.running import OpenPart

_open: list[OpenPart] = []


def ask_plainly(field: Field, prompt: str) -> str:
    """Read an answer through `input`. At a terminal, a slip in form is asked again."""
    close_part()
    ask = _scripts_input()
    if choices := options(field):
        prompt = f"{prompt} ({' / '.join(choices)})".lstrip()
    while True:
        typed = ask(f"{prompt} " if prompt else "")
        try:
            return read(field, typed)
        except Unreadable as slip:
            if not is_interactive():
                raise ValueError(english(slip.message)) from None
            print(english(slip.message))


def ask_lines(field: Field, prompt: str) -> str:
    """Read one blank's text. Where a person may type several lines, an empty one ends them."""
    ask = _scripts_input()
    lines = [ask(f"{prompt} ")]
    while lines[-1].strip() and record_of(field).several_lines and is_interactive():
        lines.append(ask("... "))
    return plain("\n".join(lines))


def is_interactive() -> bool:
    return _scripts_input() is builtins.input and sys.stdin.isatty()


def leave_open(part: OpenPart) -> None:
    _open[:] = [part]


def open_part() -> OpenPart | None:
    return _open[0] if _open else None


def close_part(*, failing: bool = False) -> None:
    if _open:
        _open.pop().settle(failing=failing)


def _scripts_input() -> Callable[[str], str]:
    """honeyplatform's grader gives a script its answers by a global named `input`."""
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
    found = frame.f_globals.get("input") if frame else None
    return found if callable(found) else builtins.input

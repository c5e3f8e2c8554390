"""Asking without a runner: under `python problem.py`, or in a tool that replaces `input`."""

import builtins
import inspect
import sys
from collections.abc import Callable

from answertree.fields import Field, Unreadable, options, read
from answertree.messages.catalogue import english


def ask_plainly(field: Field, prompt: str) -> str:
    """Read an answer through `input`. At a terminal, a slip in form is asked again."""
    ask = _scripts_input()
    if choices := options(field):
        prompt = f"{prompt} ({' / '.join(choices)})".lstrip()
    while True:
        typed = ask(f"{prompt} " if prompt else "")
        try:
            return read(field, typed)
        except Unreadable as slip:
            if ask is not builtins.input or not sys.stdin.isatty():
                raise ValueError(english(slip.message)) from None
            print(english(slip.message))


def _scripts_input() -> Callable[[str], str]:
    """honeyplatform's grader gives a script its answers by a global named `input`."""
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
    found = frame.f_globals.get("input") if frame else None
    return found if callable(found) else builtins.input

"""Lends the interpreter's global state to one run, and takes it back afterwards."""

import decimal
import itertools
import random
import sys
import warnings
from contextlib import ExitStack
from types import FrameType, ModuleType
from typing import Any

from answertree.problem.console import Console, Discard
from answertree.problem.program import FILENAME


def borrow_interpreter(console: Console, main: ModuleType, seed: int, undo: ExitStack) -> None:
    undo.callback(sys.modules.__setitem__, "__main__", sys.modules["__main__"])
    sys.modules["__main__"] = main  # where dataclasses, pickle and typing look for a script's names
    for name in ("stdin", "stdout", "stderr", "displayhook"):
        undo.callback(setattr, sys, name, getattr(sys, name))
    sys.stdin = sys.stdout = console
    sys.stderr = Discard()
    undo.callback(sys.setrecursionlimit, sys.getrecursionlimit())
    undo.callback(sys.set_int_max_str_digits, sys.get_int_max_str_digits())
    undo.enter_context(decimal.localcontext(decimal.DefaultContext))
    undo.enter_context(warnings.catch_warnings())
    warnings.simplefilter("ignore")  # a host's `-W error` must not change a score
    undo.callback(random.setstate, random.getstate())
    random.seed(seed)
    _seed_generators(seed, undo)


def _seed_generators(seed: int, undo: ExitStack) -> None:
    """Let a script's `random.Random()` and `random.seed()` follow the seed, and not the clock."""
    original = random.Random.seed
    seeds = itertools.count(abs(seed) + 2**64, 2**64)

    def seeded(self: random.Random, a: Any = None, version: int = 2) -> None:
        # A library may make one as it is imported, which happens in one run and not in the next.
        original(self, next(seeds) if a is None and _script_is_calling() else a, version)

    replace_for_now(random.Random, "seed", seeded, undo)
    replace_for_now(random, "seed", seeded.__get__(random.seed.__self__), undo)  # type: ignore[attr-defined]


def _script_is_calling() -> bool:
    frame: FrameType | None = sys._getframe(2)
    while frame and frame.f_globals is vars(random):
        frame = frame.f_back
    return frame is not None and frame.f_code.co_filename == FILENAME


def replace_for_now(owner: object, name: str, value: object, undo: ExitStack) -> None:
    undo.callback(setattr, owner, name, getattr(owner, name))
    setattr(owner, name, value)


def restore_later(module: ModuleType, undo: ExitStack) -> None:
    """Undo, when the run ends, assignments such as `math.pi = 3`."""
    before = dict(vars(module))

    def restore() -> None:
        names = vars(module)
        for name in names.keys() - before.keys():
            if not isinstance(names[name], ModuleType):  # a submodule imported meanwhile stays
                del names[name]
        names.update(before)

    undo.callback(restore)

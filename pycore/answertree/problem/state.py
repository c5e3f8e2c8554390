"""Lends the interpreter's global state to one run, and takes it back afterwards."""

import decimal
import random
import sys
import warnings
from contextlib import ExitStack
from types import ModuleType

from answertree.problem.console import Console, Discard


def borrow_interpreter(console: Console, seed: int, undo: ExitStack) -> None:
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

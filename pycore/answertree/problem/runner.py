"""Runs a script from its first line, with the answers given so far."""

import builtins
import traceback
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from types import ModuleType
from typing import Any

from answertree.problem import verdict
from answertree.problem.console import Console, leave
from answertree.problem.guard import guarded_builtins
from answertree.problem.included import offer_files, offer_modules
from answertree.problem.libraries import prepare_libraries
from answertree.problem.program import CHECKPOINT, FILENAME, load
from answertree.problem.results import Run, Script
from answertree.problem.running import Running, Stop, activated
from answertree.problem.state import borrow_interpreter, restore_later


def run(
    script: Script,
    seed: int,
    answers: Sequence[str],
    *,
    finish: bool = False,
    html: bool = True,
    observe: Callable[[dict[str, Any]], object] | None = None,
) -> Run:
    """Run `script` until it ends, fails, or asks for an answer that is not there.

    With `finish`, each missing answer is "". `observe` is handed its variables at the end.
    Without `html`, only the message is marked up, which is quicker.
    There is no limit on time here: the host runs this where it can be killed.
    """
    try:
        program = load(script.code, script.files)
    except SyntaxError as error:
        return verdict.not_python(script, error)
    running = Running(program, script, int(seed), answers, finish=finish, html=html)
    console = Console(running)
    main = ModuleType("__main__")
    namespace = vars(main)
    with activated(running), ExitStack() as undo:
        offer_files(dict(script.files), undo)
        names = _builtins(running, console, undo)
        namespace.update(__builtins__=names, __file__=script.name)
        borrow_interpreter(console, main, running.seed, undo)
        prepare_libraries(running.seed, undo)
        offer_modules(program.modules, names, undo)
        try:
            exec(program.bytecode, namespace)
        except BaseException as error:
            if not (running.settled or isinstance(error, Stop) or verdict.is_scripts(error)):
                raise
            result = running.settled or verdict.failed(running, script.name, error)
            if observe:  # a script may do all its work inside `main()`
                namespace = namespace | _locals_under_way(error)
        else:
            result = running.settled or verdict.ended(running)
    if observe:
        observe(namespace)
    return result


def _locals_under_way(error: BaseException) -> dict[str, Any]:
    frames = (frame for frame, _ in traceback.walk_tb(error.__traceback__))
    own = (frame.f_locals for frame in frames if frame.f_code.co_filename == FILENAME)
    return {name: value for variables in own for name, value in variables.items()}


def _builtins(running: Running, console: Console, undo: ExitStack) -> dict[str, Any]:
    """Return the script's own copy of the builtins, so that libraries keep the real ones."""
    own = ModuleType("builtins")

    def import_(name: str, *args: Any, **kwargs: Any) -> ModuleType:
        if name == "builtins":
            return own
        module = builtins.__import__(name, *args, **kwargs)
        if running.program.sets_attributes:
            restore_later(module, undo)
        return module

    names = vars(own)
    names.update(vars(builtins))
    names.update(input=console.input, print=console.print, exit=leave, quit=leave)
    names.update({"__import__": import_, CHECKPOINT: running.checkpoint})
    if running.guarded:
        names.update(guarded_builtins(running))
    return names

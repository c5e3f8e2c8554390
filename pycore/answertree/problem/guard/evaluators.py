"""The `eval`, `exec` and `compile` that a guarded script gets."""

import ast
import sys
from collections import ChainMap
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any

from answertree.problem.guard.review import Scope, review
from answertree.problem.guard.variables import variables
from answertree.problem.running import Running, script_frames


def guarded_builtins(running: Running) -> dict[str, Callable[..., Any]]:
    evaluators = _Evaluators(running)
    return {"eval": evaluators.eval, "exec": evaluators.exec, "compile": evaluators.compile}


def scope_of(running: Running, inner: Any, outer: Any, *, implicit: bool = False) -> Scope:
    is_scripts = (
        implicit
        or variables(running.program).shares_scope
        or any(frame.f_globals is names for frame in script_frames() for names in (inner, outer))
    )
    given = outer.get("__builtins__")
    # The author may have put names for the answer there; the real ones are found without this.
    extra = given if isinstance(given, dict) and "__import__" not in given else {}
    return Scope(ChainMap(inner, outer, extra), is_scripts)


class _Evaluators:
    def __init__(self, running: Running) -> None:
        self._running = running
        self._sources: dict[CodeType, tuple[str, str]] = {}  # text and mode, from `compile`

    def eval(self, source: Any, /, globals: Any = None, locals: Any = None) -> Any:
        return eval(source, *self._reviewed(source, "eval", globals, locals, sys._getframe(1)))

    def exec(self, source: Any, /, globals: Any = None, locals: Any = None, **options: Any) -> None:
        exec(source, *self._reviewed(source, "exec", globals, locals, sys._getframe(1)), **options)

    def compile(self, source: Any, filename: Any, mode: str, *args: Any, **options: Any) -> Any:
        compiled = compile(source, filename, mode, *args, **options)
        if isinstance(compiled, CodeType):
            text = _text(source)
            self._sources[compiled] = text, mode
            review(self._running, text, text, Scope({}, provisional=True), mode)
        return compiled

    def _reviewed(
        self, source: Any, mode: str, outer: Any, inner: Any, caller: FrameType
    ) -> tuple[dict[str, Any], Any]:
        """Return the globals and locals in which `source` is to be evaluated, if it may be."""
        implicit = outer is None
        if implicit:
            outer = caller.f_globals
            if inner is None:
                # From Python 3.13 a function's `f_locals` writes through, as `exec` never does.
                own = caller.f_locals
                inner = own if isinstance(own, dict) else dict(own)
        elif inner is None:
            inner = outer
        if not isinstance(outer, dict):
            raise TypeError("globals must be a dict")
        outer.setdefault("__builtins__", caller.f_builtins)
        if isinstance(source, CodeType):
            text, mode = self._sources.get(source, ("", "exec"))
        else:
            text = _text(source)
        scope = scope_of(self._running, inner, outer, implicit=implicit)
        review(self._running, text, text, scope, mode)
        return outer, inner


def _text(source: Any) -> str:
    if isinstance(source, ast.AST):
        return ast.unparse(source)
    if isinstance(source, str):
        return source
    # Parsing the bytes themselves honours a "coding" comment, just as evaluating them would.
    return ast.unparse(ast.parse(bytes(memoryview(source)).lstrip(b" \t")))

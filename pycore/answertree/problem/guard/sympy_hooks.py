"""The places where sympy evaluates text. Outside a guarded run they behave as before.

Whichever function a string is handed to (`sympify`, `S`, `Matrix`, `simplify`, ...), and however
the script imported it, the string ends up in one of these.
"""

import functools
import sys
from collections import ChainMap
from collections.abc import Iterator
from typing import Any

from answertree.problem.guard import vocabulary
from answertree.problem.guard.authorship import Authorship
from answertree.problem.guard.evaluators import scope_of
from answertree.problem.guard.notation import SIGNS, as_python, with_counting
from answertree.problem.guard.refusals import UnknownName
from answertree.problem.guard.review import Scope, may_name_a_function, review
from answertree.problem.running import Running, current


class _Reviewed(str):
    """Code that has passed already, in its original spelling."""


def guard_sympy() -> None:
    _guard_parser(sys.modules["sympy.parsing.sympy_parser"])
    _guard_lambdify(sys.modules["sympy"], sys.modules["sympy.utilities.lambdify"])


def _guarded_run() -> Running | None:
    running = current()
    return running if running and running.guarded and any(running.given) else None


def _guard_parser(parser: Any) -> None:
    stringify, evaluate = parser.stringify_expr, parser.eval_expr

    @functools.wraps(stringify)
    def stringify_expr(s: str, local_dict: Any, global_dict: Any, transformations: Any) -> str:
        if (running := _guarded_run()) and SIGNS.intersection(s, "".join(running.given)):
            own = ["π"] if Authorship(running, s).declared("π") else []
            s = as_python(s, [*local_dict, *own])
        if running and "binomial" in global_dict:
            author, names = Authorship(running, s), ChainMap(local_dict, global_dict)
            s = with_counting(s, lambda name: name in names or author.declared(name))
        code: str = stringify(s, local_dict, global_dict, transformations)
        if running:
            review(running, s, code, scope_of(running, local_dict, global_dict))
            return _Reviewed(code)
        return code

    @functools.wraps(evaluate)
    def eval_expr(code: Any, local_dict: Any, global_dict: Any) -> Any:
        if type(code) is str and (running := _guarded_run()):
            review(running, code, code, scope_of(running, local_dict, global_dict))
        return evaluate(code, local_dict, global_dict)

    parser.stringify_expr, parser.eval_expr = stringify_expr, eval_expr


@functools.cache
def guard_ast_parser(parser: Any) -> None:
    """sympy's older parser, which few scripts import."""
    parse = parser.parse_expr

    @functools.wraps(parse)
    def parse_expr(s: str, local_dict: Any) -> Any:
        if _guarded_run():
            return sys.modules["sympy"].parse_expr(s, dict(local_dict))
        return parse(s, local_dict)

    parser.parse_expr = parse_expr


def _guard_lambdify(sympy: Any, module: Any) -> None:
    """`lambdify` pastes strings, and the names of symbols, into the function that it writes."""
    write = module._EvaluatorPrinter.doprint

    @functools.wraps(write)
    def doprint(self: Any, funcname: str, args: Any, expr: Any, **options: Any) -> Any:
        if running := _guarded_run():
            parameters = {str(parameter) for parameter in _leaves(args)}
            known = {name: getattr(sympy, name, sympy.sin) for name in vocabulary.ELEMENTARY}
            scope = Scope(known | dict.fromkeys(parameters | vocabulary.CONSTANTS, 0.5))
            for part in (*_leaves(args), *_leaves(expr)):
                if isinstance(part, str):
                    review(running, part, part, scope)
                elif isinstance(part, sympy.Basic | sympy.MatrixBase):
                    _review_names(running, sympy, part, parameters)
        return write(self, funcname, args, expr, **options)

    module._EvaluatorPrinter.doprint = doprint


def _review_names(running: Running, sympy: Any, expression: Any, parameters: set[str]) -> None:
    for symbol in expression.atoms(sympy.Symbol):
        name = str(symbol)
        if not (name in parameters or name.isidentifier() or Authorship(running, name).wrote_all()):
            raise UnknownName(name)
    for call in expression.atoms(sympy.core.function.AppliedUndef):
        name = call.func.__name__
        if not may_name_a_function(name, Authorship(running, name)):
            raise UnknownName(name)


def _leaves(nested: Any) -> Iterator[Any]:
    if isinstance(nested, list | tuple | set):
        for part in nested:
            yield from _leaves(part)
    else:
        yield nested

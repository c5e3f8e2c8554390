"""Spares sympy's parser its fixed costs, which are a third of a run that reads a matrix.

It acts only during a guarded run. tests/problem/test_shortcuts.py compares it with the long way.
"""

import functools
import re
import sys
from typing import Any

from answertree.problem.running import current

_FRACTION = re.compile(r"(0|-?[1-9][0-9]{0,99})(?:/([1-9][0-9]{0,99}))?")


def speed_up(sympy: Any) -> None:
    """Wrap the `parse_expr` that `sympify` looks up. Results are the same, only sooner."""
    parser: Any = sys.modules["sympy.parsing.sympy_parser"]
    parameters = sys.modules["sympy.core.parameters"].global_parameters
    parse = parser.parse_expr
    standard = parser.standard_transformations
    exact = (*standard, parser.rationalize)
    usual = (standard, exact, (*standard, parser.convert_xor), (*exact, parser.convert_xor))
    shared_names = _default_names(parse)

    @functools.wraps(parse)
    def parse_expr(
        s: str,
        local_dict: Any = None,
        transformations: Any = standard,
        global_dict: Any = None,
        evaluate: Any = True,
    ) -> Any:
        # Only under the guard, where no answer can reach the shared names to change them.
        if global_dict is None and (running := current()) and running.guarded:
            global_dict = shared_names
            plain = evaluate and parameters.evaluate and not local_dict and transformations in usual
            if plain and isinstance(s, str) and (fraction := _FRACTION.fullmatch(s)):
                return sympy.Rational(int(fraction[1]), int(fraction[2] or 1))
        return parse(s, local_dict, transformations, global_dict, evaluate)

    parser.parse_expr = sympy.parse_expr = sympy.parsing.parse_expr = parse_expr


def _default_names(parse: Any) -> dict[str, Any]:
    """Return the namespace that the parser otherwise builds anew for each string."""
    found = []

    def keep(tokens: Any, local_dict: Any, global_dict: dict[str, Any]) -> Any:
        found.append(global_dict)
        return tokens

    parse("1", transformations=(keep,))
    return found[0]

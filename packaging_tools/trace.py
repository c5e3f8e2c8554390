"""Finds the modules that a typical problem needs, by doing what such problems do.

A module missed here still works; the page then has to wait for a second download.
"""

import importlib
import sys

# What scripts commonly import, and what Python imports behind their backs.
STANDARD = """
    bisect cmath collections copy dataclasses decimal encodings.ascii encodings.cp1252
    encodings.cp437 encodings.latin_1 encodings.utf_16 encodings.utf_16_be encodings.utf_16_le
    encodings.utf_32 encodings.utf_8_sig fractions functools heapq html importlib.util itertools
    json linecache math operator random re statistics string textwrap traceback
"""


def standard_imports(wanted: list[str]) -> set[str]:
    """Return the modules loaded once `wanted` and the common ones are."""
    for name in (*wanted, *STANDARD.split()):
        importlib.import_module(name)
    return _loaded()


def algebra_imports() -> tuple[set[str], set[str]]:
    """Return the modules loaded once sympy is imported, and once it has been used."""
    importlib.import_module("sympy")
    imported = _loaded()
    _do_algebra()
    return imported, _loaded()


def _loaded() -> set[str]:
    # Some go by another name, as `os.path` does.
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    return {*sys.modules, *(spec.name for spec in specs if spec)}


def _do_algebra() -> None:
    import sympy
    import sympy.abc

    x = sympy.Symbol("x")
    matrix = sympy.Matrix([[2, 1], [1, 2]])
    curve = sympy.sympify("x*sin(x) + exp(x)/2 + sqrt(8)")
    results = [
        matrix.eigenvects(),
        matrix.inv().rref(),
        matrix.det(),
        sympy.randMatrix(2, 2).nullspace(),
        sympy.simplify(sympy.integrate(curve, x).diff(x) - curve),
        sympy.limit(sympy.sin(x) / x, x, 0),
        sympy.solve(x**2 - 2, x),
        sympy.factor(x**2 - 1),
        sympy.nsimplify(0.5),
        curve.subs(x, 1).evalf(),
    ]
    sympy.latex(results)
    str(results)

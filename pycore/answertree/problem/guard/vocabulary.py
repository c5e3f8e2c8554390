"""The allow-list: which functions and values count as mathematics."""

import numbers
import re
import sys
from types import ModuleType


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


# Also the spellings of textbooks that no library defines, which sympy takes for unknown functions.
ELEMENTARY = _names(
    """abs sqrt cbrt root exp expm1 log log2 log10 log1p ln lg floor ceil ceiling trunc sign sgn
    sin cos tan cot sec csc cosec tg ctg sinh cosh tanh coth sech csch sinc
    asin acos atan atan2 acot asec acsc asinh acosh atanh acoth
    arcsin arccos arctan arctan2 arccot arcsec arccsc arcsinh arccosh arctanh arctg
    factorial binomial comb perm choose ncr npr nCr nPr gcd lcm mod erf erfc gamma hypot
    degrees radians"""
)
CONSTANTS = _names("pi e tau inf nan E I oo zoo")
LIBRARIES = _names("builtins cmath decimal fractions math mpmath numpy statistics sympy")
MODULE_NAMES = _names("cmath math mp mpmath np numpy sp sym sympy")

_FUNCTIONS = ELEMENTARY | _names(
    """complex divmod float int max min pow round set sum Decimal Fraction mpf mpc
    mean median pstdev pvariance stdev variance std array dot cross prod transpose
    N real_root rad deg igcd ilcm eye zeros ones diag det trace
    diff integrate limit summation product series
    apart cancel collect expand factor nsimplify radsimp simplify together trigsimp"""
)
_GREEK = (
    "alpha|beta|gamma|delta|epsilon|zeta|eta|theta|iota|kappa|lamb?da|lam|mu|nu|xi|rho|sigma|tau"
    "|upsilon|phi|chi|psi|omega"
)
_VARIABLE = re.compile(rf"(?:[^\W\d_]|(?i:{_GREEK}))(?:_?[0-9]+|_[^\W_])?")
_CONTAINERS = (list, tuple, set, frozenset)


def is_variable_name(name: str) -> bool:
    """Whether `name` is spelled as in mathematics: `x`, `x1`, `v_0`, `theta`."""
    return _VARIABLE.fullmatch(name) is not None


def library_of(value: object) -> str | None:
    """Return the top-level package that a function, class or module comes from."""
    if isinstance(value, ModuleType):
        return value.__name__.partition(".")[0]
    module = getattr(value, "__module__", None) or type(value).__module__
    return str(module).partition(".")[0]


def is_mathematical_module(value: object) -> bool:
    return isinstance(value, ModuleType) and value.__name__ in LIBRARIES - {"builtins"}


def is_mathematical_function(name: str, value: object) -> bool:
    """Whether `value`, found under `name`, is a library's function that only calculates."""
    library = library_of(value)
    if not callable(value) or library not in LIBRARIES:
        return False
    if library in ("math", "cmath") or type(value).__name__ == "ufunc":
        return True
    if sympy := sys.modules.get("sympy"):
        if value is sympy.S:  # without strings, it only turns a number into a sympy number
            return True
        if isinstance(value, type) and issubclass(value, sympy.Basic | sympy.MatrixBase):
            # These make a function of any name, which `lambdify` would then call.
            return value not in (sympy.Function, sympy.WildFunction)
    own_name = name if library == "mpmath" else getattr(value, "__name__", "")
    return own_name in _FUNCTIONS


def is_sympy_notation(owner: object, attribute: str) -> bool:
    """Whether this is how sympy spells a set or a constant: `Interval.open`, `S.Reals`."""
    sympy = sys.modules.get("sympy")
    if sympy and owner is sympy.Interval:
        return attribute in ("open", "Lopen", "Ropen")
    return bool(
        sympy and owner is sympy.S and isinstance(getattr(owner, attribute, 0), sympy.Basic)
    )


def is_quantity(value: object) -> bool:
    """Whether `value` is a number, an expression or a matrix."""
    if isinstance(value, _CONTAINERS):
        return all(map(is_quantity, value))
    if isinstance(value, numbers.Number):
        return True
    sympy, numpy = sys.modules.get("sympy"), sys.modules.get("numpy")
    return bool(
        (sympy and isinstance(value, sympy.Basic | sympy.MatrixBase))
        or (numpy and isinstance(value, numpy.ndarray))
    )


def means_itself(name: str, value: object) -> bool:
    """Whether `name` tells a student nothing new, as when `x` is the symbol x and `pi` is π."""
    if sympy := sys.modules.get("sympy"):
        if isinstance(value, sympy.Symbol | sympy.core.function.UndefinedFunction):
            return _plain(value.name) == _plain(name)
        meant = {"e": sympy.E, "i": sympy.I, "j": sympy.I}.get(name, vars(sympy).get(name))
        if value is meant and isinstance(value, sympy.Basic):
            return True
    if name in ("i", "j", "I"):
        return isinstance(value, complex) and value == 1j
    libraries = (sys.modules.get(module) for module in ("math", "numpy", "mpmath"))
    return name in CONSTANTS and any(value is getattr(m, name, name) for m in libraries)


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name).replace("lambda", "lam").replace("lamda", "lam")

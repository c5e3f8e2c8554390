"""From an author's function to lines that follow it, and break where it does."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

from answertree.author.misuse import Misuse
from answertree.author.plotting.canvas import Canvas, Point, Span

Real = Callable[..., float]  # NaN wherever the function has no real value

_FIRST_STEPS = 90
_MOST_STEPS = 4000  # sin(1/x) would never be done
_DEEPEST = 18
_SPLIT = 0.47  # off centre, or a jump that is symmetric about the middle would look straight
_FLAT = 0.25  # lengths are in the units of the viewBox
_JUMP = 2.0
_FAR = 1e7
_SQUARES = 48


def real_function(given: Any, variables: int = 1) -> Real:
    """Take a Python function, a sympy expression or a number."""
    if hasattr(given, "free_symbols") and not hasattr(given, "signature"):  # not a Lambda
        given = _from_sympy(given, variables)
    elif not callable(given):
        constant = number(given)
        return lambda *_: constant

    def real(*arguments: float) -> float:
        try:
            value = given(*arguments)
        except Misuse:
            raise
        except (ArithmeticError, ValueError):
            return math.nan
        try:
            result = math.nan if value is None else complex(value)
        except (TypeError, OverflowError) as error:
            if isinstance(error, OverflowError) or getattr(value, "is_number", False):
                return math.nan
            raise Misuse(f"A plotted function must return a number, not {value!r}.") from None
        is_real = abs(result.imag) <= 1e-12 * abs(result.real) and math.isfinite(result.real)
        return result.real if is_real else math.nan

    return real


@lru_cache(maxsize=64)
def _from_sympy(expression: Any, variables: int) -> Callable[..., Any]:
    import sympy

    if isinstance(expression, sympy.Eq):
        expression = expression.lhs - expression.rhs
    symbols = sorted(expression.free_symbols, key=str)
    if len(symbols) > variables:
        raise Misuse(f"{expression} has too many variables to plot: substitute, or give a lambda.")
    # One symbol in a function of two is the second, unless it is named as the first usually is.
    spare = [sympy.Dummy() for _ in range(variables - len(symbols))]
    symbols = symbols + spare if str(symbols) in ("[x]", "[t]") else spare + symbols
    function = sympy.lambdify(symbols, expression, [{"sign": _sign}, "math", "mpmath"])

    def evaluate(*arguments: float) -> Any:
        try:
            return function(*arguments)
        except TypeError:  # a complex number on the way
            return None

    return evaluate


def _sign(value: float) -> int:
    return (value > 0) - (value < 0)


def number(given: Any) -> float:
    try:
        value = math.nan if isinstance(given, str) else float(given)
    except (TypeError, ValueError):
        value = math.nan
    if math.isnan(value):
        raise Misuse(f"A plot needs a real number here, not {given!r}.")
    return value


def pair(given: Any) -> Point:
    try:
        first, second = given
    except (TypeError, ValueError):
        raise Misuse(f"A plot needs two numbers here, as in (1, 2), not {given!r}.") from None
    return number(first), number(second)


def steps(span: Span, count: int) -> list[float]:
    return [span[0] + (span[1] - span[0]) * index / count for index in range(count + 1)]


def trace(path: Callable[[float], Point], span: Span, canvas: Canvas) -> list[list[Point]]:
    """Return the unbroken pieces of a path, with more points where it bends."""
    left, top, right, bottom = canvas.frame
    pieces: list[list[Point]] = [[]]
    budget = _MOST_STEPS

    def at(t: float) -> Point | None:
        x, y = canvas.at(path(t))
        return None if math.isnan(x + y) else (max(-_FAR, min(x, _FAR)), max(-_FAR, min(y, _FAR)))

    def is_settled(a: Point, middle: Point, b: Point) -> bool:
        xs, ys = zip(a, middle, b, strict=True)
        if max(ys) < top or min(ys) > bottom or max(xs) < left or min(xs) > right:
            return True
        expected = a[0] + _SPLIT * (b[0] - a[0]), a[1] + _SPLIT * (b[1] - a[1])
        return math.dist(middle, expected) < _FLAT

    def follow(s: float, a: Point | None, t: float, b: Point | None, depth: int) -> None:
        nonlocal budget
        if (a or b) and depth < _DEEPEST and (budget > 0 or not depth):
            budget -= 1
            between = s + _SPLIT * (t - s)
            middle = at(between)
            if not (a and middle and b and is_settled(a, middle, b)):
                follow(s, a, between, middle, depth + 1)
                follow(between, middle, t, b, depth + 1)
                return
        elif not (a and b) or (depth == _DEEPEST and math.dist(a, b) > _JUMP):
            pieces.append([])
        if b:
            pieces[-1].append(b)

    samples = [(t, at(t)) for t in steps(span, _FIRST_STEPS)]
    pieces[0] += filter(None, [samples[0][1]])
    for start, end in pairwise(samples):
        follow(*start, *end, 0)
    return [simplified(piece) for piece in pieces if len(piece) > 1]


def simplified(line: Sequence[Point]) -> list[Point]:
    """Drop the points that nobody would miss (Ramer, Douglas and Peucker's method)."""
    kept = {0, len(line) - 1}
    pending = [(0, len(line) - 1)]
    while pending:
        first, last = pending.pop()
        origin = complex(*line[first])
        chord = complex(*line[last]) - origin
        furthest, most = 0, 0.12
        for index in range(first + 1, last):
            offset = complex(*line[index]) - origin
            share = max(0.0, min((offset / chord).real, 1.0)) if chord else 0.0
            if (distance := abs(offset - share * chord)) > most:
                furthest, most = index, distance
        if furthest:
            kept.add(furthest)
            pending += (first, furthest), (furthest, last)
    return [line[index] for index in sorted(kept)]


def contour(function: Real, canvas: Canvas) -> list[list[Point]]:
    """Return the lines along which `function` changes sign (by marching squares)."""
    # Just past the frame, and off the round numbers at which a function is often exactly zero.
    xs, ys = (
        steps((low - (high - low) / 997, high + (high - low) / 1009), _SQUARES)
        for low, high in (canvas.x, canvas.y)
    )
    values = {(x, y): function(x, y) for x in xs for y in ys}
    joined: dict[Point, list[Point]] = {}
    for x0, x1 in pairwise(xs):
        for y0, y1 in pairwise(ys):
            edges = pairwise([(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)])
            changes = (sorted((a, b)) for a, b in edges if values[a] * values[b] < 0)
            zeros = [z for a, b in changes if (z := _zero(function, a, values[a], b, values[b]))]
            for a, b in zip(zeros[::2], zeros[1::2], strict=False):
                joined.setdefault(a, []).append(b)
                joined.setdefault(b, []).append(a)
    return [simplified(list(map(canvas.at, chain))) for chain in _chains(joined)]


def _zero(function: Real, a: Point, at_a: float, b: Point, at_b: float) -> Point | None:
    """Return where the function is zero between two points, or None if it has a pole there."""
    share = at_a / (at_a - at_b)
    zero = a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])
    value = function(*zero)
    # Beside a pole, the values grow as one comes nearer from either end.
    nearer = abs(at_a) if value * at_a > 0 else abs(at_b)
    return zero if abs(value) <= nearer else None


def _chains(joined: dict[Point, list[Point]]) -> Iterator[list[Point]]:
    for start in sorted(joined, key=lambda point: len(joined[point])):  # loose ends first
        chain = [start]
        while joined[chain[-1]]:
            following = joined[chain[-1]].pop()
            joined[following].remove(chain[-1])
            chain.append(following)
        if len(chain) > 1:
            yield chain

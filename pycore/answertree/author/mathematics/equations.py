"""Judges an equation or an inequality: with all on one side, it is a multiple of the right one."""

import re
from typing import Any, Unpack

import sympy

from answertree.author.algebra import exact, is_rough
from answertree.author.blank_base import Blank, Common, Judgement
from answertree.author.mathematics.solutions import Setting, difference
from answertree.author.mathematics.symbolic import Variables, same_members
from answertree.author.mathematics.verdicts import RIGHT, WRONG, because, needs_an_answer, verdict
from answertree.author.mathematics.writing import typed
from answertree.author.misuse import Misuse
from answertree.author.naming import named_variables
from answertree.author.sampling import constant_ratio, fingerprint
from answertree.fields import Field
from answertree.fields.mathematics import Shape
from answertree.fields.pieces import dialect_of
from answertree.fields.relations import Line, Relation, Statement, read_statement
from answertree.fields.syntax import Node, Variable, identity, variables_in
from answertree.fields.tokens import Dialect

_RELATIONS = {
    **{"=": sympy.Eq, "≠": sympy.Ne},
    **{"<": sympy.Lt, "≤": sympy.Le, ">": sympy.Gt, "≥": sympy.Ge},
}


_NAMES_A_FUNCTION = re.compile(r"\w\(\w\) *=")

STATEMENTS = (sympy.Rel, sympy.And, sympy.Or)


class EquationBlank(Blank):
    def __init__(
        self, right: Any, variables: Any, solved_for: Any, **common: Unpack[Common]
    ) -> None:
        if solved_for is not None:
            needs_an_answer(right, "solved_for")
        model = common.get("example", right)
        self._variables = Variables(variables, right, model)
        self._subject = next(iter(named_variables(solved_for)[0]), "")
        is_inequality = isinstance(model, (str, *STATEMENTS)) and set(str(model)) & set("<>≤≥")
        shape = Shape.INEQUALITY if is_inequality else Shape.EQUATION
        super().__init__(Field(parameters=self._variables.parameters, form=shape), right, **common)

    def value(self, text: str) -> Any:
        return build_line(read_statement(text, dialect_of(self.field)), self._variables)

    def expected(self, given: Any) -> Any:
        found = self.value(given) if isinstance(given, str) else given
        if not all(isinstance(each, sympy.Rel) for option in _options(found) for each in option):
            raise Misuse(f'Give an equation as Eq(y, 2*x) or as "y = 2x", not {given!r}.')
        return found

    def judge(self, text: str, value: Any, right: Any) -> Judgement:
        found = compare_statements(value, right)
        missing = right.free_symbols - value.free_symbols
        if found != RIGHT and len(missing) == 1 and _NAMES_A_FUNCTION.match(text):
            return verdict(self._is_right_as(missing.pop(), value, right))
        if found == RIGHT and not self._is_solved(text):
            return because("solve_for", variable=self._subject)
        return found

    def _is_right_as(self, dependent: Any, value: Any, right: Any) -> bool:
        """`f(x) = 2x` says what `y = 2x` does."""
        if not isinstance(value, sympy.Eq) or value.lhs in right.free_symbols:
            return False
        is_wanted = identity(self._subject or dependent.name) == identity(dependent.name)
        renamed = sympy.Eq(dependent, value.rhs, evaluate=False)
        return is_wanted and compare_statements(renamed, right) == RIGHT

    def write(self, right: Any) -> str:
        text = self._variables.typed(right)
        if not self._is_solved(text):
            raise Misuse(f"Give the right answer solved for {self._subject}, not {text}.")
        return text

    def _is_solved(self, text: str) -> bool:
        subject = self._subject
        return not subject or is_solved(read_statement(text, dialect_of(self.field)), subject)


def build_line(line: Line, variables: Variables) -> Any:
    if not isinstance(line, tuple):
        return variables.build(line)

    def relation(each: Relation) -> Any:
        sides = variables.build(each.left), variables.build(each.right)
        return _RELATIONS[each.sign](*sides, evaluate=False)

    return _joined(sympy.Or, [_joined(sympy.And, list(map(relation, option))) for option in line])


def _joined(connective: Any, parts: list[Any]) -> Any:
    return connective(*parts, evaluate=False) if len(parts) > 1 else parts[0]


def _options(statement: Any) -> list[tuple[Any, ...]]:
    options = statement.args if isinstance(statement, sympy.Or) else (statement,)
    return [option.args if isinstance(option, sympy.And) else (option,) for option in options]


def is_solved(statement: Statement, subject: str) -> bool:
    """Tell whether `subject` always stands alone on one side, and nowhere on the other."""

    def is_alone(side: Node, other: Node) -> bool:
        is_subject = isinstance(side, Variable) and identity(side.name) == identity(subject)
        return is_subject and variables_in(side).isdisjoint(variables_in(other))

    relations = (relation for option in statement for relation in option)
    return all(is_alone(r.left, r.right) or is_alone(r.right, r.left) for r in relations)


def compare_statements(given: Any, right: Any) -> Judgement:
    if not isinstance(given, STATEMENTS):  # sympy makes plain `False` of `1 < x <= 1`
        return WRONG
    first, second, rough = _options(given), _options(right), is_rough(right)
    if all(len(option) == 1 and option[0].rel_op == "==" for option in first + second):
        return verdict(_is_same_curve(first, second, rough))

    def same_relation(a: Any, b: Any) -> bool:
        return _compare(a, b, rough) == RIGHT

    if same_members(first, second, lambda a, b: same_members(a, b, same_relation)):
        return RIGHT
    if _has_same_solutions(given, right):
        return RIGHT
    return _compare(given, right, rough) if given.is_Relational and right.is_Relational else WRONG


def _is_same_curve(
    first: list[tuple[Any, ...]], second: list[tuple[Any, ...]], rough: bool
) -> bool:
    """`y = ±x` is `(y - x)(y + x) = 0`, and `y = 1/x` is `xy = 1`."""
    gaps = [_product(options) for options in (first, second)]
    if constant_ratio(*gaps, rough=rough):
        return True
    tops = [gap.as_numer_denom()[0] for gap in gaps]
    return tops != gaps and bool(constant_ratio(*tops, rough=rough))


def _product(equations: list[tuple[Any, ...]]) -> Any:
    gaps: dict[object, Any] = {}
    for (equation,) in equations:
        gap = _gap(exact(equation.lhs), exact(equation.rhs))
        gaps.setdefault(fingerprint(gap) if len(equations) > 1 else None, gap)
    return sympy.Mul(*gaps.values())


def _gap(*sides: Any) -> Any:
    """Bars can be squared away if neither side is ever negative."""
    scales, rests = zip(*(side.as_coeff_Mul() for side in sides), strict=True)
    barred = [rest for rest in rests if isinstance(rest, sympy.Abs)]
    if barred and all(scale.is_positive for scale in scales) and {*rests} <= {*barred, 1}:
        sides = tuple((side**2).xreplace({each: each.args[0] for each in barred}) for side in sides)
    return sides[0] - sides[1]


def _compare(given: Any, right: Any, rough: bool) -> Judgement:
    (first, sign), (second, wanted) = _on_one_side(given), _on_one_side(right)
    if not (ratio := constant_ratio(first, second, rough=rough)):
        return WRONG
    if sign == wanted and (wanted in ("==", "!=") or (ratio.real > 0 and not ratio.imag)):
        return RIGHT
    return because("relation_sign")


def _on_one_side(relation: Any) -> tuple[Any, str]:
    gap = exact(relation.lhs) - exact(relation.rhs)
    sign: str = relation.rel_op
    return (-gap, sign.replace("<", ">")) if "<" in sign else (gap, sign)


def _has_same_solutions(given: Any, right: Any) -> bool:
    """In one real variable, `x^2 > 4` says what `x < -2 or x > 2` does."""
    names = {symbol.name for symbol in given.free_symbols | right.free_symbols}
    if len(names) != 1 or given.has(sympy.I) or right.has(sympy.I):
        return False
    try:
        said, meant = (
            read_statement(typed(each), Dialect(tuple(names))) for each in (given, right)
        )
    except ValueError:  # it cannot be written, or not read again
        return False
    return not difference(said, meant, Setting(names.pop(), {}))

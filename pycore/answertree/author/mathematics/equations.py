"""Judges an equation or an inequality: with all on one side, it is a multiple of the right one."""

from typing import Any, Unpack

import sympy

from answertree.author.algebra import exact, is_rough
from answertree.author.blank_base import Blank, Common, Judgement
from answertree.author.mathematics.symbolic import Variables
from answertree.author.mathematics.verdicts import RIGHT, WRONG, because
from answertree.author.mathematics.writing import typed
from answertree.author.misuse import Misuse
from answertree.author.naming import named_variables
from answertree.author.sampling import constant_ratio
from answertree.fields import Field
from answertree.fields.mathematics import Shape
from answertree.fields.pieces import dialect_of
from answertree.fields.relations import Relation, read_relation
from answertree.fields.syntax import Variable, identity, variables_in

_RELATIONS = {
    **{"=": sympy.Eq, "≠": sympy.Ne},
    **{"<": sympy.Lt, "≤": sympy.Le, ">": sympy.Gt, "≥": sympy.Ge},
}


class EquationBlank(Blank):
    def __init__(
        self, right: Any, variables: Any, solved_for: Any, **common: Unpack[Common]
    ) -> None:
        model = common.get("example", right)
        self._variables = Variables(variables, right, model)
        self._subject = next(iter(named_variables(solved_for)[0]), "")
        is_inequality = isinstance(model, str | sympy.Rel) and set(str(model)) & set("<>≤≥")
        shape = Shape.INEQUALITY if is_inequality else Shape.EQUATION
        super().__init__(Field(parameters=self._variables.parameters, form=shape), right, **common)

    def value(self, text: str) -> Any:
        return build_relation(read_relation(text, dialect_of(self.field)), self._variables)

    def expected(self, given: Any) -> Any:
        if isinstance(given, str):
            return self.value(given)
        if not isinstance(given, sympy.Rel):
            raise Misuse(f'Give an equation as Eq(y, 2*x) or as "y = 2x", not {given!r}.')
        return given

    def judge(self, text: str, value: Any, right: Any) -> Judgement:
        found = _compare(value, right)
        if found == RIGHT and self._subject:
            relation = read_relation(text, dialect_of(self.field))
            if not is_solved(relation, self._subject):
                return because("solve_for", variable=self._subject)
        return found

    def write(self, right: Any) -> str:
        text = typed(right)
        relation = read_relation(text, dialect_of(self.field))
        if self._subject and not is_solved(relation, self._subject):
            raise Misuse(f"Give the right answer solved for {self._subject}, not {text}.")
        return text


def build_relation(relation: Relation, variables: Variables) -> Any:
    sides = variables.build(relation.left), variables.build(relation.right)
    return _RELATIONS[relation.sign](*sides, evaluate=False)


def is_solved(relation: Relation, subject: str) -> bool:
    """Tell whether `subject` stands alone on one side, and nowhere on the other."""
    return any(
        isinstance(side, Variable)
        and identity(side.name) == identity(subject)
        and side.name not in variables_in(other)
        for side, other in ((relation.left, relation.right), (relation.right, relation.left))
    )


def _compare(given: Any, right: Any) -> Judgement:
    (first, sign), (second, wanted) = _on_one_side(given), _on_one_side(right)
    rough = is_rough(right.lhs) or is_rough(right.rhs)
    ratio = constant_ratio(first, second, rough=rough)
    if not ratio and wanted == "==":  # xy = 1 is y = 1/x; an inequality might turn round
        tops = first.as_numer_denom()[0], second.as_numer_denom()[0]
        ratio = constant_ratio(*tops, rough=rough) if tops != (first, second) else None
    if not ratio:
        return WRONG
    if sign == wanted and (wanted in ("==", "!=") or (ratio.real > 0 and not ratio.imag)):
        return RIGHT
    return because("relation_sign")


def _on_one_side(relation: Any) -> tuple[Any, str]:
    gap = exact(relation.lhs) - exact(relation.rhs)
    sign: str = relation.rel_op
    return (-gap, sign.replace("<", ">")) if "<" in sign else (gap, sign)

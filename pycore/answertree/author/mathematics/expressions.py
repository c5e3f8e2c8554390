"""Judges an expression: its value first, and then the form in which it is written."""

from dataclasses import dataclass
from typing import Any, Unpack

import sympy

from answertree.author.algebra import exact, is_rough
from answertree.author.blank_base import Common, Judgement
from answertree.author.comparing import equivalent
from answertree.author.mathematics import written_forms
from answertree.author.mathematics.second_reading import MathematicalBlank
from answertree.author.mathematics.symbolic import (
    Variables,
    as_expression,
    has_rounded_coefficients,
    names_in,
)
from answertree.author.mathematics.verdicts import RIGHT, WRONG, because, needs_an_answer
from answertree.author.mathematics.wary import Sealed, build_warily
from answertree.author.misuse import Misuse
from answertree.author.naming import named_variables
from answertree.author.sampling import constant_apart, constant_ratio
from answertree.fields import Field
from answertree.fields.mathematics import Shape, read_formula
from answertree.fields.syntax import Call, Node, identity, variables_in, with_children

_CONSTANTS = ("C", "c", "K", "k")


@dataclass(frozen=True, slots=True)
class Demands:
    up_to: str | None
    plus_c: bool | None
    form: str | None
    wrt: Any
    as_written: bool  # the script gets the expression before sympy works anything out

    def __post_init__(self) -> None:
        if self.up_to not in (None, "constant", "factor"):
            raise Misuse(f'`up_to` is "constant" or "factor", not {self.up_to!r}.')
        if self.form is not None and self.form not in written_forms.FORMS:
            raise Misuse(f"`form` is one of {', '.join(written_forms.FORMS)}, not {self.form!r}.")
        if self.plus_c is not None and self.up_to != "constant":
            raise Misuse('`plus_c` goes with up_to="constant".')


@dataclass(frozen=True, slots=True)
class _Right:
    value: Any
    text: str  # in the form that is asked for


class ExpressionBlank(MathematicalBlank):
    def __init__(
        self, right: Any, variables: Any, demands: Demands, **common: Unpack[Common]
    ) -> None:
        if demands.form:
            needs_an_answer(right, "form")
        self._demands = demands
        self._wrt = tuple(map(identity, named_variables(demands.wrt)[0]))
        also = _CONSTANTS if demands.up_to == "constant" else ()
        self._variables = Variables(variables, right, common.get("example"), also=also)
        super().__init__(
            Field(parameters=self._variables.parameters, form=Shape.FORMULA), right, **common
        )

    def value(self, text: str) -> Any:
        tree = read_formula(self.field, text)
        return self._variables.build(tree, as_written=self._demands.as_written)

    def _worked_out(self, text: str) -> Any:
        return self._variables.build(read_formula(self.field, text))

    def expected(self, given: Any) -> _Right:
        value = self._worked_out(given) if isinstance(given, str) else as_expression(given)
        text = given if isinstance(given, str) else ""
        if self._demands.up_to == "constant" and (bare := self._without_constant(value)) != value:
            value, text = bare, ""
        text = text or self._variables.typed(value if _has_decimals(value) else exact(value))
        if form := self._demands.form:
            text = written_forms.written(form, text, exact(value), self._main(value), self.field)
        return _Right(value, text)

    def _without_constant(self, value: Any) -> Any:
        """Drop the author's own: a `C` anywhere, or a `c`, `K` or `k` that is only added on."""
        for each in sorted(value.free_symbols, key=str):
            if each.name not in _CONSTANTS or each.name in self._wrt:
                continue
            if (rest := value - each).free_symbols and not rest.has(each):
                value = rest
            elif each.name == "C":
                at_zero = value.subs(each, 0)  # which `ln(Cx)` does not allow
                value = value.subs(each, 1) if at_zero.has(sympy.zoo, sympy.nan) else at_zero
        return value

    def judge(self, text: str, value: Any, right: _Right) -> Judgement:
        tree = read_formula(self.field, text)
        found = self._judge_value(tree, right.value)
        if found != RIGHT or not (form := self._demands.form):
            return found
        model = read_formula(self.field, right.text)
        in_form = written_forms.FORMS[form].holds(tree, model, self._main(right.value))
        return RIGHT if in_form else because(form)

    def write(self, right: _Right) -> str:
        if not self._demands.plus_c:
            return right.text
        return f"{right.text} + {next(c for c in _CONSTANTS if c not in self._moving(right.value))}"

    def _main(self, right: Any) -> str:
        """Return the variable in which to complete a square or to split a fraction."""
        names = sorted(names_in(right))
        return next(iter([*self._wrt, *(name for name in "xtsz" if name in names), *names]), "x")

    def _moving(self, right: Any) -> set[str]:
        listed = set(map(identity, self._variables.listed)) - set(_CONSTANTS)
        return set(self._wrt) or (names_in(right) | listed) or {"x"}

    def _judge_value(self, tree: Node, right: Any) -> Judgement:
        value = self._variables.build(tree)
        if self._demands.up_to == "constant":
            return self._judge_antiderivative(tree, value, right)
        if self._demands.up_to == "factor":
            if constant_ratio(exact(value), exact(right), rough=is_rough(right)):
                return RIGHT
        elif equivalent(value, right):
            return RIGHT
        for name in sorted(names_in(value) - names_in(right)):
            if name.swapcase() in names_in(right) - names_in(value):
                return because("letter_case", typed=name, meant=name.swapcase())
        return because("exact") if has_rounded_coefficients(value, right) else WRONG

    def _positive(self, tree: Node, constants: list[Any]) -> Any:
        """With positive constants, so that `ln(k|x|)` is real."""
        positive = {each.name: sympy.Symbol(each.name, positive=True) for each in constants}
        return build_warily(tree, self._variables.symbols | positive)

    def _judge_antiderivative(self, tree: Node, value: Any, right: Any) -> Judgement:
        moving = frozenset(self._moving(right))
        own = moving | names_in(right)
        constants = sorted((c for c in value.free_symbols if identity(c.name) not in own), key=str)
        given = self._positive(tree, constants)
        wanted, rough = exact(right), is_rough(right)
        if not constant_apart(given, wanted, moving, rough=rough):
            unsigned = self._positive(_with_bars(tree), constants)
            mended = unsigned != given and constant_apart(unsigned, wanted, moving, rough=rough)
            return because("absolute_value") if mended else WRONG
        if self._demands.plus_c and not any(_is_arbitrary(c, value) for c in constants):
            return because("plus_c")
        return because("no_plus_c") if constants and self._demands.plus_c is False else RIGHT


def _with_bars(node: Node) -> Node:
    node = with_children(node, _with_bars)
    if isinstance(node, Call) and node.function == "log" and variables_in(node):
        return Call("log", (Call("Abs", node.arguments[:1]), *node.arguments[1:]))
    return node


def _has_decimals(value: Any) -> bool:
    """Tell `0.25*x`, which is shown so, from `1/3*x`, whose float stands for a fraction."""
    return all(not is_rough(each) or exact(each).q > 10**6 for each in value.atoms(sympy.Float))


def _is_arbitrary(constant: Any, value: Any) -> bool:
    """`+ 2C` and `ln(Cx)` can take any value, and `+ C^2` cannot."""
    term = sympy.Add(*(each for each in sympy.Add.make_args(value) if each.has(constant)))
    if any(isinstance(each, sympy.Abs) for each in sympy.Mul.make_args(term)):
        return False
    places = [each for each in sympy.preorder_traversal(term) if each.has(constant)]
    return all(
        each.func in (sympy.Add, sympy.Mul, sympy.log, sympy.Abs, Sealed) or each == constant
        for each in places
    )

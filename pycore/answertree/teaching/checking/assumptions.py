"""Right answers that are marked wrong because the author's symbols may be any real number.

`(-1)^n (2x)^n` is `(-2x)^n` only if n is whole, and `ln x + ln y` is `ln(xy)` only if both are
positive. The author nearly always means that, and has to tell sympy so.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction

from answertree.fields import Field, Form, Kind, Unreadable, group
from answertree.fields.forms import read_expression
from answertree.fields.mathematics import Shape, read_formula
from answertree.fields.spelling import spell
from answertree.fields.syntax import (
    Call,
    Negation,
    Node,
    Operation,
    rational,
    variables_in,
    walk,
    with_children,
)
from answertree.problem import Prompt
from answertree.teaching.checking.findings import Finding, Trouble, Weight, quote
from answertree.teaching.checking.trials import Trial, Trials

_READERS: dict[str, Callable[[Field, str], Node]] = {
    Form.EXPRESSION: read_expression,
    Shape.FORMULA: read_formula,
}


def probe_assumptions(judge: Trials, best: Trial) -> Iterator[Finding]:
    answers = best.answers if best.solved else ()
    for part, answer in enumerate(answers):
        prompt = best.run.prompts[part]
        for right, other, value, advice in _rewritten(prompt, answer):
            trial = judge.play((*answers[:part], value, *answers[part + 1 :]), finish=True)
            # A remark means that the value was accepted, and only its form was not.
            remarked = any(blank.notice for blank in trial.run.marks_of(part).blanks)
            if trial.run.score < best.run.score and not remarked:
                message = (
                    f"Part {part + 1} accepts {quote(right)} but marks {quote(other)} as wrong,"
                    f" since symbols may be any real number. If that is not meant, write {advice}."
                )
                yield judge.finding(Trouble.SPELLING, Weight.WARNING, trial, message, advice)


def _rewritten(prompt: Prompt, answer: str) -> Iterator[tuple[str, str, str, str]]:
    """Yield a right text, another for it, the whole answer with that, and what to declare."""
    is_group = prompt.field.kind is Kind.BLANKS
    fields = [blank.field for blank in prompt.blanks] if is_group else [prompt.field]
    texts = group.texts(prompt.field, answer) if is_group else (answer,)
    for at, (field, text) in enumerate(zip(fields, texts, strict=True)):
        try:
            tree = _READERS[field.form](field, text)
        except (KeyError, Unreadable):  # another kind, or one of the blank's words
            continue
        for node in walk(tree):
            if found := _alike(node):
                other = spell(_replaced(tree, node, found[0]))
                value = group.joined((*texts[:at], other, *texts[at + 1 :])) if is_group else other
                yield text, other, value, found[1]
                break


def _alike(node: Node) -> tuple[Node, str] | None:
    match node:
        case Operation("^", base, exponent) if variables_in(exponent):
            if (size := _without_sign(base)) is not None:
                advice = _declaration(exponent, "integer")
                sign = Operation("^", rational(Fraction(-1)), exponent)
                if not variables_in(size):
                    return Operation("/", Operation("^", size, exponent), sign), advice
                return Operation("*", sign, Operation("^", size, exponent)), advice
        case Call("log" | "sqrt" as name, (Operation("*", left, right) as product,)):
            if variables_in(left) and variables_in(right):
                parts = Call(name, (left,)), Call(name, (right,))
                return Operation("*+"[name == "log"], *parts), _declaration(product, "positive")
    return None


def _without_sign(node: Node) -> Node | None:
    match node:
        case Negation(operand):
            return operand
        case Operation("*" | "/" as sign, left, right) if size := _without_sign(left):
            return Operation(sign, size, right)
    return None


def _declaration(node: Node, assumption: str) -> str:
    return f'symbols("{" ".join(sorted(variables_in(node)))}", {assumption}=True)'


def _replaced(tree: Node, old: Node, new: Node) -> Node:
    return new if tree == old else with_children(tree, lambda child: _replaced(child, old, new))

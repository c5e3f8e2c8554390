"""Has the page's own KaTeX judge every formula that was shown."""

import re
from collections.abc import Sequence
from typing import Any

from answertree.problem.prices import may_be_prices
from answertree.teaching.checking.findings import Finding, Trouble, Weight, quote
from answertree.teaching.checking.survey import Survey
from answertree.teaching.checking.tex import Formula, commands_in, stray_command
from answertree.teaching.errors import UserError
from answertree.teaching.jobs import Failure, Job, Rounds, Runtime, Setup
from answertree.teaching.wire import to_json

Tex = tuple[str, bool]  # and whether it is displayed

_KATEX = Setup(Runtime.KATEX)
_UNKNOWN_COMMAND = "Undefined control sequence"


def refusals(formulas: Sequence[Tex]) -> Rounds[dict[Tex, str]]:
    """Return why KaTeX refuses each formula, or "" where it does not."""
    results: list[Any] = []
    if formulas:
        yield [Job(_KATEX, to_json(formulas), results.append)]
    (reasons,) = results or [[]]
    if isinstance(reasons, Failure):
        raise UserError(f"KaTeX could not judge the formulas: {reasons.detail or reasons.cause}.")
    return dict(zip(formulas, reasons, strict=True))


def judge_formulas(surveys: Sequence[Survey]) -> Rounds[None]:
    shown = [
        (one, variant.seed, formula)
        for one in surveys
        for variant in one.examined
        for formula in variant.formulas
    ]
    whole = {(f.tex, f.display) for _, _, f in shown if not f.loose}
    names = {name for _, _, f in shown if f.loose for name in commands_in(f.tex)}
    refused = yield from refusals(sorted(whole | {(name, True) for name in names}))
    known = {name for name in names if not refused[name, True].startswith(_UNKNOWN_COMMAND)}
    for one, seed, formula in shown:
        if not (formula.loose or formula.display) and may_be_prices(formula.tex):
            one.findings.append(_prices(formula, seed))
        if formula.loose:
            why = stray_command(formula.tex, known)
        else:
            why = refused[formula.tex, formula.display]
        if why:
            what = "some mathematics" if formula.loose else quote(formula.tex)
            one.findings.append(
                Finding(
                    Trouble.MATHEMATICS,
                    Weight.FAULT,
                    formula.role,
                    seed,
                    formula.answers,
                    f"The page cannot render {what}: {why}.",
                    topic=re.sub(r"-?\d+|“.*”", "", why),
                )
            )


def _prices(formula: Formula, seed: int) -> Finding:
    message = f"{quote(formula.tex)} is typeset as a formula. For a dollar sign, write \\$."
    return Finding(
        Trouble.MATHEMATICS, Weight.WARNING, formula.role, seed, formula.answers, message, "prices"
    )

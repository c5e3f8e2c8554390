"""The formulas that a problem shows, and TeX that has strayed outside them."""

import html
import re
from collections.abc import Container, Iterator
from dataclasses import dataclass

from answertree.problem import Run
from answertree.problem.markup import FORMULA_SPAN
from answertree.teaching.checking.findings import Role, quote
from answertree.teaching.checking.trials import Answers, Trials

_NOT_PROSE = re.compile(r"(?s)<(code|pre|svg|style|script|kbd|samp)\b.*?</\1>|<[^>]*>")
_COMMAND = re.compile(r"(?<![\w:\\])\\[a-zA-Z]{2,}|(?<=\w)\\[a-zA-Z]{2,}(?=\{)")


@dataclass(frozen=True, slots=True)
class Formula:
    tex: str
    display: bool
    role: Role
    answers: Answers  # that bring it up
    loose: bool = False  # prose with TeX in it: no delimiters close around it

    @property
    def shape(self) -> tuple[str, bool, bool, Role]:
        """Formulas that differ only in their numbers render alike."""
        digits_alike = re.sub(r"\d\d+", "00", re.sub(r"\d", "0", self.tex))
        return digits_alike, self.display, self.loose, self.role


def formulas_in(trials: Trials) -> Iterator[Formula]:
    """Yield one formula of each shape from all the runs made."""
    seen_html: set[str] = set()
    shapes = set()
    for trial in trials.made:
        run = trial.run
        if "" in trial.answers and trials.role is not Role.SOLUTION:
            continue  # a blank echoed into `x^{answer}` is no mistake of the author's
        for markup in _shown(run):
            if markup in seen_html:
                continue
            seen_html.add(markup)
            for tex, display, loose in _pieces(markup, trial.answers):
                formula = Formula(tex, display, trials.role, trial.answers, loose)
                if formula.shape not in shapes:
                    shapes.add(formula.shape)
                    yield formula


def _shown(run: Run) -> Iterator[str]:
    for prompt, marks in zip(run.prompts, run.marks, strict=True):
        yield prompt.question.html
        yield from (option for blank in prompt.blanks for option in blank.options)
        yield from (message.html for message in marks.messages)
        yield from (blank.message.html for blank in marks.blanks)
    yield from (run.closing.html, run.message.html)


def _pieces(markup: str, answers: Answers) -> Iterator[tuple[str, bool, bool]]:
    for tex, display in FORMULA_SPAN.findall(markup):
        yield html.unescape(tex), bool(display), False
    prose = html.unescape(_NOT_PROSE.sub(" ", markup))
    if "\\" in prose and "\\" not in "".join(answers):
        yield prose, False, True


def commands_in(prose: str) -> list[str]:
    return _COMMAND.findall(prose)


def stray_command(prose: str, commands: Container[str]) -> str:
    r"""Name TeX that would be shown as it was written, since no delimiters close around it.

    >>> stray_command(r"Halve $\frac{1}{2", {r"\frac"})[:28]
    '\\frac is outside any formula'
    """
    for found in _COMMAND.finditer(prose):
        if found[0] in commands:
            near = quote(prose[max(0, found.start() - 15) :], 50)
            return f"{found[0]} is outside any formula in {near}; close each $ and each {{"
    return ""

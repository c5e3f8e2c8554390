"""The author's own claims: the solution, and what other answers earn."""

import math
from collections.abc import Iterable, Iterator

from answertree.problem import Case
from answertree.teaching.checking.findings import Finding, Trouble, Weight
from answertree.teaching.checking.trials import Trials


def failed_cases(judge: Trials, cases: Iterable[Case]) -> Iterator[Finding]:
    for case in cases:
        trial = judge.play(case.answers, finish=True)
        score = trial.run.score
        if not trial.stopped and math.isclose(score, case.score, abs_tol=1e-6):
            continue
        if trial.stopped:
            outcome = f"the script {trial.stopped}"
        elif len(trial.answers) > len(case.answers):
            outcome = f"it scores {score:g}, with no answer for part {len(case.answers) + 1}"
        else:
            outcome = f"it scores {score:g}" + (f" ({trial.reason})" if trial.reason else "")
        if case.score == 1:
            kind, message = Trouble.SOLUTION, f"The solution should score 1, but {outcome}."
        else:
            kind, message = Trouble.CASE, f"A case should score {case.score:g}, but {outcome}."
        yield judge.finding(kind, Weight.FAULT, trial, message, f"{case.score} {trial.run.line}")

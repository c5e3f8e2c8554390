"""Runs that ended through the script's own fault."""

import re
from collections.abc import Iterator

from answertree.problem import Status, sources
from answertree.teaching.checking.blame import depends_on_answers
from answertree.teaching.checking.findings import Finding, Role, Trouble, Weight
from answertree.teaching.checking.trials import Trial, Trials

_SUBJECTS = {
    Role.STUDENT: "The script",
    Role.GRADING: "The grading script",
    Role.SOLUTION: "The solution script",
}
# What the runner tells a student when Python, and not the script, raised the error.
_TRIPPED = ("problem.divides_by_zero", "problem.unusable", "problem.wrong_shape")


def opens(opening: Trial) -> bool:
    return bool(opening.run.prompts) or opening.solved


def crashes(trials: Trials) -> Iterator[Finding]:
    for trial in trials.made:
        when = f" after answer {len(trial.answers)}" if trial.answers else ""
        if not when and trials.role is not Role.SOLUTION:
            when = " before the first question"
        if trial.stopped:
            # A student whose answer makes the script hang can change it, and loses nothing.
            weight = Weight.WARNING if trial.answers else Weight.FAULT
            message = f"{_SUBJECTS[trials.role]} {trial.stopped}{when}."
            yield trials.finding(Trouble.HANG, weight, trial, message, when)
        elif trial.run.status is Status.ERROR or _trips_by_itself(trials, trial):
            reason = trial.reason
            if trial.run.notice and not trial.run.traceback:  # a limit of the runner's
                reason += f": {trial.run.notice.key.partition('.')[2].replace('_', ' ')}"
            message = f"{_SUBJECTS[trials.role]} crashes{when} ({reason})."
            yield trials.finding(Trouble.CRASH, Weight.FAULT, trial, message, f"{trial.run.line}")


def _trips_by_itself(trials: Trials, trial: Trial) -> bool:
    notice = trial.run.notice
    if notice is None or notice.key not in _TRIPPED:
        return False
    if any(re.search(r"\b(input|ask_\w+)\(", code) for _, code in sources(trials.script)[1:]):
        return False  # an answer may come out of anything that a module of its own offers
    return not depends_on_answers(trials.script.code, trial.run.line)

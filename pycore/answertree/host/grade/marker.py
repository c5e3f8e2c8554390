"""What a grading process does. Every child carries this module's imports, so keep them few."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from answertree.files import Problem
from answertree.host.engines.native import report
from answertree.problem import run
from answertree.teaching.grading.marking import Ending, Outcome, Runner, mark
from answertree.teaching.grading.papers import Task
from answertree.teaching.grading.warming import rehearse

PROVISIONAL = "provisional"  # the key of a report that the next one replaces


class Job(NamedTuple):
    number: int  # of the file
    tasks: tuple[Task, ...]


@dataclass(frozen=True, slots=True)
class Marker:
    problems: tuple[Problem, ...]
    feedback: bool

    @property
    def _run(self) -> Runner:
        return partial(run, html=self.feedback)

    def mark(self, job: Job) -> list[Outcome]:
        """Report each outcome as it is known, so that a hang costs only its own problem."""
        outcomes = []
        for task in job.tasks:
            problem = self.problems[task.problem]
            outcomes.append(mark(problem, task, self._run, feedback=self.feedback, keep=_keep))
            report(outcomes[-1])
            if outcomes[-1].verdict is Ending.MEMORY:
                break  # the rest deserve a new process
        return outcomes

    def rehearse(self, problem: int, seeds: Sequence[int]) -> None:
        rehearse(self.problems[problem], seeds, self._run, feedback=self.feedback)


def _keep(outcome: Outcome) -> None:
    report({PROVISIONAL: outcome})

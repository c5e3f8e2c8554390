"""What a worker does for grading. Every worker carries this module's imports, so keep them few."""

from dataclasses import dataclass
from functools import partial

from answertree.files import Problem
from answertree.problem import run
from answertree.teaching.grading.marking import mark
from answertree.teaching.grading.papers import Task
from answertree.teaching.grading.results import Ending, Outcome
from answertree.teaching.grading.warming import rehearse
from answertree.teaching.jobs import Reporter

PROVISIONAL = "provisional"  # the key of a report that the next one replaces


@dataclass(frozen=True, slots=True)
class MarkPaper:
    tasks: tuple[Task, ...]
    feedback: bool

    def do(self, problems: tuple[Problem, ...], report: Reporter) -> list[Outcome]:
        """Report each outcome as it is known, so that a hang costs only its own problem."""
        runner = partial(run, html=self.feedback)

        def keep(outcome: Outcome) -> None:
            report({PROVISIONAL: outcome})

        outcomes = []
        for task in self.tasks:
            problem = problems[task.problem]
            outcomes.append(mark(problem, task, runner, feedback=self.feedback, keep=keep))
            report(outcomes[-1])
            if outcomes[-1].verdict is Ending.MEMORY:
                break  # the rest deserve a clean memory
        return outcomes


@dataclass(frozen=True, slots=True)
class Rehearse:
    problem: int
    seeds: tuple[int, ...]
    feedback: bool

    def do(self, problems: tuple[Problem, ...], report: Reporter) -> None:
        runner = partial(run, html=self.feedback)
        rehearse(problems[self.problem], self.seeds, runner, feedback=self.feedback)

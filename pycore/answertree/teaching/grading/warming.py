"""Runs scripts on made-up answers, so that no student's process pays for a first use.

sympy imports and caches much as it goes. Whatever is done here is done once for the whole class.
"""

from collections.abc import Sequence

from answertree.fields import candidates
from answertree.files import Problem
from answertree.problem import Status
from answertree.teaching.grading.marking import Runner, mark
from answertree.teaching.grading.papers import Task

_DEEPEST = 6
_GUESSES = 3


def rehearse(problem: Problem, seeds: Sequence[int], run: Runner, *, feedback: bool) -> None:
    for turn, seed in enumerate(seeds):
        source = problem.solution or problem.grading or problem.script
        known = [case.answers for case in run(source, seed, ()).cases]
        # A guess may send a script into an endless loop, so the author's answers come first.
        paths = (known if turn == 0 else known[:1]) or _guessed(problem, seed, run, turn)
        for answers in paths:
            mark(problem, Task(0, seed, answers, ()), run, feedback=feedback)


def _guessed(problem: Problem, seed: int, run: Runner, turn: int) -> list[tuple[str, ...]]:
    """Go as far into the script as a few guesses at each part will take us."""
    script, answers = problem.grading or problem.script, tuple[str, ...]()
    result = run(script, seed, answers)
    while result.status is Status.WAITING and len(answers) < _DEEPEST:
        guesses = candidates(result.prompts[-1].field) or ("1",)
        above = answers
        for count in range(min(_GUESSES, len(guesses))):
            answers = (*above, guesses[(turn + count + 1) % len(guesses)])
            result = run(script, seed, answers)
            if result.status is Status.WAITING:
                break
    return [answers[:-1]]

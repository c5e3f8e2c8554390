"""What a sample of students type into the example assignment."""

import random

from answertree.files import Problem
from answertree.problem import run
from tests.worksheet.driver import Tab

STUDENTS = [*map(str, range(130, 170)), *(f"s{number}@example.edu" for number in range(10))]


def typed_by(problem: Problem, seed: int) -> tuple[str, ...]:
    """Right, partly right, wrong, unreadable, unfinished or not begun."""
    chance = random.Random(f"{problem.id} {seed}")
    answers = chance.choice(run(problem.solution, seed, ()).cases).answers
    if chance.random() < 0.5:
        return answers
    stop = chance.randrange(len(answers))
    return (*answers[:stop], *chance.choice([(), (), ("0",), ("[1, 2",)]))


def worked(assignment, student):
    tab = Tab(assignment, student)
    for number, problem in enumerate(assignment.problems, 1):
        for answer, text in enumerate(typed_by(problem, assignment.seed_for(student)), 1):
            tab.enter(answer, text, problem=number)
    return tab

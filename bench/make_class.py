"""Makes up a class: a saved file for each student, and the scores that they deserve.

    python bench/make_class.py examples/linear-algebra class/ --students 500

The answers and their scores are the `expect` cases of the assignment's own solutions.
"""

import argparse
import random
from pathlib import Path

from answertree import Tree
from answertree.fields import read
from answertree.files import Assignment, Problem, Question, SavedInput, SavedProblem, write_saved
from answertree.files.trees import read_tree
from answertree.problem import Case, run
from answertree.teaching.source import load

FIRST_ID = 20_260_001


def make_class(assignment: Assignment, folder: Path, students: int) -> dict[str, list[float]]:
    """Write the files, and return each student's scores."""
    folder.mkdir(parents=True, exist_ok=True)
    scores = {}
    for student in map(str, range(FIRST_ID, FIRST_ID + students)):
        text, scores[student] = make_file(assignment, student)
        (folder / f"{assignment.id}-{student}.json").write_text(text, encoding="ascii")
    return scores


def make_file(assignment: Assignment, student: str) -> tuple[str, list[float]]:
    chance = random.Random(f"class {student}")
    ability = chance.betavariate(5, 2)
    seed = assignment.seed_for(student)
    cases = [_choose(problem, seed, ability, chance) for problem in assignment.problems]
    problems = [
        saved_problem(assignment, problem, student, case.answers)
        for problem, case in zip(assignment.problems, cases, strict=True)
    ]
    return write_saved(problems), [case.score for case in cases]


def _choose(problem: Problem, seed: int, ability: float, chance: random.Random) -> Case:
    right, *others = run(problem.solution or problem.script, seed, ()).cases
    if chance.random() < ability:
        return right
    slips = [case for case in others if case.score < 1]
    return chance.choice(slips) if slips and chance.random() < 0.8 else Case((), 0)


def saved_problem(
    assignment: Assignment, problem: Problem, student: str, typed: tuple[str, ...]
) -> SavedProblem:
    """Return what the page would save for these answers."""
    seed = assignment.seed_for(student)
    inputs = tuple(
        SavedInput(
            read(prompt.field, typed[index]) if index < len(typed) else "",
            ready=index < len(typed),
            question=Question(prompt.field, prompt.line, prompt.context, prompt.digest),
        )
        for index, prompt in enumerate(run(problem.script, seed, typed).prompts)
    )
    tree: Tree = read_tree(None, inputs)[0]
    return SavedProblem(problem.id, assignment.id, student, seed, problem.script.code, inputs, tree)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--students", type=int, default=500)
    options = parser.parse_args()
    make_class(load(options.source).assignment, options.folder, options.students)

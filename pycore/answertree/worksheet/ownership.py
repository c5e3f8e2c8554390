"""Whose work a saved file is."""

from dataclasses import replace

from answertree.files import Assignment, SavedFile, normal_id
from answertree.worksheet.protocol import Difference, Owner


def with_seeds(saved: SavedFile, assignment: Assignment) -> SavedFile:
    """Fill in the seeds of a file that the page wrote without Python, knowing only the ID."""
    if saved.student is None:
        return saved
    seed = assignment.seed_for(saved.student)
    problems = (replace(work, seed=seed) if work.seed is None else work for work in saved.problems)
    return replace(saved, problems=tuple(problems))


def owner_of(saved: SavedFile, assignment: Assignment, student: str | None = None) -> Owner | None:
    """Compare a file with the assignment and the student signed in. None: it names no one."""
    seeds = [problem.seed for problem in saved.problems if problem.seed is not None]
    is_problem_set = saved.student is None and not any(
        work.inputs or work.tree.root.children for work in saved.problems
    )
    if not seeds or is_problem_set:
        return None
    name = saved.student or str(seeds[0])  # an older file's seed is the student's ID
    ours = saved.assignment in (None, assignment.id)
    switchable = ours and assignment.seed_for(name) in seeds
    reason: Difference | None
    if not ours:
        reason = "assignment"
    elif student is None:
        reason = None if switchable else "variant"
    elif assignment.seed_for(student) in seeds:
        reason = None
    else:
        reason = "variant" if normal_id(name) == normal_id(student) else "student"
    return {
        "student": name,
        "assignment": saved.assignment,
        "reason": reason,
        "switchable": switchable,
    }

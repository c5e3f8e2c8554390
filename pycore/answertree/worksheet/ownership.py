"""Who a student is, and whose work a record holds, for which problem."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace

from answertree.files import (
    Assignment,
    Problem,
    SavedFile,
    SavedProblem,
    id_key,
    normal_id,
    tidy_id,
)
from answertree.worksheet.events import read_log, seed_shown
from answertree.worksheet.keeping_protocol import Difference, Owner
from answertree.worksheet.runs import script_digest

_MAX_ID_LENGTH = 200


def id_fits(typed: str, assignment: Assignment) -> bool:
    name = normal_id(tidy_id(typed))
    fits = 0 < len(name) <= _MAX_ID_LENGTH
    return fits and re.fullmatch(assignment.id_pattern or ".+", name, re.IGNORECASE) is not None


def spelling_in_use(typed: str, assignment: Assignment, stored: Collection[SavedProblem]) -> str:
    """Return the ID tidied, unless work was done on the variant of an untidy spelling."""
    seeds = {work.seed for work in stored}
    spellings = (typed.strip(), tidy_id(typed), *(work.student or "" for work in stored))
    used = (name for name in spellings if name and assignment.seed_for(name) in seeds)
    name = next(used, tidy_id(typed))
    is_needless = assignment.seed_for(name) == assignment.seed_for(tidy_id(name))  # as in a pool
    return tidy_id(name) if is_needless else name


def answers_script(work: SavedProblem, problem: Problem) -> bool:
    """Say whether this is work on that very script. Older records have only hints of it."""
    digest = work.script or (work.best.script if work.best else "")
    return digest == script_digest(problem.script) or work.code == problem.script.code


def under_present_ids(works: Iterable[SavedProblem], assignment: Assignment) -> list[SavedProblem]:
    """Let work follow a script that the teacher has renamed."""
    works = list(works)
    ids, named = {problem.id for problem in assignment.problems}, {work.id for work in works}
    new = [problem for problem in assignment.problems if problem.id not in named]

    def renamed(work: SavedProblem) -> SavedProblem:
        heirs = [problem.id for problem in new if answers_script(work, problem)]
        return replace(work, id=heirs[0]) if len(heirs) == 1 else work

    return [work if work.id is None or work.id in ids else renamed(work) for work in works]


def is_for_these_scripts(work: SavedProblem, assignment: Assignment) -> bool:
    return any(each.id == work.id and answers_script(work, each) for each in assignment.problems)


def with_seeds(saved: SavedFile, assignment: Assignment) -> SavedFile:
    """Fill in the seeds of a file that the page wrote without Python."""
    if saved.student is None:
        return saved
    seed = seed_shown(read_log(saved.pending), assignment.seed_for(saved.student))
    problems = (replace(work, seed=seed) if work.seed is None else work for work in saved.problems)
    return replace(saved, problems=tuple(problems))


def owner_of(
    saved: SavedFile, assignment: Assignment, student: str | None = None, home: str | None = None
) -> Owner | None:
    """Compare a file with the assignment, the student signed in and the page. None: no owner."""
    seeds = [problem.seed for problem in saved.problems if problem.seed is not None]
    is_problem_set = saved.student is None and not any(
        work.inputs or work.tree.root.children for work in saved.problems
    )
    if not seeds or is_problem_set:
        return None
    name = saved.student or str(seeds[0])  # an older file's seed is the student's ID
    ours = saved.assignment in (None, assignment.id)
    switchable = ours and assignment.seed_for(name) in seeds
    reason: Difference | None = None
    if not ours:
        reason = "assignment"
    elif assignment.pool and not saved.student:  # there, a seed is nobody's own
        reason, switchable = "variant", False
    elif student is None:
        reason = None if switchable else "variant"
    elif saved.student and id_key(name) != id_key(student):  # two IDs can share a seed
        reason = "student"
    elif assignment.seed_for(student) not in seeds:
        reason = "variant" if id_key(name) == id_key(student) else "student"
    elif home is not None and _is_a_namesakes(saved, assignment, home):
        reason, switchable = "scripts", False
    return {
        "student": name,
        "assignment": saved.assignment,
        "reason": reason,
        "switchable": switchable,
    }


def _is_a_namesakes(saved: SavedFile, assignment: Assignment, home: str) -> bool:
    return any(
        work.is_begun and work.home not in ("", home) and not is_for_these_scripts(work, assignment)
        for work in under_present_ids(saved.problems, assignment)
    )

"""From a saved file to the answers that must be marked. Its tree and its code play no part."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from answertree.files import (
    Assignment,
    BadFile,
    SavedFile,
    SavedProblem,
    derive_seed,
    id_key,
    pair,
    parse_json,
    read_problems,
)
from answertree.messages import Message
from answertree.messages.catalogue import english
from answertree.teaching.grading.records import Claim, Note, Rejection, clip


class Task(NamedTuple):
    """One problem of one student."""

    problem: int
    seed: int
    answers: tuple[str, ...]
    digests: tuple[str, ...]  # of the question above each answer; "" if unknown


@dataclass(frozen=True, slots=True)
class Paper:
    claim: Claim
    tasks: tuple[Task, ...]  # none for a problem that the file lacks
    notes: tuple[Note, ...]
    notices: tuple[Message, ...]  # the file reader's
    shown: Mapping[int, float]  # the scores that the page showed, by problem; they never count


class Ungradable(ValueError):
    """A saved file that is not work on this assignment. Its text is the reason."""

    def __init__(self, reason: str, assignment: str = "") -> None:
        super().__init__(reason)
        self.assignment = assignment


def read_paper(data: bytes, assignment: Assignment, *, anonymous: bool = False) -> Paper:
    """Raise `BadFile` or `Ungradable`. An `anonymous` assignment's ids are only stand-ins."""
    source = parse_json(data)
    saved = read_problems(source, trees=False)
    paired, leftovers = _pair(saved, assignment, anonymous)
    claim = _claim(saved, [*paired.values()], assignment, source)
    tasks = tuple(
        Task(
            index,
            claim.seeds[0] if work.seed is None else work.seed,
            work.answers,
            tuple(entry.digest for entry in work.inputs if entry.ready),
        )
        for index, problem in enumerate(assignment.problems)
        if (work := paired.get(problem.id))
    )
    notes = (*_about_problems(assignment, paired, leftovers), *_about_answers(saved, tasks, claim))
    notes += (*_about_other_variants(saved, assignment, paired),)
    if assignment.pool:
        notes += (*_about_ids(paired),)
    scores = (paired[assignment.problems[task.problem].id].shown_score for task in tasks)
    shown = {t.problem: score for t, score in zip(tasks, scores, strict=True) if score is not None}
    return Paper(claim, tasks, notes, saved.notices, shown)


def rejection_for(file: str, error: Exception) -> Rejection:
    if isinstance(error, BadFile):
        return Rejection(file, english(error.message))
    if isinstance(error, Ungradable):
        return Rejection(file, str(error), assignment=error.assignment)
    return Rejection(file, f"It could not be read: {clip(repr(error))}.")


def _pair(
    saved: SavedFile, assignment: Assignment, anonymous: bool
) -> tuple[dict[str, SavedProblem], tuple[SavedProblem, ...]]:
    if not anonymous and saved.assignment not in (None, assignment.id):
        other = clip(saved.assignment or "")
        raise Ungradable(
            f'It belongs to the assignment "{other}", not to "{assignment.id}".', other
        )
    paired, leftovers = pair(assignment, saved)
    if anonymous and not paired:
        unnamed = tuple(replace(problem, id=None) for problem in saved.problems)
        paired, leftovers = pair(assignment, replace(saved, problems=unnamed))
    if not paired:
        names = clip(", ".join(problem.id or "?" for problem in leftovers))
        raise Ungradable(f"None of its problems is in this assignment. It has: {names}.")
    return paired, leftovers


def _claim(
    saved: SavedFile, graded: list[SavedProblem], assignment: Assignment, source: Any
) -> Claim:
    counts = Counter(problem.seed for problem in graded if problem.seed is not None)
    seeds = tuple(seed for seed, _ in counts.most_common())
    if saved.student:
        return Claim(clip(saved.student, 200), seeds or (assignment.seed_for(saved.student),), True)
    if not seeds:
        raise Ungradable("It has no seed and no student ID, so its questions are unknown.")
    # As the file spells it: "00130" and "s130" are both more than their number.
    entries = source if isinstance(source, list) else [source]
    spellings = (entry.get("seed") for entry in entries if isinstance(entry, dict))
    texts = (text.strip() for text in spellings if isinstance(text, str))
    student = next((text for text in texts if derive_seed(text) == seeds[0]), str(seeds[0]))
    return Claim(clip(student, 200), seeds, False)


def _about_problems(
    assignment: Assignment, paired: Mapping[str, SavedProblem], leftovers: tuple[SavedProblem, ...]
) -> Iterator[Note]:
    absent = {n: each for n, each in enumerate(assignment.problems, 1) if each.id not in paired}
    if zero := [n for n, problem in absent.items() if not problem.manual]:
        yield Note(f"Not in the file, and so scored 0: {numbered(zero)}.")
    if by_hand := [n for n, problem in absent.items() if problem.manual]:
        yield Note(f"Not in the file: {numbered(by_hand)}.")
    if leftovers:
        count = (
            "1 problem that is" if len(leftovers) == 1 else f"{len(leftovers)} problems that are"
        )
        yield Note(f"The file has {count} not in this assignment.")
    strays = [each.id for each in leftovers if each.id and each.answers and each.id not in paired]
    if absent and strays:
        yield Note(
            f'Its answers to "{clip(strays[0])}" were not graded. If that problem has been '
            "renamed, give it that `id` in assignment.toml.",
            flag=True,
        )
    # Without ids, the script in a file is the only sign of what it answers.
    likeness = [
        _shared_lines(work.code, problem.script.code)
        for problem in assignment.problems
        if (work := paired.get(problem.id)) and work.id is None and work.code.count("\n") >= 3
    ]
    if likeness and max(likeness) < 0.4:
        yield Note("Its scripts are unlike this assignment's: is it another one's file?", flag=True)


def _shared_lines(theirs: str, ours: str) -> float:
    lines = set(filter(None, map(str.strip, theirs.splitlines())))
    return len(lines.intersection(map(str.strip, ours.splitlines()))) / max(1, len(lines))


def _about_other_variants(
    saved: SavedFile, assignment: Assignment, paired: Mapping[str, SavedProblem]
) -> Iterator[Note]:
    """A student whose seed the teacher has changed may hand in without doing the work again."""
    ahead = {
        work.id
        for work in saved.set_aside
        if work.id and work.id in paired and len(work.answers) > len(paired[work.id].answers)
    }
    if numbers := [n for n, problem in enumerate(assignment.problems, 1) if problem.id in ahead]:
        yield Note(
            f"It holds more answers to another variant of {numbered(numbers)}, which were set "
            "aside when the student's seed changed, and do not count.",
            flag=True,
        )


def _about_ids(paired: Mapping[str, SavedProblem]) -> Iterator[Note]:
    """A problem pasted in from a classmate's file may have the same seed of a pool."""
    students = {id_key(work.student): work.student for work in paired.values() if work.student}
    if len(students) > 1:
        listed = clip(", ".join(students.values()))
        yield Note(f"Its problems carry several IDs: {listed}.", flag=True)


def _about_answers(saved: SavedFile, tasks: tuple[Task, ...], claim: Claim) -> Iterator[Note]:
    if odd := [task for task in tasks if task.seed != claim.seeds[0]]:
        others = ", ".join(f"problem {task.problem + 1} has {task.seed}" for task in odd)
        yield Note(
            f"Its seeds differ: most are {clip(str(claim.seeds[0]))}, but {clip(others)}. "
            "Each problem was graded on its own seed.",
            flag=True,
        )
    if saved.pending:
        yield Note(
            "It holds changes made while the page could not check answers, which do not count. "
            "The student can open the file on the page and download it again.",
            flag=True,
        )
    elif not any(task.answers for task in tasks):
        yield Note("The file holds no answers.")


def numbered(problems: list[int]) -> str:
    """
    >>> numbered([2]), numbered([2, 3])
    ('problem 2', 'problems 2, 3')
    """
    return f"problem{'s' if len(problems) > 1 else ''} {', '.join(map(str, problems))}"

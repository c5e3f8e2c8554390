"""From marked files to one grade for each student."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from answertree.files import Assignment
from answertree.teaching.grading.names import read_name
from answertree.teaching.grading.owners import Attribution, attribute, named_for, sender
from answertree.teaching.grading.people import Directory, Member, id_key
from answertree.teaching.grading.records import (
    Absence,
    Gradebook,
    Marked,
    Note,
    Rejection,
    Student,
    clip,
    figure,
)

_FEWEST_FOR_A_PATTERN = 3


def settle(
    assignment: Assignment,
    files: Sequence[Marked],
    rejected: Sequence[Rejection],
    roster: Sequence[Member] | None = None,
) -> Gradebook:
    """Every file ends up as one student's work or among the rejected, whatever its order."""
    directory = Directory(roster or (), assignment)
    attributions = attribute(sorted(files, key=lambda work: work.number), assignment, directory)
    warnings = []
    unlisted = sum(each.unlisted for each in attributions)
    if unlisted >= _FEWEST_FOR_A_PATTERN and 2 * unlisted > len(attributions):
        attributions = [replace(a, doubt=None) if a.unlisted else a for a in attributions]
        warnings.append(
            "Most students typed an ID that is not in the roster, so seeds were compared only "
            "between files. If another column holds those IDs, name it with --id-column."
        )
    groups: defaultdict[object, list[Attribution]] = defaultdict(list)
    for each in attributions:
        groups[each.owner].append(each)
    for group in groups.values():
        group.sort(key=_precedence, reverse=True)
    holders: defaultdict[str, list[Attribution]] = defaultdict(list)
    for counted, *_ in groups.values():
        holders[id_key(counted.work.claim.student)].append(counted)
    students, replaced = [], []
    for counted, *earlier in groups.values():
        twins = holders[id_key(counted.work.claim.student)]
        notes = _notes(counted, earlier, twins, assignment, has_roster=roster is not None)
        students.append(_student(counted, tuple(notes), assignment))
        reason = f"The same student's {clip(counted.work.file, 200)} was graded in its place."
        replaced += [Rejection(each.work.file, reason) for each in earlier]
    return Gradebook(
        assignment,
        tuple(sorted(students, key=lambda student: _natural(student.id))),
        tuple(sorted([*rejected, *replaced], key=lambda each: _natural(each.file))),
        None if roster is None else _absences(students, rejected, assignment, directory),
        (*warnings, *_about_assignment_id(rejected, len(files))),
    )


def _precedence(each: Attribution) -> tuple[object, ...]:
    """The student's own seed first, and then the latest. File times are the least reliable."""
    return (
        each.doubt is None,
        each.name.upload,
        each.name.copy,
        each.work.modified,
        each.work.file,
    )


def _student(counted: Attribution, notes: tuple[Note, ...], assignment: Assignment) -> Student:
    work, member = counted.work, counted.member
    student = member.id if member else work.claim.student
    # Whichever spelling still has its leading zeros.
    spellings = (student, work.claim.student, counted.name.stem)
    student = max((each for each in spellings if id_key(each) == id_key(student)), key=len)
    name = member.name if member and member.name else counted.name.person
    return Student(clip(student, 200), clip(name), member, work, work.total(assignment), notes)


def _notes(
    counted: Attribution,
    earlier: Sequence[Attribution],
    twins: Sequence[Attribution],
    assignment: Assignment,
    *,
    has_roster: bool,
) -> Iterator[Note]:
    if counted.doubt:
        yield counted.doubt
    if has_roster and counted.member is None:
        yield Note("Not in the roster.", flag=True)
    # Where the copy is known, only the copy is flagged.
    other = next((each for each in twins if each is not counted and not each.doubt), None)
    if other and not counted.doubt:
        yield Note(f"Another student's file has the same seed: {clip(other.work.file)}.", flag=True)
    if earlier:
        totals = [each.work.total(assignment) for each in earlier]
        listed = ", ".join(
            f"{clip(each.work.file)} (total {figure(total)})"
            for each, total in zip(earlier[:3], totals, strict=False)
        )
        rule = (
            "the one with their own seed"
            if earlier[0].doubt and not counted.doubt
            else "the latest"
        )
        yield Note(
            f"Of this student's {len(earlier) + 1} files, {rule} counts. Not counted: {listed}.",
            flag=max(totals) > counted.work.total(assignment) or any(a.doubt for a in earlier),
        )
    if counted.name.late:
        yield Note("The course system marked it late.")
    yield from counted.work.notes


def _absences(
    students: Sequence[Student],
    rejected: Sequence[Rejection],
    assignment: Assignment,
    directory: Directory,
) -> tuple[Absence, ...]:
    unusable: defaultdict[Member | None, list[str]] = defaultdict(list)
    for rejection in rejected:
        if not rejection.clutter:
            name = read_name(rejection.file)
            name = replace(name, stem=re.sub(r"\.[A-Za-z]{3,4}$", "", name.stem))
            member = sender(name, directory) or named_for(name, assignment, directory)
            unusable[member].append(rejection.file)
    present = {student.member for student in students}
    absent = (member for member in directory.members if member not in present)
    return tuple(Absence(member, tuple(unusable.get(member, ()))) for member in absent)


def _about_assignment_id(rejected: Sequence[Rejection], graded: int) -> Iterator[str]:
    others = Counter(each.assignment for each in rejected if each.assignment)
    for name, count in others.most_common(1):
        if count > graded:
            yield (
                f'Most files belong to "{name}". If that is this assignment under an earlier name, '
                f'put id = "{name}" in assignment.toml.'
            )


def _natural(text: str) -> list[tuple[int, str]]:
    pieces = re.split(r"([0-9]+)", text.casefold())
    numbers = [piece.lstrip("0") if at % 2 else piece for at, piece in enumerate(pieces)]
    return [(len(piece) if at % 2 else 0, piece) for at, piece in enumerate(numbers)]

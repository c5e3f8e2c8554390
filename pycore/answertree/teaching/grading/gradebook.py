"""From marked files to one grade for each student."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace

from answertree.files import Assignment, id_key
from answertree.teaching.grading.names import find_classes, is_paperwork, read_name
from answertree.teaching.grading.owners import (
    Attribution,
    are_partners,
    attribute,
    named_for,
    senders,
    sign_of_owner,
    without_seed_as_id,
)
from answertree.teaching.grading.people import Directory, Member
from answertree.teaching.grading.records import (
    Absence,
    Gradebook,
    HandMark,
    Marked,
    Note,
    Rejection,
    Student,
    clip,
    figure,
    natural,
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
    files = sorted(files, key=lambda work: work.number)
    if assignment.pool:
        files = [*map(without_seed_as_id, files)]
    classes = find_classes({work.file: id_key(work.claim.student) for work in files})
    names = [read_name(work.file, classes) for work in files]
    rejected = tidied(rejected, {name.sender.system for name in names if name.sender})
    attributions = attribute(files, names, assignment, directory)
    warnings = []
    unlisted = sum(each.unlisted for each in attributions)
    if unlisted >= _FEWEST_FOR_A_PATTERN and 2 * unlisted > len(attributions):
        attributions = [replace(a, doubt=None) if a.unlisted else a for a in attributions]
        warnings.append(
            f"Most students typed an ID that is not in the roster, so {sign_of_owner(assignment)}s "
            "were compared only between files. "
            "If another column holds those IDs, name it with --id-column."
        )
    groups: defaultdict[object, list[Attribution]] = defaultdict(list)
    for each in attributions:
        groups[each.owner].append(each)
    for group in groups.values():
        group.sort(key=_precedence, reverse=True)
    holders: defaultdict[str, list[Attribution]] = defaultdict(list)
    for counted, *_ in groups.values():
        holders[id_key(counted.work.claim.student)].append(counted)
    students, replaced = [], dict[int, Rejection]()
    for counted, *earlier in groups.values():
        twins = holders[id_key(counted.work.claim.student)]
        notes = _notes(counted, earlier, twins, assignment, has_roster=roster is not None)
        students.append(_student(counted, tuple(notes), assignment))
        reason = f"The same student's {clip(counted.work.file, 200)} was graded in its place."
        replaced |= {each.work.number: Rejection(each.work.file, reason) for each in earlier}
    for student in students:  # a group's file may count for some members only
        replaced.pop(student.work.number, None)
    unusable = whose_rejections(rejected, assignment, directory, classes)
    return Gradebook(
        assignment,
        tuple(sorted(students, key=lambda student: (natural(student.id), not student.member))),
        tuple(sorted([*rejected, *replaced.values()], key=lambda each: natural(each.file))),
        None if roster is None else _absences(students, unusable, roster),
        (*warnings, *_about_seeds(files, assignment), *_about_assignment_id(rejected, len(files))),
    )


def tidied(rejected: Sequence[Rejection], systems: Container[str]) -> list[Rejection]:
    reason = "The course system added it."
    return [
        Rejection(each.file, reason, clutter=True) if is_paperwork(each.file, systems) else each
        for each in rejected
    ]


def _precedence(each: Attribution) -> tuple[object, ...]:
    """The student's own seed first, and then the latest. File times are the least reliable."""
    upload = (each.name.sender and each.name.sender.order) or 0
    return each.doubt is None, upload, each.name.copy, each.work.modified, each.work.file


def _may_be_later(other: Attribution, counted: Attribution) -> bool:
    """Whether what put `counted` first says nothing about which was handed in last."""
    if other.doubt and not counted.doubt:
        return False
    ours, theirs = counted.name.sender, other.name.sender
    # A course system numbers only its own uploads, and not a file that came by e-mail.
    if (ours and ours.system) != (theirs and theirs.system):
        return True
    if ours and theirs and (ours.order is None or ours.order != theirs.order):
        return None in (ours.order, theirs.order)
    # A copy number holds on one device, and a file handed in apart may be from another.
    if other.name.folder != counted.name.folder and other.work.modified > counted.work.modified:
        return True
    return _precedence(counted)[:-1] == _precedence(other)[:-1]


def _student(counted: Attribution, notes: tuple[Note, ...], assignment: Assignment) -> Student:
    work, member = counted.work, counted.member
    student = member.id if member else work.claim.student
    # Whichever spelling still has its leading zeros.
    spellings = (student, work.claim.student, counted.name.stem)
    student = max((each for each in spellings if id_key(each) == id_key(student)), key=len)
    sender = counted.name.sender
    name = member.name if member and member.name else sender.person if sender else ""
    by_hand = (HandMark(),) * len(assignment.problems)
    unsure = bool(counted.unsure)
    return Student(clip(student, 200), clip(name), member, work, notes, by_hand, assignment, unsure)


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
    if counted.unsure:
        yield Note(counted.unsure, flag=True)
    if has_roster and counted.member is None:
        yield Note("Not in the roster.", flag=True)
    # Where the copy is known, only the copy is flagged.
    others = (each for each in twins if each is not counted and not each.doubt)
    other = next(
        (each for each in others if not are_partners(counted.name, counted.member, each.member)),
        None,
    )
    if other and not counted.doubt:
        same = f"the same {sign_of_owner(assignment)}: {clip(other.work.file)}"
        yield Note(f"Another student's file has {same}.", flag=True)
    if earlier:
        yield _about_earlier(counted, earlier, assignment)
    if counted.name.sender and counted.name.sender.late:
        yield Note("The course system marked it late.")
    yield from counted.work.notes


def _about_earlier(
    counted: Attribution, earlier: Sequence[Attribution], assignment: Assignment
) -> Note:
    own, *totals = (each.work.total(assignment) for each in (counted, *earlier))
    listed = ", ".join(
        f"{clip(each.work.file)} (total {figure(total)})"
        for each, total in zip(earlier[:3], totals, strict=False)
    )
    theirs = f"the one with their own {sign_of_owner(assignment)}"
    rule = theirs if earlier[0].doubt and not counted.doubt else "the latest"
    pairs = zip(earlier, totals, strict=True)
    rivals = (a for a, total in pairs if total != own or a.work.digests != counted.work.digests)
    if tied := any(_may_be_later(each, counted) for each in rivals):
        rule = "none is known to be the latest, and this one"
    return Note(
        f"Of this student's {len(earlier) + 1} files, {rule} counts. Not counted: {listed}.",
        flag=tied or max(totals) > own or any(each.doubt for each in earlier),
    )


def whose_rejections(
    rejected: Sequence[Rejection],
    assignment: Assignment,
    directory: Directory,
    classes: Container[str] = (),
) -> Mapping[Member, Sequence[str]]:
    """Return the files that could not be graded, by the member whom their paths name."""
    unusable: defaultdict[Member, list[str]] = defaultdict(list)
    for file in (each.file for each in rejected if not each.clutter):
        name = read_name(file, classes)
        bare = replace(name, stem=re.sub(r"\.[A-Za-z]{3,4}$", "", name.stem))
        named = named_for(bare, assignment, directory)
        for member in senders(name.sender, directory) or filter(None, [named]):
            unusable[member].append(file)
    return unusable


def _absences(
    students: Sequence[Student], unusable: Mapping[Member, Sequence[str]], roster: Sequence[Member]
) -> tuple[Absence, ...]:
    present = {student.member for student in students}
    absent = (member for member in roster if member not in present)
    return tuple(Absence(member, tuple(unusable.get(member, ()))) for member in absent)


def _about_seeds(files: Sequence[Marked], assignment: Assignment) -> Iterator[str]:
    claims = [work.claim for work in files if work.claim.has_id]
    moved = sum(claim.seeds[0] != assignment.seed_for(claim.student) for claim in claims)
    if moved >= _FEWEST_FOR_A_PATTERN and 2 * moved > len(claims):
        yield (
            "Most files have another seed than their ID gets now. If `pool` or `salt` has changed "
            "since they were made, grade with the earlier value to clear those flags."
        )


def _about_assignment_id(rejected: Sequence[Rejection], graded: int) -> Iterator[str]:
    others = Counter(each.assignment for each in rejected if each.assignment)
    for name, count in others.most_common(1):
        if count > graded:
            yield (
                f'Most files belong to "{name}". If that is this assignment under an earlier name, '
                f'put id = "{name}" in assignment.toml.'
            )

"""Marking by hand: what there is to mark, and the changes that the page is to store.

The page stores a mark itself, at each keystroke, in the blank form that it was given here.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from answertree.files import Assignment, Problem, id_key
from answertree.teaching.desk import Desk
from answertree.teaching.desk.sitting import Given, Sitting, answers, downloads, sitting
from answertree.teaching.desk.sitting.given import file_key, worded
from answertree.teaching.desk.sitting.ledger import Ledger, Mark, slot_of, spelt
from answertree.teaching.desk.sitting.overview import paper_of
from answertree.teaching.desk.sitting.present import CONFIRMED, can_confirm
from answertree.teaching.desk.sitting.running import Latest
from answertree.teaching.desk.workspace import folder
from answertree.teaching.errors import UserError
from answertree.teaching.grading import hand_marks
from answertree.teaching.grading.records import Gradebook, Student, clip, figure, some
from answertree.teaching.grading.term import Term
from answertree.teaching.sheets.cells import tidy
from answertree.teaching.sheets.tables import new_sheet

Json = dict[str, Any]
Changes = dict[str, str | None]  # by path in the store; None removes


def queue(desk: Desk, given: Json, assignment: str, problem: str) -> Json:
    """Everyone's place to mark one problem, so that the page can go on to the next at once."""
    now = sitting(desk, Given(**given))
    book = now.book(assignment)
    ids = [each.id for each in book.assignment.problems]
    if problem not in ids:
        raise UserError(f'"{assignment}" has no problem "{problem}".')
    index = ids.index(problem)
    return {
        "everyone": _form(_for_everyone(book.assignment, index)),
        "slots": [_slot(now, student, index) for student in book.students],
    }


def student(desk: Desk, given: Json, paper: Json) -> Json | None:
    """Return None if that file no longer counts."""
    now = sitting(desk, Given(**given))
    everyone = [each for each in now.papers if each.id == paper["id"]]
    found = next((each for each in everyone if paper_of(each) == paper), None)
    if found is None:
        return None
    book = now.book(found.assignment.id)
    if isinstance(now.grades, Term):
        everyone = next(each.students for each in now.grades.students if found in each.students)
    problems = found.assignment.problems
    return {
        "paper": paper,
        "name": found.name,
        "file": clip(found.work.file, 300),
        "total": figure(found.total, book.out_of),
        "outOf": figure(book.out_of),
        "notes": [note for note in found.notes if not note.routine],
        "unsure": found.unsure,
        "confirmed": CONFIRMED in found.notes,
        "canConfirm": found in can_confirm(book),
        "papers": [*map(paper_of, everyone)] if isinstance(now.grades, Term) else [],
        "weeks": [each.assignment.title or each.assignment.id for each in everyone],
        "slots": [_slot(now, found, index) for index in range(len(problems))],
        "titles": [each.title for each in problems],
    }


def _for_everyone(assignment: Assignment, index: int) -> Mark:
    problem = assignment.problems[index]
    return Mark(assignment.id, hand_marks.EVERYONE, problem.id, "", problem.points)


def _form(mark: Mark) -> Json:
    return {"id": mark.key, "path": mark.path, "form": mark.text(), "outOf": figure(mark.out_of)}


def _slot(now: Sitting, student: Student, index: int) -> Json:
    problem, digest = student.assignment.problems[index], student.work.digests[index]
    mark = now.ledger.chosen.get(slot_of(student, problem))
    owner = mark.student if mark and mark.digest == digest else student.id
    form = Mark(student.assignment.id, owner, problem.id, digest, problem.points)
    score = student.work.scores[index]
    return {
        **_form(form),
        "earlier": mark.path if mark and mark.digest != digest else None,
        "everyone": _for_everyone(student.assignment, index).path,
        "stale": student.by_hand[index].stale,
        "script": None if score is None else figure(score * problem.points, problem.points),
        "name": student.name,
        "flags": [note for note in student.notes if note.flag],
        "paper": paper_of(student),
        "index": index,
    }


def answer(desk: Desk, paper: Json, index: int) -> Json | None:
    """Return None if that file is not among those last graded."""
    if run := desk.kept(Latest).run:
        weeks = zip(run.scored.subject.sources, run.scored.files, run.details, strict=True)
        for source, (marked, _), details in weeks:
            for work in marked if source.assignment.id == paper["assignment"] else ():
                if file_key(work) == paper["key"]:
                    return answers.shown(details.of(work)[index], source.feedback_pictures)
    return None


def _ledger(desk: Desk, given: Json) -> Ledger:
    if desk.kept(Latest).run:
        return sitting(desk, Given(**given)).ledger
    return Ledger(given["marks"], [])


def sheet(desk: Desk, given: Json, suffix: str = ".csv") -> Json:
    """Nothing stops this download of the teacher's own work, and it needs no students' files."""
    name, ledger = Path(f"{folder(desk.root).name}-marks{suffix}"), _ledger(desk, given)
    (desk.outbox / name).write_bytes(new_sheet(name, downloads.mark_rows(ledger)))
    return {"name": name.name}


def mend(
    desk: Desk,
    given: Json,
    way: str,
    assignment: str = "",
    problem: str = "",
    to: str = "",
    to_assignment: str = "",
) -> Changes:
    """Carry out a `Remedy` of the ledger's."""
    ledger = _ledger(desk, given)
    if way == "unreadable":
        return dict.fromkeys(ledger.unreadable)
    changes: Changes = {}
    for mark in ledger.marks:
        if (mark.assignment, mark.problem) != (assignment, problem):
            continue
        if way in ("delete", "move"):
            changes[mark.path] = None
        if way == "move":
            moved = replace(mark, assignment=to_assignment, problem=to)
            changes[moved.path] = moved.text()
        elif way == "clear" and mark.points == to:
            changes[mark.path] = replace(mark, points="").text()
        elif way in ("scale", "keep") and not mark.suits(
            now := ledger.problems[assignment, problem]
        ):
            points = _scaled(mark, now) if way == "scale" else mark.points
            changes[mark.path] = replace(mark, points=points, out_of=now.points).text()
    return changes


def _scaled(mark: Mark, problem: Problem) -> str:
    try:
        score = mark.score(replace(problem, points=mark.out_of))
    except ValueError:  # it must not become readable by chance
        return f"{mark.points}/{figure(mark.out_of)}"
    return "" if score is None else spelt(score * problem.points)


def read(desk: Desk, given: Json, name: str) -> Json:
    """Read a sheet of marks from in/marks. The teacher decides where it differs from the desk's."""
    now = sitting(desk, Given(**given))
    assignments = [book.assignment for book in now.books]
    try:
        entries = hand_marks.read_marks([desk.inbox / "marks" / name], assignments)
        for book in now.books:  # refuse what the command would, such as two marks for one answer
            hand_marks.with_marks(book, entries)
    except UserError as error:
        raise UserError(worded(desk, error.message)) from None
    owners = {book.assignment.id: _owners(book) for book in now.books}

    def answer_of(mark: Mark) -> object:
        owner = owners.get(mark.assignment, {}).get(id_key(mark.student), mark.student)
        return mark.assignment, id_key(owner), mark.problem

    ours: defaultdict[object, list[Mark]] = defaultdict(list)
    for mark in now.ledger.marks:
        ours[answer_of(mark)].append(mark)
    agreed: Changes = {}
    disputed: Changes = {}
    names, added = [], 0
    theirs = [
        mark
        for each in assignments
        for mark in _merged([e for e in entries if e.assignment == each.id], each, owners[each.id])
    ]
    marked = {answer_of(each) for each in (*now.ledger.marks, *theirs) if not each.is_blank}
    for mark in theirs:
        rivals = [
            each
            for each in ours[answer_of(mark)]
            if each.digest == mark.digest or "" in (each.digest, mark.digest)
        ]
        if mark.is_blank:  # all that it can say is that an earlier answer's mark no longer stands
            if answer_of(mark) in marked and not rivals:
                agreed[mark.path] = mark.text()
            continue
        change: Changes = {**dict.fromkeys(each.path for each in rivals), mark.path: mark.text()}
        given_here = [each for each in rivals if not each.is_blank]
        if not given_here:
            agreed |= change
            added += 1
        elif any(_meaning(now.ledger, each) != _meaning(now.ledger, mark) for each in given_here):
            disputed |= change
            names.append(mark.student)
    return {
        "agreed": agreed,
        "added": added,
        "disputed": disputed,
        "differing": len(names),
        "who": some([*dict.fromkeys(names)]),
        "warnings": [*hand_marks.about_other_assignments(entries, assignments)],
    }


def _owners(book: Gradebook) -> dict[str, str]:
    """Return each student's ID by the keys of all that mean them in a mark."""
    main_ids = {id_key(each.id) for each in book.students}
    return {key: each.id for each in book.students for key in hand_marks.ids_of(each, main_ids)}


def _merged(
    entries: Sequence[hand_marks.Entry], assignment: Assignment, owners: Mapping[str, str]
) -> Iterator[Mark]:
    """A sheet may give the points on one row, and a comment on another, under any of one's IDs."""
    rows: defaultdict[object, list[hand_marks.Entry]] = defaultdict(list)
    for entry in entries:
        named = entry.student_among(owners)
        student = owners.get(id_key(named), named)
        rows[id_key(student), entry.problem].append(replace(entry, student=student))
    for same in rows.values():
        for digest in {each.digest for each in same if each.digest} or {""}:
            own = [each for each in same if each.digest in (digest, "")]
            first, score = own[0], hand_marks.agreed(own)
            problem = assignment.problems[first.problem]
            points = "" if score is None else spelt(score * problem.points)
            comment = "\n".join(dict.fromkeys(filter(None, (each.mark.comment for each in own))))
            about = first.assignment, first.student, problem.id, digest, problem.points
            yield Mark(*about, points, comment)


def _meaning(ledger: Ledger, mark: Mark) -> object:
    if (mark.assignment, mark.problem) not in ledger.problems or ledger.fault(mark):
        return mark
    score = mark.score(ledger.problems[mark.assignment, mark.problem])
    return score is not None and spelt(score), tidy(mark.comment)


OPERATIONS = {each.__name__: each for each in (queue, student, answer, sheet, mend, read)}

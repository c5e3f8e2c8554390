"""Marks that the teacher gave, read from a sheet and laid over the scripts' scores.

The sheet is the only record of them, and is never written to, so they outlast any regrade.
"""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from answertree.files import Assignment, Problem, id_key
from answertree.teaching.errors import UserError
from answertree.teaching.grading.papers import numbered
from answertree.teaching.grading.records import Gradebook, HandMark, Note, Student, figure, some
from answertree.teaching.sheets import headings
from answertree.teaching.sheets.cells import Row, is_empty, read_id, read_number, unprotected
from answertree.teaching.sheets.delimited import as_typed
from answertree.teaching.sheets.headings import find, fold, names
from answertree.teaching.sheets.tables import Table, place, read_tables

EVERYONE = "*"
_COLUMNS = {
    "id": ("id", *headings.ANY_ID, "student"),
    "problem": names("problem, problem id, question, exercise"),
    "points": names("points, point, marks, mark, score, grade"),
    "comment": names("comment, comments, feedback"),
    "assignment": names("assignment, assignment id"),
    "digest": names("digest"),
    "out of": names("out of, max, maximum, max points, points possible"),
}
_QUOTE = "Put quotes round a cell that holds a comma."
_NEEDED = ("id", "problem", "points")
# How the headings of our grades end. A problem's may be "question" or "points" there.
_OWN_GRADES = ("total", "file", "notes")

Columns = dict[str, list[int]]  # those that bear each name, the likeliest first


@dataclass(frozen=True, slots=True)
class Entry:
    place: str  # in its file
    assignment: str
    student: str  # or `EVERYONE`
    problem: int
    mark: HandMark
    digest: str = ""  # of the answer that was marked
    written: str = ""  # the ID before a spreadsheet's habits were undone

    def student_among(self, keys: Container[str]) -> str:
        """A student may have typed the very dots or "#" that a spreadsheet would add."""
        return self.written if self.written and id_key(self.written) in keys else self.student

    @property
    def is_blank(self) -> bool:
        return self.mark == HandMark()


def read_marks(paths: Sequence[Path], assignments: Sequence[Assignment]) -> list[Entry]:
    """Raise `UserError` for any row that could be read in two ways, or in none."""
    entries: list[Entry] = []
    for path in paths:
        sheets = [(table, *found) for table in read_tables(path) if (found := _layout(table))]
        if not sheets:
            raise UserError(
                f"{path} has no row of headings with {headings.listed(_NEEDED)}. "
                "--marking-sheet writes a sheet that has them."
            )
        for table, header, columns, rows in sheets:
            for row in rows:
                where = place(path, table, row.line)
                try:
                    entries += _entry(where, _cells(row, header, columns), assignments)
                except ValueError as error:
                    raise UserError(f"{where}: {error}") from None
    alike: defaultdict[object, list[Entry]] = defaultdict(list)
    for entry in entries:
        alike[entry.assignment, id_key(entry.student), entry.problem, entry.digest].append(entry)
    for same in alike.values():
        agreed(same)
    return entries


def holds_marks(path: Path) -> bool:
    """Whether writing over this file would lose a teacher's marking."""
    try:
        found = filter(None, map(_layout, read_tables(path) if path.is_file() else ()))
    except (UserError, OSError):
        return False
    return any(
        row[at]
        for header, columns, rows in found
        if header.cells[-3:] != _OWN_GRADES
        for row in rows
        for at in (*columns["points"], *columns["comment"])
    )


def _layout(table: Table) -> tuple[Row, Columns, list[Row]] | None:
    for at, header in enumerate(table.rows[:20]):
        found = {name: find(header.cells, wanted) for name, wanted in _COLUMNS.items()}
        if all(found[name] for name in _NEEDED):
            rows = (row for row in table.rows[at + 1 :] if row.cells != header.cells)
            return header, found, [row for row in rows if not _is_aside(row, found)]
    return None


def _is_aside(row: Row, columns: Columns) -> bool:
    is_total = fold(next(filter(None, row.cells))).startswith("total")
    return row[0].startswith("# ") or (is_total and not row[columns["problem"][0]])


def _cells(row: Row, header: Row, columns: Columns) -> dict[str, str]:
    if any(row.cells[len(header.cells) :]):
        raise ValueError(f"it has more cells than there are headings. {_QUOTE}")
    # Beside a "score", "points" may be what the problem is worth.
    first, *others = columns["points"]
    if rivals := [header[at] for at in others if row[at] not in ("", row[first])]:
        raise ValueError(
            f'"{header[first]}" and "{rivals[0]}" could each be the mark. '
            'Call the right one "points", and the other something else, such as "other".'
        )
    return {name: row[next(iter(places), None)] for name, places in columns.items()}


def _entry(where: str, cell: dict[str, str], assignments: Sequence[Assignment]) -> Iterator[Entry]:
    if (cell["points"] + cell["comment"]).isdecimal() and cell["points"] and cell["comment"]:
        raise ValueError(
            f"its comment is only a number, and may be the points' decimals. {_QUOTE} "
            "If it is a comment, add a word to it."
        )
    written = as_typed(cell["id"])
    digest = "" if is_empty(cell["digest"]) else unprotected(cell["digest"]).lower()
    if not (cell["points"] or cell["comment"] or (digest and written)):
        return
    # A row with a digest was written for a student, who may have typed "none" as their ID.
    student = read_id(cell["id"].removeprefix("#")) or ([written] if digest and written else [])
    if not student:
        raise ValueError(f'it has no student ID. Give one, or "{EVERYONE}" for everyone.')
    if assignment := _assignment(cell["assignment"], assignments):
        index = _problem(cell["problem"], assignment)
        score = read_score(cell["points"], cell["out of"], assignment.problems[index])
        mark = HandMark(score, as_typed(cell["comment"]))
        yield Entry(where, assignment.id, student[0], index, mark, digest, written)
    else:  # a course's sheet, used on one of its assignments
        yield Entry(where, cell["assignment"], student[0], 0, HandMark())


def _assignment(cell: str, assignments: Sequence[Assignment]) -> Assignment | None:
    found = _named(cell, [(each.id, each.title) for each in assignments])
    if len(found) == 1:
        return assignments[found[0]]
    if len(assignments) == 1:
        return None if cell else assignments[0]
    listed = headings.listed([each.id for each in assignments])
    said = f'"{cell}" is not one assignment of this course' if cell else "it names no assignment"
    raise ValueError(f'{said}. The column "assignment" takes one of {listed}.')


def _problem(cell: str, assignment: Assignment) -> int:
    problems = assignment.problems
    numbers = [(str(n), f"P{n}", f"Problem {n}") for n in range(1, len(problems) + 1)]
    found = _named(cell, [(each.id, f"{each.id}.py", each.title) for each in problems])
    found = found or _named(cell, numbers)
    if len(found) != 1:
        said = (
            f'"{cell}" is not one problem of "{assignment.id}"' if cell else "it names no problem"
        )
        ids = headings.listed([each.id for each in problems])
        raise ValueError(f"{said}. Use a number from 1 to {len(problems)}, or one of {ids}.")
    return found[0]


def _named(cell: str, choices: Sequence[tuple[str, ...]]) -> list[int]:
    """An exact id comes before any looser spelling."""
    exact = [at for at, spellings in enumerate(choices) if spellings[0] == unprotected(cell)]
    wanted = fold(next(iter(read_id(cell)), ""))
    alike = [at for at, spellings in enumerate(choices) if wanted in map(fold, spellings)]
    return exact or (alike if wanted else [])


def read_score(cell: str, scale: str, problem: Problem) -> float | None:
    """`scale` is what the mark was given out of, if that is known. Raises `ValueError`."""
    text, most = unprotected(cell), figure(problem.points)
    if is_empty(text):
        return None
    if not is_empty(scale) and not text.endswith("%") and not _is_worth(scale, problem):
        raise ValueError(
            f'its mark is out of {scale}, but "{problem.id}" is worth {most}. '
            f"Give the marks out of {most} and say so in the sheet, or give percentages."
        )
    given, _, out_of = (piece.strip() for piece in text.removesuffix("%").partition("/"))
    number = _points(given, problem)
    if number is None or (out_of and (text.endswith("%") or not _is_worth(out_of, problem))):
        raise ValueError(f'"{cell}" is not a number of points from 0 to {most}.')
    points = number * problem.points / 100 if text.endswith("%") else number
    if points > problem.points + 1e-4:  # the marking sheet rounds what a problem is out of
        raise ValueError(f'"{cell}" is more than "{problem.id}" is worth, which is {most}.')
    return min(1.0, points / problem.points) if problem.points else 1.0


def _points(text: str, problem: Problem) -> float | None:
    # Nothing is worth a thousand points, so 1,250 has decimals.
    number = read_number(text, decimal=".," if problem.points < 1000 else "")
    return number.value if number else None


def _is_worth(text: str, problem: Problem) -> bool:
    return figure(_points(text, problem)) == figure(problem.points)


def with_marks(book: Gradebook, entries: Sequence[Entry]) -> Gradebook:
    """Raise `UserError` if two rows give one answer different points."""
    main_ids = {id_key(student.id) for student in book.students}
    by_student: defaultdict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.assignment == book.assignment.id:
            by_student[id_key(entry.student_among(main_ids))].append(entry)
    shared = by_student.pop(EVERYONE, [])
    if EVERYONE in main_ids:  # a student typed it as their ID, and so has rows in the marking sheet
        by_student[EVERYONE] = [entry for entry in shared if entry.digest]
        shared = [entry for entry in shared if not entry.digest]
    students, used = [], set()
    for student in book.students:
        keys = ids_of(student, main_ids)
        used.update(keys)
        own = [entry for key in keys for entry in by_student.get(key, ())]
        students.append(_marked(student, own, shared))
    unused = [
        f"{entry.student} ({entry.place})"
        for key in by_student.keys() - used
        for entry in by_student[key]
        if not entry.is_blank
    ]
    warnings = book.warnings
    if unused:
        listed = some(sorted(unused), length=200)
        warnings += (f"These marks were not used, as no graded file has the ID: {listed}.",)
    return replace(book, students=tuple(students), warnings=warnings)


def ids_of(student: Student, main_ids: set[str]) -> list[str]:
    """Return the IDs that mean this student in a mark. Another's main ID is never one of them."""
    aliases = {*map(id_key, student.member.ids if student.member else ())} - main_ids
    return sorted({id_key(student.id), *aliases})


def _marked(student: Student, own: Sequence[Entry], shared: Sequence[Entry]) -> Student:
    marks, notes = [], []
    for index, digest in enumerate(student.work.digests):
        rows = [entry for entry in own if entry.problem == index]
        if any(entry.digest == digest for entry in rows):  # the others are for earlier answers
            rows = [entry for entry in rows if entry.digest in (digest, "")]
        for_all = [entry for entry in shared if entry.problem == index]
        score, common = agreed(rows), agreed(for_all)
        comments = dict.fromkeys(filter(None, (each.mark.comment for each in (*for_all, *rows))))
        stale = any(entry.digest not in (digest, "") and not entry.is_blank for entry in rows)
        marks.append(HandMark(common if score is None else score, "\n".join(comments), stale))
        if score is not None and common and score < common:
            kept = f'Their own mark for problem {index + 1} counts, and is below that for "*".'
            notes.append(Note(kept))
        if stale:
            changed = f"The answer to problem {index + 1} has changed since it was marked."
            notes.append(Note(changed, flag=True))
    student = replace(student, by_hand=tuple(marks))
    if waiting := [n for n, score in enumerate(student.scores, 1) if score is None]:
        notes.append(Note(f"Awaits marking by hand: {numbered(waiting)}.", routine=True))
    return replace(student, notes=(*student.notes, *notes))


def agreed(rows: Sequence[Entry]) -> float | None:
    scored = {entry.mark.score: entry for entry in rows if entry.mark.score is not None}
    if len(scored) > 1:
        first, second, *_ = scored.values()
        raise UserError(
            f'{first.place} and {second.place} give "{first.student}" different points for '
            f"problem {first.problem + 1}. Delete one."
        )
    return next(iter(scored), None)


def about_other_assignments(entries: Sequence[Entry], ours: Sequence[Assignment]) -> Iterator[str]:
    ids = {assignment.id for assignment in ours}
    if others := sorted({entry.assignment for entry in entries} - ids):
        yield f"The marks for other assignments were not used: {some(others)}."

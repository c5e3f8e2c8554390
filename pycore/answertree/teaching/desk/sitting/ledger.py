"""The marks that the desk stores, and which of them counts for each answer.

Each is a small JSON text under a path of its own, so that two tabs' marks merge. It holds what was
typed, readable or not, and names the student and the very answer that it was given for.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from answertree.files import Assignment, Problem, id_key
from answertree.teaching.desk.sitting.given import Remedy, Stop, fingerprint
from answertree.teaching.grading.hand_marks import EVERYONE, Entry, ids_of, read_score
from answertree.teaching.grading.records import Gradebook, HandMark, Marked, Student, clip, figure
from answertree.teaching.sheets.cells import Number, tidy
from answertree.teaching.wording import counted

VERSION = 1
_MOST_STOPS = 5


@dataclass(frozen=True, slots=True)
class Mark:
    assignment: str
    student: str
    problem: str
    digest: str  # of the answer; "" for whatever the answer may be
    out_of: float
    points: str = ""
    comment: str = ""
    at: float = 0  # when it was last typed in
    version: int = VERSION

    @property
    def key(self) -> str:
        return fingerprint(self.assignment, id_key(self.student), self.problem, self.digest)

    @property
    def path(self) -> str:
        """The page shows it, should two tabs change this mark at once."""
        return f"marks/{clip(id_key(self.student), 40)}, {self.problem} ({self.key})"

    @property
    def is_blank(self) -> bool:
        return not (tidy(self.points) or tidy(self.comment))

    @property
    def is_for_everyone(self) -> bool:
        return self.student == EVERYONE and not self.digest

    def text(self) -> str:
        return json.dumps(asdict(self))

    def score(self, problem: Problem) -> float | None:
        """Raises `ValueError`."""
        if not self.suits(problem):
            raise ValueError(f"It is out of {figure(self.out_of)}, not {figure(problem.points)}.")
        return read_score(tidy(self.points), "", problem)

    def suits(self, problem: Problem) -> bool:
        return not tidy(self.points) or figure(self.out_of) == figure(problem.points)


def spelt(points: float) -> str:
    return str(Number(points, places=10))


Slot = tuple[str, int, str, str]  # assignment, the file's number, student, problem


def slot_of(student: Student, problem: Problem) -> Slot:
    return student.assignment.id, student.work.number, student.id, problem.id


class Ledger:
    """`books` may be none. `others` are the files that the teacher left out."""

    def __init__(
        self,
        stored: Mapping[str, str],
        assignments: Sequence[Assignment],
        books: Sequence[Gradebook] = (),
        others: Sequence[Marked] = (),
    ) -> None:
        self.problems = {(a.id, each.id): each for a in assignments for each in a.problems}
        self._places = {(a.id, p.id): at for a in assignments for at, p in enumerate(a.problems)}
        read = {path: _read(text) for path, text in stored.items()}
        self.marks = [mark for mark in read.values() if mark]
        self.unreadable = [path for path, mark in read.items() if mark is None]
        self.chosen: dict[Slot, Mark] = {}
        self.lines: list[Mark] = []  # as a sheet of marks must have them to give these grades
        self.adrift: list[Mark] = []  # for a file that is no longer this student's
        self._open: defaultdict[tuple[str, str, str], list[Mark]] = defaultdict(list)
        for mark in self.marks:
            if mark.is_for_everyone:
                self.lines.append(mark)
            else:
                self._open[mark.assignment, id_key(mark.student), mark.problem].append(mark)
        claimed = {key for book in books for key in self._choose(book, others)}
        for key in sorted(self._open.keys() - claimed):
            exact = [mark for mark in self._open[key] if mark.digest]
            self.lines += exact or self._open[key]
        # Two people with one ID and one answer share a line.
        self.lines = [*{m.path: m for m in sorted(self.lines, key=lambda m: m.at)}.values()]

    def _choose(self, book: Gradebook, others: Sequence[Marked]) -> Iterator[tuple[str, str, str]]:
        users = Counter(id_key(student.id) for student in book.students)
        main_ids = set(users)
        files: defaultdict[str, list[Marked]] = defaultdict(list)  # by the ID inside
        for work in (*(student.work for student in book.students), *others):
            files[id_key(work.claim.student)].append(work)
        doubted: list[Mark] = []
        for student in book.students:
            ids, shared = ids_of(student, main_ids), users[id_key(student.id)] > 1
            rivals = [work for key in ids for work in files[key] if work is not student.work]
            for index, problem in enumerate(book.assignment.problems):
                keys = [(book.assignment.id, key, problem.id) for key in ids]
                yield from keys
                own, digest = [m for k in keys for m in self._open.get(k, ())], student.work.digests
                theirs = {each for work in rivals for each in work.digests} - {digest[index]}
                # With one ID between two people, an earlier answer may be either's.
                usable = [
                    mark
                    for mark in own
                    if mark.digest in (digest[index], "") or not (shared or mark.digest in theirs)
                ]
                doubted += (mark for mark in own if mark not in usable and not mark.is_blank)
                self._take(student, index, usable, shared=shared and bool(own))
        used = set(self.chosen.values())
        self.adrift += dict.fromkeys(mark for mark in doubted if mark not in used)

    def _take(self, student: Student, index: int, marks: Sequence[Mark], *, shared: bool) -> None:
        problem, digest = student.assignment.problems[index], student.work.digests[index]
        line = Mark(student.assignment.id, student.id, problem.id, digest, problem.points)
        if marks:
            best = max(marks, key=lambda each: (each.digest == digest, not each.digest, each.at))
            self.chosen[slot_of(student, problem)] = best
            line = replace(best, student=student.id, digest=digest if shared else best.digest)
        if marks or shared:  # a blank line keeps a namesake's mark away
            self.lines.append(line)

    def entries(self) -> Iterator[Entry]:
        for mark in self.lines:
            if problem := self.problems.get((mark.assignment, mark.problem)):
                score = None if self.fault(mark) else mark.score(problem)
                given, index = HandMark(score, tidy(mark.comment)), self._place(mark)
                where = f"problem {index + 1}"
                yield Entry(where, mark.assignment, mark.student, index, given, mark.digest)

    def _place(self, mark: Mark) -> int:
        return self._places[mark.assignment, mark.problem]

    def fault(self, mark: Mark) -> str:
        try:
            mark.score(self.problems[mark.assignment, mark.problem])
        except ValueError as error:
            return str(error)
        return ""

    def mistyped(self) -> dict[str, str]:
        known = (mark for mark in self.marks if (mark.assignment, mark.problem) in self.problems)
        return {mark.path: clip(fault, 200) for mark in known if (fault := self.fault(mark))}

    def stops(self, aside: Container[str]) -> Iterator[Stop]:
        """The marks of the assignments in `aside` wait for their own turn."""
        if self.unreadable:
            yield Stop(
                f"{counted(len(self.unreadable), 'stored mark')} cannot be read. If a newer desk "
                "was used in this browser, use that one.",
                [Remedy("Delete them", "mend", {"way": "unreadable"})],
            )
        groups: defaultdict[tuple[str, str], list[Mark]] = defaultdict(list)
        for mark in (
            each for each in self.lines if not (each.is_blank or each.assignment in aside)
        ):
            groups[mark.assignment, mark.problem].append(mark)
        mistyped: list[Mark] = []
        for key, marks in sorted(groups.items()):
            if (problem := self.problems.get(key)) is None:
                yield self._about_lost(marks)
            elif unsuited := [mark for mark in marks if not mark.suits(problem)]:
                yield _about_scale(unsuited, problem)
            else:
                mistyped += filter(self.fault, marks)
        yield from map(self._about_mistyped, mistyped[:_MOST_STOPS])

    def _about_mistyped(self, mark: Mark) -> Stop:
        who = "everyone" if mark.is_for_everyone else clip(mark.student, 40)
        return Stop(
            f"The mark for {who}, problem {self._place(mark) + 1}: {clip(self.fault(mark), 200)}",
            [
                Remedy("Correct it", "find", {**_about(mark), "student": mark.student}),
                Remedy("Clear its points", "mend", {**_about(mark), **_only(mark)}),
            ],
        )

    def _about_lost(self, marks: Sequence[Mark]) -> Stop:
        first, marked = marks[0], {(m.assignment, m.problem) for m in self.marks if not m.is_blank}
        free = [key for key in self.problems if key not in marked]
        near = [key for key in free if key[1] == first.problem]
        near = near or [key for key in free if key[0] == first.assignment] or free
        moves = (
            Remedy(
                f"Move them to {problem}" + f" of {assignment}" * (assignment != first.assignment),
                "mend",
                {**_about(first), "way": "move", "to_assignment": assignment, "to": problem},
            )
            for assignment, problem in near
        )
        return Stop(
            f'"{first.assignment}" has no problem "{first.problem}" now, but you gave it '
            f"{counted(len(marks), 'mark')}.",
            [*moves, Remedy("Delete them", "mend", {**_about(first), "way": "delete"})],
        )


def _about(mark: Mark) -> dict[str, str]:
    return {"assignment": mark.assignment, "problem": mark.problem}


def _only(mark: Mark) -> dict[str, str]:
    return {"way": "clear", "to": mark.points}


def _about_scale(marks: Sequence[Mark], problem: Problem) -> Stop:
    then, now, about = figure(marks[0].out_of), figure(problem.points), _about(marks[0])
    return Stop(
        f'You gave {counted(len(marks), "mark")} out of {then}, but "{problem.id}" is now worth '
        f"{now}.",
        [
            Remedy(f"Scale them to {now}", "mend", {**about, "way": "scale"}),
            Remedy("Keep the points as typed", "mend", {**about, "way": "keep"}),
        ],
    )


def _read(text: str) -> Mark | None:
    try:
        fields: Any = json.loads(text)
        mark = Mark(**fields)
    except (ValueError, TypeError):
        return None
    return mark if mark.version == VERSION else None

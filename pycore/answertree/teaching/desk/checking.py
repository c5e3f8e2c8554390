"""`check` on the desk: the command's findings, each with the file and line to open."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from answertree.teaching.checking import session, wording
from answertree.teaching.checking.findings import Conclusion, Finding, Role, Trouble, script_of
from answertree.teaching.checking.session import ProblemReport, Report
from answertree.teaching.desk.contents import ProblemFiles, problem_files
from answertree.teaching.desk.context import Desk
from answertree.teaching.desk.editing import Folder
from answertree.teaching.errors import UserError
from answertree.teaching.jobs import Rounds
from answertree.teaching.roster import read_roster
from answertree.teaching.source import Source, load, load_any

_LINE = re.compile(r"(?:\((?P<file>[^()]+), )?\bline (?P<line>\d+)(?: of (?P<within>\S+\.py))?")
_QUOTED = re.compile("“.*?”")
_STATED = r"^\s*expect\("
_ASKED = r"^[^#]*\b(input|ask_\w+)\("


@dataclass(frozen=True, slots=True)
class Entry:
    kind: Trouble
    is_fault: bool
    message: str
    seeds: str
    seed: int
    answers: tuple[str, ...]
    typed: tuple[str, ...]  # the same, to be read
    script: Role
    path: str
    line: int


class _Tally:
    def __init__(self, desk: Desk, total: int) -> None:
        self._desk, self._total, self._done = desk, total, 0

    def advance(self, stage: str, done: int) -> None:
        self._done += done
        self._desk.progress({"stage": stage, "done": self._done, "total": self._total})


def run(desk: Desk, folder: str | None = None, roster: str = "") -> Rounds[dict[str, object]]:
    """Check everything, or the assignment in `folder`; with a `roster`, its students' variants."""
    within = Folder(desk)
    loaded = load_any(within.top) if folder is None else load(within.top / folder)
    members = read_roster(desk.root / roster, None) if roster else None
    ids = [member.id for member in members.members if member.id] if members else []
    if members and not ids:
        raise UserError(f"{Path(roster).name} holds no student IDs.")
    plans = []
    for source in loaded.sources:
        students = {each: source.assignment.seed_for(each) for each in ids} or None
        plans.append((source, students, session.seeds_to_check(source.assignment, None, students)))
    tally = _Tally(desk, sum(len(seeds) * len(one.assignment.problems) for one, _, seeds in plans))
    reports = []
    for source, students, seeds in plans:
        placement = desk.place(source, command="check")
        rounds = session.check(source, placement, seeds, students=students, progress=tally.advance)
        reports.append((yield from rounds))
    notes = [*loaded.notes, *(members.warnings if members else ())]
    notes += [note for report in reports for note in report.notes]
    return {
        "summary": wording.summary(reports),
        "faults": sum(report.count(faults=True) for report in reports),
        "warnings": sum(report.count(faults=False) for report in reports),
        "notes": [within.plain(note) for note in dict.fromkeys(notes)],
        "assignments": [
            _assignment(within, *pair) for pair in zip(loaded.sources, reports, strict=True)
        ],
    }


def _assignment(within: Folder, source: Source, report: Report) -> dict[str, object]:
    problems = zip(report.problems, problem_files(within, source), strict=True)
    alone = [each for each in report.proposals if not each.pooled]
    replaced = [each.broken_seed for each in report.replacements if each.seed is not None]
    return {
        "folder": within.name(source.folder),
        "title": source.assignment.title or source.assignment.id,
        "problems": [
            {
                "id": files.id,
                "title": files.title or files.id,
                "tally": wording.tally(each),
                "findings": [_entry(within, source, each, files, one) for one in each.verdicts],
            }
            for each, files in problems
        ],
        "replaced": wording.seeds(replaced) if replaced else "",
        "replace_seeds": report.replace_seeds,
        "variants": {each.student: each.seed for each in alone if each.seed is not None},
        "stranded": [each.student for each in alone if each.seed is None],
    }


def _entry(
    within: Folder, source: Source, report: ProblemReport, files: ProblemFiles, found: Conclusion
) -> Entry:
    example = found.example
    script = script_of(report.problem, example.role)
    assert script is not None
    file, line = place_of(example, script.code)
    path = source.included.get(file)
    return Entry(
        example.kind,
        found.is_fault,
        example.message,
        wording.seeds(found.seeds),
        example.seed,
        example.answers,
        tuple(map(_as_typed, example.answers)),
        example.role,
        within.name(path) if path else files.files[example.role],
        line,
    )


def place_of(finding: Finding, code: str) -> tuple[str, int]:
    """Return the included file, if any, and the line that a finding names; else the likeliest."""
    if found := _LINE.search(f"{_QUOTED.sub('', finding.message)} {finding.topic}"):
        return found["file"] or found["within"] or "", int(found["line"])
    patterns = [_ASKED]
    if finding.kind in (Trouble.SOLUTION, Trouble.CASE):
        patterns.insert(0, _STATED)
    elif finding.kind is Trouble.MATHEMATICS:  # last comes the command that KaTeX stopped at
        patterns[:0] = map(re.escape, re.findall(r"\\[A-Za-z]+", finding.message)[-1:])
    lines = list(enumerate(code.split("\n"), 1))
    return "", next((n for each in patterns for n, line in lines if re.search(each, line)), 1)


def _as_typed(answer: str) -> str:
    """Several blanks make one answer, a JSON list."""
    with suppress(ValueError, TypeError):
        if answer.startswith("["):
            return " | ".join(json.loads(answer))
    return answer


OPERATIONS = {"run": run}

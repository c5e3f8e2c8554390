"""The one run of the scripts on a class's files, and whether it still holds."""

import hashlib
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from answertree.teaching.desk import Desk
from answertree.teaching.desk.sitting.given import Given, Remedy, Stop
from answertree.teaching.desk.workspace import folder
from answertree.teaching.errors import UserError
from answertree.teaching.grader import Destinations, Grader, Order, Scored
from answertree.teaching.grading.spool import Details, Spool
from answertree.teaching.jobs import Rounds
from answertree.teaching.placing import Placement
from answertree.teaching.source import Course, Source, load_any

_AGAIN = (Remedy("Grade again", "run"),)


@dataclass(frozen=True, slots=True, eq=False)
class Run:
    scored: Scored
    details: Sequence[Details]
    files: Mapping[str, float]
    notes: Sequence[str]
    siblings: Sequence[str]  # the course's other assignments, if one was graded alone


@dataclass(slots=True)
class Latest:
    run: Run | None = None
    held: ExitStack = field(default_factory=ExitStack)  # the run's spool

    def forget(self) -> None:
        self.held.close()
        self.run = None


def run_scripts(desk: Desk, files: Mapping[str, float], assignment: str) -> Rounds[None]:
    latest = desk.kept(Latest)
    latest.forget()
    whole = _present_source(desk)
    subject = _narrowed(whole, assignment)
    siblings = [each.assignment.id for each in whole.sources if each not in subject.sources]
    # Asking for a report keeps every question and answer.
    order = Order(subject, [_laid_out(desk, files)], Destinations(report=desk.outbox / "report"))
    notes, done = [*subject.notes], count(1)

    def place(source: Source) -> Placement:
        placement = desk.place(source, solutions=False, command="grade")
        notes.extend(placement.notes)
        return placement

    def advance() -> None:
        number = next(done)  # zips inside zips were counted as one file
        desk.progress({"done": number, "total": max(number, grader.files)})

    with ExitStack() as held:
        grader = Grader(order, held.enter_context(Spool()))
        desk.progress({"done": 0, "total": grader.files})
        scored = yield from grader.score(place, advance)
        latest.forget()
        latest.run = Run(scored, grader.details, dict(files), [*dict.fromkeys(notes)], siblings)
        latest.held = held.pop_all()


def _laid_out(desk: Desk, files: Mapping[str, float]) -> Path:
    """Return what the command would be given. Which of two files is later may hang on its time."""
    inbox = desk.inbox / "files"
    if not files:
        raise UserError("Add the students' files under “Submissions”.")
    for name, modified in files.items():
        if not (inbox / name).is_file():
            raise UserError(f"The desk no longer has {name}. Add it again under “Submissions”.")
        os.utime(inbox / name, (modified / 1000, modified / 1000))
    for path in [path for path in inbox.rglob("*") if path.is_file()]:
        if path.relative_to(inbox).as_posix() not in files:
            path.unlink()
    return inbox


def outdated(desk: Desk, run: Run, given: Given) -> Iterator[Stop]:
    if given.files != run.files:
        yield Stop("These grades are out of date: the students' files have changed.", _AGAIN)
    try:
        if _narrowed(_present_source(desk), given.assignment) != run.scored.subject:
            edited = "a script or a setting has been edited since they were worked out"
            yield Stop(f"These grades are out of date: {edited}.", _AGAIN)
    except UserError as error:
        yield Stop(f"These grades are out of date, and the edit has a mistake. {error.message}")


def _narrowed(whole: Source | Course, assignment: str) -> Source | Course:
    """Return what the command reads from that assignment's folder, with the course's defaults."""
    return next((each for each in whole.sources if each.assignment.id == assignment), whole)


class _Loaded(dict[bytes, Source | Course]):
    pass


def _present_source(desk: Desk) -> Source | Course:
    """Reading the bytes costs far less than loading them again."""
    top, content = folder(desk.root), hashlib.sha256()
    for path in sorted(path for path in top.rglob("*") if path.is_file()):
        content.update(f"\0{path}\0".encode(errors="replace") + path.read_bytes())
    loaded, key = desk.kept(_Loaded), content.digest()
    if key not in loaded:
        loaded.clear()
        loaded[key] = load_any(top)
    return loaded[key]

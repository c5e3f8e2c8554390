"""One student's work on one assignment."""

import re
from collections.abc import Iterable
from dataclasses import replace

from answertree.files import Assignment, SavedFile, SavedProblem, pair, write_saved
from answertree.messages import Message, say
from answertree.worksheet import edits
from answertree.worksheet.events import Action, Event, read_log
from answertree.worksheet.exercise import Exercise
from answertree.worksheet.protocol import RunRequest, View
from answertree.worksheet.runs import Runs
from answertree.worksheet.state import StoredWork

# A tab's entry matters only while its log is still in storage, which is until the next visit.
_TABS_REMEMBERED = 40


class Worksheet:
    def __init__(self, assignment: Assignment, student: str) -> None:
        self.assignment = assignment
        self.student = student.strip()
        self.seed = assignment.seed_for(student)
        self.unsaved = True
        self._runs = Runs()
        self.exercises = {
            problem.id: Exercise(problem, self.seed, self._blank(problem.id), self._runs)
            for problem in assignment.problems
        }
        self._shelved: dict[tuple[str, int], SavedProblem] = {}
        self._applied: dict[str, int] = {}
        self._focus = ""

    def apply(self, event: Event) -> bool:
        """Apply an event, and say whether it was new."""
        if event.seq <= self._applied.get(event.tab, -1):
            return False
        self._note_applied(event.tab, event.seq)
        self.unsaved = True
        if event.action is Action.STOPPED:
            self._runs.stop(event.key, event.reason)
        if event.action in (Action.STOPPED, Action.SETTLE):
            for exercise in self.exercises.values():
                exercise.apply(event)
        elif event.problem in self.exercises:
            self._focus = event.problem
            self.exercises[event.problem].apply(event)
        elif event.problem:  # logged just before the teacher removed the problem
            key = (event.problem, self.seed)
            work = self._shelved.get(key, self._blank(event.problem))
            self._shelved[key] = edits.apply(work, event)
        return True

    def restore(self, state: StoredWork) -> None:
        """Merge in what this or another tab stored."""
        self._runs.learn(state.stopped, state.finished)
        for tab, seq in state.applied.items():
            self._note_applied(tab, seq)
        for work in state.problems + state.shelved:
            if work.id is None or work.seed is None:
                continue
            if work.id in self.exercises and work.seed == self.seed:
                self._merge(self.exercises[work.id], work, from_file=False)
            elif work.tree.root.children or work.drafts:
                self._shelve((work.id, work.seed), work)

    def open_file(self, saved: SavedFile) -> list[Message]:
        """Merge in those of a file's problems that are this student's, and say what was not."""
        paired, others = pair(self.assignment, saved)
        events = read_log(saved.pending)
        notices = list(saved.notices)
        for number, (name, exercise) in enumerate(self.exercises.items(), 1):
            work = paired.get(name, self._blank(name))  # pending events may be all that it has
            if work.seed == self.seed:
                self._merge(exercise, _replayed(work, name, events), from_file=True)
            elif work.answers:
                notices.append(say("worksheet.other_variant", number=number))
        if count := sum(1 for work in others if work.answers):
            notices.append(say("worksheet.other_problems", count=count))
        return notices

    def next_run(self) -> RunRequest | None:
        """Return the run to make next: for the problem last worked on, then questions to show."""

        def urgency(exercise: Exercise) -> tuple[bool, bool, int]:
            elsewhere = exercise.problem.id != self._focus
            return elsewhere, exercise.standing.run is not None, -exercise.work.tree.root.used

        for exercise in sorted(self.exercises.values(), key=urgency):
            if job := exercise.standing.needed:
                risky = self._runs.is_risky(job)
                return {"key": job.key, "problem": exercise.problem.id, "risky": risky}
        return None

    def run(self, key: str) -> None:
        """Make a run, unless a later event has made it needless."""
        for exercise in self.exercises.values():
            job, before = exercise.standing.needed, exercise.work
            if job is not None and job.key == key:
                risky = self._runs.is_risky(job)
                self._runs.execute(job)
                exercise.reassess()
                self.unsaved |= risky or exercise.work is not before

    def view(self) -> View:
        exercises = self.exercises.values()
        return {
            "student": self.student,
            "problems": [exercise.view() for exercise in exercises],
            "changed": max((exercise.work.tree.root.used for exercise in exercises), default=0),
        }

    def state(self) -> StoredWork:
        return StoredWork(
            problems=tuple(exercise.work for exercise in self.exercises.values()),
            shelved=tuple(self._shelved.values()),
            applied=dict(self._applied),
            stopped=dict(self._runs.stopped),
            finished=tuple(self._runs.finished),
        )

    def download(self) -> tuple[str, str]:
        """Return a name for the saved file, and its text."""
        problems = []
        for exercise in self.exercises.values():
            work = exercise.work
            drafts = {above: draft for above, draft in work.drafts.items() if draft.text}
            code, standing = exercise.problem.script.code, exercise.standing
            shown = standing.score if standing.run and not standing.stopped else None
            problems.append(replace(work, code=code, drafts=drafts, shown_score=shown))
        stem = re.sub(r"[^\w@.-]+", "_", f"{self.assignment.id}-{self.student}").strip("._")
        return f"{stem[:150]}.json", write_saved(problems)

    def _blank(self, problem: str) -> SavedProblem:
        return SavedProblem(problem, self.assignment.id, self.student, self.seed)

    def _merge(self, exercise: Exercise, work: SavedProblem, *, from_file: bool) -> None:
        before = exercise.work
        exercise.merge(work, from_file=from_file)
        # Tabs answer each other's writes, so one that has learned nothing must stay quiet.
        self.unsaved |= exercise.work is not before

    def _shelve(self, key: tuple[str, int], work: SavedProblem) -> None:
        before = self._shelved.get(key)
        self._shelved[key] = edits.merge(before, work, keep_active=False) if before else work
        self.unsaved |= self._shelved[key] is not before

    def _note_applied(self, tab: str, seq: int) -> None:
        if seq > self._applied.get(tab, -1):
            self._applied.pop(tab, None)
            self._applied[tab] = seq
        if len(self._applied) > _TABS_REMEMBERED:
            del self._applied[next(iter(self._applied))]


def _replayed(work: SavedProblem, problem: str, events: Iterable[Event]) -> SavedProblem:
    for event in events:
        if event.problem == problem or event.action is Action.SETTLE:
            work = edits.apply(work, event)
    return work

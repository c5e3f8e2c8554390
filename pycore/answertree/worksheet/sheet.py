"""One student's work on one assignment."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from answertree.files import Assignment, SavedFile, SavedProblem, pair, tidy_id, write_saved
from answertree.messages import Message, say
from answertree.worksheet.events import Action, Event, read_log
from answertree.worksheet.exercise import Exercise
from answertree.worksheet.filing import Filing
from answertree.worksheet.keeping_protocol import Total
from answertree.worksheet.merging import join_file, join_tabs
from answertree.worksheet.ownership import under_present_ids
from answertree.worksheet.protocol import ProblemView, RunRequest, View
from answertree.worksheet.runs import Runs, script_digest
from answertree.worksheet.scores import points
from answertree.worksheet.shelf import Shelf
from answertree.worksheet.state import StoredWork
from answertree.worksheet.traces import replay, unapplied

# A tab's entry matters only while its log is still in storage, which is until the next visit.
_TABS_REMEMBERED = 40


class Worksheet:
    def __init__(self, assignment: Assignment, student: str) -> None:
        self.assignment = assignment
        self.student = student
        self.seed = assignment.seed_for(student)
        self.unsaved = True
        self._runs = Runs()
        self.exercises: dict[str, Exercise] = {}
        for problem in assignment.problems:
            blank = replace(self._blank(problem.id), script=script_digest(problem.script))
            self.exercises[problem.id] = Exercise(problem, self.seed, blank, self._runs)
        self.shelf = Shelf()
        self.filing = Filing()
        self.applied: dict[str, int] = {}
        self.copied: set[str] = set()
        self.answered: set[str] = set()
        self._focus = ""

    @property
    def works(self) -> list[SavedProblem]:
        return [*(exercise.work for exercise in self.exercises.values()), *self.shelf.works]

    def works_on(self, seed: int) -> list[SavedProblem]:
        """Return the work on each problem of one variant, whether on show or set aside."""
        known = {work.id: work for work in self.works if work.seed == seed}
        return [known.get(name) or replace(self._blank(name), seed=seed) for name in self.exercises]

    def apply(self, event: Event) -> bool:
        """Apply what the student has just done here, and say whether it was new."""
        if event.seq <= self.applied.get(event.tab, -1):
            return False
        self.note(event)
        for name, exercise in self.exercises.items():
            if event.action is Action.SETTLE or event.problem == name:
                exercise.apply(event)
        return True

    def note(self, event: Event) -> None:
        """Take from an event all but its edit."""
        self._note_applied(event.tab, event.seq)
        self.unsaved = True
        if event.action is Action.FILED:
            self.filing.note(event.key, sure=not event.reason, at=event.at)
        elif event.action is Action.STOPPED:
            self._runs.stop(event.key, event.reason)
            self._reassess()
        elif event.problem in self.exercises:
            self._focus = event.problem
            if event.action is Action.RETRY:
                self.exercises[event.problem].apply(event)

    def interrupt(self, key: str) -> None:
        """Hold back a run that a tab, now gone, began and never finished."""
        self._runs.stop(key, "interrupted")
        self._reassess()

    def learn(self, state: StoredWork) -> None:
        """Take from a stored state all but its work."""
        self.learn_of_runs(state.stopped, state.finished)
        for tab, seq in state.applied.items():
            self._note_applied(tab, seq)
        self.filing.last = max(self.filing.last, state.download)
        self.copied |= set(state.copied)
        self.answered |= set(state.answered)

    def learn_of_runs(self, stopped: Mapping[str, str], finished: Iterable[str]) -> None:
        before = dict(self._runs.stopped)
        self._runs.learn(stopped, finished)
        if self._runs.stopped != before:
            self._reassess()

    def take(self, works: Iterable[SavedProblem], shown: Collection[object] = ()) -> None:
        """Merge in work from this device. `shown` has the ids and seeds that its tab had open."""
        for work in under_present_ids(works, self.assignment):
            exercise = self.exercises.get(work.id or "") if work.seed == self.seed else None
            if exercise is not None:
                self._put(exercise, join_tabs(exercise.work, exercise.trusted(work)))
            else:
                self.unsaved |= self.shelf.add(work, was_shown=(work.id, work.seed) in shown)

    def open_file(self, saved: SavedFile, at: int) -> list[Message]:
        """Merge in a file of this student's, and say what has no place here or needs a choice."""
        renamed = replace(saved, problems=tuple(under_present_ids(saved.problems, self.assignment)))
        paired, others = pair(self.assignment, renamed)
        named = [replace(paired.get(name, self._blank(name)), id=name) for name in self.exercises]
        events = unapplied(read_log(saved.pending), {})
        works = replay([*named, *(work for work in others if work.id)], events)
        notices = list(saved.notices)
        for work in (*works, *saved.set_aside):
            plain = replace(work, moved=0, home="", shown_score=None)
            exercise = self.exercises.get(work.id or "") if work.seed == self.seed else None
            if exercise is not None:
                self._put(exercise, join_file(exercise.work, exercise.trusted(plain), at))
            else:
                self.unsaved |= self.shelf.add(plain, opened_at=at)
        for number, name in enumerate(self.exercises, 1):
            if name in paired and paired[name].seed != self.seed and paired[name].answers:
                notices.append(say("worksheet.other_variant", number=number))
        if count := sum(1 for work in others if work.answers and work.id):
            notices.append(say("keeping.other_problems", count=count))
        if count := sum(1 for work in others if work.answers and not work.id):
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
        problems = [exercise.view() for exercise in exercises]
        return {
            "student": self.student,
            "problems": problems,
            "total": self._total(problems),
            "changed": max((exercise.work.tree.root.used for exercise in exercises), default=0),
        }

    def state(self) -> StoredWork:
        return StoredWork(
            problems=tuple(exercise.work for exercise in self.exercises.values()),
            shelved=tuple(self.shelf.works),
            applied=dict(self.applied),
            stopped=dict(self._runs.stopped),
            finished=tuple(self._runs.finished),
            download=self.filing.last,
            copied=tuple(sorted(self.copied)),
            answered=tuple(sorted(self.answered)),
        )

    def download(self, home: str) -> tuple[str, str]:
        """Return a name for the saved file, and its text."""
        problems: list[SavedProblem] = []
        aside: list[SavedProblem] = []
        for exercise in self.exercises.values():
            code, standing = exercise.problem.script.code, exercise.standing
            shown = standing.score if standing.run and not standing.stopped else None
            problems.append(
                replace(exercise.work, code=code, shown_score=shown, home=home, moved=0)
            )
        for work in self.shelf.works:
            # Only a file brings code, perhaps from a newer site than this, where the work counts.
            counts = work.code and work.seed == self.seed
            (problems if counts else aside).append(replace(work, moved=0))
        stem = re.sub(r"[^\w@.-]+", "_", f"{self.assignment.id}-{tidy_id(self.student)}")
        return f"{stem.strip('._')[:150]}.json", write_saved(problems, aside)

    def _total(self, views: list[ProblemView]) -> Total | None:
        if any(view["busy"] for view in views):
            return None
        pairs = zip(self.assignment.problems, views, strict=True)
        marked = [(problem, view) for problem, view in pairs if not problem.marked_later]
        earned = sum(problem.points * (view["score"] or 0) for problem, view in marked)
        possible = sum(problem.points for problem, _ in marked)
        return {
            "earned": earned,
            "possible": possible,
            "shown": points(earned, possible),
            "complete": all(view["done"] for view in views),
        }

    def _blank(self, problem: str) -> SavedProblem:
        return SavedProblem(problem, self.assignment.id, self.student, self.seed)

    def _put(self, exercise: Exercise, work: SavedProblem) -> None:
        # Tabs answer each other's writes, so one that has learned nothing must stay quiet.
        if work is not exercise.work:
            exercise.work, self.unsaved = work, True
            exercise.reassess()

    def _reassess(self) -> None:
        for exercise in self.exercises.values():
            exercise.reassess()

    def _note_applied(self, tab: str, seq: int) -> None:
        if seq > self.applied.get(tab, -1):
            self.applied.pop(tab, None)
            self.applied[tab] = seq
        if len(self.applied) > _TABS_REMEMBERED:
            del self.applied[next(iter(self.applied))]

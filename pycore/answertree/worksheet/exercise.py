"""One problem on the worksheet: the work on it, how it stands, and its view."""

from copy import copy
from dataclasses import replace

from answertree.fields import kind_by_look
from answertree.files import Best, Problem, SavedProblem
from answertree.messages import Message, say
from answertree.problem import Prompt, Run, Status
from answertree.worksheet import edits
from answertree.worksheet.events import Action, Event
from answertree.worksheet.part_view import label, part_view
from answertree.worksheet.protocol import Offer, ProblemStatus, ProblemView, Verdict
from answertree.worksheet.runs import Runs, script_digest
from answertree.worksheet.standing import Standing, assess, forgive

_STOPPED = {
    "timeout": say("worksheet.timeout"),
    "interrupted": say("worksheet.interrupted"),
}


class Exercise:
    def __init__(self, problem: Problem, seed: int, work: SavedProblem, runs: Runs) -> None:
        self.problem = problem
        self.seed = seed
        self.work = work
        self.standing = Standing(())
        self._runs = runs
        self._offered: tuple[str, ...] = ()
        self._last_run: tuple[tuple[str, ...], Run] | None = None
        self._revision = 0
        self._view: ProblemView | None = None
        self.reassess()

    def apply(self, event: Event) -> None:
        if event.action is Action.RETRY:
            forgive(self.problem, self.seed, self.work.tree.path, self._runs)
        self.work = edits.apply(self.work, event)
        self.reassess()

    def foresee(self, event: Event) -> ProblemView | None:
        """Return the view that a switch of branch would give, if that needs no run."""
        if event.action not in (Action.STEP, Action.CHOOSE):
            return None
        trial = copy(self)  # the work is immutable, and a switch only reads the runs
        trial.apply(event)
        return None if trial.standing.needed else trial.view()

    def merge(self, theirs: SavedProblem, *, from_file: bool) -> None:
        if theirs.best and theirs.best.script != script_digest(self.problem.script):
            theirs = replace(theirs, best=None)  # the teacher has edited the script since
        self.work = edits.merge(self.work, theirs, keep_active=from_file)
        if from_file:
            self._offered = theirs.tree.path
        self.reassess()

    def reassess(self) -> None:
        path = self.work.tree.path
        self.standing = assess(self.problem, self.seed, path, self._runs)
        run, score, best = self.standing.run, self.standing.score, self.work.best
        if run is not None:
            self._last_run = (self.standing.answers, run)
            self.work = edits.note_questions(self.work, run)
        if path and score and score > (best.score if best else 0):
            best = Best(path, score, script_digest(self.problem.script))
            self.work = replace(self.work, best=best)
        if path == self._offered:
            self._offered = ()
        self._view = None

    def view(self) -> ProblemView:
        if self._view is None:
            self._revision += 1
            self._view = self._draw()
        return self._view

    def _draw(self) -> ProblemView:
        standing, best, prompts = self.standing, self.work.best, self._prompts()
        run, notice = standing.run, self._notice()
        ended = run is not None and run.status is not Status.WAITING
        better = best and standing.score is not None and best.score > standing.score
        return {
            "id": self.problem.id,
            "revision": self._revision,
            "busy": standing.needed is not None,
            "status": self._status(),
            "score": standing.score,
            "parts": [
                part_view(self.work, prompts, depth, self._verdict(depth, len(prompts)))
                for depth in range(len(prompts))
            ],
            "closing": run.closing.html if run and ended else "",
            "feedback": run.message.html if run else "",
            "notice": notice.as_json() if notice else None,
            "traceback": run.traceback if run else "",
            "hidden": max(len(self.work.tree.path) - len(prompts), 0) if run else 0,
            "better": self._offer(best.answers, best.score) if best and better else None,
            "offered": self._offer(self._offered, None) if self._offered_adds() else None,
            "solution": _all_output(standing.solution) if standing.solution else None,
        }

    def _prompts(self) -> tuple[Prompt, ...]:
        """Return the questions to show: until the run is made, those that cannot have changed."""
        if self._last_run is None or self._never_starts():
            return ()
        answers, run = self._last_run
        return run.prompts[: edits.shared_length(answers, self.work.tree.path) + 1]

    def _never_starts(self) -> bool:
        return self.standing.run is None and self.standing.needed is None

    def _status(self) -> ProblemStatus:
        run = self.standing.run
        if self._last_run is None and not self._never_starts():
            return "loading"
        if self.standing.stopped:
            return "stopped"
        if run is None or run.status is Status.WAITING:
            return "started" if self.work.tree.path else "new"
        if run.status is Status.CORRECT:
            return "recorded" if self.problem.marked_later else "correct"
        return "wrong" if run.status is Status.WRONG else "error"

    def _verdict(self, depth: int, count: int) -> Verdict:
        run = self.standing.run
        passed: Verdict = "recorded" if self.problem.marked_later else "accepted"
        if depth >= len(self.work.tree.path):
            return "none"
        if depth < count - 1:
            return passed
        if self.standing.stopped:
            return "stopped"
        if run is None:
            return "pending"
        if run.status is Status.ERROR:
            return "none"
        # A script can reach its end with less than full marks, having refused nothing.
        return "wrong" if run.status is Status.WRONG and run.line else passed

    def _notice(self) -> Message | None:
        if self._never_starts():
            return say("worksheet.never_starts")
        if self.standing.stopped:
            return _STOPPED.get(self.standing.stopped, say("worksheet.crash"))
        return self.standing.run.notice if self.standing.run else None

    def _offered_adds(self) -> bool:
        """An opened file's path is worth offering unless the active one already contains it."""
        return self.work.tree.path[: len(self._offered)] != self._offered

    def _offer(self, answers: tuple[str, ...], score: float | None) -> Offer:
        labels = [label(kind_by_look(answer), answer) for answer in answers]
        return {"answers": list(answers), "labels": labels, "score": score}


def _all_output(run: Run) -> str:
    pieces = (*(prompt.question for prompt in run.prompts), run.closing, run.message)
    return "".join(f"<div>{piece.html}</div>" for piece in pieces if piece.html)

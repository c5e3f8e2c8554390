"""One problem on the worksheet: the work on it, how it stands, and its view."""

from copy import copy
from dataclasses import replace

from answertree.files import Best, Problem, SavedProblem
from answertree.messages import Message, say
from answertree.problem import Prompt, Run, Status
from answertree.problem.judging import Mark, judged
from answertree.tree import shared_length
from answertree.worksheet import ahead, changes
from answertree.worksheet.choices import rival_views, stranded_views
from answertree.worksheet.events import Action, Event
from answertree.worksheet.group_view import group_view, solved_groups
from answertree.worksheet.labels import path_labels
from answertree.worksheet.part_view import Ruling, part_view
from answertree.worksheet.protocol import Offer, ProblemStatus, ProblemView, Verdict
from answertree.worksheet.runs import Runs, judge_digest
from answertree.worksheet.scores import percent
from answertree.worksheet.standing import Standing, assess, forgive

_VERDICTS: dict[Mark, Verdict] = {Mark.ACCEPTED: "accepted", Mark.PARTIAL: "partial"}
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
        self._last_run: tuple[tuple[str, ...], Run] | None = None
        self._worked = ""
        self._revision = 0
        self._view: ProblemView | None = None
        self.reassess()

    def apply(self, event: Event) -> None:
        if event.action is Action.RETRY:
            forgive(self.problem, self.seed, self.work.tree.path, self._runs)
        self.work = changes.after(self.work, event)
        self.reassess()

    def foresee(self, event: Event) -> ProblemView | None:
        """Return the view that a switch of branch would give, if that needs no run."""
        if event.action not in (Action.STEP, Action.CHOOSE):
            return None
        trial = copy(self)  # the work is immutable, and a switch only reads the runs
        trial.apply(event)
        return None if trial.standing.needed else trial.view()

    def trusted(self, theirs: SavedProblem) -> SavedProblem:
        """Return another record of this problem, less a score that an earlier script gave."""
        is_stale = theirs.best and theirs.best.script != judge_digest(self.problem.script)
        return replace(theirs, best=None) if is_stale else theirs

    def reassess(self) -> None:
        path = self.work.tree.path
        self.standing = assess(self.problem, self.seed, path, self._runs)
        run, score, best = self.standing.run, self.standing.score, self.work.best
        if run is not None:
            self._last_run = (self.standing.answers, run)
            self.work = changes.after_run(self.work, run)
        # Till no run is needed the last one stays, or it would fold up on the page.
        if self.standing.needed is None:
            self._worked = _all_output(self.standing.solution) if self.standing.solution else ""
        if path and score and score > (best.score if best else 0):
            best = Best(path, score, judge_digest(self.problem.script))
            self.work = replace(self.work, best=best)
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
        parts = [
            part_view(self.work, prompts, depth, ruling)
            for depth, ruling in enumerate(self._rulings(len(prompts)))
        ]
        if self._last_run:
            for depth, part in enumerate(parts):
                last = self._last_run[1]
                part["group"] = group_view(self.problem, self.work, last, depth, part["text"])
        status = self._status()
        edited = any(part["draft"] and part["answered"] for part in parts)
        return {
            "id": self.problem.id,
            "revision": self._revision,
            "busy": standing.needed is not None,
            "status": "edited" if edited and status != "stopped" else status,
            "score": standing.score,
            "percent": percent(standing.score or 0),
            "done": status in ("correct", "recorded"),
            "parts": parts,
            "ahead": [{"depth": depth, "text": text} for depth, text in ahead.waiting(self.work)],
            "closing": run.closing.html if run and ended else "",
            "feedback": run.message.html if run else "",
            "notice": notice.as_json() if notice else None,
            "traceback": run.traceback if run else "",
            "hidden": max(len(self.work.tree.path) - len(prompts), 0) if run else 0,
            "better": self._offer(best.answers, best.score) if best and better else None,
            "rivals": rival_views(self.work),
            "stranded": stranded_views(self.work),
            "solution": self._solution(prompts) or None,
        }

    def _solution(self, prompts: tuple[Prompt, ...]) -> str:
        blanks = solved_groups(prompts) if self.problem.released else ""
        return "<hr>".join(filter(None, (blanks, self._worked)))

    def _prompts(self) -> tuple[Prompt, ...]:
        """Return the questions to show: until the run is made, those that cannot have changed."""
        if self._last_run is None or self._never_starts():
            return ()
        answers, run = self._last_run
        return run.prompts[: shared_length(answers, self.work.tree.path) + 1]

    def _never_starts(self) -> bool:
        return self.standing.run is None and self.standing.needed is None

    def _status(self) -> ProblemStatus:
        run, path = self.standing.run, self.work.tree.path
        if self._last_run is None and not self._never_starts():
            return "loading"
        if self.standing.stopped:
            return "stopped"
        if run is None or run.status is Status.WAITING:
            typed = any(draft.text for draft in self.work.drafts.values())
            return "started" if path or typed else "new"
        if run.status is Status.ERROR:
            return "error"
        if self.problem.marked_later and all(mark.goes_on for mark in judged(run, len(path))):
            return "recorded"
        if run.status is Status.CORRECT:
            return "correct"
        return "partial" if self.standing.score else "wrong"

    def _rulings(self, count: int) -> list[Ruling]:
        """Return a ruling for each of the `count` questions on show."""
        if self._last_run is None:
            return []
        (answers, run), path = self._last_run, self.work.tree.path
        marks = judged(run, shared_length(answers, path))
        if self.standing.run is None:  # of an earlier run, only what it went on from still holds
            marks = marks[: count - 1]
        rulings = [self._ruling(run, depth, mark) for depth, mark in enumerate(marks)]
        if len(marks) < len(path) and (self.standing.stopped or self.standing.run is None):
            rulings.append(Ruling("stopped" if self.standing.stopped else "pending"))
        return (rulings + [Ruling("none")] * count)[:count]

    def _ruling(self, run: Run, depth: int, mark: Mark) -> Ruling:
        marks = run.marks_of(depth)
        if not mark.goes_on:
            return Ruling("wrong", reasons=marks.messages)
        if self.problem.marked_later:
            return Ruling("recorded", True, reasons=marks.messages)
        return Ruling(_VERDICTS.get(mark, "wrong"), True, marks.lost, marks.messages)

    def _notice(self) -> Message | None:
        if self._never_starts():
            return say("worksheet.never_starts")
        if self.standing.stopped:
            return _STOPPED.get(self.standing.stopped, say("worksheet.crash"))
        return self.standing.run.notice if self.standing.run else None

    def _offer(self, answers: tuple[str, ...], score: float | None) -> Offer:
        labels = path_labels(self.work.tree, answers)
        shown = percent(score or 0)
        return {"answers": list(answers), "labels": labels, "score": score, "percent": shown}


def _all_output(run: Run) -> str:
    pieces = (*(prompt.question for prompt in run.prompts), run.closing, run.message)
    return "".join(f"<div>{piece.html}</div>" for piece in pieces if piece.html)

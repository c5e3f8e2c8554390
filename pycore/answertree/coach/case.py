"""One problem as the coach follows it.

A verdict arrives some time after its answer, and more can happen in between. So a move only marks
its answer as awaited, and the patterns are tried when that answer's verdict is first on screen.
An answer that has been replaced by then, or that came from a log, a file or another tab, is never
cause to speak.
"""

from answertree.coach import patterns
from answertree.coach.notebook import How, Move, Notebook
from answertree.coach.remarks import Pattern, Remark
from answertree.coach.verdicts import Judgement, Path, verdicts
from answertree.files import SavedProblem
from answertree.problem import Run, Status
from answertree.problem.judging import Mark


class Case:
    def __init__(self) -> None:
        self.notebook = Notebook()
        self.work = SavedProblem()
        self.run: Run | None = None  # of the active path, once it is known
        self.unsolved = False  # when last judged
        self.said: list[Remark] = []
        self._path: Path = ()
        self._judged = False
        self._raised: set[object] = set()
        self._closed: set[Path] = set()  # offered twice and turned down: enough

    def forget(self) -> None:
        """Forget the work, though not what was said about it."""
        self.notebook, self.work, self._judged = Notebook(), SavedProblem(), False

    def note_move(self, move: Move) -> None:
        offer = next((remark.offer for remark in reversed(self.said) if remark.offer), None)
        if offer and move.how is How.PICKED and move.after[: offer.depth + 1] == offer.target:
            self.notebook.taken.add(offer.target)
        self.notebook.note_move(move)
        self._path, self._judged = move.after, False

    def look(self, work: SavedProblem, run: Run | None, score: float) -> Remark | None:
        """Take in what the student is about to see, and return any cause to speak."""
        self.work, self.run, path = work, run, work.tree.path
        if path != self._path:
            self._path, self._judged, self.notebook.attempt = path, False, None
        if run is None or self._judged:
            return None
        self.unsolved = bool(run.prompts) and run.status in (Status.WAITING, Status.WRONG)
        judged, remark = verdicts(path, run, score), None
        if (attempt := self._failed_attempt(judged, run)) is not None:
            if attempt.above in work.drafts:  # already mending it
                return None
            remark = self._find_cause(attempt)
        self.notebook.note_verdicts(judged)
        self._judged = True
        return remark

    def note_raised(self, remark: Remark) -> None:
        """The student has seen `remark`, or a model has decided that they need not."""
        self._raised.add(remark.gist)
        if remark.pattern is Pattern.DEAD_END:
            self.notebook.dead_ends.add(self._path[: remark.depth])
        if remark.pattern is Pattern.CORRECTION_ERASED and remark.offer:
            self._closed.add(remark.offer.target)

    def _failed_attempt(self, judged: tuple[Judgement, ...], run: Run) -> patterns.Attempt | None:
        # A failure further down is old work that came back, as when another eigenvalue is tried.
        attempt = self.notebook.attempt
        if attempt is None or len(attempt) > len(judged):
            return None
        verdict = judged[len(attempt) - 1]
        if verdict.mark is Mark.ACCEPTED:
            return None
        return patterns.Attempt(self.work, run, attempt[:-1], verdict)

    def _find_cause(self, attempt: patterns.Attempt) -> Remark | None:
        for pattern in (patterns.harmful_erasure, patterns.dead_end):
            remark = pattern(self.notebook, attempt)
            if remark and self._is_new(remark):
                return remark
        return None

    def _is_new(self, remark: Remark) -> bool:
        closed = remark.offer is not None and remark.offer.target in self._closed
        return not closed and remark.gist not in self._raised

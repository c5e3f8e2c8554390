"""One student's coach: at most one remark, or one question to a model, for all their problems."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from answertree.coach.case import Case
from answertree.coach.context import Context, Words, build_context
from answertree.coach.exchange import Exchange
from answertree.coach.model import UnusableReply, may_be_shown, read_reply
from answertree.coach.notebook import Move
from answertree.coach.remarks import Pattern, Remark
from answertree.coach.verdicts import Path
from answertree.files import Problem, SavedProblem
from answertree.messages import Message, say
from answertree.problem import Run


@dataclass(frozen=True, slots=True)
class Occasion:
    """A remark, and where it belongs. It ends as soon as that problem's answers change."""

    id: int
    problem: str
    path: Path
    remark: Remark
    asked: bool  # the student wanted a hint
    waiting: bool = True  # for a model, and so not shown yet


class Coach:
    def __init__(self, problems: Iterable[Problem]) -> None:
        self.current: Occasion | None = None
        self._uses_model = False
        # Where a script checks only the form, even "that was accepted" would read as "right".
        self._cases = {problem.id: Case() for problem in problems if not problem.marked_later}
        self._hint_wanted: str | None = None
        self._count = 0

    def note_move(self, problem: str, move: Move) -> None:
        if case := self._cases.get(problem):
            self._end(problem)
            self._hint_wanted = None
            case.note_move(move)

    def forget(self, problem: str) -> None:
        if case := self._cases.get(problem):
            self._end(problem)
            self._hint_wanted = None
            case.forget()

    def look(self, problem: str, work: SavedProblem, run: Run | None, score: float) -> None:
        """Take in a problem as the student is about to see it; `run` judges its active path."""
        case = self._cases.get(problem)
        if case is None:
            return
        remark = None
        if work is not case.work or run is not case.run:
            if self.current and self.current.path != work.tree.path:
                self._end(problem)
            remark = case.look(work, run, score)
        if self._hint_wanted == problem and run is not None:
            self._hint_wanted = None
            if problem in self.open_to_hints():
                depth = len(run.prompts) - 1
                self._begin(problem, remark or Remark(Pattern.ASKED, depth), asked=True)
                return
        if remark:
            self._begin(problem, remark, asked=False)

    def dismiss(self, occasion: int) -> None:
        if self.current and self.current.id == occasion:
            self.current = None

    def use_model(self, wanted: bool) -> None:
        self._uses_model = wanted
        if not wanted and self.current and self.current.waiting:
            self._fall_back(self.current, say("coach.no_reply"))

    def open_to_hints(self) -> list[str]:
        return [name for name, case in self._cases.items() if self._uses_model and case.unsolved]

    def ask_for_hint(self, problem: str) -> None:
        """Ask as soon as the problem's answers have been judged."""
        self._hint_wanted = problem

    def context(self, problem: str, words: Words) -> Context:
        case = self._cases[problem]
        return build_context(case.work, case.run, case.notebook.erased, case.said, words)

    def awaiting(self, occasion: int) -> Occasion | None:
        """Return the occasion with this id, unless the student has moved on."""
        current = self.current
        return current if current and current.waiting and current.id == occasion else None

    def hear(self, occasion: int, exchange: Exchange, context: Context) -> None:
        """Take a model's reply to `context`."""
        current = self.awaiting(occasion)
        if current is None:
            return
        case = self._cases[current.problem]
        try:
            hint = read_reply(exchange)
        except UnusableReply:
            self._fall_back(current, say("coach.no_reply"))
            return
        if hint and not may_be_shown(hint, context, (remark.hint for remark in case.said)):
            self._fall_back(current, say("coach.withheld"))
        elif hint:
            self._show(current, replace(current.remark, hint=hint))
        elif current.asked:
            self._fall_back(current, say("coach.no_hint"))
        else:
            case.note_raised(current.remark)
            self.current = None

    def _begin(self, problem: str, remark: Remark, *, asked: bool) -> None:
        self._count += 1
        path = self._cases[problem].work.tree.path
        self.current = Occasion(self._count, problem, path, remark, asked)
        if not self._uses_model:
            self._show(self.current, remark)

    def _fall_back(self, occasion: Occasion, apology: Message) -> None:
        remark = occasion.remark
        self._show(occasion, replace(remark, message=remark.message or apology))

    def _show(self, occasion: Occasion, remark: Remark) -> None:
        case = self._cases[occasion.problem]
        case.note_raised(remark)
        if remark.offer or remark.hint:
            case.said.append(remark)
        self.current = replace(occasion, remark=remark, waiting=False)

    def _end(self, problem: str) -> None:
        if self.current and self.current.problem == problem:
            self.current = None

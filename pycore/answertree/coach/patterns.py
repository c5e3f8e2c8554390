"""When there is cause to speak. Each pattern looks at a new answer that has just been judged."""

from collections.abc import Iterator
from dataclasses import dataclass

from answertree import fields
from answertree.backtrack import Outcome, detect_dead_end
from answertree.coach.notebook import Notebook
from answertree.coach.remarks import Offer, Pattern, Remark
from answertree.coach.verdicts import Judgement, Path
from answertree.fields import group
from answertree.files import SavedProblem
from answertree.messages import say
from answertree.problem import Run
from answertree.problem.judging import Mark
from answertree.tree import shared_length


@dataclass(frozen=True, slots=True)
class Attempt:
    """A new answer and its verdict, which the notebook does not hold yet."""

    work: SavedProblem
    run: Run
    above: Path
    verdict: Judgement

    @property
    def depth(self) -> int:
        return len(self.above)

    def label(self, depth: int, value: str) -> str:
        prompt, path = self.run.prompts[depth], (*self.above, self.verdict.value)
        tried = [node.value for node in self.work.tree.siblings(path[:depth])]
        telling = group.differences(prompt.field, tried) if prompt.blanks else {}
        return telling.get(value) or fields.short(prompt.field, value)

    def branch(self, above: Path, value: str) -> Path:
        """Return the path through an earlier answer, with the work that was left below it."""
        below = (node.below for node in self.work.tree.siblings(above) if node.value == value)
        return (*above, value, *next(below, ()))


def harmful_erasure(notebook: Notebook, attempt: Attempt) -> Remark | None:
    """The first three patterns, which differ only in what led up to the erasure."""
    earlier, now, depth = notebook.standing.get(attempt.above), attempt.verdict, attempt.depth
    if earlier is None or not earlier.value.strip() or not now.is_worse_than(earlier):
        return None
    label, part = attempt.label(depth, earlier.value), depth + 1
    if (*attempt.above, earlier.value) in notebook.taken:
        pattern, action = Pattern.CORRECTION_ERASED, "coach.return_to"
        message = say("coach.correction_erased", part=part, earlier=label)
    elif list(notebook.typed[attempt.above]) == [earlier.value, now.value] * 2:
        pattern, action = Pattern.SECOND_GUESSING, "coach.check_again"
        message = say("coach.second_guessing", earlier=label, now=attempt.label(depth, now.value))
    else:
        pattern, action = Pattern.RIGHT_WORK_ERASED, "coach.bring_back"
        key = "coach.was_accepted" if earlier.mark is Mark.ACCEPTED else "coach.scored_more"
        message = say(key, part=part, earlier=label)
    answers = attempt.branch(attempt.above, earlier.value)
    return Remark(pattern, depth, message, Offer(say(action, earlier=label), answers, depth))


def dead_end(notebook: Notebook, attempt: Attempt) -> Remark | None:
    if attempt.above in notebook.dead_ends or not _is_stuck(notebook, attempt):
        return None
    for key, answers, depth in _ways_back(notebook, attempt):
        if answers[depth].strip():
            label = attempt.label(depth, answers[depth])
            offer = Offer(say("coach.go_back", earlier=label), answers, depth)
            message = say(key, part=depth + 1, earlier=label)
            return Remark(Pattern.DEAD_END, attempt.depth, message, offer)
    return _step_back(attempt)


def _is_stuck(notebook: Notebook, attempt: Attempt) -> bool:
    now, earlier = attempt.verdict, notebook.failures.get(attempt.above, ())
    if now.mark is not Mark.REFUSED or all(now.score > each.score for each in earlier):
        return False
    # With the score as the result, going in a circle means making no progress.
    history = [Outcome(each.score, each.failure) for each in earlier]
    return bool(detect_dead_end(Outcome(now.score, now.failure), history))


def _ways_back(notebook: Notebook, attempt: Attempt) -> Iterator[tuple[str, Path, int]]:
    """Yield each message, path and depth where it forks, the most promising first."""
    here, best = (*attempt.above, attempt.verdict.value), attempt.work.best
    if best and best.score > attempt.verdict.score:
        fork = shared_length(here, best.answers)
        if fork < min(len(here), len(best.answers)):
            yield "coach.stuck_better", best.answers, fork
    for depth in range(attempt.depth, -1, -1):
        above = here[:depth]
        for node in sorted(attempt.work.tree.siblings(above), key=lambda node: -node.used):
            branch = (*above, node.value)
            spent = any(end[: depth + 1] == branch for end in notebook.dead_ends)
            if node.value != here[depth] and branch in notebook.accepted and not spent:
                yield "coach.stuck_open", (*branch, *node.below), depth


def _step_back(attempt: Attempt) -> Remark:
    """With no other branch to offer, the untried ones start from the answer before this one."""
    if attempt.above:
        message = say("coach.stuck_below", part=attempt.depth)
        offer = Offer(say("coach.revisit", part=attempt.depth), attempt.above, attempt.depth - 1)
    else:
        message, offer = say("coach.stuck_at_start"), Offer(say("coach.afresh"), (), 0)
    return Remark(Pattern.DEAD_END, attempt.depth, message, offer)

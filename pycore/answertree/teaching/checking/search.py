"""Looks for answers that reach the end of a script, one part at a time.

Depth first: an answer that brings on the next question is kept, and the search goes below it.
The same failure again and again is a dead end, since the mistake may lie in an earlier answer that
the script has not judged yet; the search then goes back and varies that one. Each round is more
patient than the one before, and replays nothing, because trials are remembered.
"""

from collections import deque
from collections.abc import Iterator, Sequence

from answertree.backtrack import (
    Alternatives,
    Budget,
    Outcome,
    Reason,
    State,
    Thresholds,
    detect_dead_end,
)
from answertree.fields import Kind
from answertree.teaching.checking.candidates import candidates
from answertree.teaching.checking.clues import Clues, clues_in
from answertree.teaching.checking.groups import best_answer
from answertree.teaching.checking.trials import Answers, Trial, Trials

_FIRST_PATIENCE = 4
_PATIENCE_GROWTH = 3
_SHARE_BELOW = 0.8  # of what remains, for the parts below an answer; the rest is for going back
_DEEPEST = 60


def search(
    trials: Trials, budget: Budget, *, start: Answers = (), hints: Clues | None = None
) -> Trial:
    """Return the trial that got furthest below `start`. Each new run costs 1 from `budget`."""
    best = _Search(trials, hints or Clues(), trials.play(start)).run(budget)
    return _without_retries(trials, best)


class _Search:
    def __init__(self, trials: Trials, hints: Clues, root: Trial) -> None:
        self._trials, self._hints, self._root = trials, hints, root
        self._best = root
        self._alternatives = Alternatives(self._other_answers)
        # One reading for each way of ending: later ones add only echoes of our own answers.
        self._below: dict[Answers, dict[str, Clues]] = {}
        self._anywhere: dict[tuple[int, str], Clues] = {}
        self._thresholds = Thresholds()
        self._gave_up = False  # somewhere in this round, with candidates still untried

    def run(self, budget: Budget) -> Trial:
        patience = _FIRST_PATIENCE
        self._learn_from(self._root)
        while self._root.waiting and not self._best.solved and not budget.exhausted:
            if not budget.remaining:
                budget.draw(budget.reserve)
            self._thresholds = Thresholds(repeats=patience, circular_history=patience)
            self._gave_up, used = False, budget.used
            self._explore(self._root, budget)
            if budget.used == used and (not self._gave_up or patience > budget.total):
                break
            patience = min(patience * _PATIENCE_GROWTH, budget.total + 1)
        return self._best

    def _explore(self, parent: Trial, budget: Budget) -> None:
        history: deque[Outcome] = deque()
        for state in self._alternatives.offer({"answers": parent.answers}):
            answers = state["answers"]
            if not self._trials.knows(answers) and not budget.spend():
                return
            trial = self._trials.play(answers)
            self._learn_from(trial)
            goes_on = trial.waiting and len(answers) < _DEEPEST and not self._circles(trial)
            if goes_on:
                with budget.level(_SHARE_BELOW) as level:
                    self._explore(trial, level)
            elif not trial.waiting:
                self._alternatives.mark_failed(state)
            if self._best.solved:
                return
            outcome = Outcome(answers, "nothing below" if goes_on else trial.failure)
            dead_end = detect_dead_end(outcome, history, thresholds=self._thresholds)
            history.appendleft(outcome)
            if dead_end:
                self._gave_up = True
                return

    def _other_answers(self, state: State, history: Sequence[State]) -> Iterator[State]:
        """Vary the part below `state`, starting over whenever a run brings fresh clues."""
        prefix = state["answers"]
        field = self._trials.play(prefix).run.prompts[-1].field
        own = self._below.setdefault(prefix, {})
        if field.kind is Kind.BLANKS:  # its marks say which guess is best, so there is one to try
            clues = sum([self._hints, *self._anywhere.values()], Clues())
            yield {"answers": (*prefix, best_answer(self._trials, prefix, clues))}
            return
        known = None
        while known != (len(own), len(self._anywhere)):
            known = len(own), len(self._anywhere)
            readings = [*reversed(own.values()), self._hints, *self._anywhere.values()]
            for value in candidates(field, sum(readings, Clues())):
                yield {"answers": (*prefix, value)}
                if known != (len(own), len(self._anywhere)):
                    break

    def _circles(self, trial: Trial) -> bool:
        """Say whether the script is only asking again, as a retry loop does."""
        latest, *earlier = (Outcome((p.line, p.digest)) for p in reversed(trial.run.prompts))
        reasons = detect_dead_end(latest, earlier, thresholds=self._thresholds).reasons
        return Reason.CIRCULAR in reasons

    def _learn_from(self, trial: Trial) -> None:
        if trial.progress > self._best.progress:
            self._best = trial
        own = self._below.setdefault(trial.answers[:-1], {})
        if trial is self._root:
            self._anywhere[len(trial.answers), ""] = clues_in(self._trials.script, trial)
        elif trial.failure not in own:
            own[trial.failure] = clues = clues_in(self._trials.script, trial)
            self._anywhere.setdefault((len(trial.answers), trial.failure), clues)


def _without_retries(trials: Trials, best: Trial) -> Trial:
    """Drop the wrong answers that a retry loop let through on the way to the end."""
    for index in reversed(range(len(best.answers) - 1 if best.solved else 0)):
        prompts = best.run.prompts
        if index + 1 < len(prompts) and prompts[index].line == prompts[index + 1].line:
            shorter = trials.play((*best.answers[:index], *best.answers[index + 1 :]))
            best = shorter if shorter.solved else best
    return best

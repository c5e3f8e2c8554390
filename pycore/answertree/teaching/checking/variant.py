"""Everything that is tried on one seed of one problem."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from answertree import fields
from answertree.backtrack import Budget, fingerprint
from answertree.files import Problem
from answertree.problem import Case
from answertree.teaching.checking.agreement import different_inputs, different_question
from answertree.teaching.checking.cases import failed_cases
from answertree.teaching.checking.clues import Clues, clues_in
from answertree.teaching.checking.crashes import crashes, opens
from answertree.teaching.checking.exits import early_exits
from answertree.teaching.checking.findings import Finding, Role, judge_of, script_of
from answertree.teaching.checking.groups import solution_in_blanks
from answertree.teaching.checking.nonsense import Probed, probe_nonsense
from answertree.teaching.checking.search import search
from answertree.teaching.checking.spelling import probe_spelling
from answertree.teaching.checking.stability import changes_between_runs
from answertree.teaching.checking.tex import Formula, formulas_in
from answertree.teaching.checking.trials import Answers, RunScript, Trial, Trials

_SIDE_BUDGET = 12  # runs for a branch that the solution does not take, or for a student's script
_MOST_PLAIN_GUESSES = 16


@dataclass(frozen=True, slots=True)
class Effort:
    budget: int = 200  # runs for the search, where the author gives no solution
    probe: bool = True  # try nonsense in each part
    thorough: bool = True  # try other spellings, other branches and plain guesses too

    def careful(self) -> "Effort":
        """For a script that some answer has made hang: try only answers that may be right."""
        return replace(self, probe=False, thorough=False)


@dataclass(frozen=True, slots=True)
class Examined:
    seed: int
    findings: tuple[Finding, ...] = ()
    opens: bool = False  # the first question appears
    solved: bool = False
    searched: bool = False  # no solution of the author's passed
    reach: int = 0  # the number of the last part seen
    answers: Answers = ()  # those that got furthest
    transcripts: tuple[tuple[Role, tuple[str, ...]], ...] = ()  # of each script on `answers`
    questions: str = ""  # a fingerprint, to count distinct variants
    probed: tuple[str, ...] = ()  # topics
    accepts_anything: bool = False
    full_marks: tuple[Answers, ...] = ()  # to be tried on the other seeds
    formulas: tuple[Formula, ...] = ()
    runs: int = 0


def examine(
    problem: Problem,
    seed: int,
    run: RunScript,
    effort: Effort,
    hanging: Iterable[tuple[Role, Answers]] = (),
) -> Examined:
    """`hanging` holds runs that `run` will refuse, to be reported whatever the effort."""
    scripts = {role: script for role in Role if (script := script_of(problem, role))}
    trials = {role: Trials(run, script, role, seed) for role, script in scripts.items()}
    for role, answers in hanging:
        trials[role].play(answers)
    student, judge = trials[Role.STUDENT], trials[judge_of(problem)]
    if not all(opens(each.play(())) for each in (student, judge)):
        return Examined(seed, (*crashes(student), *crashes(judge))[:1], runs=student.runs)
    # With no grading script, a script that checks only the form has no score to examine.
    scored = judge is not student or not problem.marked_later
    cases = _stated_cases(trials, judge) if scored else []
    solutions = (judge.play(case.answers, finish=True) for case in cases if case.score == 1)
    best = next((trial for trial in solutions if trial.solved), None)
    searched = best is None
    if best is None:
        best = search(judge, Budget(effort.budget), hints=_hints(trials))
    findings: list[Finding] = []
    probed = Probed()
    if scored:
        cases = list(dict.fromkeys([*cases, *best.run.cases]))
        findings += failed_cases(judge, cases)
    if scored and effort.probe:
        probed = probe_nonsense(judge, best, cases)
        findings += probed.findings
    full_marks = [best.answers] if scored and best.solved else []
    if scored and effort.thorough:
        findings += probe_spelling(judge, best)
        full_marks += _plain_guesses(judge)
        _explore_other_branches(judge, best)
    if scored:
        findings += early_exits(judge, solved=best.solved)
    if judge is not student:
        findings += different_inputs(student, judge, best.answers)
        findings += different_question(student, judge)
        if effort.thorough and not best.solved:
            well_formed = search(student, Budget(_SIDE_BUDGET))
            findings += different_inputs(student, judge, well_formed.answers)
    played = {each: each.play(best.answers) for each in (student, judge)}
    for each, trial in played.items():
        findings += changes_between_runs(each, trial, repeat=effort.thorough)
    return Examined(
        seed,
        findings=(*(found for each in trials.values() for found in crashes(each)), *findings),
        opens=True,
        solved=best.solved,
        searched=searched and scored,
        reach=len(best.run.prompts),
        answers=best.answers,
        transcripts=tuple((e.role, t.transcript) for e, t in played.items() if not t.stopped),
        questions=fingerprint(played[student].transcript[:-3]),
        probed=tuple(probed.topics),
        accepts_anything=probed.accepts_anything,
        full_marks=tuple(full_marks),
        formulas=tuple(formula for each in trials.values() for formula in formulas_in(each)),
        runs=sum(each.runs for each in trials.values()),
    )


def _stated_cases(trials: dict[Role, Trials], judge: Trials) -> list[Case]:
    solution = trials.get(Role.SOLUTION)
    worked = solution.play((), finish=True).run.cases if solution else ()
    return [*judge.play(()).run.cases, *worked, *solution_in_blanks(judge)]


def _hints(trials: dict[Role, Trials]) -> Clues:
    """A worked solution that states no case still holds or prints its answers."""
    solution = trials.get(Role.SOLUTION)
    return clues_in(solution.script, solution.play((), finish=True)) if solution else Clues()


def _explore_other_branches(judge: Trials, best: Trial) -> None:
    """Walk into what other choices lead to, so that its crashes and formulas come to light."""
    for part, prompt in enumerate(best.run.prompts[: len(best.answers)]):
        if prompt.field.is_choice:
            for choice in fields.candidates(prompt.field):
                if choice != best.answers[part]:
                    search(judge, Budget(_SIDE_BUDGET), start=(*best.answers[:part], choice))


def _plain_guesses(judge: Trials) -> list[Answers]:
    """Return what scores 1 among the answers that need no look at the question."""

    def below(trial: Trial) -> Iterator[Trial]:
        for value in fields.candidates(trial.run.prompts[-1].field):
            guess = judge.play((*trial.answers, value))
            yield guess
            if guess.waiting:
                yield from below(guess)

    opening = judge.play(())
    guesses = islice(below(opening), _MOST_PLAIN_GUESSES) if opening.waiting else ()
    return [guess.answers for guess in guesses if guess.solved]

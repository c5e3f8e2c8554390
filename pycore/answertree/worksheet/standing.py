"""How one problem stands, from the runs made so far."""

from dataclasses import dataclass, replace

from answertree.files import Problem
from answertree.problem import Run, Status
from answertree.worksheet.runs import RunOrder, Runs


@dataclass(frozen=True, slots=True)
class Standing:
    answers: tuple[str, ...]  # those that `run` was given
    run: Run | None = None
    stopped: str | None = None  # why the run of one more answer did not finish
    score: float | None = None
    solution: Run | None = None
    needed: RunOrder | None = None  # the next run that would tell more


def assess(problem: Problem, seed: int, answers: tuple[str, ...], runs: Runs) -> Standing:
    standing = _judge(RunOrder(problem.script, seed, answers), runs)
    if standing.needed is None and not problem.marked_later:
        standing = _score(standing, RunOrder(problem.script, seed, answers, finish=True), runs)
    if standing.needed is None and problem.solution is not None:
        job = RunOrder(problem.solution, seed, answers, finish=True)
        standing = replace(standing, solution=runs.result(job), needed=_if_needed(job, runs))
    return standing


def forgive(problem: Problem, seed: int, answers: tuple[str, ...], runs: Runs) -> None:
    """Let every stopped run of this path be tried again."""
    jobs = [RunOrder(problem.script, seed, answers[:count]) for count in range(len(answers) + 1)]
    for script in filter(None, (problem.script, problem.solution)):
        jobs.append(RunOrder(script, seed, answers, finish=True))
    for job in jobs:
        runs.stopped.pop(job.key, None)


def _judge(job: RunOrder, runs: Runs) -> Standing:
    # A stopped run told us nothing, so its questions come from a run on fewer answers.
    stopped = None
    while job.key in runs.stopped:
        stopped = runs.stopped[job.key]
        if not job.answers:
            return Standing((), stopped=stopped)
        job = replace(job, answers=job.answers[:-1])
    run = runs.result(job)
    if run is None:
        return Standing(job.answers, stopped=stopped, needed=job)
    # A script that ended by itself never read the answer that was blamed.
    return Standing(job.answers, run, stopped if run.status is Status.WAITING else None)


def _score(standing: Standing, unfinished: RunOrder, runs: Runs) -> Standing:
    if standing.run is None or standing.stopped:
        return replace(standing, score=0.0)
    if standing.run.status is not Status.WAITING:
        return replace(standing, score=standing.run.score)
    if needed := _if_needed(unfinished, runs):
        return replace(standing, needed=needed)
    run = runs.result(unfinished)
    return replace(standing, score=run.score if run else 0.0)


def _if_needed(job: RunOrder, runs: Runs) -> RunOrder | None:
    return job if runs.result(job) is None and job.key not in runs.stopped else None

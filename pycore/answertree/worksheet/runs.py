"""Runs by what they depend on: those already made, and those that never finished."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from answertree import problem
from answertree.files import fingerprint
from answertree.problem import Run, Script

# Most runs hold a few kilobytes of text, and one with a plot ten times that.
_CHARACTERS_CACHED = 3_000_000
# However large they are, so that the runs which one view needs cannot push each other out.
_RUNS_ALWAYS_CACHED = 50
# These two are stored with the student's work, where room is short.
_KEYS_STORED = 60

_Value = TypeVar("_Value")


@lru_cache(maxsize=256)
def script_digest(script: Script) -> str:
    """Name a script, so that work on it is known under another name or address."""
    return fingerprint(script.code, script.guarded)


@lru_cache(maxsize=256)
def judge_digest(script: Script) -> str:
    """Name all that decides a verdict: the script, and any files that it includes."""
    own = script_digest(script)
    return fingerprint(own, script.files) if script.files else own


@dataclass(frozen=True, slots=True)
class RunOrder:
    script: Script
    seed: int
    answers: tuple[str, ...]
    finish: bool = False

    @property
    def key(self) -> str:
        return fingerprint(judge_digest(self.script), self.seed, self.answers, self.finish)


class Runs:
    def __init__(self) -> None:
        self._results: dict[str, Run] = {}
        self._sizes: dict[str, int] = {}
        self.stopped: dict[str, str] = {}  # key to reason
        self.finished: dict[str, None] = {}  # an ordered set: runs that are safe to repeat

    def result(self, job: RunOrder) -> Run | None:
        return self._results.get(job.key)

    def execute(self, job: RunOrder) -> None:
        run = problem.run(job.script, job.seed, job.answers, finish=job.finish)
        self._cache(job.key, run)
        if self.is_risky(job):
            _remember(self.finished, job.key, None, _KEYS_STORED)

    def _cache(self, key: str, run: Run) -> None:
        self._results[key], self._sizes[key] = run, len(repr(run))
        excess = sum(self._sizes.values()) - _CHARACTERS_CACHED
        while excess > 0 and len(self._results) > _RUNS_ALWAYS_CACHED:
            oldest = next(iter(self._results))
            del self._results[oldest]
            excess -= self._sizes.pop(oldest)

    def is_risky(self, job: RunOrder) -> bool:
        """Say whether a reload during this run should count against its answers.

        Most interrupted runs are innocent, so only a student's new answer is ever blamed.
        """
        return bool(job.answers) and not job.finish and job.key not in self.finished

    def stop(self, key: str, reason: str) -> None:
        if key in self._results or (reason == "interrupted" and key in self.finished):
            return
        self.finished.pop(key, None)
        _remember(self.stopped, key, reason, _KEYS_STORED)

    def learn(self, stopped: Mapping[str, str], finished: Iterable[str]) -> None:
        """Take in what another tab, or an earlier visit, found."""
        for key in finished:
            self.stopped.pop(key, None)
            _remember(self.finished, key, None, _KEYS_STORED)
        for key, reason in stopped.items():
            if key not in self.finished:
                self.stop(key, reason)


def _remember(store: dict[str, _Value], key: str, value: _Value, limit: int) -> None:
    store.pop(key, None)
    store[key] = value
    if len(store) > limit:
        del store[next(iter(store))]

"""What `check` has to say about a problem."""

from dataclasses import dataclass
from enum import StrEnum

from answertree.files import Problem
from answertree.problem import Script


class Trouble(StrEnum):
    """The values are the `kind` of a finding in JSON."""

    CRASH = "crash"
    HANG = "hang"
    UNSTABLE = "unstable"
    HASH_ORDER = "hash-order"
    BROWSER = "browser"
    SOLUTION = "solution"
    CASE = "case"
    NONSENSE = "nonsense"
    FIXED_ANSWER = "fixed-answer"
    UNREAD_ANSWER = "unread-answer"
    SPELLING = "spelling"
    MATHEMATICS = "mathematics"
    DIFFERENT_INPUTS = "different-inputs"
    DIFFERENT_QUESTION = "different-question"
    FEW_VARIANTS = "few-variants"
    EARLY_EXIT = "early-exit"
    UNUSED_SCORE = "unused-score"
    UNSOLVED = "unsolved"
    UNCHECKED = "unchecked"


class Weight(StrEnum):
    FAULT = "fault"
    WARNING = "warning"
    # One variant cannot settle these two: zero may just be its right answer.
    FAULT_OR_WARNING = "a fault if every variant has it, or else a warning"
    FAULT_OR_NOTHING = "a fault if every variant has it, or else nothing"


class Role(StrEnum):
    STUDENT = "student"
    GRADING = "grading"
    SOLUTION = "solution"


@dataclass(frozen=True, slots=True)
class Finding:
    kind: Trouble
    weight: Weight
    role: Role  # the script that shows it, when run on `seed` and `answers`
    seed: int
    answers: tuple[str, ...]
    message: str
    topic: str = ""  # findings of one kind, role and topic are one finding on several seeds
    score: float | None = None  # of that run, where it ends


@dataclass(frozen=True, slots=True)
class Conclusion:
    """One finding, with every seed that has it."""

    example: Finding
    seeds: tuple[int, ...]
    is_fault: bool


def script_of(problem: Problem, role: Role) -> Script | None:
    scripts = {Role.GRADING: problem.grading, Role.SOLUTION: problem.solution}
    return scripts.get(role, problem.script)


def judge_of(problem: Problem) -> Role:
    """Return the script whose score counts."""
    return Role.GRADING if problem.grading else Role.STUDENT


def quote(text: str, width: int = 60) -> str:
    line = " ".join(text.split())
    return f"“{line if len(line) <= width else line[: width - 1] + '…'}”"

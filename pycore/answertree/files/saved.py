"""A student's work, as a file or the browser's storage holds it."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from answertree.fields import Field
from answertree.files.assignment import Assignment
from answertree.messages import Message
from answertree.tree import Tree

FORMAT_VERSION = 1


@dataclass(frozen=True, slots=True)
class Question:
    """An `input()` call, as much of it as is worth storing."""

    field: Field = Field()
    line: int = 0
    context: str = ""
    digest: str = ""  # of what the student was shown; empty if unknown

    @property
    def key(self) -> str:
        """What "the same question" means to the tree: one kind, asked by a line with one text."""
        if "(" not in self.context:  # no call: the file left the line out, or put dots for it
            return f"{self.field.kind.value}:"
        line = hashlib.sha256(self.context.strip().encode(errors="replace")).hexdigest()[:8]
        return f"{self.field.kind.value}:{line}"


@dataclass(frozen=True, slots=True)
class SavedInput:
    value: str
    ready: bool = True  # False for a field that was shown and not answered
    question: Question = Question()
    extra: Mapping[str, Any] = field(default_factory=dict)

    @property
    def digest(self) -> str:
        return self.question.digest


@dataclass(frozen=True, slots=True)
class Draft:
    """Text that is not an answer yet."""

    text: str
    question: Question
    at: int
    refused: bool = False  # a commit was tried, so the field says why it cannot read this
    tab: str = ""  # where it was typed; with `at`, this tells it from every other draft


@dataclass(frozen=True, slots=True)
class Rival:
    """A path that lost its place when a file was opened, on offer until the student chooses."""

    answers: tuple[str, ...]
    at: int
    from_file: bool


@dataclass(frozen=True, slots=True)
class Best:
    """The path that has scored most, and the digest of the script that said so."""

    answers: tuple[str, ...]
    score: float
    script: str


@dataclass(frozen=True, slots=True)
class SavedProblem:
    id: str | None = None
    assignment: str | None = None
    student: str | None = None
    seed: int | None = None
    code: str = ""  # for older tools; never run when it comes from a student's file
    inputs: tuple[SavedInput, ...] = ()
    tree: Tree = Tree()
    drafts: Mapping[tuple[str, ...], Draft] = field(default_factory=dict)  # by the answers above
    stranded: tuple[tuple[tuple[str, ...], Draft], ...] = ()  # drafts whose field was taken
    rivals: tuple[Rival, ...] = ()
    seen: Mapping[str, int] = field(default_factory=dict)  # the last draft known of each tab
    moved: int = 0  # when the active path last changed, by this device's clock; never in a file
    script: str = ""  # a digest of the script that was answered
    home: str = ""  # a digest of the page's address; only in a download
    best: Best | None = None
    shown_score: float | None = None  # what the page showed for `inputs`; only in a download
    extra: Mapping[str, Any] = field(default_factory=dict)

    @property
    def answers(self) -> tuple[str, ...]:
        return tuple(entry.value for entry in self.inputs if entry.ready)

    @property
    def is_begun(self) -> bool:
        return bool(self.tree.root.children or self.drafts or self.stranded)


@dataclass(frozen=True, slots=True)
class SavedFile:
    problems: tuple[SavedProblem, ...]
    notices: tuple[Message, ...] = ()  # what was amiss, though the answers could be read
    pending: tuple[Any, ...] = ()  # events that the page saved while Python was down
    set_aside: tuple[SavedProblem, ...] = ()  # work on problems or variants that are no longer set

    @property
    def student(self) -> str | None:
        return next((problem.student for problem in self.problems if problem.student), None)

    @property
    def assignment(self) -> str | None:
        return next((problem.assignment for problem in self.problems if problem.assignment), None)


def pair(
    assignment: Assignment, saved: SavedFile
) -> tuple[dict[str, SavedProblem], tuple[SavedProblem, ...]]:
    """Match a file's problems to the assignment's: by id, and those without one by position.

    Returns the matches by problem id, and the rest of the file.
    """
    ids = [problem.id for problem in assignment.problems]
    positions: dict[str, int] = {}
    for position, problem in enumerate(saved.problems):
        if problem.id is not None and problem.id in ids:
            positions.setdefault(problem.id, position)
    for position, problem in enumerate(saved.problems[: len(ids)]):
        if problem.id is None:
            positions.setdefault(ids[position], position)
    matched = set(positions.values())
    return (
        {name: saved.problems[positions[name]] for name in ids if name in positions},
        tuple(problem for at, problem in enumerate(saved.problems) if at not in matched),
    )

"""What the coach remembers of one student's work on one problem."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from answertree.coach.erased import KEPT, Erased, erased_from
from answertree.coach.verdicts import Judgement, Path
from answertree.files import SavedProblem
from answertree.problem.judging import Mark
from answertree.tree import shared_length

_FAILURES_KEPT = 20


class How(Enum):
    TYPED = auto()  # committed or cleared
    SUGGESTED = auto()  # taken from another branch, and so new in this field
    PICKED = auto()  # an earlier answer or a whole path, by its button
    BROWSED = auto()  # with the arrows


@dataclass(frozen=True, slots=True)
class Move:
    """Something that the student did just now, which changed the active path."""

    how: How
    before: SavedProblem
    after: Path

    @property
    def depth(self) -> int:
        """Of the first answer that changed."""
        return shared_length(self.before.tree.path, self.after)


class Notebook:
    """Fields are addressed as in the tree, by the answers above them."""

    def __init__(self) -> None:
        self.erased: deque[Erased] = deque(maxlen=KEPT)  # most recent first
        # The new answer, with those above it, whose verdict has not been seen yet.
        self.attempt: Path | None = None
        # The verdict last seen in each field. Clearing the field leaves it, as does a slip, and
        # an answer replaced before it was judged never gets here.
        self.standing: dict[Path, Judgement] = {}
        self.accepted: set[Path] = set()
        self.typed: dict[Path, deque[str]] = defaultdict(partial(deque, maxlen=4))
        # The refusals in each field since it last held an accepted answer, most recent first.
        self.failures: dict[Path, deque[Judgement]] = {}
        self.dead_ends: set[Path] = set()
        self.taken: set[Path] = set()  # the targets of offers that the student took

    def note_move(self, move: Move) -> None:
        before, depth = move.before.tree.path, move.depth
        answers = len(move.after) > depth
        is_attempt = answers and move.how in (How.TYPED, How.SUGGESTED)
        self.attempt = move.after[: depth + 1] if is_attempt else None
        if move.how in (How.TYPED, How.SUGGESTED) and (erased := erased_from(move.before, depth)):
            self.erased.appendleft(erased)
        if move.how is How.TYPED:
            typed = self.typed[move.after[:depth]]
            if not typed:  # what stood there was typed on an earlier visit
                typed.extend(before[depth : depth + 1])
            if answers and (not typed or typed[-1] != move.after[depth]):
                typed.append(move.after[depth])

    def note_verdicts(self, verdicts: Sequence[Judgement]) -> None:
        above: Path = ()
        for verdict in verdicts:
            here = (*above, verdict.value)
            if verdict.mark is not Mark.SLIP:
                self.standing[above] = verdict
            if verdict.mark is Mark.ACCEPTED:
                self.accepted.add(here)
                self.failures.pop(above, None)
            elif verdict.mark is Mark.REFUSED and here == self.attempt:
                self.failures.setdefault(above, deque(maxlen=_FAILURES_KEPT)).appendleft(verdict)
            above = here
        self.attempt = None

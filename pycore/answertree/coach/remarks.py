"""What the coach can say."""

from dataclasses import dataclass
from enum import StrEnum

from answertree.coach.verdicts import Path
from answertree.messages import Message


class Pattern(StrEnum):
    RIGHT_WORK_ERASED = "right-work-erased"
    SECOND_GUESSING = "second-guessing"
    CORRECTION_ERASED = "correction-erased"
    DEAD_END = "dead-end"
    ASKED = "asked"  # no pattern: the student wanted a model's hint


@dataclass(frozen=True, slots=True)
class Offer:
    """A remark's one action: make `answers` the active path, and go to the field at `depth`."""

    label: Message
    answers: Path
    depth: int

    @property
    def target(self) -> Path:
        """The answers down to the one that is offered."""
        return self.answers[: self.depth + 1]


@dataclass(frozen=True, slots=True)
class Remark:
    pattern: Pattern
    depth: int  # of the field that it stands beside
    message: Message | None = None
    offer: Offer | None = None
    hint: str = ""  # a model's words

    @property
    def gist(self) -> object:
        """Equal for two remarks that the student would take for the same one."""
        return self.pattern, self.depth, self.offer and self.offer.label

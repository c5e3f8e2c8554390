"""What the teacher is told about the outcome of a problem."""

from collections.abc import Iterator, Sequence
from typing import Any

from answertree.teaching.grading.marking import Ending, Outcome, Part
from answertree.teaching.grading.papers import numbered
from answertree.teaching.grading.records import Miss, Note, clip

STOPPED = {
    Ending.TIME: "ran out of time",
    Ending.MEMORY: "ran out of memory",
    Ending.OUTPUT: "printed too much",
    Ending.CRASH: "crashed",
}


def read_outcome(source: Any) -> Outcome:
    """Read an `Outcome` back from JSON. It comes from where an answer ran, so trust none of it."""
    match source:
        case [
            str(verdict),
            (int() | float()) as score,
            int(part),
            str(kind),
            str(reason),
            (None | {"key": str(), "params": dict()}) as notice,
            str(error),
            int(changed),
            list(parts),
            str(closing),
        ] if verdict in [*Ending] and 0 <= score <= 1 and all(map(_is_part, parts)):
            shown = tuple(Part(*each) for each in parts)
            rest = (part, kind[:200], reason, notice, error, changed, shown, closing)
            return Outcome(Ending(verdict), float(score), *rest)
    return Outcome(Ending.CRASH, error="its result could not be read")


def _is_part(source: Any) -> bool:
    return isinstance(source, list) and [*map(type, source)] == [str, str, str, bool]


def miss_of(outcome: Outcome) -> Miss | None:
    if outcome.score == 1:
        return None
    return Miss(outcome.part, f"{outcome.verdict}:{outcome.kind}")


def notes_on(outcomes: Sequence[Outcome]) -> Iterator[Note]:
    for number, outcome in enumerate(outcomes, 1):
        detail = f" ({clip(outcome.error)})" if outcome.error else ""
        if outcome.verdict in STOPPED:
            yield Note(f"Problem {number} {STOPPED[outcome.verdict]}{detail}.", flag=True)
        elif outcome.verdict is Ending.BROKEN:
            yield Note(f"The script of problem {number} failed{detail}.", flag=True)
        elif outcome.error:
            unchecked = f"Problem {number} is scored, but its questions could not be compared"
            yield Note(f"{unchecked}{detail}.", flag=True)
    if changed := [number for number, outcome in enumerate(outcomes, 1) if outcome.changed]:
        yield Note(
            f"The question is not the one that the student saw, in {numbered(changed)}. "
            "The script or the seed has changed, or the script depends on the order of a set.",
            flag=True,
        )

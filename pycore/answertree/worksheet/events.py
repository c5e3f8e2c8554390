"""What a student can do, checked once on the way in: a log or a file may have been damaged."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from answertree.files import Question
from answertree.files.values import as_text, as_texts, as_whole, read_question
from answertree.tree import MAX_DEPTH


class Action(StrEnum):
    """See `protocol.Event`."""

    DRAFT = "draft"
    AHEAD = "ahead"
    COMMIT = "commit"
    STEP = "step"
    CHOOSE = "choose"
    TRANSPOSE = "transpose"
    RESTORE = "restore"
    RESET = "reset"
    STOPPED = "stopped"
    RETRY = "retry"
    SETTLE = "settle"
    RECOVER = "recover"
    DISCARD = "discard"
    FILED = "filed"


_IN_A_FIELD = (Action.DRAFT, Action.COMMIT, Action.STEP, Action.CHOOSE, Action.TRANSPOSE)
_SEED = re.compile(r"[0-9]{1,100}")


@dataclass(frozen=True, slots=True)
class Event:
    action: Action
    at: int
    tab: str = ""
    seq: int = 0
    since: int = 0  # when its tab was opened; given until that tab has stored a state
    problem: str = ""
    above: tuple[str, ...] = ()
    question: Question = Question()
    seed: int | None = None  # of the variant on show; unknown outside a field, and in older logs
    text: str = ""  # what was typed, or the value chosen
    over: str | None = None  # what the field showed, where that may have been out of date
    explicit: bool = False
    by: int = 1
    depth: int = 0
    answers: tuple[str, ...] = ()
    key: str = ""
    reason: str = ""


def read_log(entries: Iterable[Any]) -> list[Event]:
    """Put the events of any tabs in order of time; a tab keeps its order whatever its clock did."""
    clocks: dict[str, int] = {}
    timed = []
    for event in sorted(filter(None, map(_read_event, entries)), key=lambda event: event.seq):
        clocks[event.tab] = max(event.at, clocks.get(event.tab, 0))
        timed.append((clocks[event.tab], event))
    return [event for _, event in sorted(timed, key=lambda entry: entry[0])]


def seed_shown(events: Iterable[Event], otherwise: int) -> int:
    """Return the variant that events were made on, which the teacher may since have changed."""
    return next((event.seed for event in events if event.seed is not None), otherwise)


def _read_event(source: Any) -> Event | None:
    """Return the event that `source` describes, or None if it is not one."""
    if not isinstance(source, dict) or source.get("type") not in tuple(Action):
        return None
    action = Action(source["type"])
    place = source.get("place")
    if not isinstance(place, dict):
        if action in _IN_A_FIELD:
            return None
        place = {}
    above, answers = as_texts(place.get("above")), as_texts(source.get("answers"))
    if len(above) >= MAX_DEPTH or len(answers) > MAX_DEPTH:
        return None
    return Event(
        action=action,
        at=as_whole(source.get("at")),
        tab=as_text(source.get("tab")),
        seq=as_whole(source.get("seq")),
        since=as_whole(source.get("since")),
        problem=as_text(source.get("problem")),
        above=above,
        question=read_question({**place, "type": place.get("kind")}),
        seed=int(seed) if _SEED.fullmatch(seed := as_text(place.get("seed"))) else None,
        text=as_text(source.get("value" if action is Action.CHOOSE else "text")),
        over=as_text(source["over"]) if "over" in source else None,
        explicit=source.get("explicit") is True,
        by=-1 if source.get("by") == -1 else 1,
        depth=min(as_whole(source.get("depth")), MAX_DEPTH - 1),
        answers=answers,
        key=as_text(source.get("key")),
        reason=as_text(source.get("reason")),
    )

"""What one tab has left in storage: its last state, and the events that came after."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from answertree.fields.nesting import shallow_json
from answertree.files import BadFile, SavedProblem, fingerprint
from answertree.worksheet import changes
from answertree.worksheet.events import Action, Event, read_log
from answertree.worksheet.keeping_protocol import Stored
from answertree.worksheet.merging import join_tabs
from answertree.worksheet.state import StoredWork, read_state

Key = tuple[str, int]  # a problem's id, and a seed


@dataclass(slots=True)
class Contents:
    states: list[StoredWork] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    interrupted: list[str] = field(default_factory=list)  # the keys of runs
    finished: list[str] = field(default_factory=list)
    unreadable: list[int] = field(default_factory=list)


class Trace:
    def __init__(self, entries: Mapping[int, Stored]) -> None:
        first = next(iter(entries.values()))
        self.address, self.tab, self.live = first["address"], first["tab"], first["live"]
        self.entries = entries  # by position in the request
        self.digest = fingerprint(self.live, sorted(entry["text"] for entry in entries.values()))

    @cached_property
    def contents(self) -> Contents:
        found = Contents()
        logged: list[Any] = []
        for position, entry in self.entries.items():
            if entry["name"] == "state":
                whole = _add_state(entry["text"], found.states)
            elif entry["name"] == "running":
                whole = _add_run(entry["text"], [] if self.live else found.interrupted)
            elif entry["name"] == "ran":
                whole = _add_run(entry["text"], found.finished)
            else:
                whole = _add_events(entry["text"], logged)
            if not whole:
                found.unreadable.append(position)
        found.events = read_log(logged)
        return found

    @cached_property
    def works(self) -> list[SavedProblem]:
        """Replay the events on the tab's own state, since that is what they were done to."""
        states = sorted(self.contents.states, key=lambda state: state.applied.get(self.tab, 0))
        if not states:
            return []
        works: dict[Key, SavedProblem] = {}
        for work in (work for state in states for work in state.problems + state.shelved):
            if work.id is not None and work.seed is not None:
                known = works.get((work.id, work.seed))
                works[work.id, work.seed] = join_tabs(known, work) if known else work
        current = [(work.id or "", work.seed or 0) for work in states[-1].problems]
        events = unapplied(self.contents.events, states[-1].applied)
        shown = replay([works.pop(key) for key in current if key in works], events)
        return [*shown, *works.values()]


def traces_in(stored: Sequence[Stored]) -> list[Trace]:
    tabs: dict[tuple[str | None, str], dict[int, Stored]] = {}
    for position, entry in enumerate(stored):
        tabs.setdefault((entry["address"], entry["tab"]), {})[position] = entry
    return [Trace(entries) for entries in tabs.values()]


def unapplied(events: Iterable[Event], applied: Mapping[str, int]) -> list[Event]:
    """Leave out the events that are applied already, or that come twice."""
    latest, fresh = dict(applied), []
    for event in events:
        if event.seq > latest.get(event.tab, -1):
            latest[event.tab] = event.seq
            fresh.append(event)
    return fresh


def replay(works: Sequence[SavedProblem], events: Iterable[Event]) -> list[SavedProblem]:
    """Apply events to the problems of one worksheet."""
    by_id = {work.id: work for work in works}
    for event in events:
        if event.action is Action.SETTLE:
            by_id = {name: changes.after(work, event) for name, work in by_id.items()}
        elif event.problem and works:  # it may be one that the teacher has just added or removed
            blank = SavedProblem(
                event.problem, works[0].assignment, works[0].student, works[0].seed
            )
            by_id[event.problem] = changes.after(by_id.get(event.problem, blank), event)
    return list(by_id.values())


def _add_state(text: str, states: list[StoredWork]) -> bool:
    try:
        state = read_state(text)
    except BadFile:
        return False
    dated = (replace(work, moved=work.moved or work.tree.root.used) for work in state.problems)
    states.append(replace(state, problems=tuple(dated)))
    return state.whole


def _add_events(text: str, logged: list[Any]) -> bool:
    entries = _parsed(text)
    if not isinstance(entries, list):
        return False
    logged += entries
    return len(read_log(entries)) == len(entries)


def _add_run(text: str, keys: list[str]) -> bool:
    run = _parsed(text)
    if not isinstance(run, dict) or not isinstance(run.get("key"), str):
        return False
    keys.append(run["key"])
    return True


def _parsed(text: str) -> Any:
    try:
        return shallow_json(text)
    except (ValueError, RecursionError):
        return None

"""Which stored work belongs on this worksheet.

An assignment's id is no proof: two courses can both have a `week1`. Work stored from this address
is ours. From another address, only work on the very same scripts is, and it is copied, never moved.
Work from before keys named an address may be anyone's, so each page takes a copy of that too.
"""

from collections.abc import Sequence

from answertree.files import SavedProblem
from answertree.worksheet.events import seed_shown
from answertree.worksheet.keeping_protocol import Gathered
from answertree.worksheet.merging import as_of
from answertree.worksheet.ownership import is_for_these_scripts, under_present_ids
from answertree.worksheet.sheet import Worksheet
from answertree.worksheet.traces import Trace, replay, unapplied


class Gathering:
    def __init__(self, sheet: Worksheet, address: str, tab: str) -> None:
        self._sheet = sheet
        self._address = address
        self._tab = tab
        self._read: set[str] = set()  # traces that have not changed since they were taken in
        self._namesakes: dict[str, list[SavedProblem]] = {}  # by address

    def gather(self, traces: Sequence[Trace]) -> Gathered:
        sheet = self._sheet
        here = [trace for trace in traces if trace.address == self._address]
        away = [trace for trace in traces if trace.address != self._address]
        damaged = self._take_all(here) + self._take_all(away)
        present = {trace.digest for trace in traces}
        self._read &= present
        sheet.copied &= present
        gone = [trace for trace in here if not trace.live and trace.tab != self._tab]
        spent = [at for trace in gone for at in trace.entries if at not in damaged]
        sheet.unsaved |= bool(spent)
        copies = [at for trace in away if trace.digest in sheet.copied for at in trace.entries]
        return {"spent": spent, "copies": copies, "damaged": bool(damaged)}

    def doubtful_address(self) -> str | None:
        """Name an address with work on problems that are blank here, and differ only in script."""
        found = (address for address in self._namesakes if self._would_fill(address))
        return next(found, None)

    def settle_doubt(self, *, is_ours: bool) -> None:
        if (address := self.doubtful_address()) is not None:
            self._sheet.take(self._namesakes[address] if is_ours else [])
            self._sheet.answered.add(address)
            self._sheet.unsaved = True

    def _would_fill(self, address: str) -> bool:
        sheet = self._sheet
        blank = {name for name, each in sheet.exercises.items() if not each.work.is_begun}
        return address not in sheet.answered and any(
            work.id in blank and work.seed == sheet.seed for work in self._namesakes[address]
        )

    def _take_all(self, traces: Sequence[Trace]) -> list[int]:
        """Return the positions of what could not be read."""
        known = self._read | self._sheet.copied
        fresh = [trace for trace in traces if trace.digest not in known]
        damaged = []
        for trace in sorted(fresh, key=_states_first):
            if trace.address in (self._address, None):
                self._take_whole(trace)
                damaged += trace.contents.unreadable
                is_all_ours = True
            else:
                is_all_ours = self._take_same_scripts(trace)
            if not trace.contents.unreadable:
                self._read.add(trace.digest)
                if is_all_ours and trace.address != self._address:
                    self._sheet.copied.add(trace.digest)
                    self._sheet.unsaved = True
        return damaged

    def _take_whole(self, trace: Trace) -> None:
        sheet, contents = self._sheet, trace.contents
        for state in contents.states:
            sheet.learn(state)
        events = unapplied(contents.events, sheet.applied)
        if contents.states:
            shown = {(work.id, work.seed) for each in contents.states for work in each.problems}
            sheet.take(trace.works, shown)
        elif events:  # typed before Python was up, onto what was stored when the tab opened
            since = events[0].since or events[0].at
            before = sheet.works_on(seed_shown(events, sheet.seed))
            typed = replay([as_of(work, since) for work in before], events)
            sheet.take(typed, {(work.id, work.seed) for work in typed})
        for event in events:
            sheet.note(event)
        sheet.learn_of_runs({}, contents.finished)
        for key in contents.interrupted:
            sheet.interrupt(key)

    def _take_same_scripts(self, trace: Trace) -> bool:
        assignment = self._sheet.assignment
        works = [work for work in under_present_ids(trace.works, assignment) if work.is_begun]
        same = [work for work in works if is_for_these_scripts(work, assignment)]
        self._sheet.take(same)
        others = [work for work in works if not is_for_these_scripts(work, assignment)]
        self._namesakes.setdefault(trace.address or "", []).extend(others)
        return bool(same) and not others


def _states_first(trace: Trace) -> tuple[bool, int]:
    contents = trace.contents
    return not contents.states, contents.events[0].at if contents.events else 0

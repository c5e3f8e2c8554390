"""The errand that opens one variant of an assignment, as the page does for a new student."""

from dataclasses import dataclass

from answertree.files import Assignment, Problem
from answertree.messages.catalogue import english
from answertree.problem import Run, Status
from answertree.teaching.jobs import Reporter
from answertree.teaching.wire import to_json
from answertree.worksheet.sheet import Worksheet


@dataclass(frozen=True, slots=True)
class Drawn:
    view: str  # JSON: `problems` and `total`, as in a `worksheet.protocol.View`
    faults: dict[str, str]  # by problem: why it has no first question


@dataclass(frozen=True, slots=True)
class Draw:
    """Before each run, it reports the problem if that is for its first question, and else ""."""

    seed: int

    def do(self, problems: tuple[Problem, ...], report: Reporter) -> Drawn:
        sheet = Worksheet(Assignment("", problems, pool=(self.seed,)), "")
        while request := sheet.next_run():
            is_first = sheet.exercises[request["problem"]].standing.run is None
            report(request["problem"] if is_first else "")
            sheet.run(request["key"])
            runs = {name: each.standing.run for name, each in sheet.exercises.items()}
            faults = {name: _cause(run) for name, run in runs.items() if run and _has_failed(run)}
            if faults and all(runs.values()):
                return Drawn("", faults)
        view = sheet.view()
        # A revision counts how often a view was asked for, which differs from page to page.
        views = [{**each, "revision": 0} for each in view["problems"]]
        return Drawn(to_json({"problems": views, "total": view["total"]}), {})


def _has_failed(run: Run) -> bool:
    return run.status is Status.ERROR or (run.status is Status.WRONG and not run.prompts)


def _cause(run: Run) -> str:
    notice = english(run.notice) if run.notice else ""
    return run.traceback.strip() or run.message.text.strip() or notice

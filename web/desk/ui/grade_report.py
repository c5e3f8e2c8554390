"""The report on the class, made again whenever the grades change under it."""

from . import TYPE_CHECKING
from .bridge import Refused, ask, wait
from .nodes import banner, el, progress

if TYPE_CHECKING:
    from .grade import Grade
    from .nodes import Child


class Report:
    def __init__(self, tab: "Grade") -> None:
        self._tab = tab
        self.stamp = ""  # of the one that is shown, or being made
        self._ready, self._fault = False, ""

    async def follow(self) -> None:
        tab = self._tab
        if tab.section != "report" or not tab.view["tally"] or tab.view["stops"]:
            self.stamp = ""
        elif self.stamp != tab.view["stamps"]["report"]:
            self.stamp, self._ready, self._fault = tab.view["stamps"]["report"], False, ""
            try:
                request = {"given": await wait("given"), "kind": "report"}
                made = await ask("grading.download", request, task="grade.report")
                await wait("showReport", "grade-report", made["name"])
            except Refused as refusal:
                self._fault = refusal.message
            self._ready = True

    def draw(self) -> "Child":
        if self._tab.view["stops"]:
            return el("p", "muted", "The report waits until that is settled.")
        ready = self._ready and bool(self.stamp)
        return (
            None if ready else el("div", "card", progress("Writing the report…")),
            banner("danger", el("p", "", self._fault)) if self._fault else None,
            el("div", {"id": "grade-report", "data-slot": True, "hidden": not ready}),
        )

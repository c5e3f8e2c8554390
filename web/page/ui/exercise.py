"""One problem as it is shown: the core's last view, under whatever the student has done since."""

from ui import TYPE_CHECKING

if TYPE_CHECKING:
    from answertree.worksheet.coach_protocol import CoachView
    from answertree.worksheet.protocol import PartView, ProblemView, Suggestion
    from ui import Json

_CHANGES_ANSWER = ("commit", "step", "choose")
_CHANGES_PROBLEM = ("restore", "reset", "retry")
_NO_PART = 1_000_000


class Exercise:
    def __init__(self, number: int, about: "Json") -> None:
        self.number: int = about.get("number", number)  # in practice, the assignment's own
        self.id: str = about["id"]
        self.title: str = about["title"]
        self.manual: bool = about["manual"]
        self.has_variants: bool = about["practice"]
        self.element = f"problem-{self.number}"
        self.view: ProblemView | None = None
        self.coach: CoachView | None = None  # as far as it concerns this problem
        self.needs_painting = True
        self.can_check = False  # Python is up
        self.is_recalled = False  # `view` is an earlier visit's, and may lack the latest drafts
        # What events would make of `view`.
        self.foreseen: list[tuple[Json, ProblemView | None]] = []
        self._shown_early = 0  # the serial of a pending event that `view` reflects after all
        self._loading = False  # the core has started afresh, so `view` is from before
        self._fading: list[PartView] = []  # below a changed answer, until the run replaces them
        self._pending: list[tuple[int, Json]] = []  # events that `view` does not reflect
        self._suggestion: dict[int, int] = {}  # by part: which one is on show; -1 if dismissed

    def field_id(self, index: int) -> str:
        return f"{self.element}-answer-{index + 1}"

    def note(self, serial: int, event: "Json") -> None:
        if self._pending and event["type"] == "draft":
            last = self._pending[-1][1]
            if last["type"] == "draft" and last["place"]["above"] == event["place"]["above"]:
                self._pending.pop()
        foreseen = None if self._pending else self._foreseen_after(event)
        if foreseen:
            self.view, self._fading, self._shown_early = foreseen, [], serial
            self.needs_painting = True
        self._pending.append((serial, event))
        self._suggestion.clear()

    def recall(self, view: "ProblemView") -> None:
        if self.view is None:
            self.view, self.needs_painting, self.is_recalled = view, True, True

    def update(self, view: "ProblemView", serial: int) -> None:
        """Take the core's view, which reflects the events up to `serial`."""
        self.foreseen = []
        as_foreseen = self._shown_early and not self._loading and view == self.view
        if as_foreseen or serial < self._shown_early:
            return
        self.needs_painting = True
        self._loading = view["status"] == "loading"
        if self._loading:
            return
        self._shown_early, self.is_recalled = 0, False
        before = self.view["parts"] + self._fading if self.view else []
        unjudged = view["parts"] and view["parts"][-1]["verdict"] == "pending"
        self._fading = before[len(view["parts"]) :] if unjudged else []
        self.view = view

    def acknowledge(self, serial: int) -> None:
        """Forget the events up to `serial`, which the core has applied."""
        if not self._loading and self._pending and self._pending[0][0] <= serial:
            self.needs_painting |= bool(self._unshown())
            self._pending = [entry for entry in self._pending if entry[0] > serial]
            self._shown_early = 0

    def is_busy(self) -> bool:
        view = self.view
        return view is None or view["busy"] or self._loading or self._changed() != _NO_PART

    def is_behind(self) -> bool:
        """Say whether what is shown may still change, though the student does nothing more."""
        return self.is_busy() or bool(self._unshown())

    def status(self) -> str:
        """Return the core's word on the problem, unless its answers have been touched since."""
        if self.view is None:
            return "loading"
        if self._changed() != _NO_PART:
            return "started"
        if self._unshown() and self.view["status"] == "new":
            return "started" if any(part["text"] for part in self.parts()) else "new"
        touched = self._unshown() and any(p["draft"] and p["answered"] for p in self.parts())
        return "edited" if touched else self.view["status"]

    def first_locked(self) -> int:
        """Return the index from which parts may be about to change, and so take no input."""
        current = len(self.view["parts"]) if self.view else 0
        return min(self._changed() + 1, current)

    def parts(self) -> "list[PartView]":
        if self.view is None:
            return []
        parts = self.view["parts"] + self._fading
        for event in self._unshown():
            above = event["place"]["above"] if "place" in event else None
            index = _NO_PART if above is None else len(above)
            if index < len(parts) and parts[index]["place"]["above"] == above:
                parts[index] = _after(parts[index], event)
        return parts

    def part(self, index: int) -> "PartView | None":
        parts = self.parts()
        return parts[index] if index < len(parts) else None

    def suggestion(self, part: "PartView") -> "Suggestion | None":
        """Return the suggestion that stands in grey in a part's field."""
        position = self.suggestion_position(part)
        return None if position < 0 else part["suggestions"][position]

    def suggestion_position(self, part: "PartView") -> int:
        position = self._suggestion.get(len(part["place"]["above"]), 0)
        if position < 0 or part["text"] or not part["suggestions"]:
            return -1
        return position % len(part["suggestions"])

    def show_suggestion(self, part: "PartView", position: int) -> None:
        self._suggestion[len(part["place"]["above"])] = position
        self.needs_painting = True

    def _foreseen_after(self, event: "Json") -> "ProblemView | None":
        for expected, view in self.foreseen:
            if expected == event:
                return view
        return None

    def _unshown(self) -> "list[Json]":
        return [event for serial, event in self._pending if serial != self._shown_early]

    def _changed(self) -> int:
        """Return the first part with an answer that waits for the core; -1 for all of them."""
        first = _NO_PART
        for event in self._unshown():
            if event["type"] in _CHANGES_PROBLEM:
                return -1
            if event["type"] in _CHANGES_ANSWER and "place" in event:
                first = min(first, len(event["place"]["above"]))
        return first


def _after(before: "PartView", event: "Json") -> "PartView":
    part = before.copy()
    part["text"] = event.get("text", before["text"])
    part["slip"], part["passed"] = None, False
    part["draft"] = event["type"] not in _CHANGES_ANSWER
    if not part["draft"]:
        part["verdict"] = "pending"
    return part

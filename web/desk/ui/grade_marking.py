"""Marking by hand: one problem through the class, or one student's whole work.

The next student's boxes are on the page before Enter is over, so that no key which follows it can
reach the last one's. Only their answer is fetched, and that ahead of time.
"""

from . import TYPE_CHECKING
from .bridge import ask, call, wait
from .grade_papers import draw_paper, draw_queue

if TYPE_CHECKING:
    from . import Json
    from .grade import Grade
    from .nodes import Child

_ANSWERS_HELD = 60


class Marking:
    def __init__(self, tab: "Grade") -> None:
        self.tab = tab
        self.problem = ("", "")  # its assignment's id, and its own
        self.queue: Json | None = None
        self.at = 0
        self.finished = False
        self.paper: Json | None = None  # the student whose work is open
        self.answers: dict[str, Json | None] = {}
        self._loaded: object = None  # what `queue` was asked for
        self._wanted: str | None = None  # the student to go to once it comes; "" for the next due
        self._is_review = False
        self._opener = ""

    def outdate(self) -> None:
        self._loaded, self.answers = None, {}

    def enter(self) -> None:
        self.paper = None
        if self.tab.section == "marking":
            self.problem = ("", "")
            self._turn_to(self.about())

    def _turn_to(self, problem: "Json | None", student: str = "") -> None:
        if problem:
            self.problem = (problem["assignment"], problem["problem"])
        self.queue, self._loaded, self._wanted, self.finished = None, None, student, False

    def about(self) -> "Json | None":
        """Return the tally's entry for the problem in hand, or else for the likeliest."""
        problems: list[Json] = self.tab.view["tally"]["problems"]
        own = [each for each in problems if (each["assignment"], each["problem"]) == self.problem]
        found = own or [p for p in problems if p["waiting"]] or [p for p in problems if p["manual"]]
        return (found or problems)[0] if problems else None

    async def follow(self) -> None:
        view = self.tab.view
        if not view["tally"]:
            return
        if self.paper:
            await self._load_paper(self.paper["paper"], self.paper)
        about = self.about()
        if self.tab.section != "marking" or not about:
            return
        self.problem = (about["assignment"], about["problem"])
        wanted = self.problem, view["order"]
        if self._loaded != wanted:
            self._loaded = wanted
            request = {"assignment": self.problem[0], "problem": self.problem[1]}
            queue = await wait("askAboutGrades", "marking.queue", request)
            if self._loaded is wanted:
                self._adopt(queue)

    def _adopt(self, queue: "Json") -> None:
        before = self.queue["slots"][self.at]["paper"] if self.queue else None
        slots, wanted, self._wanted = queue["slots"], self._wanted, None
        self.queue, self.at = queue, len(slots) - 1
        due = self.due()
        self._is_review = due is None
        same = [
            number
            for number, slot in enumerate(slots)
            if slot["paper"] == before or slot["paper"]["id"] == wanted
        ]
        # If the student in hand has gone, the keys must not carry on in another's box.
        self.go(same[0] if same else due or 0, focus=wanted is not None)

    async def find(self, how: "Json") -> None:
        self.tab.section, self.paper = "marking", None
        self._turn_to(how, how["student"])
        await self.follow()

    # One problem through the class

    def due(self) -> "int | None":
        """Return the next answer that awaits a mark. The tally may be a few keys behind."""
        assert self.queue
        slots, waiting = self.queue["slots"], self._waiting()
        for number in [n for n in waiting if n > self.at] + [n for n in waiting if n <= self.at]:
            mark = call("markIn", slots[number]) if number < len(slots) else None
            if mark and not (mark["own"] and mark["points"].strip()):
                return int(number)
        return None

    def go(self, number: int, focus: bool = True) -> None:
        assert self.queue
        slots = self.queue["slots"]
        self.at, self.finished = max(0, min(number, len(slots) - 1)), False
        if focus:
            self.tab.desk.focus("points-" + slots[self.at]["id"])
        ahead = [n for n in self._waiting() if n > self.at][:1] or [self.at + 1]
        wanted = [slots[n] for n in [self.at] + ahead if n < len(slots)]  # noqa: RUF005
        self.tab.desk.start(self._fetch(wanted))

    def _waiting(self) -> "list[int]":
        about = self.about()
        return about["waiting"] if about else []

    def on_next(self, _: "Json") -> None:
        assert self.queue
        following = self.due()
        if following is None and self._is_review and self.at + 1 < len(self.queue["slots"]):
            following = self.at + 1
        if following is None:
            self.finished = True
            self.tab.desk.focus("grade-finished")
        else:
            self.go(following)

    def on_review(self, _: "Json") -> None:
        self._is_review = True
        self.go(0)

    def on_step(self, event: "Json") -> None:
        self.go(self.at + int(event["arg"]))

    async def on_problem(self, event: "Json") -> None:
        self._turn_to(self.tab.view["tally"]["problems"][int(event["arg"] or event["value"])])
        if not event["arg"]:  # arrows go through the list, and must not carry the focus off
            self._wanted = None
        await self.follow()

    async def _fetch(self, slots: "list[Json]") -> None:
        if len(self.answers) > _ANSWERS_HELD:
            self.answers = {slot["id"]: self.answers.get(slot["id"]) for slot in slots}
        for slot in slots:
            if not self.answers.get(slot["id"]):
                request = {"paper": slot["paper"], "index": slot["index"]}
                self.answers[slot["id"]] = await ask("marking.answer", request)

    # One student's work

    async def open(self, paper: "Json", opener: str = "") -> None:
        self._opener = opener or self._opener
        await self._load_paper(paper, self.paper)
        self.tab.desk.focus("grade-paper")

    async def _load_paper(self, paper: "Json", before: "Json | None") -> None:
        found = await wait("askAboutGrades", "marking.student", {"paper": paper})
        is_other = before is None or before["paper"] != paper
        if is_other or (self.paper and self.paper["paper"] == paper):
            self.paper = found
            if found:
                self.tab.desk.start(self._fetch(found["slots"]))

    async def on_other_paper(self, event: "Json") -> None:
        assert self.paper
        await self.open(self.paper["papers"][int(event["arg"])])

    async def on_whole(self, _: "Json") -> None:
        assert self.queue
        slot = self.queue["slots"][self.at]
        await self.open(slot["paper"], "points-" + slot["id"])

    def on_close(self, _: "Json") -> None:
        self.paper = None
        self.tab.desk.focus(self._opener or "grade-list")
        if self.queue:
            self.go(self.at, False)

    async def on_leave_out(self, event: "Json") -> None:
        self.paper = None
        self.tab.desk.focus("grade-section-" + self.tab.section)
        await self._toggle("left_out", event["arg"])
        self.tab.desk.notify("That file is left out. “Files not graded” can put it back.", "info")

    async def on_confirm(self, event: "Json") -> None:
        await self._toggle("confirmed", event["arg"])

    async def _toggle(self, choice: str, key: str) -> None:
        keys = call("choices").get(choice, [])
        others = [each for each in keys if each != key]
        await self.tab.choose({choice: others if key in keys else keys + [key]})  # noqa: RUF005

    # The boxes

    def _slots(self) -> "list[Json]":
        """Return those that are on the page."""
        if self.paper:
            return list(self.paper["slots"])
        return [self.queue["slots"][self.at], self.queue["everyone"]] if self.queue else []

    def _give(self, key: str, typed: "Json") -> None:
        for slot in self._slots():
            if slot["id"] == key:
                call("giveMark", slot, typed)

    def on_points(self, event: "Json") -> None:
        self._give(event["arg"], {"points": event["value"]})

    def on_comment(self, event: "Json") -> None:
        self._give(event["arg"], {"comment": event["value"]})

    def on_stand(self, event: "Json") -> None:
        self._give(event["arg"], {})
        self.tab.desk.focus("points-" + event["arg"])

    def on_reuse(self, event: "Json") -> None:
        key, _, number = event["arg"].partition(" ")
        for slot in [each for each in self._slots() if each["id"] == key]:
            mark = call("markIn", slot)
            for used in call("usedComments", slot)[int(number) :][:1]:
                typed = {}
                if used["comment"] not in mark["comment"]:
                    typed["comment"] = (mark["comment"] + "\n" + used["comment"]).strip()
                if used["points"] and not mark["points"].strip():
                    typed["points"] = used["points"]
                self._give(key, typed)
                self.tab.desk.announce(used["comment"])
        self.tab.desk.focus("points-" + key)

    def on_key(self, event: "Json") -> bool:
        in_points, keys = event["id"].startswith("points-"), [s["id"] for s in self._slots()]
        if event["key"] == "Escape" and self.paper:
            self.on_close(event)
        elif self.paper or event["arg"] != keys[0]:
            return False
        elif in_points and event["alt"] and event["code"] in [f"Digit{n}" for n in range(1, 10)]:
            self.on_reuse({"arg": f"{event['arg']} {int(event['code'][-1]) - 1}"})
        elif event["key"] == "Enter" and not event["shift"]:
            if not event["repeat"]:
                self.on_next(event)
        elif in_points and event["key"] in ("ArrowUp", "ArrowDown"):
            self.go(self.at + (1 if event["key"] == "ArrowDown" else -1))
        else:
            return False
        return True

    def draw(self) -> "Child":
        return draw_paper(self, self.paper) if self.paper else draw_queue(self)

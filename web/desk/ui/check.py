"""The Check tab: runs `check`, and leads from each finding to its line."""

from . import TYPE_CHECKING
from .bridge import Refused, ask, cancel, wait
from .nodes import banner, button, chip, el, empty, field, file_button, icon, progress
from .tab import Tab

if TYPE_CHECKING:
    from . import Json
    from .nodes import Child, Node
    from .write import Write

_ROSTER = "in/check-roster/"
_ABOUT = (
    "Check plays each problem as students would, on many variants. It finds crashes, answers that "
    "nobody can give, and nonsense that earns marks."
)


class Check(Tab):
    name, title = "check", "Check"

    def reset(self) -> None:
        self.report: Json | None = None  # see teaching/desk/checking.py
        self.refusal = ""
        self.is_outdated = False
        self.scope = ""  # an assignment's folder; none for everything
        self.roster = ""
        self._checked = ""  # the scope of the report, or of the check that is running

    @property
    def is_partial(self) -> bool:
        return bool(self._checked)

    @property
    def _write(self) -> "Write":
        write: Write = self.desk.tabs["write"]
        return write

    def changed(self, paths: "list[str]") -> None:
        self.is_outdated |= any(path.startswith("work/") for path in paths)

    async def on_run(self, _: "Json") -> None:
        self.report, self.refusal, self.is_outdated = None, "", False
        self._write.finding = None
        folders = [each["folder"] for each in self._write.assignments]
        if folders and self.scope not in folders:  # it has been deleted
            self.scope = ""
        self._checked = "" if len(folders) == 1 else self.scope
        fields = {"folder": self.scope or None, "roster": self.roster and _ROSTER + self.roster}
        self.desk.focus("check-result")
        try:
            report = self.report = await ask("checking.run", fields, task="check")
            self.desk.announce("Check has finished. " + report["summary"])
        except Refused as refusal:
            self.refusal = refusal.message

    async def on_again(self, event: "Json") -> None:
        """From the Write tab, which may name the one assignment of a course that it shows."""
        self.desk.on_tab({"arg": "check"})
        folder = event["arg"] or self._checked
        is_known = self.report or "check" in self.desk.progress
        if self.is_outdated or not is_known or self._checked not in ("", folder):
            self.scope = folder
            await self.on_run(event)
        else:
            self.desk.focus("check-result")

    def on_cancel(self, _: "Json") -> None:
        cancel("check")
        self.desk.focus("check-result")

    def on_scope(self, event: "Json") -> None:
        self.scope = event["value"]

    async def on_roster(self, event: "Json") -> None:
        file = event["files"][0]
        await wait("putSheet", event["files"], _ROSTER + file["name"])
        self.roster = file["name"]
        await self.on_run(event)

    def on_forget_roster(self, _: "Json") -> None:
        self.roster = ""
        self.desk.focus("check-result")

    async def on_open(self, event: "Json") -> None:
        assignment, problem, finding = self._found(event["arg"])
        await self._write.show_finding(assignment["folder"], problem["id"], finding)

    async def on_waive(self, event: "Json") -> None:
        assignment, problem, finding = self._found(event["arg"])
        fields = {"folder": assignment["folder"], "problem": problem["id"], "kind": finding["kind"]}
        text = (
            f"Check will count no “{finding['kind']}” finding in this problem. "
            "To undo that, delete the line “waive” from the text of the settings."
        )
        if await self.desk.confirm("Waive this kind of finding?", text, "Waive"):
            await wait("change", dict(fields, op="settings.waive"))
            await self.on_run(event)

    async def on_give(self, event: "Json") -> None:
        key, place = event["arg"].split(":")
        assert self.report
        assignment = self.report["assignments"][int(place)]
        fields = {"folder": assignment["folder"], "key": key, "seeds": assignment[key]}
        await wait("change", dict(fields, op="settings.give_seeds"))
        await self.on_run(event)

    def _found(self, place: str) -> "tuple[Json, Json, Json]":
        a, p, f = (int(number) for number in place.split("."))
        assert self.report
        assignment = self.report["assignments"][a]
        problem = assignment["problems"][p]
        return assignment, problem, problem["findings"][f]

    def draw(self) -> "Child":
        head: dict[str, str | bool] = {"class": "card", "id": "check-result", "tabindex": "-1"}
        assignments = self.report["assignments"] if self.report else []
        return el(
            "div",
            "sheet checking",
            el("section", head, self._head()),
            [_assignment(each, place) for place, each in enumerate(assignments)],
        )

    def _head(self) -> "Child":
        news = self.desk.progress.get("check")
        if news is not None:
            done, total = news.get("done", 0), news.get("total", 0)
            # The last stages have no count, and a full bar would say that it is over.
            bar = progress(
                news.get("stage", "Starting"), done, total * (done < total), "check.cancel"
            )
            return [el("h2", "", "Checking…"), bar]
        refusal = banner("danger", el("p", "lines", self.refusal)) if self.refusal else None
        if self.report is None:
            start = button("check.run", "button primary", icon("play"), "Run the check")
            title = "Find faults before your students do"
            return [refusal, empty("check", title, _ABOUT, start), self._options()]
        return self._verdict(self.report)

    def _verdict(self, report: "Json") -> "Child":
        is_sound = not (report["faults"] or self.is_outdated)
        tone = "danger" if report["faults"] else "warn" if report["warnings"] else "good"
        again = button(
            "check.run", "button primary" if self.is_outdated else "button", "Check again"
        )
        advice = "Open a finding to see its line, with its answers replayed in the preview."
        picture = "clock" if self.is_outdated else "tick" if tone == "good" else "alert"
        return [
            el(
                "div",
                "outcome" if self.is_outdated else "outcome " + tone,
                icon(picture),
                el("h2", "", report["summary"]),
                el(
                    "div",
                    "buttons",
                    again,
                    self.desk.next_step("publish", "Publish it") if is_sound else None,
                ),
            ),
            banner("info", "Files have changed since this check.") if self.is_outdated else None,
            el("p", "muted", advice) if tone != "good" else None,
            [banner("warn", note) for note in report["notes"]],
            self._options(),
        ]

    def _options(self) -> "Node":
        outline, scope = self.desk.outline, None
        if outline and outline["course"]:
            choices = [("", "The whole course")]
            choices += [
                (each["folder"], each["title"] or each["id"]) for each in outline["assignments"]
            ]
            options: Child = [el("option", {"value": value}, name) for value, name in choices]
            scope = field(
                "check-scope", "What to check", self.scope, "check.scope", "", "select", options
            )
        if self.roster:
            forget = button("check.forget_roster", "link", "Check all variants instead")
            roster = el("p", "muted", f"On the variants of the students in {self.roster}. ", forget)
        else:
            roster = file_button(
                "check.roster",
                "button small quiet",
                icon("upload"),
                "Check a class list's variants",
            )
        return el("div", "options", scope, roster)


def _assignment(assignment: "Json", place: int) -> "Node":
    problems = [_problem(each, f"{place}.{p}") for p, each in enumerate(assignment["problems"])]
    offers = []
    if assignment["replaced"]:
        text = "Or leave the scripts as they are, and put sound variants in place of "
        text += assignment["replaced"] + "."
        offers.append(_offer(text, "Replace them", f"replace_seeds:{place}"))
    if assignment["variants"]:
        text = f"The variants of {', '.join(assignment['variants'])} are broken."
        offers.append(_offer(text, "Give them sound ones", f"variants:{place}"))
    if assignment["stranded"]:
        names = ", ".join(assignment["stranded"])
        offers.append(banner("danger", f"No sound variant was found for {names}. Mend the script."))
    return el(
        "section", "card", el("h2", "", assignment["title"]), el("ul", "checked", problems), offers
    )


def _offer(text: str, label: str, arg: str) -> "Node":
    return banner("info", el("p", "", text), button("check.give", "button small", label, arg=arg))


def _problem(problem: "Json", place: str) -> "Node":
    findings = problem["findings"]
    tone = (
        "danger" if any(each["is_fault"] for each in findings) else "warn" if findings else "good"
    )
    return el(
        "li",
        "",
        el(
            "div",
            "outcome " + tone,
            icon("alert" if findings else "tick"),
            el("h3", "", problem["title"]),
            el("span", "muted", problem["tally"]),
        ),
        [_finding(each, f"{place}.{f}") for f, each in enumerate(findings)],
    )


def _finding(finding: "Json", place: str) -> "Node":
    name = finding["path"].split("/")[-1]
    answers = [el("code", "", text or "(empty)") for text in finding["typed"]]
    return el(
        "div",
        "finding",
        el(
            "p",
            "muted",
            chip("danger", "Fault") if finding["is_fault"] else chip("warn", "Warning"),
            f" {finding['kind']}, on {finding['seeds']}",
        ),
        el("p", "", finding["message"]),
        el("p", "answers muted", "Answers: ", answers) if answers else None,
        el(
            "div",
            "buttons",
            button(
                "check.open",
                "button small primary" if finding["is_fault"] else "button small",
                f"Open {name}, line {finding['line']}",
                arg=place,
            ),
            button("check.waive", "button small quiet", "Waive", arg=place),
        ),
    )

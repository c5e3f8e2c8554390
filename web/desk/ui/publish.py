"""The Publish tab: the students' site, one file or a SCORM package."""

from . import TYPE_CHECKING
from .bridge import Refused, ask, call, cancel, wait
from .dialogs import answer
from .nodes import banner, button, checkbox, counted, el, field, icon, progress
from .tab import Tab

if TYPE_CHECKING:
    from . import Json
    from .nodes import Child, Node

PUBLISHED = "notes/published"

# Each form's title, use, button and picture, and what to do with its download.
_FORMS = {
    "site": (
        "A website",
        "Best for students: it starts fastest, suits phones, and works offline after one visit.",
        "Download site",
        "publish",
        (
            "Unzip it.",
            "Upload everything in it to any web host that serves plain files over HTTPS: your "
            "institution's web space, GitHub Pages, GitLab Pages, Netlify or Cloudflare Pages.",
            "Give students the address. To update it later, upload to the same address: their "
            "answers stay.",
        ),
    ),
    "file": (
        "One file",
        "Needs no host: attach it in your course system. Phones often cannot run it.",
        "Download one file",
        "file",
        (
            "Attach it to the assignment in your course system, or send it.",
            "Students save it, and open it with a double click.",
        ),
    ),
    "scorm": (
        "A SCORM package",
        "Runs inside your course system, which fills in the ID and records a practice score.",
        "Download SCORM",
        "book",
        ("Upload the zip, as it is, to your course system as a SCORM 1.2 package.",),
    ),
}
_HANDING_IN = "Students press Download, and hand in that file as they would any other."
_RELEASING = (
    "After the deadline, tick this and publish again. Students keep their answers, and see "
    "solutions and scores."
)
_KEEPING = "Keep your own copy too: grading needs your scripts, and the download will not do. "


class Publish(Tab):
    name, title = "publish", "Publish"

    def reset(self) -> None:
        self._plan: Json | None = None
        self._fault = ""
        self._built: Json | None = None
        self._solutions = False
        self._assignment = ""  # of a course, for a form that holds only one

    async def shown(self) -> None:
        try:
            self._plan = await ask("publishing.plan", {"solutions": self._solutions}, "plan")
            self._fault = ""
        except Refused as refusal:
            self._plan, self._fault = None, refusal.message

    def changed(self, paths: "list[str]") -> object:
        if not any(path.startswith("work/") for path in paths):
            return None
        self._built = None
        if self.desk.shown is not self:  # where it is, the box that was ticked keeps the focus
            self._plan = None
        if "publish" in self.desk.progress:
            cancel("publish")
            self.desk.notify("A file changed, so the download was stopped. Publish again.", "warn")
        return self.shown() if self.desk.shown is self else None

    async def on_solutions(self, event: "Json") -> None:
        cancel("publish")  # or a site with solutions could arrive after the box was cleared
        self._solutions, self._built = event["checked"], None
        await self.shown()

    async def on_release(self, event: "Json") -> None:
        assert self._plan
        place, released = int(event["arg"]), event["checked"]
        self._plan["assignments"][place]["released"] = released
        try:
            await wait("change", {"op": "settings.release", "place": place, "released": released})
        except Refused:
            await self.shown()
            raise

    def on_assignment(self, event: "Json") -> None:
        self._assignment = event["value"]

    def on_cancel(self, _: "Json") -> None:
        cancel("publish")

    async def on_build(self, event: "Json") -> None:
        self._built = None
        self.desk.notices.clear()
        request = {
            "form": event["arg"],
            "solutions": self._solutions,
            "assignment": self._assignment,
            "published": call("read", PUBLISHED),
        }
        built = await ask("publishing.build", request, "publish")
        if built["warnings"] and not await self._despite(built["warnings"]):
            return
        await wait("download", built["path"], built["name"])
        call("write", PUBLISHED, built["published"])
        built["form"] = event["arg"]
        self._built = built
        self.desk.focus("published")

    async def _despite(self, warnings: "list[str]") -> bool:
        content = (
            el("p", "", "Since you last downloaded it:"),
            el("ul", "", [el("li", "", warning) for warning in warnings]),
            el("p", "muted", "If no student has begun, this does no harm."),
            el(
                "div",
                "buttons",
                answer("", "button", "Cancel", autofocus=True),
                answer("yes", "button primary", "Download anyway"),
            ),
        )
        return bool(await self.desk.dialog("This affects work already begun", lambda: content))

    def draw(self) -> "Child":
        if self._fault:
            mend = self.desk.next_step("write", "Mend it", "button small")
            text = el("p", {"class": "lines", "role": "alert"}, self._fault)
            heading = el("h2", "", "This cannot be published yet")
            return el("div", "sheet", heading, banner("danger", text, mend))
        plan = self._plan
        if not plan:
            return el("div", "sheet", progress("Reading the folder…"))
        news = self.desk.progress.get("publish")
        return el(
            "div",
            "sheet",
            el(
                "div",
                "",
                el("h2", "title", "Give it to students"),
                el("p", "fresh" if plan["released"] else "muted", plan["contents"] + "."),
            ),
            self._checked(),
            [banner("warn", el("p", "", note)) for note in plan["notes"]],
            el("div", "columns", [self._form(form, plan) for form in ("site", "file", "scorm")]),
            None if news is None else self._working(news),
            self._done(self._built) if self._built else None,
            self._privacy(plan),
        )

    def _checked(self) -> "Child":
        check = self.desk.tabs["check"]
        if check.report is None or check.is_outdated:
            tone, text = "info", "Check it first, so that no student meets a fault."
        elif check.report["faults"]:
            tone, text = "warn", "Check found " + counted(check.report["faults"], "fault") + "."
        elif check.is_partial:
            tone, text = "info", f"Only {check.report['assignments'][0]['title']} was checked."
        else:
            return banner("good", el("p", "", "Checked. " + check.report["summary"]))
        there = self.desk.next_step("check", "Go to Check", "button small")
        return banner(tone, el("p", "", text), there)

    def _form(self, form: str, plan: "Json") -> "Node":
        title, use, label, picture, _ = _FORMS[form]
        style = "button primary" if form == "site" else "button"
        busy = "publish" in self.desk.progress and "true"
        return el(
            "section",
            "card form",
            el("h3", "", el("span", "badge", icon(picture)), title),
            el("p", "muted", use),
            self._chooser(form, plan) if plan["course"] and form != "site" else None,
            button("publish.build", style, icon("download"), label, arg=form, aria_disabled=busy),
        )

    def _chooser(self, form: str, plan: "Json") -> "Node":
        names = [one["id"] for one in plan["assignments"]]
        if self._assignment not in names:
            self._assignment = names[0]
        options = [el("option", {"value": one["id"]}, one["title"]) for one in plan["assignments"]]
        action = "publish.assignment"
        return field(form + "-of", "Assignment", self._assignment, action, "", "select", options)

    def _working(self, news: "Json") -> "Node":
        done, total = news.get("done", 0), news.get("total", 0)
        label = "Preparing each variant's first question…" if done < total else "Building…"
        return el(
            "div", "card", progress(label, done, total if done < total else 0, "publish.cancel")
        )

    def _done(self, built: "Json") -> "Node":
        steps = [el("li", "", step) for step in _FORMS[built["form"]][4] + (_HANDING_IN,)]
        steps.append(el("li", "", _KEEPING, button("saving.save", "link", "Save them now")))
        title = f"Downloaded {built['name']} ({built['megabytes']} MB)"
        return el(
            "section",
            "card stack done",
            el("h3", {"id": "published", "tabindex": "-1"}, icon("tick"), title),
            el("ol", "", steps),
            el(
                "div",
                "buttons",
                self.desk.next_step("grade", "When the files are in, grade them", "button"),
            ),
        )

    def _privacy(self, plan: "Json") -> "Node":
        public = "These files, comments included, and the settings."
        private = (
            "Students get none of these, nor the IDs under [variants]." if plan["variants"] else ""
        )
        if plan["course"]:
            boxes = [
                checkbox(
                    f"release-{at}", one["title"], one["released"], "publish.release", arg=str(at)
                )
                for at, one in enumerate(plan["assignments"])
            ]
            legend = el("legend", "", "Release the solutions")
            release = el("fieldset", "releases", legend, el("p", "hint", _RELEASING), boxes)
        else:
            release = checkbox(
                "release",
                "Release the solutions",
                self._solutions,
                "publish.solutions",
                _RELEASING,
            )
        return el(
            "section",
            "card stack",
            el(
                "div",
                "columns",
                self._files("eye", "Students can read", public, plan["public"]),
                self._files("lock", "Stays private", private, plan["private"]),
            ),
            release,
        )

    def _files(self, picture: str, title: str, text: str, names: "list[str]") -> "Node":
        files: Child = el("ul", "names", [el("li", "", name) for name in names])
        if len(names) > 12:
            files = el("details", "", el("summary", "", counted(len(names), "file")), files)
        if not text:
            text = "Students get none of these." if names else "Nothing."
        return el(
            "section",
            {"class": "stack tight", "aria-label": title},
            el("h3", "", icon(picture), title),
            el("p", "hint", text),
            files if names else None,
        )

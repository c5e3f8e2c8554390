"""The desk as a whole: routes each message to a part, then paints."""

import json

from . import TYPE_CHECKING, bridge
from .bridge import Cancelled, Refused, ask, call, paint
from .check import Check
from .dialogs import Dialogs
from .frame import draw_header, draw_panels
from .grade import Grade
from .nodes import banner, button, icon
from .notices import Notices
from .publish import Publish
from .saving import Saving
from .start import Start
from .write import Write

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from . import Json
    from .nodes import Child, Node
    from .tab import Tab

TABS = (Write, Check, Publish, Grade)
_OUTLINE_PAUSE_MS = 700


class Desk:
    def __init__(self) -> None:
        self.kinds = TABS
        self.label: Json = {}  # of what is open
        self.name = ""
        self.outline: Json | None = None
        self.python: Json = {"state": "loading"}
        self.offline: Json = {}
        self.progress = bridge.progress
        self.tab = TABS[0].name
        self.tabs: dict[str, Any] = {}
        self.browsing = False  # among the other assignments, while one is open
        self._begun = False
        self._focus = ""
        self._painted: dict[str, object] = {}

        self.notices, self.dialogs = Notices(self), Dialogs(self)
        self.starting, self.saving = Start(self), Saving(self)
        self._parts: dict[str, object] = {"desk": self}
        for part in (self.notices, self.dialogs, self.starting, self.saving):
            self._parts[part.name] = part
        self.notify = self.notices.notify
        self.confirm, self.prompt = self.dialogs.confirm, self.dialogs.prompt
        self.dialog = self.dialogs.show

    # For the parts

    def go(self, tab: str) -> None:
        self.tab, self.browsing = tab, False
        call("setAddress", tab)
        if self.tabs:
            self._run(self.tabs[tab].shown)

    def next_step(self, tab: str, label: str, style: str = "button primary") -> "Node":
        return button("desk.step", style, label, icon("next"), arg=tab)

    def start(self, work: "bridge.Work") -> None:
        bridge.advance(self._guarded(work))

    def focus(self, element_id: str) -> None:
        self._focus = element_id

    def announce(self, text: str) -> None:
        call("announce", text)

    def adopt(self, label: "Json") -> None:
        """Show an assignment whose files the store now holds."""
        if not self.label:
            self.label, self.name = label, label["name"]
            for kind in TABS:
                self._parts[kind.name] = self.tabs[kind.name] = kind(self)
            self.start(self.on_outline({}))
        self.start(self.saving.begin())
        self.go(self.tab)

    @property
    def title(self) -> str:
        return str((self.outline or self.label).get("title", ""))

    @property
    def shown(self) -> "Tab | None":
        hidden = self.browsing or self.starting.busy
        return None if hidden else self.tabs.get(self.tab)

    # Messages

    def receive(self, messages: str) -> bool:
        taken = False
        for message in json.loads(messages):
            if message["type"] == "settled":
                bridge.resume(message)
                continue
            part, _, action = message["type"].partition(".")
            if part in self._parts:
                taken = self._run(self._handle, self._parts[part], action, message) or taken
        if self._begun:
            self._paint()
        return taken

    def _handle(self, part: object, action: str, message: "Json") -> object:
        return getattr(part, "on_" + action.replace("-", "_"))(message)

    def _run(self, handler: "Callable[..., Any]", *arguments: object) -> bool:
        try:
            result = handler(*arguments)
        except Exception as error:
            self.notices.explain(error)
            return False
        if hasattr(result, "send"):
            self.start(result)
        return result is True

    async def _guarded(self, work: "bridge.Work") -> None:
        try:
            await work
        except Exception as error:
            self.notices.explain(error)

    def on_begin(self, event: "Json") -> None:
        self._begun = True
        if event["tab"] in [kind.name for kind in TABS]:
            self.tab = event["tab"]
        if event["complaint"]:
            self.notify(event["complaint"], "warn")
        if event.get("label"):
            self.adopt(event["label"])
        else:
            self.start(self.starting.refresh())

    def on_tab(self, event: "Json") -> None:
        self.notices.clear()
        self.go(event["arg"])

    def on_step(self, event: "Json") -> None:
        self.on_tab(event)
        self.focus("panel-" + self.tab)

    def on_tab_key(self, event: "Json") -> bool:
        names = [kind.name for kind in TABS]
        at = names.index(self.tab)
        to = {"ArrowLeft": at - 1, "ArrowRight": at + 1, "Home": 0, "End": -1}.get(event["key"])
        if to is None or event["alt"] or event["ctrl"]:
            return False
        self.on_tab({"arg": names[to % len(names)]})
        self.focus("tab-" + self.tab)
        return True

    def on_browse(self, _: "Json") -> None:
        self.notices.clear()
        self.browsing = bool(self.label) and not self.browsing
        self.start(self.starting.refresh())

    def on_python(self, event: "Json") -> None:
        self.python = event

    def on_offline(self, event: "Json") -> None:
        self.offline = event

    def on_update(self, _: "Json") -> None:
        call("applyUpdate")

    def on_reload(self, _: "Json") -> None:
        call("reload")

    def on_progress(self, event: "Json") -> None:
        if event["task"] in self.progress:
            self.progress[event["task"]] = event["progress"]

    def on_changed(self, event: "Json") -> None:
        self.saving.notice(event["behind"])
        paths = [path for path in event["paths"] if not path.startswith("filed/")]
        if self.label and any(path.startswith("work/") for path in paths):
            call("after", "desk.outline", _OUTLINE_PAUSE_MS)
        for tab in self.tabs.values() if paths else ():
            self._run(tab.changed, paths)

    async def on_outline(self, _: "Json") -> None:
        try:
            outline = await ask("workspace.outline", task="outline")
        except (Refused, Cancelled):
            return  # half-typed settings: the last outline stands, and each tab says what is wrong
        self.outline = outline
        call("setLabel", outline["title"])

    # Painting

    def _paint(self) -> None:
        self._paint_changed("top", draw_header(self))
        self._paint_changed("panels", draw_panels(self))
        shown = self.shown
        if shown:
            paint("panel-" + shown.name, self._drawn(shown.draw))
        else:
            paint("panel-start", self._drawn(self.starting.draw))
        self._paint_changed("notices", (self.saving.draw(), self.notices.draw()))
        self.dialogs.paint(self._drawn)
        if self._is_new("title", self.title):
            call("setTitle", (self.title + " · " if self.title else "") + "answertree desk")
        if self._focus:
            element_id, self._focus = self._focus, ""
            call("focus", element_id)

    def _is_new(self, name: str, value: object) -> bool:
        old, self._painted[name] = self._painted.get(name), value
        return old != value

    def _paint_changed(self, element_id: str, tree: "Child") -> None:
        if self._is_new(element_id, tree):
            paint(element_id, tree)

    def _drawn(self, draw: "Callable[[], Child]") -> "Child":
        try:
            return draw()
        except Exception as error:
            return banner("danger", self.notices.described(error))

"""Says truly where the teacher's work is, saves it to a file, and settles two tabs' rival texts."""

import json

from . import TYPE_CHECKING
from .bridge import Refused, call, wait
from .dialogs import answer
from .nodes import banner, button, el, icon
from .tab import Part

if TYPE_CHECKING:
    from . import Json
    from .nodes import Child, Node

OPENING_NOTES = "notes/opening"
_FAILURES = {"QuotaExceededError": "The browser's storage is full"}


def _named(path: str) -> str:
    area, _, name = path.partition("/")
    if area == "work":
        return name
    for version in call("versionsOf", path):
        mark = _mark_in(version)
        if mark:
            return f"The mark of {mark['student']} for {mark['problem']}"
    return "A mark"


def _mark_in(version: "Json") -> "Json | None":
    try:
        mark = json.loads(version["text"] or "")
        return {key: mark[key] for key in ("student", "problem", "points", "comment")}
    except (ValueError, TypeError, KeyError):
        return None


def _listed(paths: "list[str]") -> str:
    return ", ".join(map(_named, paths))


class Saving(Part):
    name = "saving"

    def reset(self) -> None:
        self._disk, self._failure = "stored", ""
        self._work_filed = self._marks_filed = True
        self._clashes: list[str] = []
        self._has_folder = self._persisting = False

    async def begin(self) -> None:
        self.notice(False)
        notes = call("read", OPENING_NOTES)  # stored, since opening may have reloaded the page
        if notes:
            self.desk.notify(notes, "info")
            call("remove", OPENING_NOTES)
        self._has_folder = await wait("hasFolder")

    def notice(self, behind: bool) -> None:
        if behind and self._disk != "failed":
            self._disk = "storing"
        self._work_filed, self._marks_filed = call("isFiled", "work/"), call("isFiled", "marks/")
        self._clashes = call("clashes")
        if not (self._persisting or (self._work_filed and self._marks_filed)):
            self._persisting = True
            call("askToPersist")

    def on_disk(self, event: "Json") -> None:
        self._disk, self._failure = event["state"], event["failure"]

    async def on_save(self, _: "Json") -> None:
        if not self.desk.label:
            return
        # Clearing the browser's data forgets the folder.
        self._has_folder = self._has_folder and await wait("hasFolder")
        if not self._has_folder:
            await self.on_zip({})
            return
        as_zip = button("saving.zip", "button small", "Download a zip instead")
        try:
            theirs = await wait("saveToFolder", False)
            if theirs and not await self._may_overwrite(theirs):
                return
            if theirs:
                await wait("saveToFolder", True)
            theirs = await wait("changedInFolder")
        except Refused as refusal:
            self.desk.notify("Not everything was saved. " + refusal.message, "danger", as_zip)
            return
        if theirs:
            text = (
                "Your changes are saved, but another program has changed or deleted "
                f"{_listed(theirs)} in the folder. The desk still has its own. To use the "
                "folder's, open it again."
            )
            self.desk.notify(text, "warn", as_zip)
        else:
            self._saved(f"Saved in the folder {self.desk.name}.")

    async def on_zip(self, _: "Json") -> None:
        name = await wait("saveAsZip", not self._has_folder)
        self._saved(f"Downloaded {name}. It holds your solutions too, so keep it from students.")

    def _saved(self, news: str) -> None:
        if self._marks_filed:
            self.desk.notify(news)
        else:
            there = self.desk.next_step("grade", "Go to the marks", "button small")
            self.desk.notify(news + " Your marks are not in it: download those too.", "warn", there)

    async def _may_overwrite(self, paths: "list[str]") -> bool:
        text = el("p", "", f"Another program has changed {_listed(paths)} since the desk read it.")
        choices = el(
            "div",
            "buttons",
            answer("overwrite", "button danger", "Replace its changes"),
            answer("zip", "button primary", "Download mine as a zip", autofocus=True),
        )
        choice = await self.desk.dialog("The folder has changed too", lambda: (text, choices))
        if choice == "zip":
            await self.on_zip({})
        return bool(choice == "overwrite")

    async def on_compare(self, event: "Json") -> None:
        versions = call("compare", event["arg"])
        for version in versions if event["arg"].startswith("marks/") else ():
            mark = _mark_in(version)
            if mark:
                version["text"] = f"Points: {mark['points']}\n{mark['comment']}"
        columns = [self._version(index, version) for index, version in enumerate(versions)]
        advice = "If you keep only one version, the other is deleted."
        both = answer("both", "button primary", "Keep both", autofocus=True)
        content = (
            el("p", "", advice),
            el("div", "columns", columns),
            el("div", "buttons", both) if event["arg"].startswith("work/") else None,
        )
        choice = await self.desk.dialog(_named(event["arg"]), lambda: content, True)
        if not choice:
            return
        copies = call("settle", 0 if choice == "both" else int(choice), choice == "both")
        if copies:
            self.desk.notify(f"The other version is now {_listed(copies)}.")
        self.desk.focus("tab-" + self.desk.tab)

    def _version(self, index: int, version: "Json") -> "Node":
        title = "The other version" if index else "The version shown here"
        text = version["text"]
        if text is None:
            text = "(deleted)" if version["deleted"] else "(a file that was dropped in)"
        box_id = f"version-{index}"
        box = el("textarea", {"id": box_id, "class": "version", "readonly": True, "value": text})
        label = el("label", {"for": box_id}, title)
        keep = answer(str(index), "button", "Keep only " + title.lower())
        return el("div", "field", label, el("span", "hint", version["time"]), box, keep)

    def draw(self) -> "Child":
        banners = [
            banner(
                "warn",
                el("p", "", _named(path) + " was changed in two tabs at once. Both are kept."),
                button("saving.compare", "button small", "Compare", arg=path),
            )
            for path in self._clashes
        ]
        if self._disk == "failed":
            cause = _FAILURES.get(self._failure, "The browser will not store your work")
            text = (
                cause + ", so your changes last only while this tab is open. Save them to a file."
            )
            banners.append(banner("danger", el("p", {"role": "alert"}, text)))
        return banners

    def draw_status(self) -> "Child":
        tone, picture, text = self._status()
        first, semicolon, rest = text.partition("; ")
        words = el("span", "", first + semicolon, el("span", "second", rest))
        status = el("p", {"class": "where " + tone, "id": "where"}, icon(picture), words)
        label = "Save to folder" if self._has_folder else "Save as zip"
        style = "button small" if self._work_filed else "button small urged"
        save = button("saving.save", style, icon("download"), el("span", "", label), id="save")
        return status, save

    def _status(self) -> "tuple[str, str, str]":
        if self._disk == "failed":
            return "danger", "alert", "Not stored"
        if self._disk == "storing":
            return "", "clock", "Storing…"
        if self._work_filed and self._marks_filed:
            return "", "tick", "Stored in this browser"
        if self._marks_filed:
            what = "changes"
        else:
            what = "marks" if self._work_filed else "changes and marks"
        return "warn", "tick", f"Stored here; {what} in no file"

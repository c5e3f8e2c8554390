"""The form for the settings. Its fields come from teaching/desk/settings.py."""

from . import TYPE_CHECKING
from .bridge import Refused, ask, call, wait
from .nodes import button, checkbox, el, field, icon

if TYPE_CHECKING:
    from . import Json
    from .nodes import Attributes, Child, Node


class Form:
    def __init__(self) -> None:
        self._path = ""
        self._form: Json | None = None
        # By a field's id. What was typed stays as it is, though the file may spell it otherwise.
        self._typed: dict[str, str | bool] = {}
        self._refusals: dict[str, str] = {}
        self._changes = 0  # under way

    async def load(self, path: str) -> None:
        if path != self._path:
            self._path, self._form, self._typed, self._refusals = path, None, {}, {}
        changes = self._changes
        form = await ask("settings.form", {"path": path})
        if path == self._path and not (changes or self._changes):
            self._form = form
            for name in list(self._typed):
                if not (name in self._refusals or call("isFocused", name)):
                    del self._typed[name]

    async def set(self, event: "Json") -> None:
        name = event["id"]
        entry, key, kind = event["arg"].split(":")
        typed = self._typed[name] = event["checked" if kind == "switch" else "value"]
        request = {
            "op": "settings.set",
            "path": self._path,
            "entry": int(entry) if entry else None,
            "key": key,
            "typed": call("zonedMoment", typed) if kind == "moment" else typed,
        }
        self._changes += 1
        try:
            await wait("change", request)
            self._refusals.pop(name, None)
        except Refused as refusal:
            self._refusals[name] = refusal.message + " This is not stored."
        finally:
            self._changes -= 1

    def draw(self) -> "Child":
        form = self._form
        if form is None:
            return None
        groups = [
            el(
                "fieldset",
                "",
                el("legend", "", group["title"]),
                [self._field("", each) for each in group["fields"]],
            )
            for group in form["groups"]
        ]
        entries = [self._entry(form, place) for place in range(len(form["entries"]))]
        listed = el(
            "fieldset",
            "",
            el("legend", "", form["listed"][0].upper() + form["listed"][1:] + "s"),
            entries,
        )
        return el("div", "settings", groups[0], listed, groups[1:])

    def _entry(self, form: "Json", place: int) -> "Node":
        entry, last = form["entries"][place], len(form["entries"]) - 1
        moves = [
            button(
                "write.do",
                "button small quiet tool",
                icon(picture),
                id=f"move-{way}-{place}",
                arg=f"move_{form['listed']}:{place}:{way}",
                aria_label=f"Move {entry['name']} {way}",
                aria_disabled="true" if place == end else False,
            )
            for way, picture, end in (("up", "previous", 0), ("down", "next", last))
        ]
        return el(
            "div",
            {"class": "entry", "role": "group", "aria-label": entry["name"]},
            el("div", "entry-name", el("code", "", f"{place + 1}. {entry['name']}"), moves),
            [self._field(str(place), each) for each in entry["fields"]],
        )

    def _field(self, entry: str, about: "Json") -> "Node":
        name, kind, label = f"setting{entry}-{about['key']}", about["kind"], about["label"]
        value, refusal = self._typed.get(name, about["value"]), self._refusals.get(name, "")
        hint, arg = refusal or about["hint"], f"{entry}:{about['key']}:{kind}"
        if kind == "switch":
            return checkbox(name, label, bool(value), "write.set", hint, arg=arg)
        more: Attributes = {"arg": arg, "aria_invalid": "true" if refusal else False}
        if kind == "choice":
            options: Child = [el("option", {"value": v}, text) for v, text in about["options"]]
            return field(name, label, str(value), "write.set", hint, "select", options, **more)
        more["placeholder"], more["autocomplete"] = about["default"] or False, "off"
        if kind == "moment":
            more["type"] = "datetime-local"
            value = value if name in self._typed else call("localMoment", value)
        elif kind == "number":
            more["inputmode"] = "decimal"
        tag = "textarea" if kind in ("lines", "list") else "input"
        return field(name, label, str(value), "write.set", hint, tag, None, **more)

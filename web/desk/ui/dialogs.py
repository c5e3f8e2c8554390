"""Questions that wait for an answer, one at a time."""

from . import TYPE_CHECKING
from .bridge import Outcome, call, paint, resume
from .nodes import button, el, field, icon
from .tab import Part

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from . import Json
    from .nodes import Attributes, Child, Node

    Draw = Callable[[], Child]


def answer(value: str, style: str, label: str, **more: "str | bool") -> "Node":
    """Make a button that ends the dialog with `value`."""
    return button("dialogs.answer", style, label, arg=value, **more)


class Dialogs(Part):
    name = "dialogs"

    def reset(self) -> None:
        self._shown: tuple[str, Draw, bool, Outcome] | None = None
        self._painted: object = None
        self._typed = ""

    async def show(self, title: str, draw: "Draw", wide: bool = False) -> "Any":
        """Return what `close` is given, or None for Escape."""
        self.close()
        outcome = Outcome()
        self._shown = (title, draw, wide, outcome)
        return await outcome

    def close(self, result: object = None) -> None:
        if self._shown:
            outcome, self._shown = self._shown[3], None
            resume({"number": outcome.number, "value": result})

    async def confirm(self, title: str, text: "Child", yes: str, danger: bool = False) -> bool:
        buttons = el(
            "div",
            "buttons",
            answer("", "button", "Cancel", autofocus=danger),
            answer(
                "yes", "button " + ("danger" if danger else "primary"), yes, autofocus=not danger
            ),
        )
        return bool(await self.show(title, lambda: (el("p", "lines", text), buttons)))

    async def prompt(
        self, title: str, label: str, value: str = "", yes: str = "OK", hint: str = ""
    ) -> "str | None":
        self._typed = value

        def draw() -> "Child":
            box = field(
                "dialog-text",
                label,
                self._typed,
                "dialogs.typed",
                hint,
                autofocus=True,
                autocomplete="off",
                required=True,
            )
            submit = el("button", {"class": "button primary", "tabindex": "0"}, yes)
            buttons = el("div", "buttons", answer("", "button", "Cancel"), submit)
            return el("form", {"class": "stack", "data-submit": "dialogs.submit"}, box, buttons)

        typed: str | None = await self.show(title, draw)
        return typed

    def on_answer(self, event: "Json") -> None:
        self.close(event["arg"] or None)

    def on_typed(self, event: "Json") -> None:
        self._typed = event["value"]

    def on_submit(self, _: "Json") -> None:
        if self._typed.strip():
            self.close(self._typed.strip())

    def paint(self, drawn: "Callable[[Draw], Child]") -> None:
        if self._shown:
            title, draw, wide, outcome = self._shown
            heading = el("h2", {"id": "dialog-title"}, title)
            dismiss = button("dialogs.answer", "dismiss", icon("cross"), aria_label="Close")
            style = "dialog stack wide" if wide else "dialog stack"
            frame: Attributes = {"class": style, "id": f"dialog-{outcome.number}"}
            paint("dialog", el("div", frame, heading, drawn(draw), dismiss))
        if self._shown is not self._painted:
            self._painted = self._shown
            call("showDialog", bool(self._shown))
            if not self._shown:
                paint("dialog")

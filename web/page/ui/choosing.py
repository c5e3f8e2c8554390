"""The student's choices among work that came from two places."""

from ui import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable

    from ui import Json
    from ui.state import PageState


class Choosing:
    def __init__(self, state: "PageState") -> None:
        self._state = state
        self.actions: dict[str, Callable[[Json], None]] = {
            "recover": self._decide,
            "discard": self._decide,
            "adopt": lambda _: state.link.errand({"op": "adopt", "take": True}),
            "disown": lambda _: state.link.errand({"op": "adopt", "take": False}),
        }

    def _decide(self, click: "Json") -> None:
        if self._state.session:
            event = {"type": click["action"], "problem": click["of"], "key": click["choice"]}
            self._state.session.emit(event)

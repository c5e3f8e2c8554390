"""What the page is made of. A part's method `on_x` receives the action "NAME.x"."""

from . import TYPE_CHECKING

if TYPE_CHECKING:
    from .app import Desk
    from .nodes import Child


class Part:
    name = ""

    def __init__(self, desk: "Desk") -> None:
        self.desk = desk
        self.reset()

    def reset(self) -> None:
        """Set the first state."""

    def draw(self) -> "Child":
        return None


class Tab(Part):
    """Made once an assignment is open. Opening another loads the page anew."""

    title = ""

    def shown(self) -> object:
        """The tab has come into view. This may be a coroutine, as may any handler."""
        return None

    def changed(self, paths: "list[str]") -> object:
        """These stored paths have changed, in this tab of the browser or another."""
        return None

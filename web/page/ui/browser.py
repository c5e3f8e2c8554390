"""The only way out of the UI: the facilities of ../facilities.js."""

from js import answertreePage as browser

__all__ = ["browser"]

"""The Write tab."""

from .tab import Tab


class Write(Tab):
    name, title = "write", "Write"

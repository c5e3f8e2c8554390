"""The Check tab."""

from .tab import Tab


class Check(Tab):
    name, title = "check", "Check"

"""The Grade tab."""

from .tab import Tab


class Grade(Tab):
    name, title = "grade", "Grade"

"""The part of the view that describes a group of blanks."""

from typing import Literal, TypedDict

from answertree.messages import MessageJson

Control = Literal["line", "lines", "menu", "radios", "ticks", "order", "match", "points"]
Outcome = Literal["none", "slip", "right", "partial", "wrong"]


class Option(TypedDict):
    name: str  # its line in the blank's text
    html: str  # not yet sanitised


class Row(Option):
    """Something to be matched."""

    lines: list[str]  # its line in the blank's text, if it is matched with each of the options


class ReadPoints(TypedDict):
    text: str
    places: list[list[float]]  # where each of its points lies in the `viewBox`


class Plot(TypedDict):
    html: str
    snap: list[float]  # the grid that a tap goes to, along x and y
    most: int
    box: str  # the `viewBox` of the figure, and of the two paths
    dots: str
    stroke: str  # the line or the arrow through them
    read: ReadPoints


class Shape(TypedDict):
    """What stays the same while a blank is answered."""

    control: Control
    label: str
    prose: bool  # words, which run in their own direction
    tall: bool  # it is all but sure to take several lines
    signs: list[str]  # keys for a phone
    words: list[str]  # answers that are one word, where nothing is typed
    options: list[Option]
    rows: list[Row]
    lettered: bool  # a menu cannot show the options, and shows these letters for them
    letters: list[str]


class Earlier(TypedDict):
    text: str
    label: str


class BlankView(TypedDict):
    shape: Shape
    in_table: bool  # where there is no room for a sentence
    text: str
    preview: str | None  # TeX
    plot: Plot | None
    outcome: Outcome
    notice: MessageJson | None  # its slip, or our sentence about its mark
    message: str  # HTML: the author's
    solution: str  # HTML: the right answer, once released, under a wrong one
    earlier: list[Earlier]  # what else has stood in it, the latest first


class GroupView(TypedDict):
    question: str  # HTML, not yet sanitised, with a `data-blank` element where each stands
    text: str  # of the whole, as the blanks here show it
    blanks: list[BlankView]
    right: int | None  # how many are right; None unless this very text has been marked in the open

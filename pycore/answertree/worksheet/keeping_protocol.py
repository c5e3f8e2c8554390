"""The JSON about where work is kept, and whose it is. See `protocol`."""

from typing import Literal, NotRequired, TypedDict

# Whether the last download holds the work. "unsure": it would, but a frame may have blocked it.
FileStanding = Literal["empty", "changed", "unsure", "filed"]
# "scripts": the same assignment id, but other problems at another address.
Difference = Literal["student", "variant", "assignment", "scripts"]


class Stored(TypedDict):
    """One key of this student and assignment id. A key comes twice if its two copies differ."""

    address: str | None  # of the page that wrote it; None from before keys named one
    tab: str
    # "state"; "log" or "held", each a list of events; "running" or "ran", a `RunRequest`.
    name: str
    text: str
    live: bool  # its tab is still open


class Gathered(TypedDict):
    """What came of reading storage. The numbers are positions in the request's `stored`."""

    spent: list[int]  # to remove once the next state is stored
    copies: list[int]  # this very work, under another address or none
    damaged: bool  # something could not be read, and must be left alone


class Keep(TypedDict):
    state: str
    applied: int  # the last of this tab's events that it holds


class RivalView(TypedDict):
    key: str  # for a `discard` event
    answers: list[str]  # for a `restore` event
    labels: list[str]
    fromFile: bool


class StrandedView(TypedDict):
    key: str  # for a `recover` or `discard` event
    number: int  # of its field
    text: str


class SetAside(TypedDict):
    problem: str
    number: int | None  # None if the problem is gone; otherwise it is the variant that changed
    labels: list[str]


class Points(TypedDict):
    earned: str
    possible: str


class Total(TypedDict):
    """Points, among the problems that the page marks."""

    earned: float
    possible: float
    shown: Points | None  # None if there are none to earn
    complete: bool


class KeepingView(TypedDict):
    file: FileStanding
    # "refused": nothing should be done under this ID. "misfit": there is work under it already.
    id: Literal["fits", "misfit", "refused"]
    setAside: list[SetAside]
    newlyAside: bool  # some of that was on show at the last visit
    elsewhere: str | None  # an address whose work may be this assignment's, before an edit


class Owner(TypedDict):
    student: str
    assignment: str | None
    reason: Difference | None  # what differs, if anything
    switchable: bool  # signing in as `student` on this page would take the file


class KeepingReply(TypedDict):
    keeping: KeepingView
    gathered: NotRequired[Gathered]
    keep: NotRequired[Keep]  # to store at once
    opened: NotRequired[bool]  # after `import`: the file was merged
    foreign: NotRequired[Owner]

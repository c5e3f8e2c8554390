"""The JSON that passes between the page and the core.

The page sends one request at a time to `Port.handle`:

| `op`       | with                                   | reply                                     |
| ---------- | -------------------------------------- | ----------------------------------------- |
| `open`     | `assignment` (the manifest), `student`,| `Reply`, with `gathered`                  |
|            | `address`, `tab`, `stored`, `fromFile` |                                           |
| `events`   | this tab's `events`                    | `Reply`                                   |
| `run`      | `key`, from the last reply's `run`     | `Reply`. No other request runs an answer  |
| `foresee`  | `events` that may come next, unstamped | `{"views": [ProblemView or null]}`: what  |
|            |                                        | each would show. Nothing changes          |
| `gather`   | `stored`, when other tabs have written | `Reply`, with `gathered`                  |
| `adopt`    | `take`: the work `elsewhere`, or not   | `Reply`                                   |
| `import`   | `file` (base64), `at`, `anyway`        | `Reply`, `opened`, and perhaps `foreign`  |
| `save`     |                                        | `{"keep": Keep}`                          |
| `download` |                                        | `{"file": text, "name", "content"}`       |
| `coach`    | `do`; see `coach_protocol`             |                                           |
| `practise` | `problem`, a variant to `start` from   | `{"variant": number or null}`             |
| `right-answers` | `problem`                         | `{"answers": [practice.RightAnswer]}`     |
| `identify` | `assignment`, `student`; before `open` | `{"fits": bool}`                          |
| `owner`    | `assignment`, `file`; before `open`    | `{"owner": Owner or null, "notices"}`     |

`keeping_protocol` has the types that concern storage and files.

A state is `{"format": 1, "problems": [...], ...}`, where `problems` is a saved file without its
`code`. With Python down, the page downloads that array, and adds the events that the state does
not hold yet to its first object as `pendingEvents`.
"""

from typing import Literal, NotRequired, TypedDict

from answertree.messages import MessageJson
from answertree.worksheet.coach_protocol import CoachView
from answertree.worksheet.group_protocol import GroupView
from answertree.worksheet.keeping_protocol import KeepingReply, RivalView, StrandedView, Total

# "accepted": the script went on to its next question or its end. "partial": it took marks off too.
Verdict = Literal["none", "pending", "accepted", "partial", "recorded", "wrong", "stopped"]
ProblemStatus = Literal[
    "loading",  # nothing is known yet, so the page keeps what it has on screen
    "new",
    "started",
    "edited",  # a field shows other text than the answer that was judged
    "correct",
    "partial",
    "recorded",
    "wrong",
    "stopped",
    "error",
]


class Place(TypedDict):
    """Where an answer goes. The page copies it into events, so they replay without a run."""

    above: list[str]
    kind: str
    parameters: list[str]
    form: str
    line: int
    context: str
    digest: str
    seed: str  # as text, since JavaScript would round a long one


class Event(TypedDict):
    """One thing that the student did.

    | `type`      | with              | means                                                    |
    | ----------- | ----------------- | -------------------------------------------------------- |
    | `draft`     | `place`, `text`   | The text in a field changed                              |
    | `ahead`     | `depth`, `text`   | Text was typed for a field that did not come; see `ahead`|
    | `commit`    | `place`, `text`   | Enter or Check (`explicit`), or moving to another control|
    | `step`      | `place`, `by`     | An arrow: 1 or -1. Commits a draft first                 |
    | `choose`    | `place`, `value`  | An attempt or a suggestion. Commits a draft first        |
    | `transpose` | `place`           | Transpose the matrix in the field                        |
    | `restore`   | `answers`         | An `Offer` was taken                                     |
    | `reset`     |                   | Start the problem afresh; the tree keeps everything      |
    | `stopped`   | `key`, `reason`   | A run did not finish                                     |
    | `retry`     |                   | Try the stopped run again                                |
    | `settle`    | no `problem`      | Commit every draft, before a download                    |
    | `recover`   | `key`             | Put a stranded draft back in its field                   |
    | `discard`   | `key`             | Drop a stranded draft, or the offer of a rival path      |
    | `filed`     | `key`, `reason`   | A download's `content` left; with a `reason`, perhaps not|
    """

    type: str
    tab: str
    seq: int  # rises within a tab; an event is applied once, however often it is sent
    at: int  # milliseconds since 1970
    since: NotRequired[int]  # when the tab was opened, until it has stored a state
    problem: NotRequired[str]
    place: NotRequired[Place]
    text: NotRequired[str]
    over: NotRequired[str]  # what the field showed, if that came from an earlier visit's view
    explicit: NotRequired[bool]
    by: NotRequired[int]
    depth: NotRequired[int]
    value: NotRequired[str]
    answers: NotRequired[list[str]]
    key: NotRequired[str]
    reason: NotRequired[Literal["timeout", "crash", "interrupted", "frame"]]


class Attempt(TypedDict):
    value: str  # for a `choose` event
    label: str  # short and readable
    below: int  # how many answers come back with it


class Suggestion(Attempt):
    text: str  # as it would stand in the field
    under: str | None  # the earlier answer that it followed; None for this field's own attempt


class Offer(TypedDict):
    """Another whole path, for a `restore` event."""

    answers: list[str]
    labels: list[str]
    score: float | None
    percent: int


class Answer(TypedDict):
    """The answer that counts in a field, whatever draft covers it."""

    label: str
    text: str


class Ahead(TypedDict):
    """Text that waits for a field."""

    depth: int
    text: str


class PartView(TypedDict):
    place: Place
    question: str  # HTML, not yet sanitised
    kind: str  # "" (one line), "matrix", "textarea", "checkbox", "radio" or "blanks"
    group: GroupView | None
    options: list[str]  # a radio's choices, each its own value
    text: str  # what the field shows: the draft, or else the answer
    draft: bool
    answered: bool
    answer: Answer | None
    slip: MessageJson | None  # why the draft cannot be read, once a commit was tried
    preview: str | None  # TeX for how `text` is read
    verdict: Verdict  # on `answer`
    passed: bool  # the script went on from the text that the field shows
    lost: int  # the percentage of the problem's marks that this answer cost
    reasons: list[str]  # HTML: why, in the script's words
    several: bool  # the field takes more than one vector or matrix
    can_step: bool  # an arrow has somewhere to go
    position: int  # of the answer among its siblings, from 1; 0 without an answer
    attempts: list[Attempt]  # the other siblings, in the order first tried
    suggestions: list[Suggestion]  # only for an empty field
    kept: Attempt | None  # a sibling whose later work is out of sight just now
    evicts: Attempt | None  # work that the next new answer would drop


class ProblemView(TypedDict):
    id: str
    revision: int  # changes whenever the rest does, and starts again with each `open`
    busy: bool  # a run is still needed
    status: ProblemStatus
    score: float | None  # 0 to 1; None when marked later, or not known yet
    percent: int  # the score, never rounded up to full marks or down to none
    done: bool  # its answers are right, or all recorded
    parts: list[PartView]
    ahead: list[Ahead]
    closing: str  # HTML printed after the last answer
    feedback: str  # HTML: the script's reason for refusing the last part's answer
    notice: MessageJson | None  # our own sentence in place of `feedback`
    traceback: str  # for the author's preview only
    hidden: int  # answers on the active path that the script did not ask for
    better: Offer | None  # a branch that scored more
    rivals: list[RivalView]  # paths that lost their place when a file was opened
    stranded: list[StrandedView]
    solution: str | None  # HTML, once released


class View(TypedDict):
    student: str
    problems: list[ProblemView]
    total: Total | None  # None while a run is needed
    changed: int  # when an answer last changed; 0 if never


class RunRequest(TypedDict):
    key: str
    problem: str
    risky: bool  # never seen to finish: note it in storage first, and report it after a reload


class Reply(KeepingReply):
    view: View
    coach: CoachView
    run: RunRequest | None  # the most urgent run still needed
    unsaved: bool  # `save` would return something new
    notices: list[MessageJson]

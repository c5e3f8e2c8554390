"""The coach's part of the JSON between page and core. None of it is ever stored.

`open` may carry `coach` (`Settings`), and every `Reply` carries `coach` (`CoachView`). The rest is
the `op` "coach":

| `do`       | with                           | reply                                             |
| ---------- | ------------------------------ | ------------------------------------------------- |
| `settings` | `settings`                     | `Reply`                                           |
| `dismiss`  | `id`                           | `Reply`                                           |
| `hint`     | `problem`                      | `Reply`                                           |
| `request`  | `id`, `language`, `wordings`   | `{"request": ModelRequest}`; null if it is over   |
| `reply`    | `id`, `exchange`               | `Reply`                                           |
| `probe`    | `model`                        | `{"request"}` for a test, or null and `messages`  |
| `diagnose` | `model`, `exchange`, `caller`  | `{"works", "messages"}`                           |

An `exchange` and a `caller` have the fields of `coach.Exchange` and `coach.Caller`. A key never
comes here, where scripts run.
"""

from typing import TypedDict

from answertree.messages import MessageJson


class ModelSettings(TypedDict):
    address: str
    name: str
    seconds: int


class Settings(TypedDict):
    on: bool
    model: ModelSettings | None


class ModelRequest(TypedDict):
    url: str
    body: str
    seconds: int


class ActionView(TypedDict):
    label: MessageJson
    answers: list[str]  # for a `restore` event
    depth: int  # the field to go to


class RemarkView(TypedDict):
    id: int
    problem: str
    depth: int  # the field that it stands beside
    pattern: str
    message: MessageJson | None
    hint: str  # a model's words: text, never markup
    action: ActionView | None


class Waiting(TypedDict):
    """The page is to get this `request`, make it, and send the `reply`."""

    id: int
    problem: str
    asked: bool  # by the student, who should see that something is happening


class CoachView(TypedDict):
    remark: RemarkView | None
    waiting: Waiting | None
    hints: list[str]  # the problems for which a hint can be asked

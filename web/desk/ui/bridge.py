"""The only way out of the UI: what ../bridge.js offers.

A coroutine that waits is parked here under a number, so no promise crosses between the languages.
"""

import json

from js import answertreeDesk

from . import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Coroutine, Generator
    from typing import Any

    from . import Json
    from .nodes import Child

    Work = Coroutine[Any, Any, Any]


class Refused(Exception):
    """What was asked cannot be done, for a reason that the teacher should read."""

    def __init__(self, message: str) -> None:
        self.message = message


class Cancelled(Exception):
    pass


class Outcome:
    """Awaited until `resume` is given its number."""

    count = 0

    def __init__(self) -> None:
        Outcome.count += 1
        self.number = Outcome.count

    def __await__(self) -> "Generator[int, Json, Any]":
        outcome = yield self.number
        if outcome.get("cancelled"):
            raise Cancelled
        if "error" in outcome:
            raise Refused(outcome["error"])
        return outcome.get("value")

    __iter__ = __await__  # MicroPython's `await` is `yield from`


browser = answertreeDesk
progress: "dict[str, Json]" = {}  # of each task that is running
_latest: "dict[str, object]" = {}
_parked: "dict[int, Work]" = {}


def call(name: str, *arguments: object) -> "Any":
    return json.loads(browser.call(name, json.dumps(arguments)))


def wait(name: str, *arguments: object) -> Outcome:
    outcome = Outcome()
    browser.begin(outcome.number, name, json.dumps(arguments))
    return outcome


async def ask(operation: str, fields: "Json | None" = None, task: str = "") -> "Any":
    """Ask `teaching.port`. A task reports progress, and cancels an older one of its name."""
    request = dict(fields or {})
    request["op"] = operation
    if task:
        _latest[task] = request
        progress[task] = {}
    try:
        reply = await wait("ask", request, task)
    finally:
        if _latest.get(task) is request:
            del _latest[task], progress[task]
    if "error" in reply:
        raise Refused(reply["error"])
    return reply.get("result")


def cancel(task: str) -> None:
    call("cancel", task)


def paint(element_id: str, *children: "Child") -> None:
    browser.paint(element_id, json.dumps(children, separators=(",", ":")))


def advance(work: "Work", outcome: "Json | None" = None) -> None:
    """Run a coroutine up to its next wait."""
    try:
        number = work.send(outcome)
    except StopIteration:
        return
    _parked[number] = work


def resume(outcome: "Json") -> None:
    work = _parked.pop(outcome["number"], None)
    if work:
        advance(work, outcome)

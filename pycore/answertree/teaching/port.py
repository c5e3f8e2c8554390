"""The desk's one call: a request in, a reply out, each as JSON text.

    {"op": "area.name", ...}   is   teaching.desk.area.OPERATIONS["name"](desk, ...)

The reply is `{"result": ...}`, or `{"error": message}` for what the teacher can mend. An operation
that needs scripts run replies `{"task": number}`, and "task.step" then trades the endings of its
jobs for new ones until it has a result. "task.cancel" gives it up.
"""

import json
from collections.abc import Generator
from functools import partial
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import Any

from answertree.teaching.desk import Desk
from answertree.teaching.desk.machines import describe
from answertree.teaching.desk.tasks import Ending, Task
from answertree.teaching.errors import UserError
from answertree.teaching.site import Kit
from answertree.teaching.wire import to_json


class Port:
    def __init__(self, kit: Kit, root: Path) -> None:
        self.desk = Desk(kit, root)
        self._tasks: dict[int, Task] = {}
        self._numbers = count(1)

    def handle(self, request: str) -> str:
        arguments = json.loads(request)
        self.desk.news = None
        try:
            reply = self._route(arguments.pop("op"), arguments)
        except UserError as error:
            reply = {"error": self.desk.shown(error.message)}
        return to_json(reply | ({} if self.desk.news is None else {"progress": self.desk.news}))

    def perform(self, op: str, /, **arguments: Any) -> Any:
        """Return what the operation returns, which may be `Rounds`."""
        area, _, name = op.partition(".")
        # Only now, so that the first screen does not wait for what grading imports.
        operations = import_module(f"answertree.teaching.desk.{area}").OPERATIONS
        return operations[name](self.desk, **arguments)

    def _route(self, op: str, arguments: dict[str, Any]) -> dict[str, object]:
        if op == "task.step":
            return self._step(**arguments)
        if op == "task.cancel":
            self._end(**arguments)
            return {"result": None}
        outcome = self.perform(op, **arguments)
        if not isinstance(outcome, Generator):
            return {"result": outcome}
        number = next(self._numbers)
        self._tasks[number] = Task(outcome)
        return {"task": number}

    def _step(self, task: int, endings: list[dict[str, Any]], room: int) -> dict[str, object]:
        ended = [Ending(**each) for each in endings]
        try:
            reply = self._tasks[task].step(ended, room, partial(describe, self.desk))
        except BaseException:
            self._end(task)
            raise
        if "result" in reply:
            self._end(task)
        return reply

    def _end(self, task: int) -> None:
        if found := self._tasks.pop(task, None):
            found.close()

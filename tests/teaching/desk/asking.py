"""Asks the desk as its page does, in JSON, and does any jobs in this very Python."""

import json
from functools import cache

from answertree.host.kit import desk_kit
from answertree.teaching import worker
from answertree.teaching.errors import UserError
from answertree.teaching.port import Port
from answertree.teaching.wire import to_json

kit = cache(desk_kit)


class Asker:
    """There is no clock and no KaTeX here: for those, let an `Engine` drive `port.perform`."""

    def __init__(self, root):
        self.port = Port(kit(), root)
        self.desk = self.port.desk
        self.progress = []

    def __call__(self, op, /, **arguments):
        reply = self.send(op, **arguments)
        task, setups, endings = reply.get("task"), [], []
        while "result" not in reply:
            reply = self.send("task.step", task=task, endings=endings, room=4)
            setups += reply.get("setups", ())
            endings = [_do(job, setups[job["setup"]]) for job in reply.get("jobs", ())]
        return reply["result"]

    def send(self, op, /, **arguments):
        reply = json.loads(self.port.handle(json.dumps({"op": op, **arguments})))
        if "error" in reply:
            raise UserError(reply["error"])
        if "progress" in reply:
            self.progress.append(reply["progress"])
        return reply


def _do(job, setup):
    reports = []
    if setup["runtime"] == "katex":
        request = json.loads(job["request"])
        formulas = request["mathml"] if isinstance(request, dict) else request
        line = to_json(["result", [""] * len(formulas)])
    else:
        worker.perform(setup["opening"], reports.append)
        line = worker.last_line(lambda: worker.perform(job["request"], reports.append))
    return {"job": job["job"], "line": line, "reports": list(map(to_json, reports))}

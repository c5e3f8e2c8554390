"""The desk with its runtime on `window`, and one more operation, which runs any script."""

from dataclasses import replace

from answertree.host.kit import vendor_folder, web_folder
from answertree.host.tools import esbuild

# Every worker costs a start of Python, so this desk has one.
_ONE_CORE = 'Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 });'
_PAGE = """
import "./one-core.js";
import "{web}/desk/main.js";
import * as runtime from "{web}/desk/runtime/index.js";
import {{ watchOffline }} from "{web}/runtime/offline.js";
window.runtime = runtime;
watchOffline((offline) => (window.offline = offline));
"""

_TRIAL = """
from answertree.teaching.jobs import Job, Limits, request_for
from answertree.teaching.playing import Play
from answertree.teaching.source import load


def run(desk, answers, seconds):
    setup = desk.place(load(desk.inbox / "trial")).setups(Limits(seconds))[0]
    results = [None] * len(answers)
    desk.progress("begun")
    yield (
        Job(setup, request_for(Play(1, (answer,))), lambda it, at=at: results.__setitem__(at, it))
        for at, answer in enumerate(answers)
    )
    return results


OPERATIONS = {"run": run, "slip": lambda desk: 1 / 0, "die": lambda desk: __import__("os").abort()}
"""

# For `evaluate`: runs a script that has no guard, once on each answer, which it executes.
RUN = """async ([answers, seconds = 60]) => {
  runtime.put("in/trial/assignment.toml", '[[problem]]\\nscript = "one.py"\\nguard = false');
  runtime.put("in/trial/one.py", "exec(input())");
  const request = { op: "trial.run", answers, seconds };
  const { result, error } = await runtime.ask(request, window.options);
  return error ?? result.map((end) => (end.status === "correct" ? end.closing : end));
}"""


def exposed_kit(kit, scratch):
    (scratch / "one-core.js").write_text(_ONE_CORE)
    entry = scratch / "page.js"
    entry.write_text(_PAGE.format(web=web_folder().as_posix()))
    tools = vendor_folder() / "tools" / "node_modules"
    esbuild._bundle(web_folder(), tools, scratch, {"desk": entry}, {})
    own = {
        "desk/web/desk.js": (scratch / "desk.js").read_bytes(),
        "desk/python/answertree/teaching/desk/trial.py": _TRIAL.encode(),
    }
    return replace(kit, files={**kit.files, **own})
